import { existsSync } from "node:fs";
import { mkdir, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { kangaeError } from "@kangae/core";
import { fromFolder } from "./from-folder.js";
import { cachePath, fromHub, type HubName, parseHubName } from "./from-hub.js";
import { type FileSettings, fileSettings, type ModelFileOptions } from "./options.js";

const preferredModel = "Qwen/Qwen3-4B-GGUF";
/** At four bits, as the preferred one is: on a CPU that is twice as fast as at eight. */
const fallbackModel = "HuggingFaceTB/SmolLM3-3B:Q4_0";
/** Its presence is the remembered choice, so there is nothing in it to be half-written. */
const fallbackMarker = "use-fallback-model";

export interface ResolvedModel {
  id: string;
  file: string;
}

/** Downloads and imports a model if need be, without loading it, and returns the path of its GGUF file. */
export async function resolveModelFile(idOrPath?: string, options: ModelFileOptions = {}): Promise<string> {
  return (await resolveModel(idOrPath, options)).file;
}

export async function resolveModel(idOrPath: string | undefined, options: ModelFileOptions): Promise<ResolvedModel> {
  const settings = fileSettings(options);
  try {
    settings.signal.throwIfAborted();
    return idOrPath ? { id: idOrPath, file: await findFile(idOrPath, settings) } : await resolveDefault(settings);
  } catch (error) {
    settings.signal.throwIfAborted();
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw kangaeError(
      "model_storage",
      `Could not read or store the model (${(error as Error).message}). Mend that, or set KANGAE_MODELS to another folder.`,
      error,
    );
  }
}

/** The default as far as can be known without asking the hub. */
export function defaultModelId(modelsDir: string): string {
  const hasPreferred = existsSync(cachePath({ repository: preferredModel }, modelsDir));
  return !hasPreferred && existsSync(join(modelsDir, fallbackMarker)) ? fallbackModel : preferredModel;
}

async function resolveDefault(settings: FileSettings): Promise<ResolvedModel> {
  const id = defaultModelId(settings.modelsDir);
  try {
    return { id, file: await fromHub(parseHubName(id) as HubName, settings) };
  } catch (error) {
    if (id === fallbackModel || (error as { code?: string }).code !== "model_not_found") throw error;
  }
  settings.onNotice(`The model hub refused ${preferredModel}, so the default is now ${fallbackModel}.`);
  const file = await fromHub(parseHubName(fallbackModel) as HubName, settings);

  // Remembered only now: a hub that refuses everything, say for a bad token, has said nothing about one model.
  await mkdir(settings.modelsDir, { recursive: true });
  await writeFile(join(settings.modelsDir, fallbackMarker), `Delete this file to try ${preferredModel} again.\n`);
  return { id: fallbackModel, file };
}

async function findFile(idOrPath: string, settings: FileSettings): Promise<string> {
  // A shell leaves the tilde alone in `local:~/model.gguf`.
  const path = /^~[/\\]/.test(idOrPath) ? join(homedir(), idOrPath.slice(2)) : resolve(idOrPath);
  const found = await stat(path).catch(() => undefined);
  if (found) return found.isDirectory() ? fromFolder(path, settings) : path;

  const name = parseHubName(idOrPath);
  if (name) return fromHub(name, settings);
  throw kangaeError(
    "model_not_found",
    `There is no model at ${path}. Give a GGUF file, a model's folder, or a Hugging Face name such as ${preferredModel}.`,
  );
}
