import type { JsonObject } from "./json.js";
import type { Message, Opaque, ReasoningPart, TextPart } from "./message.js";

/** A tool as a model sees it. */
export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema whose root is an object. */
  inputSchema: JsonObject;
  /** What the tool returns, if it says. For strategies: no provider is sent it. */
  outputSchema?: JsonObject;
}

/** What the engine wants from a model. The provider drops or translates whatever its model would refuse. */
export interface ModelRequest {
  system?: string;
  /** Every tool call is followed by its result. The last message is never the assistant's. */
  messages: readonly Message[];
  tools?: readonly ToolSpec[];
  /** With `none` the tools stay listed, which keeps the cached prefix, but none may be called. */
  toolChoice?: "auto" | "none" | "required";
  /**
   * By tool and argument, the only values that are valid in this reply. A provider with a grammar holds the model to
   * them, and to one call. Any other ignores them, so the tool must still check. They are in no prompt, which keeps the
   * cached prefix.
   */
  allowedValues?: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>>;
  /** The reply's text must be JSON that fits this schema, whose root is an object. Never combined with callable tools. */
  outputSchema?: JsonObject;
  temperature?: number;
  maxOutputTokens?: number;
  reasoning?: "none" | "low" | "medium" | "high";
}

/** `inputTokens` is the whole prompt: cache reads and writes are parts of it. `outputTokens` includes reasoning. */
export interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
}

/** A call as the model wrote it. The engine parses the arguments and replaces a missing or repeated id. */
export interface RawToolCall {
  type: "tool-call";
  id?: string;
  name: string;
  arguments: string;
  /** Why the call may not run. The model is told, so that it can correct it. */
  problem?: string;
  opaque?: Opaque;
}

export interface ModelReply {
  content: (TextPart | ReasoningPart | RawToolCall)[];
  /** `stop` also covers a reply that ends in tool calls. */
  finish: "stop" | "length" | "refusal";
  /** Left out when the server reported none; the engine then estimates it. `usd` is what the server says it charged. */
  usage?: TokenUsage & { usd?: number };
}

/**
 * `alive` reports progress that has no text, such as a ping or tool arguments, and holds off the stall timer.
 * `replacesText` withdraws the text so far, which has turned out to be reasoning.
 */
export type ModelDelta = { type: "text" | "reasoning"; text: string; replacesText?: boolean } | { type: "alive" };

export interface ModelCapabilities {
  /** Native tool calls. Without them, the engine lists the tools in the system text and reads calls from the reply. */
  tools: boolean;
  /** The provider can enforce `outputSchema`. Otherwise the engine asks for the JSON in words. */
  structuredOutput: boolean;
  /** Reasons natively, so is never asked for a written scratchpad. */
  reasoning: boolean;
  /** Accepts `temperature`. */
  sampling: boolean;
  /** Otherwise the engine replaces each image with a line of text. */
  images: boolean;
  /** Reads a PDF itself, pictures and all. Otherwise it is given the text. */
  pdf?: boolean;
  /** A small model that does better when a request's worked examples are included. */
  needsExamples?: boolean;
  /** A small model that is trained for tools, and is still apt to skip a look-up, or to describe a call and not make it. */
  needsGuidance?: boolean;
  /** The server drops the messages that do not fit its window, and reports no error. */
  dropsOverflow?: boolean;
  /** In tokens, input and output together. Overrides the catalogue. */
  contextWindow?: number;
  /** The most tokens of a reply whose request names no limit, so that a budget's cap does not raise it. */
  replyTokens?: number;
}

/** US dollars per million tokens. The cache prices default to the input price. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

/** Creating a model does no I/O and needs no key, so that a run can be replayed offline. */
export interface Model {
  readonly provider: string;
  readonly id: string;
  /** Read after `prepare`, which may refine it. */
  readonly capabilities: ModelCapabilities;
  /** Overrides the catalogue. */
  readonly price?: Price;
  /** The service's base URL, by which the price catalogue knows it. Leave it out for a server of your own. */
  readonly catalogueUrl?: string;
  /** Slow set-up, such as a download. Awaited before every call, outside the stall timer, so it must remember its work. */
  prepare?(signal: AbortSignal): Promise<void>;
  /**
   * One attempt, with no retries. Resolves only after the stream's terminal event.
   * Rejects with an error from `@kangae/core/provider`, whose `code` decides whether the engine tries again.
   */
  stream(request: ModelRequest, call: ModelCall): Promise<ModelReply>;
}

export interface ModelCall {
  signal: AbortSignal;
  onDelta(delta: ModelDelta): void;
  /** Tells the user that the request was not sent as it was meant. The same words are recorded once in a run. */
  onWarning?(code: string, message: string): void;
  /** The call's id in the journal, which is the same on every attempt at it. */
  id?: string;
}
