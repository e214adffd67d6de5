import { stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { kangaeError } from "@kangae/core";
import { getLlama, type Llama, type LlamaContext, LlamaLogLevel, type LlamaModel } from "node-llama-cpp";
import { type ChatTemplate, chatTemplate } from "../chat/template.js";
import { type SavedOpenings, savedOpenings } from "./saved-openings.js";
import { type SequencePool, sequencePool } from "./sequences.js";

/** Memory grows with the window: this one takes 1.2 GB for Qwen3-4B. */
const defaultContextWindow = 8192;

export interface LoadOptions {
  threads: number | undefined;
  contextWindow: number | undefined;
  today: Date | undefined;
  promptCache: { folder: string; maxBytes: number };
}

export interface LoadedModel {
  model: LlamaModel;
  sequenceFor: SequencePool;
  openings: SavedOpenings | undefined;
  template: ChatTemplate;
  contextWindow: number;
  parameters: number;
}

let llama: Llama | undefined;
const loaded = new Map<string, LoadedModel>();

/** Models of the same file and options share their memory. Calls must not overlap. */
export async function loadModel(file: string, options: LoadOptions): Promise<LoadedModel> {
  const key = JSON.stringify([file, options]);
  const model = loaded.get(key) ?? (await load(file, options));
  loaded.set(key, model);
  return model;
}

async function load(file: string, options: LoadOptions): Promise<LoadedModel> {
  llama ??= await startLlama();
  let model: LlamaModel | undefined;
  try {
    model = await llama.loadModel({ modelPath: file });
    return await setUp(model, file, options);
  } catch (error) {
    await model?.dispose();
    throw kangaeError(
      "model_load_failed",
      `Could not load ${file}: ${(error as Error).message.replace(/\.$/, "")}. ` +
        "It must be a whole GGUF chat model; if memory is short, use a smaller model or context window.",
      error,
    );
  }
}

async function setUp(model: LlamaModel, file: string, options: LoadOptions): Promise<LoadedModel> {
  const template = readTemplate(model, options.today);
  const contextWindow = Math.min(options.contextWindow ?? defaultContextWindow, model.trainContextSize);
  // The library's default is at least four threads, which is more than ten times slower on two cores.
  const threads = options.threads ?? Math.max(1, Math.min(availableParallelism(), model.llama.cpuMathCores));
  const createContext = (): Promise<LlamaContext> =>
    model.createContext({ contextSize: contextWindow, threads, sequences: 1 });
  const sequenceFor = sequencePool(await createContext(), createContext);
  const { size, mtimeMs } = await stat(file);
  const { folder, maxBytes } = options.promptCache;
  const identity = [file, size, mtimeMs, model.llama.llamaCppRelease, model.llama.gpu];
  const openings = maxBytes > 0 ? savedOpenings(folder, maxBytes, identity) : undefined;
  return { model, sequenceFor, openings, template, contextWindow, parameters: model.fileInsights.totalParameters };
}

async function startLlama(): Promise<Llama> {
  try {
    return await getLlama({ build: "never", logLevel: LlamaLogLevel.disabled, progressLogs: false, maxThreads: 0 });
  } catch (error) {
    throw kangaeError(
      "model_load_failed",
      `llama.cpp could not start on ${process.platform}-${process.arch}. Install again with optional dependencies, or use a model server such as Ollama.`,
      error,
    );
  }
}

function readTemplate(model: LlamaModel, today: Date | undefined): ChatTemplate {
  const source = model.fileInfo.metadata.tokenizer.chat_template;
  if (!source) throw new Error("it has no chat template");
  // Read as plain text, such a reply would give the model's reasoning as its answer.
  if (source.includes("<|channel|>"))
    throw new Error("it writes in channels, as gpt-oss does, which needs a server such as Ollama");

  const specialTokens: string[] = [];
  for (const token of model.iterateAllTokens()) {
    const { control, userDefined, unknown } = model.getTokenAttributes(token);
    if (control || userDefined || unknown) specialTokens.push(model.detokenize([token], true));
  }
  const { bosString, eosString } = model.tokens;
  return chatTemplate({ source, bosToken: bosString ?? "", eosToken: eosString ?? "", specialTokens, today });
}
