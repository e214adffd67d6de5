import type { Json } from "../types/json.js";

const MAX_DEPTH = 64;
const MAX_VALUES = 2_000_000;

export function bytesOf(value: unknown): Buffer | undefined {
  if (value instanceof ArrayBuffer) return Buffer.from(value);
  return value instanceof Uint8Array ? Buffer.from(value.buffer, value.byteOffset, value.byteLength) : undefined;
}

/** Like JSON.stringify's view of a value, but with a readable form for cycles, BigInt, errors, maps, sets and bytes. */
export function toJson(value: unknown, ancestors: unknown[] = [], quota = { left: MAX_VALUES }): Json | undefined {
  if (quota.left-- <= 0) throw new RangeError(`it holds more than ${MAX_VALUES} values`);
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value !== "object" || value === null) return value as Json | undefined;
  if (ancestors.includes(value)) return "[Circular]";
  if (ancestors.length >= MAX_DEPTH) return "[Nested too deeply]";

  const inside = [...ancestors, value];
  const convert = (inner: unknown): Json | undefined => toJson(inner, inside, quota);
  const bytes = bytesOf(value);
  if (bytes) return `[${bytes.length} bytes of binary data]`;
  // Only these: an HTTP client's error carries its request, credentials included.
  if (value instanceof Error) return { error: value.name, message: value.message.toWellFormed() };
  if (value instanceof RegExp || value instanceof URLSearchParams) return String(value).toWellFormed();
  if ("toJSON" in value && typeof value.toJSON === "function") return convert(value.toJSON());
  if (Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value)) {
    return Array.from(value as Iterable<unknown>, (item) => convert(item) ?? null);
  }
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  if (value instanceof Map && !hasTextKeys(value)) return entries.map((entry) => convert(entry) ?? null);
  return Object.fromEntries(entries.map(([key, inner]) => [String(key), convert(inner)])) as Json;
}

/** Whether each key can be written as text without losing it or meeting another. Other maps become lists of pairs. */
function hasTextKeys(map: Map<unknown, unknown>): boolean {
  const keys = [...map.keys()];
  return keys.every((key) => Object(key) !== key) && new Set(keys.map(String)).size === map.size;
}
