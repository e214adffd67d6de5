import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { readText } from "./env.js";
import { importDefault } from "./modules.js";
import { checkOptionNames } from "./named.js";
import type { Config } from "./types.js";

const NAMES = ["kangae.config.ts", "kangae.config.mjs", "kangae.config.json"];

export function findConfigFile(cwd: string, named: string | undefined): string | undefined {
  if (named !== undefined) {
    const file = resolve(cwd, named);
    if (!existsSync(file)) throw invalid(`There is no config file at ${file}.`);
    return file;
  }
  const found = NAMES.filter((name) => existsSync(join(cwd, name)));
  if (found.length > 1) throw invalid(`${cwd} holds both ${found.join(" and ")}. Remove one, or choose with --config.`);
  return found[0] && join(cwd, found[0]);
}

export async function readConfigFile(file: string, onNotice: (message: string) => void): Promise<Config> {
  if (!/\.(json|[cm]?[jt]s)$/.test(file)) throw invalid(`${file} must be a .ts, .mjs or .json file.`);
  let config: unknown;
  try {
    config = file.endsWith(".json") ? await parseJson(readText(file, onNotice)) : await importDefault(file);
  } catch (error) {
    throw invalid(`${file} cannot be loaded: ${String((error as Error)?.message ?? error).split("\n    at ")[0]}`);
  }
  if (!isObject(config))
    throw invalid(`${file} must have an object as its default export: { agents: { NAME: { ... } } }.`);
  return checkConfig(config, file);
}

export function checkConfig(config: object, file: string): Config {
  const { $schema: _schema, ...known } = config as Record<string, unknown>;
  checkOptionNames(known, ["agents", "mcpServers"], file);
  const { agents = {} } = known;
  if (!isObject(agents)) throw invalid(`"agents" in ${file} must be an object: { NAME: { ... } }.`);
  for (const [name, agent] of Object.entries(agents)) {
    if (!isObject(agent)) throw invalid(`Agent "${name}" in ${file} must be an object of options.`);
    if (typeof agent.resume === "function") {
      throw invalid(`Agent "${name}" in ${file} was made by createAgent. Give the options that createAgent was given.`);
    }
  }
  return known as Config;
}

export async function parseJson(text: string): Promise<unknown> {
  const { parseJsonc } = await import("@kangae/formats/json");
  return parseJsonc(text, (line, problem) => new Error(`on line ${line}, ${problem}`));
}

function invalid(message: string): Error {
  return kangaeError("invalid_config", message);
}
