import { unescape as unescapeUri } from "node:querystring";
import type { Json, JsonObject } from "../types/json.js";

/** The keys that a reference such as `#/$defs/Item` leads through. */
export function pointerKeys(reference: string): string[] {
  const steps = reference.split("/").slice(1);
  return steps.map((step) => unescapeUri(step).replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** Follows a JSON pointer into the same document. */
export function targetOf(reference: Json | undefined, root: Json): Json | undefined {
  if (typeof reference !== "string" || !/^#(?:\/|$)/.test(reference)) return undefined;
  return pointerKeys(reference).reduce<Json | undefined>(
    (node, key) => (Object.hasOwn(Object(node), key) ? (node as JsonObject)[key] : undefined),
    root,
  );
}
