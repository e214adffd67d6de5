import { kangaeError } from "../errors.js";
import type { JsonObject } from "../types/json.js";
import type { ActorOptions } from "../types/run-context.js";
import { findNumber, viaJson } from "../values/json.js";
import { isObject } from "../values/object.js";

const MAX_VARS_LENGTH = 100_000;
const NAME = /^[^\p{Cc}\p{Cs}]{1,500}$/u;

/** A failed login often yields null or "", and that must not pass for "no owner", who may open any run. */
export function checkNames({ owner, actor }: ActorOptions): void {
  for (const [option, name] of Object.entries({ owner, actor })) {
    if (name === undefined || (typeof name === "string" && NAME.test(name))) continue;
    throw invalid(`"${option}" must be a string of 1 to 500 characters, with no control characters.`);
  }
}

export function isOpenTo(owner: string | undefined, run: { owner?: string }): boolean {
  return owner === undefined || run.owner === owner;
}

/** Throws unless `owner` may add a turn to the thread that `run` belongs to. */
export function checkThreadOwner(owner: string | undefined, run?: { threadId: string; owner?: string }): void {
  if (!run || isOpenTo(owner, run)) return;
  throw kangaeError("thread_taken", `The thread id ${run.threadId} is not available. Choose another.`);
}

/** A turn's vars in their stored form: those given, laid over those of the turn before. */
export function mergeVars(earlier: JsonObject | undefined, given: JsonObject | undefined): JsonObject | undefined {
  if (given === undefined) return earlier;
  if (!isObject(given) || Symbol.iterator in given) throw invalid('"vars" must be an object, such as { plan: "pro" }.');
  let vars: JsonObject;
  try {
    vars = viaJson({ ...earlier, ...given }) as JsonObject;
  } catch (error) {
    throw invalid(`"vars" must be JSON: ${(error as Error).message}`);
  }
  const inexact = findNumber(given, (number) => !(Math.abs(number) <= Number.MAX_SAFE_INTEGER));
  if (inexact !== undefined) {
    throw invalid(`"vars" holds a number that cannot be kept exactly (${inexact}). Put it in quotes.`);
  }
  if (JSON.stringify(vars).length > MAX_VARS_LENGTH) {
    throw invalid(`"vars" is over the limit of ${MAX_VARS_LENGTH} characters. Pass an id, and let a tool look it up.`);
  }
  return vars;
}

function invalid(message: string): Error {
  return kangaeError("invalid_input", message);
}
