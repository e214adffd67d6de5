import type { Json, JsonObject } from "../types/json.js";
import { modernise } from "../values/dialect.js";
import { isObject } from "../values/object.js";

const NAMED = ["properties", "$defs", "definitions"];
const NESTED = ["items", "prefixItems", "additionalItems", "additionalProperties", "anyOf", "oneOf", "allOf"];
const COMBINERS = ["anyOf", "oneOf", "allOf"];

/** What every strict mode understands. */
const STRUCTURAL = new Set([
  ...["type", "properties", "required", "additionalProperties", "items", "enum", "const", "anyOf"],
  ...["$ref", "$defs", "definitions", "description", "title"],
]);

/** Keywords that give a value its shape, so that leaving them out would ask for something else. */
const UNTRANSLATABLE = ["allOf", "prefixItems", "patternProperties", "if"];

function hasType(schema: JsonObject, type: string): boolean {
  return schema.type === type || (Array.isArray(schema.type) && schema.type.includes(type));
}

/** Copies a schema, passing each schema in it through `rewrite`, innermost first. */
export function mapSchema(schema: JsonObject, rewrite: (copy: JsonObject) => JsonObject): JsonObject {
  const visit = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(visit);
    return isObject(value) ? mapSchema(value, rewrite) : value;
  };
  const { $schema: _dialect, ...copy } = schema;
  for (const [keyword, value] of Object.entries(copy)) {
    if (NESTED.includes(keyword)) copy[keyword] = visit(value);
    if (NAMED.includes(keyword) && isObject(value)) {
      copy[keyword] = Object.fromEntries(Object.entries(value).map(([name, child]) => [name, visit(child)]));
    }
  }
  return rewrite(copy);
}

/** Moves keywords into the description, where the model still reads them. The engine validates the original. */
export function describeInstead(schema: JsonObject, move: (keyword: string) => boolean): JsonObject {
  const entries = Object.entries(schema);
  const moved = entries.filter(([keyword]) => move(keyword));
  if (moved.length === 0) return schema;
  const description = `${schema.description ?? ""} ${JSON.stringify(Object.fromEntries(moved))}`.trim();
  return { ...Object.fromEntries(entries.filter(([keyword]) => !move(keyword))), description };
}

/** Anthropic refuses what draft 2020-12 does not allow, and OpenAI an array whose `items` is not one schema. */
function inCurrentDraft(schema: JsonObject): JsonObject {
  modernise(schema);
  if (Array.isArray(schema.type)) schema.type = [...new Set(schema.type)];
  const { additionalItems, ...copy } = schema;
  if (Array.isArray(copy.items)) Object.assign(copy, { prefixItems: copy.items, items: additionalItems ?? {} });
  if (copy.items === false) copy.maxItems ??= Array.isArray(copy.prefixItems) ? copy.prefixItems.length : 0;
  return hasType(copy, "array") && !isObject(copy.items) ? { ...copy, items: {} } : copy;
}

/** A tool's schema as every API accepts it: a plain object with `properties` at the root, and `items` on each array. */
export function portableToolSchema(schema: JsonObject): JsonObject {
  const root = mapSchema(schema, inCurrentDraft);
  const branches = COMBINERS.flatMap((keyword) => root[keyword] ?? []).filter(isObject);
  const properties: JsonObject = {};
  for (const branch of [root, ...branches]) {
    for (const [name, property] of Object.entries(isObject(branch.properties) ? branch.properties : {})) {
      const earlier = Object.hasOwn(properties, name) ? properties[name] : undefined;
      properties[name] = earlier === undefined ? property : { anyOf: [earlier, property] };
    }
  }
  const plain = describeInstead(root, (keyword) => [...COMBINERS, "not", "enum"].includes(keyword));
  return { ...plain, type: "object", properties };
}

/**
 * A schema for a provider's strict mode, or undefined when it cannot be said there.
 * `keywords` are the bounds that the provider enforces; `optional` is whether it allows optional properties.
 */
export function strictSchema(
  schema: JsonObject,
  rules: { keywords: readonly string[]; optional: boolean },
): JsonObject | undefined {
  let possible = !COMBINERS.some((keyword) => keyword in schema);
  const strict = mapSchema(schema, ({ oneOf, ...copy }) => {
    if (!fitsStrictMode(copy, oneOf !== undefined, rules.optional)) possible = false;
    if (oneOf !== undefined) copy.anyOf = oneOf;
    if (hasType(copy, "object")) Object.assign(copy, { required: copy.required ?? [], additionalProperties: false });
    // Nothing may stand beside a reference.
    if (copy.$ref && !copy.$defs && !copy.definitions) return { $ref: copy.$ref };
    return describeInstead(copy, (keyword) => !STRUCTURAL.has(keyword) && !rules.keywords.includes(keyword));
  });
  return possible ? strict : undefined;
}

function fitsStrictMode(schema: JsonObject, isUnion: boolean, allowOptional: boolean): boolean {
  if (UNTRANSLATABLE.some((keyword) => keyword in schema)) return false;
  if (hasType(schema, "array")) return isObject(schema.items);
  if (!hasType(schema, "object")) return isUnion || ["type", "anyOf", "$ref"].some((keyword) => keyword in schema);
  // Closing a record or an open object would leave the model nowhere to put its keys.
  if (!isObject(schema.properties) || schema.additionalProperties) return false;
  const required = Array.isArray(schema.required) ? schema.required : [];
  return allowOptional || Object.keys(schema.properties).every((name) => required.includes(name));
}

/** System text that also asks for the JSON, for when the server will not show the schema to the model. */
export function withSchemaInWords(system: string | undefined, schema: JsonObject): string {
  const request = `Reply with one JSON object and nothing else. It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
  return system ? `${system}\n\n${request}` : request;
}
