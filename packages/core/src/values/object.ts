import type { JsonObject } from "../types/json.js";

/** Any object but a list or `null`. What it holds is not checked. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
