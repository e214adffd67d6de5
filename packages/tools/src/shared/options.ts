import type { JsonObject } from "@kangae/core";

/** The JSON Schema of a tool's arguments. Refusing unknown ones tells a model when it has misspelt an optional one. */
export function argumentsSchema(required: JsonObject, optional: JsonObject = {}): JsonObject {
  const properties = { ...required, ...optional };
  return { type: "object", properties, required: Object.keys(required), additionalProperties: false };
}
