import { kangaeError } from "@kangae/core";
import { expandVariables } from "./env.js";
import type { Named } from "./types.js";

// biome-ignore lint/suspicious/noExplicitAny: straight from a config file; each factory checks its own options
export type Options = any;

export function isNamed(value: unknown): value is Named {
  return typeof value === "string" || typeof (value as { use?: unknown } | null)?.use === "string";
}

export function nameAndOptions(named: Named): { name: string; options: Options } {
  const { use, ...options } = typeof named === "string" ? { use: named } : named;
  return { name: use, options };
}

/** Splits `openai:gpt-6-luna` or `sql:./crm.db` at its first colon. */
export function splitName(name: string): [head: string, rest: string | undefined] {
  const colon = name.indexOf(":");
  return colon < 0 ? [name, undefined] : [name.slice(0, colon), name.slice(colon + 1)];
}

/** For what only a config has. A strategy, a provider or a tool checks its own options. */
export function checkOptionNames(options: object, known: readonly string[], owner: string): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const choices = known.length > 0 ? `Its options are ${known.join(", ")}.` : "It takes none.";
  throw kangaeError("invalid_config", `${owner} has no option "${unknown}". ${choices}`);
}

/** Fills in `${NAME}` in each text, so that a config file or a flag need hold no secret. */
export function withVariables(options: Options): Options {
  if (typeof options === "string") return expandVariables(options);
  if (Array.isArray(options)) return options.map(withVariables);
  if (options?.constructor !== Object) return options;
  return Object.fromEntries(Object.entries(options).map(([key, value]) => [key, withVariables(value)]));
}
