import type { IncomingHttpHeaders } from "node:http";
import type { Json, JsonObject, TokenUsage, ToolSpec } from "@kangae/core";

export type MockApi = "chat" | "responses" | "anthropic";

export interface MockError {
  status: number;
  message?: string;
  type?: string;
  code?: string;
  param?: string;
  headers?: Record<string, string>;
  /** Replaces the API's usual error body. A string is sent as it is. */
  body?: Json;
}

/** One reply, whichever API carries it. */
export interface MockReply {
  text?: string;
  /** Native reasoning, signed or encrypted as the API would. An empty string gives a block with no readable text. */
  reasoning?: string;
  /** Adds a `redacted_thinking` block. Anthropic only. */
  redactedReasoning?: boolean;
  /** A string `input` is sent as it is, so it can be malformed. */
  toolCalls?: { name: string; input?: JsonObject | string; id?: string }[];
  /** Estimated from the sizes of the request and the reply unless given. */
  usage?: TokenUsage;
  finish?: "stop" | "length" | "refusal";
  /** Answers with an HTTP error instead. */
  error?: MockError;
  /** Replaces the stream: an object becomes one event and a string is written as it is. */
  frames?: (JsonObject | string)[];
  /**
   * Breaks the stream before its terminal event: `cut` closes it cleanly, `reset` destroys the socket,
   * `stall` leaves it open and silent, and `overloaded` sends an error event.
   */
  fault?: "cut" | "reset" | "stall" | "overloaded";
  /** The wait before the response's headers. */
  delayMs?: number;
  /** The wait before each event. */
  frameDelayMs?: number;
}

export interface MockMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  /** As `data:` URLs. */
  images: string[];
  toolCalls: { id: string; name: string; input: Json }[];
  /** The call that a tool message answers. */
  callId?: string;
}

/** What a request says, in the same shape for every API. */
export interface Conversation {
  system: string;
  messages: MockMessage[];
  tools: ToolSpec[];
  toolChoice: "auto" | "none" | "required";
  outputSchema?: JsonObject;
}

// biome-ignore lint/suspicious/noExplicitAny: JSON straight from a client, which the mock is there to check
export type Wire = any;

export interface MockRequest extends Conversation {
  model: string;
  body: Wire;
  headers: IncomingHttpHeaders;
  /** Why the mock refused this request. A refused request uses up no reply, and its conversation may be empty. */
  refused?: string;
}

/** A string is short for `{ text }`. `index` counts the requests that were not refused, from 0. */
export type MockScript =
  | readonly (MockReply | string)[]
  | ((request: MockRequest, index: number) => MockReply | string | Promise<MockReply | string>);

export interface MockOptions {
  /** The only key accepted. By default any key, or none, will do. */
  apiKey?: string;
  /** The only model ids accepted. */
  models?: readonly string[];
  /** In tokens, counted as one for every four bytes of the conversation. */
  contextWindow?: number;
  /** Parameters that the model refuses, such as `temperature` or `reasoning.summary`. */
  unsupported?: readonly string[];
}

export interface MockServer {
  /** As the API's SDK expects it: with `/v1` for OpenAI's APIs, without for Anthropic's. */
  baseURL: string;
  apiKey: string;
  /** Every request so far, refused ones included. */
  requests: MockRequest[];
  close(): Promise<void>;
}

/** A scripted reply with its defaults filled in. */
export interface Turn extends Omit<MockReply, "toolCalls"> {
  /** Unique among one server's replies. */
  serial: number;
  calls: { id: string; name: string; arguments: string }[];
  usage: TokenUsage;
}

/** One API's wire format. */
export interface Protocol {
  basePath: string;
  path: string;
  /** Throws a refusal for whatever the real API would refuse. */
  read(body: Wire): Conversation;
  /** The ids that the API takes, beside those that this server issued. */
  callIds?: { pattern: RegExp; refusal: string };
  /** `ending` starts with the terminal event, and is what a broken stream lacks. */
  events(turn: Turn, body: Wire): { content: Wire[]; ending: Wire[] };
  /** The reply to a request that did not ask for a stream. */
  whole?(turn: Turn, body: Wire): Wire;
  errorBody(error: MockError): Wire;
  overflow(tokens: number, window: number): MockError;
  overloadedEvent: Wire;
}
