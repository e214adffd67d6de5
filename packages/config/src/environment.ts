import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { kangaeError, type Strategy } from "@kangae/core";
import { findModule, importDefault } from "./modules.js";
import type { Options } from "./named.js";
import type { AgentConfig } from "./types.js";

export interface LoadedEnvironment {
  /** Puts a strategy, or the default one, in the environment. */
  around(child: Strategy | undefined): Strategy;
  file?: string;
}

/** `chosen`, from the command line, replaces the config's environment and keeps its options. */
export async function loadEnvironment(
  given: AgentConfig["environment"],
  chosen: string | undefined,
  { cwd, configDir }: { cwd: string; configDir: string },
): Promise<LoadedEnvironment | undefined> {
  if (given === undefined && chosen === undefined) return undefined;
  const { use, ...options }: Options = "use" in Object(given) ? given : { use: given };
  const source = chosen ?? use;
  const { env, file } = typeof source === "string" ? await load(source, chosen ? cwd : configDir) : { env: source };
  const { inEnvironment } = await import("@kangae/environment");
  return { around: (child) => inEnvironment(env, child, options), file };
}

async function load(name: string, dir: string): Promise<{ env: Options; file?: string }> {
  const found = (await findModule(name, dir)) ?? (await findModule(resolve(dir, name), dir));
  if (!found) throw invalid(`There is no environment "${name}" in ${dir}. Name a file or an installed package.`);
  const env = await importDefault(found).catch((error) => {
    throw invalid(`Environment "${name}" cannot be loaded: ${String(error?.message ?? error).split("\n")[0]}`);
  });
  if (!env) throw invalid(`"${name}" needs a default export: { reset, step }, or a function that returns one.`);
  return { env, file: found.startsWith("file:") ? fileURLToPath(found) : found };
}

function invalid(message: string): Error {
  return kangaeError("invalid_config", message);
}
