import { type Json, type JsonObject, kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { withPath } from "../web/options.js";
import { USER_AGENT } from "../web/service.js";
import type { Input } from "./input.js";
import type { Operation, Parameter } from "./operations.js";

export interface ApiRequest {
  url: URL;
  method: string;
  headers: Headers;
  body?: string | FormData;
}

export type Field = {
  parameter: Pick<Parameter, "name" | "content" | "style" | "explode"> & { in: string };
  value: Json;
};
type Pair = [name: string, value: string];

const DELIMITERS: Record<string, string> = { spaceDelimited: "%20", pipeDelimited: "%7C" };

export function buildRequest(
  { operation, input, server }: { operation: Operation; input: Input; server: URL },
  values: JsonObject,
  credentials: Field[],
): ApiRequest {
  const given = [...input.parameters].map(([name, parameter]): Field => {
    const value = values[name] ?? null;
    return { parameter, value: parameter.content && value !== null ? JSON.stringify(value) : value };
  });
  const fields = [...given.filter(({ value }) => value !== null), ...credentials];
  const placed = (place: string): Field[] => fields.filter(({ parameter }) => parameter.in === place);

  // Documents tell operations on one path apart with a fixed query, which is sent, or a fragment, which never is.
  const [, path = "", fixedQuery = ""] = /^([^?#]*)(?:\?([^#]*))?/.exec(operation.path) ?? [];
  const url = withPath(server, fillPath(path, placed("path")));
  url.search = [url.search.slice(1), fillPath(fixedQuery, placed("path")), ...placed("query").flatMap(formFields)]
    .filter(Boolean)
    .join("&");

  const headers = new Headers({ accept: "application/json, */*;q=0.5", "user-agent": USER_AGENT });
  const headerPairs = placed("header").map((field): Pair => [field.parameter.name, simple(field, String)]);
  const cookies = placed("cookie").map((field) => `${field.parameter.name}=${simple(field, cookieText)}`);
  if (cookies.length > 0) headerPairs.push(["cookie", cookies.join("; ")]);
  for (const [name, value] of headerPairs) {
    if (/[^ -~]/.test(value)) throw kangaeError("invalid_input", `The ${name} header can hold only printable ASCII.`);
    headers.set(name, value);
  }

  const body = input.bodyType && values.body !== undefined ? encodeBody(input.bodyType, values.body) : undefined;
  if (input.bodyType && typeof body === "string") headers.set("content-type", input.bodyType);
  return { url, method: operation.method, headers, body };
}

function fillPath(template: string, fields: Field[]): string {
  return template.replace(/\{([^}]+)\}/g, (_, name: string) => {
    const field = fields.find(({ parameter }) => parameter.name === name);
    const segment = field ? simple(field, encodeURIComponent) : "";
    // These would address another operation, which the filter may have left out. Some servers decode %2F first.
    if (segment.split(/%2F|%5C/).some((part) => /^\.{0,2}$/.test(part))) {
      throw kangaeError("invalid_input", `${name} cannot be empty or hold "." or ".." as a path segment.`);
    }
    if (field?.parameter.style === "matrix") return `;${formFields(field).join(";")}`;
    return field?.parameter.style === "label" ? `.${segment}` : segment;
  });
}

/** OpenAPI's `simple` style: `a,b` for a list, and `k,v` or `k=v` for an object. */
function simple({ parameter, value }: Field, encode: (text: string) => string, delimiter = ","): string {
  if (!isObject(value))
    return [value]
      .flat()
      .map((item) => encode(scalar(item)))
      .join(delimiter);
  const pairs = Object.entries(value).map(([key, item]) => [encode(key), encode(scalar(item))]);
  return pairs.map((pair) => pair.join(parameter.explode ? "=" : delimiter)).join(delimiter);
}

/** The query styles, as encoded `name=value` texts. */
function formFields(field: Field): string[] {
  const { name, style = "form", explode = style === "form" } = field.parameter;
  if (!explode && style !== "deepObject") {
    return [`${encodeURIComponent(name)}=${simple(field, encodeURIComponent, DELIMITERS[style])}`];
  }
  const spreads = isObject(field.value) && style !== "deepObject";
  const pairs = spreads ? flatten(field.value) : bracketed(name, field.value);
  return pairs.map((pair) => pair.map(encodeURIComponent).join("="));
}

function flatten(object: Json): Pair[] {
  return Object.entries(object ?? {}).flatMap(([name, value]) => bracketed(name, value));
}

function bracketed(name: string, value: Json): Pair[] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => bracketed(isObject(item) ? `${name}[${index}]` : name, item));
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => bracketed(`${name}[${key}]`, item));
  return [[name, scalar(value)]];
}

function encodeBody(mediaType: string, body: Json): string | FormData {
  if (mediaType.includes("json")) return JSON.stringify(body, (_, value) => exact(value));
  if (!isObject(body)) return scalar(body);
  if (mediaType.includes("urlencoded")) return String(new URLSearchParams(flatten(body)));
  const form = new FormData();
  for (const [name, value] of Object.entries(body)) for (const item of [value].flat()) form.append(name, scalar(item));
  return form;
}

function scalar(value: Json): string {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(exact(value) ?? "");
}

/** An id beyond 2^53 lost its last digits when the arguments were parsed, and would name another record. */
function exact(value: Json): Json {
  if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
  throw kangaeError("invalid_input", `An integer beyond ${Number.MAX_SAFE_INTEGER} cannot be sent exactly.`);
}

function cookieText(text: string): string {
  return text.replace(/[^!-~]|[",;\\]/gu, encodeURIComponent);
}
