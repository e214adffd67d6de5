import { hash } from "node:crypto";
import type { Json } from "../types/json.js";
import { isObject } from "./object.js";

/** The value as the journal would give it back. */
export function viaJson(value: unknown): Json | undefined {
  const text = JSON.stringify(value);
  return text === undefined ? undefined : JSON.parse(text);
}

/** The first number anywhere in the value that passes the test. */
export function findNumber(value: unknown, test: (number: number) => boolean): number | undefined {
  let found: number | undefined;
  JSON.stringify(value, (_key, inner) => {
    if (typeof inner === "number" && test(inner)) found ??= inner;
    return inner;
  });
  return found;
}

export function digest(text: string): string {
  return hash("sha256", text, "hex").slice(0, 32);
}

/** Equal for values that differ only in the order of their keys. */
export function fingerprint(value: unknown): string {
  const sorted = (_key: string, inner: unknown): unknown =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner;
  return digest(JSON.stringify(value, sorted) ?? "");
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  for (const inner of Object.values(value)) deepFreeze(inner);
  return Object.freeze(value);
}
