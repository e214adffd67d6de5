import type { JsonObject } from "@kangae/core";

// What is used of the AI SDK's provider specifications V3 and V4. Its own types would tie a user to one of them.

export interface AiSdkModel {
  readonly specificationVersion: "v3" | "v4";
  readonly provider: string;
  readonly modelId: string;
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>;
}

export type PromptPart = { type: string; [field: string]: unknown };

export type PromptMessage = { role: "user" | "assistant" | "tool"; content: PromptPart[] };

export interface Warning {
  type: string;
  feature?: string;
  setting?: string;
  details?: string;
  message?: string;
}

export interface Finish {
  finishReason: { unified: string; raw?: string };
  usage: { inputTokens: { total?: number; cacheRead?: number; cacheWrite?: number }; outputTokens: { total?: number } };
}

/** `providerMetadata` is by provider, and holds what must be sent back, such as a signature. */
export type StreamPart = { providerMetadata?: Record<string, JsonObject> } & (
  | { type: "stream-start"; warnings: Warning[] }
  | { type: `${"text" | "reasoning"}-${"start" | "delta" | "end"}`; id: string; delta?: string }
  | { type: "tool-input-start"; id: string; toolName: string; providerExecuted?: boolean }
  | { type: "tool-input-delta"; id: string; delta: string }
  | { type: "tool-call"; toolCallId: string; toolName: string; input: string; providerExecuted?: boolean }
  | ({ type: "finish" } & Finish)
  | { type: "error"; error: unknown }
  | { type: "file" }
);

/** The name on opaque data, so that it returns only to the provider that wrote it. */
export function opaqueOwner({ provider }: AiSdkModel): string {
  return `ai-sdk:${provider}`;
}
