import type { Json, JsonObject } from "./json.js";

/** Data that only the provider which wrote it understands, such as a signature. It goes back to that provider alone. */
export interface Opaque {
  provider: string;
  data: Json;
}

export interface TextPart {
  type: "text";
  text: string;
  /** Written by `reportMessage`: where the text quotes what may be set aside. */
  report?: { quotes: [start: number, end: number][]; maxTokens?: number };
  /** The text is that of an attached file. A model with the `pdf` capability may get its bytes too: see `pdfOf`. */
  file?: { name: string; pdf?: { data: string; pages: number; of: string } };
  /** From a system message of the input. The latest is never compacted away. */
  pinned?: boolean;
  opaque?: Opaque;
}

export interface ImagePart {
  type: "image";
  /** For example `image/png`. */
  mediaType: string;
  /** Base64, without a `data:` prefix. */
  data: string;
}

/** A document of up to 10 MB, for a run's input or as a tool's result. It is stored as a text part. */
export interface FilePart {
  type: "file";
  /** With its extension, such as `invoice.pdf`. */
  name: string;
  /** Base64, without a `data:` prefix. */
  data: string;
}

/** A model's native reasoning. The text may be empty when only the opaque data matters. */
export interface ReasoningPart {
  type: "reasoning";
  text: string;
  opaque?: Opaque;
}

export interface ToolCall {
  type: "tool-call";
  /** Unique in the thread, and valid for every provider. */
  id: string;
  name: string;
  input: JsonObject;
  /** Why the model's arguments could not be read. `input` is then empty and the call never runs. */
  problem?: string;
  opaque?: Opaque;
}

export type ContentPart = TextPart | ImagePart;

export interface UserMessage {
  role: "user";
  content: ContentPart[];
}

export interface AssistantMessage {
  role: "assistant";
  content: (TextPart | ReasoningPart | ToolCall)[];
}

export interface ToolMessage {
  role: "tool";
  callId: string;
  name: string;
  content: ContentPart[];
  isError?: boolean;
}

/** Messages are values: the engine recognises one by identity, so make a new one rather than change it. */
export type Message = UserMessage | AssistantMessage | ToolMessage;

/** A system message is a client's, so the model gets it with the user's authority and not the agent's. */
export type InputMessage =
  Message | { role: "user"; content: (ContentPart | FilePart)[] } | { role: "system"; content: TextPart[] };

/** A task as text or as parts, or several messages of which the last is the user's. */
export type AgentInput = string | readonly (ContentPart | FilePart)[] | readonly InputMessage[];
