import type { AgentConfig, Selection } from "@kangae/config";
import { kangaeError, type Limits } from "@kangae/core";

export interface WorkerOptions {
  /** By name, in place of a config file and written as there: the options of `createAgent`, or names for them. */
  agents?: Record<string, AgentConfig>;
  /** Default: the process's folder. */
  cwd?: string;
  config?: string | false;
  /** Laid over every agent. With `agent`, only that one is served. */
  selection?: Selection;
  /** Where `DATABASE_URL` and the `KANGAE_` settings are read. Default: `process.env`. */
  env?: Record<string, string | undefined>;
  /** Gets each line of the log, which is a JSON object. Default: stderr. */
  onLog?(line: string): void;
}

export interface ServerOptions extends WorkerOptions {
  /** Default 4747. 0 picks a free one. */
  port?: number;
  /** Default 127.0.0.1. */
  host?: string;
  /** Laid over every agent's limits. */
  limits?: Limits;
  /** Lets in any program on this machine, with no token. */
  noAuth?: boolean;
}

export type ApiKey = { name?: string; key: string };

export interface Settings {
  databaseSchema?: string;
  allowedOrigins: string[];
  maxBodyBytes: number;
  requestsPerMinute: number;
  maxRuns: number;
  maxStreams: number;
  workerRuns: number;
  drainMs: number;
}

export function readSettings(env: WorkerOptions["env"] = process.env): Settings {
  function number(name: string, fallback: number, min = 1, max = 1e9): number {
    const text = env[name]?.trim();
    if (!text) return fallback;
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw invalid(`${name} must be a whole number from ${min} to ${max}, not "${text}".`);
  }

  return {
    databaseSchema: env.KANGAE_DATABASE_SCHEMA || undefined,
    allowedOrigins: listOf(env.KANGAE_ALLOWED_ORIGINS).map(checkOrigin),
    maxBodyBytes: number("KANGAE_MAX_BODY_BYTES", 8 * 1024 * 1024),
    requestsPerMinute: number("KANGAE_REQUESTS_PER_MINUTE", 6000),
    maxRuns: number("KANGAE_MAX_RUNS", 1000),
    maxStreams: number("KANGAE_MAX_STREAMS", 4000),
    workerRuns: number("KANGAE_WORKER_RUNS", 200),
    drainMs: number("KANGAE_DRAIN_SECONDS", 25, 0, 86_400) * 1000,
  };
}

export function readApiKeys(env: WorkerOptions["env"] = process.env): ApiKey[] {
  const keys = listOf(env.KANGAE_API_KEYS).map((entry) => {
    const [, name, key] = /^(?:([\p{L}\p{N}_.@-]{1,200}): +)?([!-~]+)$/u.exec(entry) ?? [];
    if (key) return { name, key };
    throw invalid(
      'KANGAE_API_KEYS must be ASCII keys with no spaces, separated by commas, each as KEY or "NAME: KEY".',
    );
  });
  const owners = new Map(keys.map(({ key, name }) => [key, name]));
  if (keys.every(({ key, name }) => owners.get(key) === name)) return keys;
  throw invalid("KANGAE_API_KEYS gives one key to two owners. Give each a key of its own.");
}

export function readDatabaseUrl(env: WorkerOptions["env"] = process.env): string | undefined {
  const url = env.DATABASE_URL || undefined;
  if (!url || /^postgres(ql)?:\/\//.test(url)) return url;
  throw invalid("DATABASE_URL must start with postgres://. Set it to nothing to keep runs in SQLite.");
}

function listOf(text = ""): string[] {
  return text.split(",").flatMap((item) => item.trim() || []);
}

function checkOrigin(text: string): string {
  if (/^https?:\/\/[^/*]+\/?$/.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw invalid(`KANGAE_ALLOWED_ORIGINS takes origins such as https://app.example.com, not "${text}".`);
}

function invalid(message: string): Error {
  return kangaeError("invalid_setting", message);
}
