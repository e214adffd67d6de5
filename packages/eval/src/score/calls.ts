import { type Json, type RunTrace, textOf } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { ExpectedCall, MadeCall } from "../types.js";
import { quote } from "../values.js";

export function callsOf({ events }: RunTrace): MadeCall[] {
  const results = new Map(events.flatMap((event) => (event.type === "tool-result" ? [[event.id, event.message]] : [])));
  return events.flatMap((event) => {
    if (event.type !== "tool-call") return [];
    const result = results.get(event.id);
    return {
      name: event.name,
      input: event.input,
      result: textOf(result),
      isError: !result || result.isError === true,
    };
  });
}

/** Each expected call needs a call of its own, and the tools that they name get no other. With none expected, no tool does. */
export function callFaults(expected: readonly ExpectedCall[], made: readonly MadeCall[]): string[] {
  const relevant = made.filter((call) => expected.length === 0 || expected.some(({ name }) => name === call.name));
  const pairs = new Map<MadeCall, ExpectedCall>();
  // A loose expectation gives up its call to a stricter one, if it can have another.
  function pair(wanted: ExpectedCall, tried: Set<MadeCall>): boolean {
    return relevant.some((call) => {
      if (tried.has(call) || call.name !== wanted.name || !holds(wanted.input ?? {}, call.input)) return false;
      tried.add(call);
      const rival = pairs.get(call);
      return (!rival || pair(rival, tried)) && pairs.set(call, wanted);
    });
  }
  const missing = expected.filter((wanted) => !pair(wanted, new Set()));
  const extra = relevant.filter((call) => !pairs.has(call));
  if (missing.length === 0) return extra.length > 0 ? [`Did not expect ${describe(extra)}.`] : [];
  return [`Expected ${describe(missing)}, got ${describe(extra) || "no such call"}.`];
}

/** The input is the model's own, in which "8000" and 8000 are one value: the engine mends either to fit the schema. */
function holds(expected: Json, actual: Json | undefined): boolean {
  if (isObject(expected)) {
    const found = new Map(Object.entries(isObject(actual) ? actual : {}));
    return isObject(actual) && Object.entries(expected).every(([key, value]) => holds(value, found.get(key)));
  }
  if (Array.isArray(expected)) {
    const isAsLong = Array.isArray(actual) && actual.length === expected.length;
    return isAsLong && expected.every((item, index) => holds(item, actual[index]));
  }
  if (expected === null || actual === null || actual === undefined) return expected === (actual ?? null);
  return typeof actual !== "object" && String(expected) === String(actual);
}

function describe(calls: readonly ExpectedCall[]): string {
  const shown = calls.slice(0, 5).map(({ name, input }) => `${name}(${input ? quote(input) : "…"})`);
  return shown.join(", ") + (calls.length > shown.length ? ` and ${calls.length - shown.length} more` : "");
}
