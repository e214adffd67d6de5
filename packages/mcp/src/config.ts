import { resolve } from "node:path";
import { kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";

/** One entry of `mcpServers`. Its command, arguments, folder, URL and values may refer to `${NAME}` or `${NAME:-default}`. */
export interface McpServerConfig {
  /** Starts a server that speaks over stdio. No shell is involved. */
  command?: string;
  args?: readonly string[];
  /** The server inherits only a few harmless variables, such as PATH and HOME. */
  env?: Record<string, string>;
  cwd?: string;
  /** Connects to a Streamable HTTP server. */
  url?: string;
  headers?: Record<string, string>;
  /** Accepted because other programs write it. `command` or `url` decides the transport. */
  type?: string;
  /** `true`, or the server's names for the tools that may run without approval. */
  trusted?: boolean | readonly string[];
  /** The server's names for the tools to offer. Default: all. */
  tools?: readonly string[];
  /** For each call. Default 60,000. */
  timeoutMs?: number;
  disabled?: boolean;
}

export type Command = { command: string; args: string[]; env: Record<string, string>; cwd: string };
export type Endpoint = { url: URL; headers: Record<string, string> };

/** A checked entry, with its references filled in. */
export interface Server extends Pick<McpServerConfig, "trusted" | "tools"> {
  name: string;
  target: Command | Endpoint;
  timeoutMs: number;
  /** Removes this server's secrets from text that is bound for a model, a journal or a terminal. */
  redact(text: string): string;
}

const isText = (value: unknown): boolean => typeof value === "string";
const isList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const isTable = (value: unknown): boolean => isObject(value) && Object.values(value).every(isText);

const FIELDS: Record<keyof McpServerConfig, [expected: string, check: (value: unknown) => boolean]> = {
  command: ["a string", isText],
  args: ["a list of strings", isList],
  env: ["an object of strings", isTable],
  cwd: ["a string", isText],
  url: ["a string", isText],
  headers: ["an object of strings", isTable],
  type: [
    '"stdio" or "http" (the older SSE transport is not supported)',
    (value) => /^(stdio|(streamable[-_]?)?http)$/i.test(String(value)),
  ],
  trusted: ["true, false or a list of tool names", (value) => typeof value === "boolean" || isList(value)],
  tools: ["a list of tool names", isList],
  timeoutMs: [
    "a positive number below 2147483648",
    (value) => typeof value === "number" && value > 0 && value < 2 ** 31,
  ],
  disabled: ["true or false", (value) => typeof value === "boolean"],
};

const REFERENCE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const SECRET_NAME = /(key|token|secret|password|passwd|credentials?|auth|authorization|cookie|_pat)$/i;
const URL_WITH_PASSWORD = /:\/\/[^/@]*:[^/@]+@/;
/** Anything shorter would also match ordinary words in a result. */
const SHORTEST_SECRET = 6;

export function readServer(
  name: string,
  config: McpServerConfig,
  base: { cwd: string; env: NodeJS.ProcessEnv },
): Server {
  checkFields(name, config);
  const secrets = new Set<string>();

  function noteSecret(label: string, value: string): void {
    const isSecret = SECRET_NAME.test(label) || URL_WITH_PASSWORD.test(value);
    const token = value.trim().replace(/^(Bearer|Basic) /i, "");
    if (isSecret && token.length >= SHORTEST_SECRET) secrets.add(token).add(encodeURIComponent(token));
  }

  function expand(text: string): string {
    return text.replace(REFERENCE, (_, variable: string, fallback: string | undefined) => {
      const value = base.env[variable] || fallback;
      if (value === undefined)
        throw invalid(name, `it refers to the environment variable ${variable}. Set that first.`);
      noteSecret(variable, value);
      return value;
    });
  }

  function expandTable(table: Record<string, string> = {}): Record<string, string> {
    const entries = Object.entries(table).map(([key, value]) => [key, expand(value)] as const);
    for (const [key, value] of entries) noteSecret(key, value);
    return Object.fromEntries(entries);
  }

  const target = config.url
    ? { url: readUrl(name, expand(config.url)), headers: expandTable(config.headers) }
    : {
        command: expand(config.command ?? ""),
        args: (config.args ?? []).map(expand),
        env: expandTable(config.env),
        cwd: resolve(base.cwd, expand(config.cwd ?? ".")),
      };
  const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
  return {
    name,
    target,
    trusted: config.trusted,
    tools: config.tools,
    timeoutMs: config.timeoutMs ?? 60_000,
    redact: (text: string): string => longestFirst.reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text),
  };
}

/** Unknown fields pass, so that a block written for another program can be pasted in. */
function checkFields(name: string, config: unknown): void {
  if (!isObject(config)) throw invalid(name, 'write it as an object with "command" or "url".');
  for (const [field, [expected, check]] of Object.entries(FIELDS)) {
    if (config[field] !== undefined && !check(config[field])) throw invalid(name, `"${field}" must be ${expected}.`);
  }
  if (!config.command === !config.url) throw invalid(name, 'give exactly one of "command" and "url".');
}

function readUrl(name: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw invalid(name, '"url" must start with http:// or https://.');
  if (url.username || url.password) throw invalid(name, 'move the credentials from "url" to "headers".');
  return url;
}

export function invalid(name: string, problem: string): Error {
  return kangaeError("invalid_config", `MCP server "${name}": ${problem}`);
}
