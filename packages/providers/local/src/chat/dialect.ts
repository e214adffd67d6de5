import type { ModelReply, ModelRequest, ToolSpec } from "@kangae/core";
import type { Rules } from "./gbnf.js";

/** A message as chat templates expect it. */
export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  /** A template such as Qwen3's keeps the thinking of the current turn's tool steps. */
  reasoning_content?: string;
  tool_calls?: { type: "function"; function: { name: string; arguments: unknown } }[];
}

export interface Chat {
  messages: ChatMessage[];
  tools?: { type: "function"; function: { name: string; description: string; parameters: unknown } }[];
}

export type ReplyParts = ModelReply["content"];

/** How tools, calls and results are written for one family of models. */
export interface Dialect {
  chat(request: ModelRequest): Chat;
  /** A GBNF expression for a reply that may, or must, call one of `callable`. That list may be empty. */
  replyRule(callable: readonly ToolSpec[], calls: CallCount, rules: Rules): string;
  /** Until the reply is `complete`, returns only the text that later tokens cannot change, which is what streams. */
  read(text: string, complete: boolean, tools: readonly ToolSpec[]): ReplyParts;
  /** The model has finished its reply and begun to invent the next, which `read` leaves out. */
  hasRunOn?(text: string): boolean;
}

export interface CallCount {
  mustCall: boolean;
  atMostOne: boolean;
}

/** A model imitates the calls in its history, so it is held to the dialect even when no tool is on offer. */
export function involvesTools({ tools = [], messages, outputSchema }: ModelRequest): boolean {
  return tools.length > 0 || (!outputSchema && messages.some(({ role }) => role === "tool"));
}

export function part(type: "text" | "reasoning", text: string): ReplyParts {
  return text.trim() ? [{ type, text: text.trim() }] : [];
}

/** Leaves off an ending that could be the start of `tag`. */
export function withoutPartialTag(text: string, tag: string): string {
  const start = text.lastIndexOf(tag.charAt(0));
  return start >= 0 && tag.startsWith(text.slice(start)) ? text.slice(0, start) : text;
}

/** One line, with a space after each colon and comma, as models write JSON. */
export function spacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}
