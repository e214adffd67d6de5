import { contextManager } from "@kangae/context";
import { type Agent, createAgent, type Model, type ModelReply, type Store, type ToolEffect, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { pageText, TOOL } from "../peers/workload.js";

export const ANSWER = "All read.";

export const PAGE_INPUT = { type: "object", properties: { page: { type: "number" } }, required: ["page"] };

export interface ReaderOptions {
  steps: number;
  effect?: ToolEffect;
  managesContext?: boolean;
  /** Which calls need approval. */
  asks?: "last" | "always";
  store?: Store;
}

export function inProcessModel(stream: Model["stream"]): Model {
  const can = { tools: true, structuredOutput: true, reasoning: false, sampling: true, images: true };
  return { provider: "bench", id: "scripted", capabilities: { ...can, contextWindow: 128_000 }, stream };
}

export function pageCall(page: number): ModelReply["content"][number] {
  return { type: "tool-call", name: TOOL.name, arguments: JSON.stringify({ page }) };
}

/** An agent that reads one page a step. Its model looks at the last message alone, so all the time is the engine's. */
export function reader({ steps, effect = "read", managesContext, asks, store }: ReaderOptions): Agent {
  const model = inProcessModel(async ({ messages, tools }) => {
    const [part] = messages.at(-1)?.content ?? [];
    const page = part?.type === "text" ? Number(/^Page (\d+)/.exec(part.text)?.[1] ?? 0) : 0;
    // A request with no tools is the context manager's, for a summary.
    const text = !tools ? "Earlier pages were read." : page === steps ? ANSWER : undefined;
    const usage = { inputTokens: 0, outputTokens: 20 };
    return { content: [text ? { type: "text", text } : pageCall(page + 1)], finish: "stop", usage };
  });
  const readPage = tool<{ page: number }>({
    ...TOOL,
    input: PAGE_INPUT,
    effect,
    needsApproval: asks && (({ page }) => asks === "always" || page === steps),
    execute: ({ page }) => pageText(page),
  });
  return createAgent({
    model,
    strategy: react(),
    tools: [readPage],
    context: managesContext ? contextManager() : undefined,
    limits: { modelCalls: Infinity, toolCalls: Infinity },
    store,
  });
}
