import { kangaeError } from "../errors.js";
import type { StoredLimits } from "../journal/entries.js";
import type { Limits } from "../types/result.js";

/** The defaults are there to stop a runaway, and a program is given tools in order to call them by the thousand. */
export function defaultLimits(runsPrograms: boolean): Limits {
  return { modelCalls: 100, toolCalls: runsPrograms ? 10_000 : 500 };
}

const NAMES = ["modelCalls", "toolCalls", "tokens", "usd", "seconds"];

/** Checks each layer and lays it over the one before. */
export function mergeLimits(...layers: (Limits | undefined)[]): StoredLimits {
  const given = layers.flatMap((layer) => Object.entries(layer ?? {})).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!NAMES.includes(name)) {
      throw kangaeError("invalid_limit", `There is no limit named "${name}". The limits are ${NAMES.join(", ")}.`);
    }
    const mayBeZero = name === "toolCalls" || name === "usd";
    if (typeof value !== "number" || !(mayBeZero ? value >= 0 : value > 0)) {
      const wanted = mayBeZero ? "a number, 0 or more" : "a number above 0";
      throw kangaeError("invalid_limit", `The ${name} limit must be ${wanted}, not ${JSON.stringify(value)}.`);
    }
  }
  return Object.fromEntries([...new Map(given)].filter(([, value]) => value !== Infinity));
}
