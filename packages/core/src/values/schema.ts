import type { ValidationResult } from "@cfworker/json-schema";
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { errorInfo, kangaeError } from "../errors.js";
import type { Json, JsonObject } from "../types/json.js";
import type { Schema } from "../types/schema.js";
import { coerce } from "./coerce.js";
import { translateDialect } from "./dialect.js";
import { viaJson } from "./json.js";
import { isObject } from "./object.js";
import type { Read } from "./read-json.js";
import { clip } from "./text.js";

const MAX_ISSUES = 8;

export interface CompiledSchema {
  json: JsonObject;
  /** The validated value, or what is wrong in words that a model can act on. */
  check(value: Json): Promise<Read<unknown>>;
  /** The same, with no slip mended. */
  checkExactly(value: Json): Promise<Read<unknown>>;
}

const compiled = new WeakMap<object, CompiledSchema>();

/** `owner` names the schema in errors, for example `The input of tool "refund"`. */
export function compileSchema(schema: Schema, owner: string): CompiledSchema {
  if (Object(schema) !== schema || Array.isArray(schema)) {
    throw kangaeError("invalid_schema", `${owner} must be a Zod schema or a JSON Schema object.`);
  }
  const known = compiled.get(schema);
  if (known) return known;

  const standard = schema["~standard"];
  const described = standard ? describe(standard, owner) : (viaJson(schema) as JsonObject);
  const validate = standard ? standardValidator(standard) : jsonSchemaValidator(described);
  const { $schema: _dialect, ...json } = described;
  const result: CompiledSchema = {
    json,
    checkExactly: (value) => validate(structuredClone(value)),
    async check(value: Json): Promise<Read<unknown>> {
      const asGiven = await validate(structuredClone(value));
      return asGiven.problem === undefined ? asGiven : validate(coerce(structuredClone(value), json));
    },
  };
  compiled.set(schema, result);
  return result;
}

function describe(standard: StandardSchemaV1.Props, owner: string): JsonObject {
  const { jsonSchema } = standard as Partial<StandardJSONSchemaV1.Props>;
  if (!jsonSchema) {
    throw kangaeError(
      "invalid_schema",
      `${owner} cannot describe itself as JSON Schema. Use Zod 4.2 or later, or give a plain JSON Schema.`,
    );
  }
  try {
    return viaJson(jsonSchema.input({ target: "draft-2020-12" })) as JsonObject;
  } catch (error) {
    throw kangaeError("invalid_schema", `${owner} has no JSON form: ${errorInfo(error, "").message}`, error);
  }
}

function standardValidator(standard: StandardSchemaV1.Props): CompiledSchema["check"] {
  return async (value) => {
    const result = await standard.validate(value);
    if (!result.issues) return { value: result.value };
    return problemFrom(
      result.issues.map(({ path = [], message }) => ({
        path: path.map((step) => String(typeof step === "object" ? step.key : step)).join("."),
        message,
      })),
    );
  };
}

function jsonSchemaValidator(schema: JsonObject): CompiledSchema["check"] {
  let loading: ReturnType<typeof loadValidator> | undefined;
  return async (value) => {
    loading ??= loadValidator(schema);
    const { valid, errors } = (await loading)(value);
    if (valid) return { value };
    const causes = errors.filter(({ keyword }) => !["properties", "items", "$ref", "false"].includes(keyword));
    return problemFrom(
      (causes.length > 0 ? causes : errors).map(({ instanceLocation, error }) => ({
        path: instanceLocation.slice(2).replaceAll("/", "."),
        message: error.replace(/\.$/, ""),
      })),
    );
  };
}

async function loadValidator(original: JsonObject): Promise<(value: Json) => ValidationResult> {
  const { dereference, validate } = await import("@cfworker/json-schema");
  // Both steps write to the schema, so they get a copy.
  const schema = structuredClone(original);
  const lookup = dereference(schema);
  translateDialect(schema, ({ __absolute_ref__, $ref }) => String(__absolute_ref__ ?? $ref) in lookup);
  return (value) => validate(value, schema, "2020-12", lookup, false);
}

function problemFrom(issues: { path: string; message: string }[]): { problem: string } {
  const lines = issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => clip(path ? `${path}: ${message}` : message, 300));
  return { problem: lines.join("; ") };
}

export function hasObjectRoot(schema: Json | undefined): boolean {
  return isObject(schema) && schema.type === "object";
}
