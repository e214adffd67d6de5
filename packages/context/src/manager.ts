import {
  type Compaction,
  type ContentPart,
  type ContextManager,
  type ContextSession,
  type ContextTarget,
  checkOptions,
  type FitCall,
  type ModelRequest,
  option,
  type TokenUsage,
  textOf,
} from "@kangae/core";
import { toEstimated } from "./correction.js";
import { historyTokens, partTokens, preambleCounter } from "./estimate.js";
import { fitRequest, type ModelNotes } from "./fit.js";
import { type PageRequest, pagingTool, pagingToolName, previewOf, readPage } from "./paging.js";
import type { ContextPolicy } from "./policy.js";
import { summarise } from "./summarise.js";
import { figure, fitsIn } from "./text.js";
import { clearObservations, dropTurns } from "./trim.js";

export interface ContextOptions {
  /** Tried in order until the history is small enough. Default `[clearObservations(), summarise(), dropTurns()]`. */
  policies?: readonly ContextPolicy[];
  /** The window of a model that states none, and a cap on that of a model that does. */
  contextWindow?: number;
  /** A longer tool result is set aside. Default: a fifth of the window, and at most 10,000. */
  maxResultTokens?: number;
}

type Thread = Parameters<ContextManager>[0];

/** After a resume, a page can be read before any request has shown the session a window. */
const cautiousPageTokens = 400;

/** No tokenizer is this much thriftier than the estimate, so a lower report is not a count of what was sent. */
const leastCredibleRate = 0.6;

/** Keeps every request of an agent inside its model's context window. */
export function contextManager(options: ContextOptions = {}): ContextManager {
  checkOptions("context", options, {
    policies: {
      wanted: "a list such as [clearObservations(), dropTurns()]",
      accepts: (value) => Array.isArray(value) && value.every(option.function.accepts),
    },
    contextWindow: option.number(100),
    maxResultTokens: option.number(100),
  });
  const { policies = [clearObservations(), summarise(), dropTurns()] } = options;
  return (thread: Thread): ContextSession => startSession(thread, options, policies);
}

function startSession(thread: Thread, options: ContextOptions, policies: readonly ContextPolicy[]): ContextSession {
  const preambleTokens = preambleCounter();
  const notesByModel = new Map<string, ModelNotes>();
  const warnedModels = new Set<string>();
  const toolName = pagingToolName(thread.toolNames);
  let pageTokens = cautiousPageTokens;

  function notesOn({ model }: ContextTarget): ModelNotes {
    const notes = notesByModel.get(model) ?? {};
    notesByModel.set(model, notes);
    return notes;
  }

  function capped<Target extends ContextTarget>(target: Target): Target {
    const cap = options.contextWindow;
    return cap === undefined ? target : { ...target, contextWindow: Math.min(cap, target.contextWindow ?? cap) };
  }

  function resultTokens(target: ContextTarget): number {
    const window = capped(target).contextWindow ?? Number.POSITIVE_INFINITY;
    return options.maxResultTokens ?? Math.min(window / 5, 10_000);
  }

  function readResult(request: PageRequest): string {
    const text = thread.readSetAside(request.id);
    if (text === undefined) throw new Error(`There is no result ${request.id}. Use the id that its preview gives.`);
    return readPage(text, request, pageTokens);
  }

  return {
    tools: [pagingTool(toolName, readResult)],

    fit(request: ModelRequest, call: FitCall): Promise<Compaction | undefined> {
      pageTokens = Math.min(resultTokens(call), 10_000);
      const state = { preamble: preambleTokens(request), notes: notesOn(call), policies };
      return fitRequest(request, { ...capped(call), summariser: capped(call.summariser) }, state);
    },

    fullness(request: ModelRequest, call: ContextTarget): number {
      const window = capped(call).contextWindow ?? Number.POSITIVE_INFINITY;
      return (
        (preambleTokens(request) + historyTokens(request.messages)) / toEstimated(window, notesOn(call).measurement)
      );
    },

    observe(request: ModelRequest, usage: TokenUsage, call: ContextTarget & Pick<FitCall, "warn">): void {
      const reported = usage.inputTokens;
      if (!(reported > 0)) return;
      const estimated = preambleTokens(request) + historyTokens(request.messages);
      if (reported >= estimated * leastCredibleRate) {
        notesOn(call).measurement = { estimated, reported };
      } else if (!warnedModels.has(call.model) && looksTruncated(request, estimated, reported)) {
        warnedModels.add(call.model);
        const sizes = `${call.model} reported ${figure(reported)} prompt tokens for about ${figure(estimated)} sent`;
        const mend = "Set the model's context window to the size that its server really uses, or raise that size.";
        call.warn("prompt_truncated", `${sizes}, so its server may be dropping part of the prompt. ${mend}`);
      }
    },

    preview(content: readonly ContentPart[], call: ContextTarget & { setAside(): number }): ContentPart[] | undefined {
      const text = textOf({ content: [...content] });
      const limit = resultTokens(call);
      if (fitsIn(text, limit)) return undefined;
      const images = content.filter((part) => part.type === "image");
      return [{ type: "text", text: previewOf(text, call.setAside(), limit, toolName) }, ...images];
    },
  };
}

function looksTruncated(request: ModelRequest, estimated: number, reported: number): boolean {
  // Images and earlier reasoning may rightly cost nothing, and no server cuts a short prompt.
  const uncertain = request.messages
    .flatMap((message) => [...message.content])
    .filter((part) => part.type === "image" || part.type === "reasoning");
  const certain = uncertain.reduce((rest, part) => rest - partTokens(part), estimated);
  return certain > 2000 && reported < certain * leastCredibleRate;
}
