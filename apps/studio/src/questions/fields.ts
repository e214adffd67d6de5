import { Validator } from "@cfworker/json-schema";
import type { Json, JsonObject } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { t } from "../language/index.js";
import { hasHidden, prettyJson } from "../model/format.js";

/** Beyond these a value is shown as JSON. */
const MAX_FIELDS = 200;
const MAX_DEPTH = 6;

export interface Field {
  /** A JSON Pointer. */
  id: string;
  path: (string | number)[];
  /** Such as `items › 2 › price`. */
  label: string;
  /** `json` is for whatever a plain box would misrepresent, such as `null` or text with invisible characters. */
  kind: "text" | "number" | "choice" | "json";
  text: string;
  /** As JSON. */
  choices?: string[];
  description?: string;
  /** The schema allows it and the value does not have it, so leaving it empty leaves it out. */
  isAbsent: boolean;
}

/** One field for every part of the value, and for each property that the schema adds. Nothing if no form would fit. */
export function fieldsOf(value: Json | undefined, root: JsonObject = {}): Field[] | undefined {
  function visit(part: Json | undefined, given: unknown, path: Field["path"]): Field[] {
    const schema = resolved(given, root);
    const isBranch = typeof part === "object" && part !== null && path.length < MAX_DEPTH;
    if (isBranch && Array.isArray(part) && part.length > 0) {
      return part.flatMap((item, index) =>
        visit(item, Object(schema.prefixItems)[index] ?? schema.items, [...path, index]),
      );
    }
    const properties = Object(schema.properties);
    const names = isBranch && !Array.isArray(part) ? new Set([...Object.keys(part), ...Object.keys(properties)]) : [];
    const fields = [...names].flatMap((name) => visit(own(part, name), own(properties, name), [...path, name]));
    return fields.length > 0 || path.length === 0 ? fields : [leaf(part, schema, path)];
  }
  const isForm = isObject(value);
  const fields = isForm ? visit(value, root, []) : undefined;
  return fields && fields.length <= MAX_FIELDS ? fields : undefined;
}

function own(object: unknown, name: string): Json | undefined {
  return Object.hasOwn(Object(object), name) ? Object(object)[name] : undefined;
}

/** Looks through a local `$ref`, and through "this or null". */
function resolved(given: unknown, root: JsonObject): JsonObject {
  const { $ref, anyOf } = Object(given);
  const names: string[] = typeof $ref === "string" ? $ref.split("/").slice(1) : [];
  const options = Array.isArray(anyOf) ? anyOf.filter((option) => option?.type !== "null") : [];
  const inner = $ref ? names.reduce<unknown>(own, root) : options.length === 1 ? options[0] : undefined;
  return { ...Object(inner), ...Object(given) };
}

function leaf(value: Json | undefined, schema: JsonObject, path: Field["path"]): Field {
  const type = value === undefined ? [schema.type].flat().find((name) => name !== "null") : typeof value;
  const listed = Array.isArray(schema.enum) ? schema.enum : type === "boolean" ? [true, false] : undefined;
  const isPlain = type === "string" && !hasHidden(String(value));
  const kind = listed ? "choice" : isPlain ? "text" : type === "number" || type === "integer" ? "number" : "json";
  const text = value === undefined ? "" : kind === "text" ? String(value) : prettyJson(value);
  return {
    id: path.map((part) => `/${String(part).replaceAll("~", "~0").replaceAll("/", "~1")}`).join(""),
    path,
    label: path.map((part) => (typeof part === "number" ? part + 1 : prettyJson(part).slice(1, -1))).join(" › "),
    kind,
    text,
    choices: listed && [...new Set([text, ...listed.map(prettyJson)])],
    description: typeof schema.description === "string" ? schema.description : undefined,
    isAbsent: value === undefined,
  };
}

/** The value with what was typed, by field id, in place. Throws an error that names a field which cannot be read. */
export function withTexts(value: Json, fields: readonly Field[], texts: Record<string, string>): Json {
  const copy = structuredClone(value);
  for (const field of fields) {
    const text = texts[field.id];
    if (text === undefined || text === field.text) continue;
    const parent = field.path.slice(0, -1).reduce((inner, part) => Object(inner)[part], copy);
    Object.defineProperty(parent, field.path.at(-1) ?? "", { value: read(field, text), enumerable: true });
  }
  return copy;
}

function read({ kind, label }: Field, text: string): Json {
  if (kind === "text") return text;
  if (kind !== "number") return parseEdit(text, label);
  // An input method types full-width digits. A comma could mean thousands or decimals, so it is refused.
  const digits = text.replace(/[０-９．－]/g, (wide) => wide.normalize("NFKC")).trim();
  if (/^-?\d+(\.\d+)?$/.test(digits) && Math.abs(Number(digits)) <= Number.MAX_SAFE_INTEGER) return Number(digits);
  throw new Error(t("{field} must be a number such as 1200 or 0.5, so nothing was sent.", { field: label }));
}

export function parseEdit(text: string, field = t("Your edit")): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${t("{field} is not valid JSON, so nothing was sent.", { field })} ${(error as Error).message}`);
  }
}

/** Throws an error that names the first field which the schema refuses. The server checks again, with the tool's own rules. */
export function checkEdit(value: Json, schema: JsonObject | undefined): void {
  const error = schema && errorsOf(value, schema).at(-1);
  if (!error) return;
  const field = fieldsOf(value, schema)?.find(({ id }) => `#${id}` === decodeURI(error.instanceLocation))?.label;
  throw new Error(
    `${t("{field} cannot be used, so nothing was sent.", { field: field ?? t("Your edit") })} ${error.error}`,
  );
}

function errorsOf(value: Json, schema: JsonObject): { instanceLocation: string; error: string }[] {
  try {
    const { errors } = new Validator(structuredClone(schema), "2020-12").validate(value);
    // Validators disagree about these, and a right edit must never be held back.
    return errors.some(({ keyword }) => keyword === "format" || keyword === "pattern") ? [] : errors;
  } catch {
    return [];
  }
}
