import type { Json, JsonObject } from "../types/json.js";
import { isObject } from "./object.js";
import { parseValue } from "./parse-json.js";
import { allows, inside, type Place, partsOf, placeOf, typeOf, wantsText } from "./place.js";

/**
 * Mends the slips whose meaning the schema makes certain: "6" for 6, an object sent as a string of JSON,
 * 1042 for "1042", null for an omitted optional property. Anything else is left for validation to report.
 */
export function coerce(value: Json, schema: Json | undefined): Json {
  return mend(value, placeOf(schema));
}

function mend(value: Json, place: Place): Json {
  if (place.schemas.length === 0) return value;
  if (typeof value === "string" && !allows(place, "string")) {
    const parsed = parseValue(value, 0, place);
    const isWhole = parsed.problem === undefined && !value.slice(parsed.end).trim();
    return isWhole && allows(place, typeOf(parsed.value)) ? mend(parsed.value, place) : value;
  }
  if (Number.isSafeInteger(value) && wantsText(place)) return String(value);
  if (Array.isArray(value)) return value.map((item, index) => mend(item, inside(place, index)));
  return isObject(value) ? mendProperties(value, place) : value;
}

function mendProperties(value: JsonObject, place: Place): JsonObject {
  const parts = partsOf(place);
  // In a record, a null is an entry like any other.
  const isOptional = (key: string): boolean =>
    !parts.some(({ required }) => Array.isArray(required) && required.includes(key)) &&
    parts.some((part) => Object.hasOwn(Object(part.properties), key) || part.additionalProperties === false);
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => {
      const own = inside(place, key);
      return inner === null && isOptional(key) && !allows(own, "null") ? [] : [[key, mend(inner, own)]];
    }),
  );
}
