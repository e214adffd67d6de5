import type { ModelCapabilities, ModelDelta, ModelReply } from "@kangae/core";
import type { Endpoint, HttpModelOptions } from "@kangae/core/provider";

/** One model on one server. */
export interface Target {
  endpoint: Endpoint;
  capabilities: ModelCapabilities;
  options: HttpModelOptions & { cache?: boolean };
  /** Ollama ignores `tool_choice`, and keeps only the simplest keywords of a tool's schema. */
  isOllama?: boolean;
}

export type OnDelta = (delta: ModelDelta) => void;

/** Gathers one reply. `read` returns true at the last event; `reply` throws unless the stream was complete. */
export interface ReplyReader<Event> {
  read(event: Event): boolean;
  reply(isEndMarked: boolean): ModelReply;
  /** The reply that an error stands for, if it stands for one. Otherwise throws the error. */
  recover?(error: unknown): ModelReply;
}

export type Warn = (code: string, message: string) => void;

/** What OpenRouter adds to usage. */
export interface Charged {
  cost?: number;
  is_byok?: boolean;
  cost_details?: { upstream_inference_cost?: number | null };
}

/** With the user's own key for the model's vendor, `cost` is only OpenRouter's fee. */
export function chargeOf({ cost, is_byok: isOwnKey, cost_details: details }: Charged): { usd?: number } {
  // Other servers give a `cost` in other units.
  if (typeof cost !== "number" || cost < 0 || (isOwnKey === undefined && !details)) return {};
  return { usd: cost + (isOwnKey ? (details?.upstream_inference_cost ?? 0) : 0) };
}

/** The name on opaque data, so that it returns only to the API and host that wrote it. */
export function opaqueOwner(api: "chat" | "responses", { baseURL }: Endpoint): string {
  return `openai-${api}@${new URL(baseURL).hostname}`;
}
