import type { Json, JsonObject } from "@kangae/core";

/** `{result-2}`, or a field of that result: `{result-2.items[0].id}`. */
const REFERENCE = /\{result[-_ ]?(\d+)((?:[.[][^{}"]*)?)\}/gi;

/** As much of a step as a reference to it needs. */
interface Referent {
  number: number;
  status: string;
  value?: Json;
}

export function referencesIn(value: Json | undefined): number[] {
  return [...JSON.stringify(value ?? "").matchAll(REFERENCE)].map(([, number]) => Number(number));
}

export function renumbered<Value extends Json>(value: Value, renumber: (number: number) => number): Value {
  return JSON.parse(JSON.stringify(value).replace(REFERENCE, (_, old, path) => `{result-${renumber(+old)}${path}}`));
}

/**
 * The arguments with their references filled in, or nothing if one cannot be. An argument that is a reference becomes
 * that value. Only a plain number goes inside other text, since anything else could change a query or a formula.
 */
export function filled(input: JsonObject, steps: readonly Referent[]): JsonObject | undefined {
  let isComplete = true;
  function fill(text: string): Json {
    const [first] = text.matchAll(REFERENCE);
    const whole = first?.[0] === text ? lookUp(steps, first[1], first[2]) : undefined;
    if (whole !== undefined) return whole;
    return text.replace(REFERENCE, (_, number, path) => {
      const value = lookUp(steps, number, path);
      const digits = typeof value === "object" ? "" : String(value).trim();
      isComplete &&= /^\d+(\.\d+)?$/.test(digits);
      return digits;
    });
  }
  const result = JSON.parse(JSON.stringify(input), (_, value) => (typeof value === "string" ? fill(value) : value));
  return isComplete ? result : undefined;
}

/** A step's text with short values in place of their references. A long one is in the prompt already. */
export function inWords(text: string, steps: readonly Referent[]): string {
  return text.replace(REFERENCE, (reference, number, path) => {
    const value = lookUp(steps, number, path) ?? reference;
    return typeof value !== "object" && /^.{1,200}$/.test(String(value)) ? String(value) : reference;
  });
}

function lookUp(steps: readonly Referent[], number = "", path = ""): Json | undefined {
  let value = steps.find((step) => step.number === Number(number) && step.status === "done")?.value;
  for (const key of path.match(/[^.[\]]+/g) ?? []) {
    value = value && typeof value === "object" && Object.hasOwn(value, key) ? Object(value)[key] : undefined;
  }
  return value;
}
