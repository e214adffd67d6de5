import { join } from "node:path";
import {
  checkOptions,
  kangaeError,
  type Model,
  type ModelCapabilities,
  type ModelReply,
  type ModelRequest,
  option,
} from "@kangae/core";
import { fileSettings, type ModelFileOptions, modelsDir } from "./files/options.js";
import { defaultModelId, resolveModel } from "./files/resolve.js";
import { createQueue } from "./queue.js";
import type { Call } from "./runtime/generate.js";
import type { LoadedModel } from "./runtime/load.js";
import { defaultOutputTokens } from "./runtime/output-limit.js";

/** Below this many parameters, a model is shown a request's worked examples. */
const smallModelParameters = 3e9;
/** From there up to this many, it can call tools unaided, but needs the engine's guidance to use them well. */
const guidedModelParameters = 10e9;
const aliveIntervalMs = 1000;
const defaultPromptCacheMb = 1000;

export interface LocalOptions extends Omit<ModelFileOptions, "signal"> {
  /** Default: `KANGAE_THREADS`, else the cores available. Use fewer when other work keeps some of them busy. */
  threads?: number;
  /** In tokens. Default 8,192, and never more than the model was trained for. */
  contextWindow?: number;
  /** Whether the model is shown a strategy's worked examples. Default: if it has under three billion parameters. */
  needsExamples?: boolean;
  /** Whether the engine guides its use of tools. Default: if it has three to ten billion parameters. */
  needsGuidance?: boolean;
  /** The date that is given to a chat template which states one. Default: the day of each call. */
  today?: Date;
  /**
   * The disk space for instructions and tools that the model has read, so that a later process need not read them
   * again. Default: `KANGAE_PROMPT_CACHE_MB`, else 1,000. With 0 nothing is kept.
   */
  promptCacheMb?: number;
}

/** Shared by every local model in the process: two that compete for the cores both slow down many times over. */
const processor = createQueue();

/**
 * A model that runs in this process: a GGUF file, a model's folder, or a Hugging Face name, as `OWNER/NAME` or
 * `OWNER/NAME:QUANTISATION`. With none it is the default model, whose `id` is final after `prepare`.
 */
export function local(idOrPath?: string, options: LocalOptions = {}): Model {
  checkOptions("local", options, {
    // These three may be text from the environment, which `wholeNumber` reads.
    threads: option.any,
    contextWindow: option.any,
    promptCacheMb: option.any,
    needsExamples: option.boolean,
    needsGuidance: option.boolean,
    today: { wanted: "a Date", accepts: (value) => value instanceof Date },
    modelsDir: option.text,
    endpoint: option.text,
    token: option.text,
    onNotice: option.function,
    onProgress: option.function,
  });
  const threads = wholeNumber(
    "threads (or KANGAE_THREADS)",
    options.threads ?? (process.env.KANGAE_THREADS || undefined),
    1,
    512,
  );
  const contextWindow = wholeNumber("contextWindow", options.contextWindow, 64, 2 ** 24);
  const cacheMb = wholeNumber(
    "promptCacheMb (or KANGAE_PROMPT_CACHE_MB)",
    options.promptCacheMb ?? (process.env.KANGAE_PROMPT_CACHE_MB || undefined),
    0,
    1e6,
  );
  const promptCache = {
    folder: join(modelsDir(options), "prompts"),
    maxBytes: (cacheMb ?? defaultPromptCacheMb) * 1e6,
  };
  const preparations = createQueue();
  let id = idOrPath || defaultModelId(modelsDir(options));
  let loaded: LoadedModel | undefined;

  // Callers take turns, so that when one is cancelled the next carries on with the download.
  async function load(signal: AbortSignal): Promise<LoadedModel> {
    return preparations(signal, async () => {
      if (loaded) return loaded;
      const resolved = await resolveModel(idOrPath, { ...options, signal });
      id = resolved.id;
      const { loadModel } = await import("./runtime/load.js");
      loaded = await processor(signal, () =>
        loadModel(resolved.file, { threads, contextWindow, today: options.today, promptCache }),
      );
      const { problem } = loaded.template;
      if (problem)
        fileSettings(options).onNotice(
          `The chat template of ${id} fails when given tools (${problem}), so they are called in text.`,
        );
      return loaded;
    });
  }

  return {
    provider: "local",
    price: { input: 0, output: 0 },
    get id(): string {
      return id;
    },
    get capabilities(): ModelCapabilities {
      const needsExamples = options.needsExamples ?? (loaded && loaded.parameters < smallModelParameters);
      return {
        tools: true,
        structuredOutput: true,
        // Thinking is slow on a CPU, so a model that can think does so only when a request asks for it.
        reasoning: false,
        sampling: true,
        images: false,
        needsExamples,
        needsGuidance: options.needsGuidance ?? (loaded && !needsExamples && loaded.parameters < guidedModelParameters),
        contextWindow: loaded?.contextWindow ?? contextWindow,
        replyTokens: defaultOutputTokens.thinking,
      };
    },
    async prepare(signal: AbortSignal): Promise<void> {
      await load(signal);
    },
    async stream(request: ModelRequest, call: Call): Promise<ModelReply> {
      // Waiting in the queue and reading the prompt can both take minutes and produce no text.
      const alive = setInterval(() => call.onDelta({ type: "alive" }), aliveIntervalMs);
      try {
        const model = await load(call.signal);
        const { generate } = await import("./runtime/generate.js");
        return await processor(call.signal, () => generate(model, request, call));
      } finally {
        clearInterval(alive);
      }
    },
  };
}

function wholeNumber(name: string, given: number | string | undefined, min: number, max: number): number | undefined {
  if (given === undefined) return undefined;
  const value = Number(given);
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw kangaeError("invalid_option", `${name} must be a whole number from ${min} to ${max}, not ${given}.`);
}
