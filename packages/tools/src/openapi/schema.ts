import type { Json, JsonObject } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { type Document, follow, invalidDocument, target } from "./document.js";

const MAX_DEPTH = 200;
const SUBSCHEMAS = [
  "items",
  "additionalProperties",
  "not",
  "allOf",
  "anyOf",
  "oneOf",
  "prefixItems",
  "if",
  "then",
  "else",
];
/** The rest, such as `xml` and `discriminator`, costs tokens, and some providers refuse it. */
const PLAIN_KEYWORDS = (
  "type title description enum const default examples format required multipleOf minimum maximum exclusiveMinimum " +
  "exclusiveMaximum minLength maxLength pattern minItems maxItems uniqueItems minProperties maxProperties"
).split(" ");

export interface SchemaConverter {
  convert(schema: Json | undefined): JsonObject;
  /** What the converted schemas refer to. They stay references, since inlining can grow without bound. */
  definitions: JsonObject;
}

/** Turns the request schemas of one operation into plain JSON Schema. */
export function schemaConverter(document: Document): SchemaConverter {
  const definitions: JsonObject = {};
  const names = new Map<string, string>();

  function define(reference: string, depth: number): string {
    let name = names.get(reference);
    if (name === undefined) {
      name = `${reference.replace(/.*\/|[^\w]/g, "")}_${names.size + 1}`;
      names.set(reference, name);
      definitions[name] = walk(target(document, reference), depth);
    }
    return `#/$defs/${name}`;
  }

  function walk(node: Json, depth: number): Json {
    if (depth > MAX_DEPTH) throw invalidDocument(`a schema nests more than ${MAX_DEPTH} deep.`);
    if (Array.isArray(node)) return node.map((item) => walk(item, depth + 1));
    if (!isObject(node)) return node;
    if (Array.isArray(node.allOf) && isClosedByPart(document, node)) return walk(joinParts(document, node), depth + 1);
    const schema: JsonObject = {};
    for (const [keyword, value] of Object.entries(node)) {
      if (PLAIN_KEYWORDS.includes(keyword)) schema[keyword] = value;
      if (SUBSCHEMAS.includes(keyword)) schema[keyword] = walk(value, depth + 1);
    }
    if (typeof node.$ref === "string") schema.$ref = define(node.$ref, depth + 1);
    if (!Array.isArray(schema.required)) delete schema.required;
    if (isObject(node.properties)) {
      // The server sets a read-only property, so a request neither needs nor offers it.
      const all = Object.entries(node.properties);
      const fixed = all
        .filter(([, value]) => (follow(document, value) as JsonObject | null)?.readOnly)
        .map(([name]) => name);
      const writable = all.filter(([name]) => !fixed.includes(name));
      schema.properties = Object.fromEntries(writable.map(([name, value]) => [name, walk(value, depth + 1)]));
      if (Array.isArray(schema.required))
        schema.required = schema.required.filter((name) => !fixed.includes(String(name)));
    }
    return modernise(schema, node.nullable === true);
  }

  return {
    definitions,
    convert: (schema: Json | undefined): JsonObject => ({ ...(walk(follow(document, schema ?? {}), 0) as JsonObject) }),
  };
}

/** A schema and all that its `allOf` brings in, at any depth, each once and without its own `allOf`. */
function partsOf(document: Document, schema: JsonObject): JsonObject[] {
  const nodes = new Set<Json>([schema]);
  const parts: JsonObject[] = [];
  for (const node of nodes) {
    if (!isObject(node)) continue;
    const { allOf, ...own } = follow(document, node);
    parts.push(own);
    if (Array.isArray(allOf)) for (const part of allOf) nodes.add(part);
  }
  return parts;
}

/** Read strictly, a closed part forbids the properties of the others, and so nothing would be valid. */
function isClosedByPart(document: Document, schema: JsonObject): boolean {
  const parts = partsOf(document, schema);
  const names = parts.flatMap(({ properties }) => Object.keys(properties ?? {}));
  const lacksOne = ({ properties }: JsonObject): boolean =>
    names.some((name) => !Object.hasOwn(Object(properties), name));
  return parts.some((part) => part.additionalProperties === false && lacksOne(part));
}

/** What the author meant: one closed object with the properties of all the parts. */
function joinParts(document: Document, schema: JsonObject): JsonObject {
  const parts = partsOf(document, schema);
  const joined = new Map<string, Json>();
  for (const [name, value] of parts.flatMap(({ properties }) => Object.entries(properties ?? {}))) {
    const earlier = joined.get(name);
    joined.set(name, earlier === undefined ? value : { allOf: [earlier, value] });
  }
  const required = [...new Set(parts.flatMap((part) => (Array.isArray(part.required) ? part.required : [])))];
  const properties = Object.fromEntries(joined);
  return Object.assign({}, ...parts.toReversed(), { properties, required, additionalProperties: false });
}

/** Rewrites what OpenAPI 3.0 says in its own way, and drops what a validator or a provider would choke on. */
function modernise(schema: JsonObject, nullable: boolean): JsonObject {
  for (const keyword of Object.keys(schema).filter((name) => /^(min|max|multipleOf)/.test(name))) {
    schema[keyword] = asNumber(keyword, schema[keyword]);
  }
  for (const [flag, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (schema[flag] === true && schema[bound] !== undefined) schema[flag] = schema[bound];
    else if (typeof schema[flag] === "boolean") delete schema[flag];
  }
  if (schema.pattern !== undefined && !compiles(String(schema.pattern))) delete schema.pattern;
  if (schema.type === "array") schema.items ??= {};
  // Alternatives that only a discriminator tells apart would match more than once.
  if (schema.oneOf && !schema.anyOf) {
    schema.anyOf = schema.oneOf;
    delete schema.oneOf;
  }
  return nullable ? { anyOf: [schema, { type: "null" }] } : schema;
}

/** Some generators put quotes round their numbers. */
function asNumber(keyword: string, value: Json | undefined): number {
  if (/^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(String(value))) return Number(value);
  throw invalidDocument(`"${keyword}" must be a number, not ${JSON.stringify(value)}.`);
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
