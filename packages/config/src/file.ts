import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { kangaeError } from "@kangae/core";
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
    config = file.endsWith(".json") ? parseJson(readText(file, onNotice)) : await importDefault(file);
  } catch (error) {
    throw invalid(`${file} cannot be loaded: ${String((error as Error)?.message ?? error).split("\n    at ")[0]}`);
  }
  if (!isRecord(config))
    throw invalid(`${file} must have an object as its default export: { agents: { NAME: { ... } } }.`);
  return checkConfig(config, file);
}

export function checkConfig(config: object, file: string): Config {
  const { $schema: _schema, ...known } = config as Record<string, unknown>;
  checkOptionNames(known, ["agents", "mcpServers"], file);
  const { agents = {} } = known;
  if (!isRecord(agents)) throw invalid(`"agents" in ${file} must be an object: { NAME: { ... } }.`);
  for (const [name, agent] of Object.entries(agents)) {
    if (!isRecord(agent)) throw invalid(`Agent "${name}" in ${file} must be an object of options.`);
    if (typeof agent.resume === "function") {
      throw invalid(`Agent "${name}" in ${file} was made by createAgent. Give the options that createAgent was given.`);
    }
  }
  return known as Config;
}

/** Node 20 gives only an offset, and may quote the text around it, which could be a secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const offset = /position (\d+)/.exec((error as Error).message)?.[1];
    const where = offset === undefined ? "" : ` on line ${text.slice(0, Number(offset)).split("\n").length}`;
    throw new Error(`it is not valid JSON${where}. Look for a comment, a trailing comma or a missing quote.`);
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function invalid(message: string): Error {
  return kangaeError("invalid_config", message);
}
