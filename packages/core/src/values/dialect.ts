import type { Json, JsonObject } from "../types/json.js";
import { isObject } from "./object.js";
import { targetOf } from "./pointer.js";

const NAMED = ["properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"];
const DATA = ["const", "enum", "default", "examples", "example"];
const ANCHORS: Record<string, string> = { "\\A": "^", "\\Z": "$", "\\z": "$", "(?P<": "(?<" };
const BOUNDS = { exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" };

/**
 * Rewrites a schema, in place, so that a validator of draft 2020-12 refuses no value that its author allows.
 * A rule that cannot be checked here is taken out. `canResolve` says whether a schema's `$ref` leads anywhere.
 */
export function translateDialect(root: JsonObject, canResolve: (schema: JsonObject) => boolean): void {
  let hasLoosened = false;
  const schemas = schemasIn(root);
  for (const schema of schemas) {
    modernise(schema);
    const isDangling = schema.$ref !== undefined && !canResolve(schema);
    if (isDangling) delete schema.$ref;
    if (!translatePatterns(schema) || isDangling) hasLoosened = true;
  }
  if (!hasLoosened) return;
  // Under these, a rule that lets more through would make the whole let less through.
  for (const schema of schemas) {
    if (schema.oneOf) schema.allOf = [schema.allOf ?? [], { anyOf: schema.oneOf }].flat();
    for (const keyword of ["oneOf", "not", "if", "maxContains"]) delete schema[keyword];
  }
}

/** Names the first rule that `translateDialect` would have to take out. */
export function uncheckableRule(root: JsonObject): string | undefined {
  const schemas = schemasIn(root);
  // Only the validator can follow a reference by name, or a pointer in a schema that holds others with their own ids.
  const hasNames = schemas.some((schema) => hasId(schema) || typeof schema.$anchor === "string");
  const hasInnerIds = schemas.slice(1).some(hasId);
  const canFollow = (reference: string): boolean => (reference.startsWith("#/") ? !hasInnerIds : !hasNames);
  for (const { $ref, pattern, patternProperties } of schemas) {
    if (typeof $ref === "string" && canFollow($ref) && targetOf($ref, root) === undefined)
      return `the $ref ${JSON.stringify($ref)} leads to nothing in it`;
    const patterns = [...(typeof pattern === "string" ? [pattern] : []), ...Object.keys(Object(patternProperties))];
    const foreign = patterns.find((each) => inJavaScript(each) === undefined);
    if (foreign !== undefined) return `JavaScript cannot compile the pattern ${JSON.stringify(foreign)}`;
  }
  return undefined;
}

function hasId({ $id, id }: JsonObject): boolean {
  return typeof $id === "string" || typeof id === "string";
}

function schemasIn(node: Json | undefined): JsonObject[] {
  if (Array.isArray(node)) return node.flatMap(schemasIn);
  if (!isObject(node)) return [];
  const below = Object.entries(node).flatMap(([keyword, value]) => {
    if (DATA.includes(keyword)) return [];
    return schemasIn(NAMED.includes(keyword) && isObject(value) ? Object.values(value) : value);
  });
  return [node, ...below];
}

/** Draft 4 and OpenAPI 3.0 say these things with flags. */
export function modernise(schema: JsonObject): void {
  for (const [exclusive, inclusive] of Object.entries(BOUNDS)) {
    const bound = schema[inclusive];
    if (schema[exclusive] === true && bound !== undefined) schema[exclusive] = bound;
    else if (typeof schema[exclusive] === "boolean") delete schema[exclusive];
  }
  if (typeof schema.required === "boolean") delete schema.required;
  if (schema.nullable === true && schema.type) schema.type = [schema.type, "null"].flat();
}

/** Returns false if a pattern had to be taken out. */
function translatePatterns(schema: JsonObject): boolean {
  const lost: string[] = [];
  if (typeof schema.pattern === "string") {
    const pattern = inJavaScript(schema.pattern);
    if (pattern === undefined) lost.push("pattern");
    else schema.pattern = pattern;
  }
  if (isObject(schema.patternProperties)) {
    const entries = Object.entries(schema.patternProperties).map(([key, inner]) => [inJavaScript(key), inner]);
    schema.patternProperties = Object.fromEntries(entries.filter(([key]) => key !== undefined));
    if (entries.some(([key]) => key === undefined)) lost.push("additionalProperties", "unevaluatedProperties");
  }
  for (const keyword of lost) delete schema[keyword];
  return lost.length === 0;
}

/** Python, Java, Go and PCRE let any punctuation be escaped, and spell anchors and named groups in their own way. */
function inJavaScript(pattern: string): string | undefined {
  const respelled = pattern.replace(/\\.|\(\?P</gs, (found) => {
    const isPunctuation = /^\\[^\p{L}\p{N}]$/u.test(found);
    return ANCHORS[found] ?? (isPunctuation ? `\\u{${found.codePointAt(1)?.toString(16)}}` : found);
  });
  return [pattern, respelled].find(compiles);
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
