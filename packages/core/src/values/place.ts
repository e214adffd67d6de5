import type { Json, JsonObject } from "../types/json.js";
import { isObject } from "./object.js";
import { targetOf } from "./pointer.js";

const ALL_TYPES = ["null", "boolean", "number", "string", "array", "object"];

/** A position in a value, with the schemas that may describe it. With none, anything goes. */
export interface Place {
  root: Json;
  schemas: Json[];
}

export function placeOf(schema: Json | undefined): Place {
  return { root: schema ?? true, schemas: schema === undefined ? [] : [schema] };
}

/** The place of an item or a property. */
export function inside(place: Place, key: string | number): Place {
  if (place.schemas.length === 0) return place;
  const schemas = partsOf(place).flatMap((part) => (typeof key === "number" ? item(part, key) : property(part, key)));
  return { root: place.root, schemas };
}

function item({ prefixItems, items, additionalItems }: JsonObject, index: number): Json[] {
  const [leading, rest] = Array.isArray(items) ? [items, additionalItems] : [prefixItems, items];
  const schema = (Array.isArray(leading) ? leading[index] : undefined) ?? rest;
  return schema === undefined ? [] : [schema];
}

function property({ properties, patternProperties, additionalProperties }: JsonObject, key: string): Json[] {
  if (isObject(properties) && Object.hasOwn(properties, key)) return [properties[key] ?? true];
  if (isObject(patternProperties)) return [...Object.values(patternProperties), additionalProperties ?? true];
  return additionalProperties === undefined ? [] : [additionalProperties];
}

/** The place's schemas, and every one that they refer to or combine. */
export function partsOf({ root, schemas }: Place): JsonObject[] {
  const parts = new Set(schemas.filter(isObject));
  for (const { $ref, allOf, anyOf, oneOf } of parts) {
    for (const part of [targetOf($ref, root), allOf, anyOf, oneOf].flat()) if (isObject(part)) parts.add(part);
  }
  return [...parts];
}

/** Whether a value of this type could be valid here. In doubt it could, so that nothing valid is mended. */
export function allows({ root, schemas }: Place, type: string): boolean {
  return schemas.length === 0 || schemas.some((schema) => typesOf(schema, root, new Map()).includes(type));
}

export function wantsText(place: Place): boolean {
  return allows(place, "string") && !allows(place, "number");
}

function typesOf(schema: Json | undefined, root: Json, seen: Map<Json, string[]>): string[] {
  if (!isObject(schema)) return schema === false ? [] : ALL_TYPES;
  const known = seen.get(schema);
  if (known) return known;
  seen.set(schema, ALL_TYPES);

  const { type, enum: choices, const: only, $ref, allOf, anyOf, oneOf, nullable } = schema;
  const within = (part: Json | undefined): string[] => typesOf(part, root, seen);
  const limits = [
    type === undefined ? ALL_TYPES : [type].flat().map((name) => (name === "integer" ? "number" : name)),
    Array.isArray(choices) ? choices.map(typeOf) : ALL_TYPES,
    only === undefined ? ALL_TYPES : [typeOf(only)],
    ...[targetOf($ref, root), allOf].flat().map(within),
    ...[anyOf, oneOf].map((branches) => [branches].flat().flatMap(within)),
  ];
  const types = ALL_TYPES.filter(
    (name) => (name === "null" && nullable === true) || limits.every((limit) => limit.includes(name)),
  );
  seen.set(schema, types);
  return types;
}

export function typeOf(value: Json): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}
