import type { JsonObject } from "../types/json.js";
import { isObject } from "../values/object.js";
import { targetOf } from "../values/pointer.js";
import { describeInstead, mapSchema, portableToolSchema } from "./schema.js";

/** All that Ollama keeps of a tool's schema. */
const KEPT = ["type", "properties", "required", "items", "enum", "anyOf", "description"];
const UNSAID = ["$defs", "definitions", "title", "$id"];
/** References that share references grow exponentially when written out. Past this, each is only named. */
const MAX_INLINED = 500;

/** A tool's schema with no `$ref`, `allOf`, `oneOf` or `const`, and with its other rules in descriptions. */
export function flatToolSchema(root: JsonObject): JsonObject {
  let inlined = 0;

  function flatten(schema: JsonObject, open: string[]): JsonObject {
    const { $defs: _defs, definitions: _definitions, ...own } = schema;
    return mapSchema(own, ({ $ref, allOf, oneOf, const: only, ...rest }) => {
      if (oneOf !== undefined) rest.anyOf = [rest.anyOf ?? [], oneOf].flat();
      if (only !== undefined) Object.assign(rest, { enum: [only] }, typeof only === "string" && { type: "string" });
      const parts = [typeof $ref === "string" ? follow($ref, open) : [], allOf ?? []].flat().filter(isObject);
      return [...parts, rest].reduce(merge);
    });
  }

  function follow(reference: string, open: string[]): JsonObject {
    const target = targetOf(reference, root);
    if (!isObject(target)) return {};
    if (!open.includes(reference) && ++inlined <= MAX_INLINED) return flatten(target, [...open, reference]);
    const name = reference === "#" ? "the arguments" : reference.split("/").at(-1);
    return { type: target.type ?? "object", description: `Shaped like ${name}.` };
  }

  return mapSchema(portableToolSchema(flatten(root, ["#"])), (copy) => {
    for (const keyword of UNSAID) delete copy[keyword];
    if (copy.additionalProperties === false) delete copy.additionalProperties;
    return describeInstead(copy, (keyword) => !KEPT.includes(keyword));
  });
}

function merge(first: JsonObject, second: JsonObject): JsonObject {
  const merged = { ...first, ...second };
  if (isObject(first.properties) && isObject(second.properties)) {
    const earlier = first.properties;
    const later = Object.entries(second.properties).map(([name, inner]) => {
      const other = earlier[name];
      return [name, isObject(other) && isObject(inner) ? merge(other, inner) : inner];
    });
    merged.properties = { ...earlier, ...Object.fromEntries(later) };
  }
  if (Array.isArray(first.required) && Array.isArray(second.required)) {
    merged.required = [...new Set([...first.required, ...second.required])];
  }
  return merged;
}
