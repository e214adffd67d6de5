import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { kangaeError, type Model } from "@kangae/core";
import { createFrom, namesModule } from "./modules.js";
import { isNamed, nameAndOptions, type Options, splitName, withVariables } from "./named.js";
import type { Named } from "./types.js";

/** Each is imported only when it is chosen, and checks its own options. */
const PROVIDERS: Record<string, (id: string, options: Options) => Promise<Model>> = {
  openai: async (id, options) => (await import("@kangae/openai")).openai(id, options),
  anthropic: async (id, options) => (await import("@kangae/anthropic")).anthropic(id, options),
  ollama: async (id, options) => (await import("@kangae/openai")).ollama(id, options),
  local: async (id, options) => (await import("@kangae/local")).local(id || undefined, options),
};

/** Holds a model's place in a replay, which never calls one. */
export const absentModel: Model = {
  provider: "offline",
  id: "none",
  capabilities: { tools: true, structuredOutput: true, reasoning: false, sampling: true, images: true },
  stream: () => Promise.reject(kangaeError("offline", "This project was opened offline, so it has no model to call.")),
};

/** The model to use when none is named, and why. `local` with no id is the default local model. */
export function defaultModel(): { name: string; reason: string } {
  const { KANGAE_MODEL, OPENAI_API_KEY, ANTHROPIC_API_KEY } = process.env;
  if (KANGAE_MODEL) return { name: KANGAE_MODEL, reason: "from KANGAE_MODEL" };
  if (OPENAI_API_KEY) return { name: "openai:gpt-6-luna", reason: "OPENAI_API_KEY is set" };
  if (ANTHROPIC_API_KEY) return { name: "anthropic:claude-sonnet-5-5", reason: "ANTHROPIC_API_KEY is set" };
  return { name: "local", reason: "no model or API key is set" };
}

/** `dir` is what the path of a local model or of a provider's module is relative to. */
export async function resolveModel(
  given: Named | Model,
  dir: string,
  overrides: { baseURL?: string; contextWindow?: number } = {},
): Promise<Model> {
  if (!isNamed(given)) {
    if (overrides.baseURL) throw invalid("--base-url needs a model given by name. Add -m openai:ID.");
    return given;
  }
  const { name, options } = nameAndOptions(given);
  const [providerName, id = ""] = splitName(name);
  const set = Object.entries(overrides).filter(([, value]) => value !== undefined);
  const filledIn = (): Options => withVariables({ ...options, ...Object.fromEntries(set) });
  const outside = namesModule(name) && (await createFrom(providerName, dir, "model", filledIn(), id));
  if (outside) {
    if (typeof Object(outside.value).stream === "function") return outside.value as Model;
    throw invalid(`"${providerName}" is not a provider: its default export must be a function that returns a model.`);
  }
  const create = Object.hasOwn(PROVIDERS, providerName) ? PROVIDERS[providerName] : undefined;
  if (!create || (!id && providerName !== "local")) {
    const forms = Object.keys(PROVIDERS).map((each) => `${each}:${each === "local" ? "ID-or-path" : "ID"}`);
    throw invalid(`Unknown model "${name}". Write ${forms.join(", ")}, or ./MODULE:ID for a provider of your own.`);
  }
  if (overrides.baseURL && providerName === "local") {
    throw invalid("--base-url is for a model on a server. Add -m openai:ID, anthropic:ID or ollama:ID.");
  }
  const isPath = providerName === "local" && id && (id.startsWith(".") || existsSync(resolve(dir, id)));
  return create(isPath ? resolve(dir, id) : id, filledIn());
}

/** A model's name, and those of its options that can change a reply. */
export function replySettings(given: Named): unknown {
  const { name, options } = nameAndOptions(given);
  const { apiKey: _apiKey, token: _token, price: _price, threads: _threads, ...rest } = options;
  return [name, withVariables(rest)];
}

function invalid(message: string): Error {
  return kangaeError("unknown_model", message);
}
