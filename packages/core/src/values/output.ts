import { errorInfo, kangaeError } from "../errors.js";
import type { JsonObject } from "../types/json.js";
import type { Schema } from "../types/schema.js";
import { uncheckableRule } from "./dialect.js";
import { memoise } from "./memoise.js";
import { isObject } from "./object.js";
import { type Read, readJson } from "./read-json.js";
import { type CompiledSchema, compileSchema, hasObjectRoot } from "./schema.js";

export const AS_JSON = "Now give that answer as JSON in the required form. Add nothing that is not supported above.";

const uncheckableIn = memoise(uncheckableRule);

/** A tool can check its own input, but nothing checks an answer after Kangae, so every rule here must be enforceable. */
export function compileOutputSchema(schema: Schema): CompiledSchema {
  const compiled = compileSchema(schema, "The output schema");
  const rule = schema["~standard"] ? undefined : uncheckableIn(compiled.json);
  if (rule) throw kangaeError("invalid_schema", `The output schema cannot be enforced: ${rule}.`);
  return compiled;
}

/** Providers take only an object at the root, so any other value travels as `{ value }`. */
export function outputSchemaOf({ json }: CompiledSchema): JsonObject {
  if (hasObjectRoot(json)) return json;
  const { $defs, ...value } = json;
  return {
    type: "object",
    properties: { value },
    required: ["value"],
    additionalProperties: false,
    ...($defs ? { $defs } : {}),
  };
}

export async function readOutput(text: string, schema: CompiledSchema): Promise<Read<unknown>> {
  const { json } = schema;
  const schemas = hasObjectRoot(json) ? [json] : [json, { type: "object", properties: { value: json } }];
  const read = readJson(text, { root: json, schemas });
  if (read.problem !== undefined) return read;
  const { value } = read;
  const isWrapped = !hasObjectRoot(json) && isObject(value) && Object.keys(value).join() === "value";
  // A transform such as `new URL(text)` refuses a value by throwing.
  return schema
    .check(isWrapped ? (value.value ?? null) : value)
    .catch((error) => ({ problem: errorInfo(error, "").message }));
}
