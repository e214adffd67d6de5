import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type ModelProgress, stderrReporter } from "./report.js";

export interface ModelFileOptions {
  /** Default: `KANGAE_MODELS`, else `kangae/models` in the platform's cache folder. */
  modelsDir?: string;
  /** The hub's address. Default: `HF_ENDPOINT`, else Hugging Face. */
  endpoint?: string;
  /** For a gated or private model. Default: `HF_TOKEN`. */
  token?: string;
  /** One line for the user, such as what will be downloaded and how large it is. Default: written to stderr. */
  onNotice?(message: string): void;
  /** Default: a bar on stderr, or occasional lines when that is not a terminal. */
  onProgress?(progress: ModelProgress): void;
  signal?: AbortSignal;
}

export type FileSettings = Required<ModelFileOptions>;

export function fileSettings(options: ModelFileOptions): FileSettings {
  const reporter = stderrReporter(process.stderr);
  return {
    modelsDir: modelsDir(options),
    endpoint: (options.endpoint || process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, ""),
    token: (options.token ?? process.env.HF_TOKEN ?? "").trim(),
    onNotice: options.onNotice ?? reporter.onNotice,
    onProgress: options.onProgress ?? reporter.onProgress,
    signal: options.signal ?? new AbortController().signal,
  };
}

export function modelsDir(options: ModelFileOptions): string {
  return resolve(options.modelsDir || process.env.KANGAE_MODELS || join(platformCache(), "kangae", "models"));
}

function platformCache(): string {
  if (process.platform === "win32") return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  return process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
}
