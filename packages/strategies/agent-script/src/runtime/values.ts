import { type Json, type JsonObject, kangaeError } from "@kangae/core";
import { MAX_NESTING, MAX_VALUE_CHARACTERS } from "../limits.js";

/** Reads an object's own data only, so a script cannot reach a prototype. */
export function own(object: JsonObject, key: string): Json {
  return Object.hasOwn(object, key) ? (object[key] ?? null) : null;
}

export function isTrue(value: Json): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

export function isEqual(a: Json, b: Json): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  if (Array.isArray(a) !== Array.isArray(b) || Object.keys(a).length !== Object.keys(b).length) return false;
  return Object.entries(a).every(([key, item]) => Object.hasOwn(b, key) && isEqual(item, own(b as JsonObject, key)));
}

export function render(value: Json): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "True" : "False";
  return value === null ? "None" : JSON.stringify(value);
}

/** As `render`, but text is quoted, so that an empty string shows. */
export function quote(value: Json): string {
  return typeof value === "string" ? JSON.stringify(value) : render(value);
}

export function typeName(value: Json): string {
  if (value === null) return "None";
  if (typeof value !== "object") return `a ${typeof value}`;
  return Array.isArray(value) ? "a list" : "an object";
}

/** Returns the value if it is within the limits. A script can double one on every pass. */
export function bounded<Value extends Json>(value: Value): Value {
  let size = 0;
  function measure(part: Json, depth: number): void {
    size += typeof part === "string" ? part.length : 1;
    if (size > MAX_VALUE_CHARACTERS || depth > MAX_NESTING) {
      const limit = `${MAX_VALUE_CHARACTERS.toLocaleString("en")} characters or ${MAX_NESTING} levels`;
      throw kangaeError("value_too_large", `A value has grown past ${limit}. Keep less in variables.`);
    }
    if (typeof part !== "object" || part === null) return;
    for (const [key, item] of Object.entries(part)) {
      if (!Array.isArray(part)) size += key.length;
      measure(item, depth + 1);
    }
  }
  measure(value, 0);
  return value;
}
