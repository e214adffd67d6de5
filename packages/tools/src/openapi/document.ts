import { readFile, stat } from "node:fs/promises";
import { type Json, type JsonObject, kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { decodeText } from "@kangae/formats";
import { serviceUrl } from "../web/options.js";
import { callService } from "../web/service.js";

export type Servers = { url: string; variables?: Record<string, { default: string }> }[];
export type Content = Record<string, { schema?: Json }>;
export type Security = Record<string, unknown>[];
export type SecurityScheme = { type: string; scheme?: string; in?: string; name?: string };

/** The parts of an OpenAPI document that are read. */
export interface Document {
  openapi: string;
  servers?: Servers;
  security?: Security;
  paths: Record<string, JsonObject>;
  components?: { securitySchemes?: Record<string, SecurityScheme> };
}

const MAX_MB = 30;
const MAX_REFERENCE_CHAIN = 32;

export function documentUrl(source: unknown): URL | undefined {
  return typeof source === "string" && /^https?:\/\//i.test(source) ? serviceUrl(source, "document") : undefined;
}

export async function loadDocument(source: string | object): Promise<Document> {
  const document = (
    typeof source === "string" ? await parse((await readSource(source)).replace(/\r\n?/g, "\n")) : source
  ) as Document | undefined;
  if (!/^3\.[01](\.|$)/.test(String(document?.openapi))) {
    throw invalidDocument('it needs "openapi" to be 3.0 or 3.1. Convert a Swagger 2 document first.');
  }
  if (!isObject(document?.paths)) throw invalidDocument('it has no "paths".');
  return document;
}

async function readSource(source: string): Promise<string> {
  const url = documentUrl(source);
  if (url) {
    const { status, body } = await callService(url, { signal: AbortSignal.timeout(60_000) }, MAX_MB);
    if (status !== 200)
      throw invalidDocument(`${url.host} answered HTTP ${status}. Give its final address, or a file.`);
    return decodeText(body).text;
  }
  const file = await stat(source).catch(() => undefined);
  if (!file?.isFile()) throw invalidDocument(`there is no file ${source}.`);
  if (file.size > MAX_MB * 1024 * 1024) throw invalidDocument(`it is larger than ${MAX_MB} MiB.`);
  return decodeText(await readFile(source)).text;
}

async function parse(text: string): Promise<unknown> {
  try {
    // YAML includes JSON, but its parser is far slower on a large file.
    return text.trimStart().startsWith("{") ? JSON.parse(text) : (await import("yaml")).parse(text, { merge: true });
  } catch (error) {
    throw invalidDocument(`it is not valid JSON or YAML. ${(error as Error).message}`);
  }
}

/** What a `$ref` points to. Other files are never read: a document must not make us open paths or addresses. */
export function target(document: Document, reference: string): Json {
  if (!reference.startsWith("#/")) throw invalidDocument(`"${reference}" is in another file. Bundle it into one.`);
  let node: unknown = document;
  for (const step of reference.slice(2).split("/")) {
    const key = decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
    if (!Object.hasOwn(Object(node), key)) throw invalidDocument(`"${reference}" points to nothing.`);
    node = (node as JsonObject)[key];
  }
  return node as Json;
}

/** An object with its own `$ref`, if any, replaced by what that points to. */
export function follow<Node>(document: Document, node: Node): Node {
  let current: unknown = node;
  for (let hops = 0; isObject(current) && typeof current.$ref === "string"; hops++) {
    if (hops > MAX_REFERENCE_CHAIN) throw invalidDocument(`"${current.$ref}" refers to itself.`);
    const { $ref, ...siblings } = current;
    current = { ...(target(document, $ref) as JsonObject), ...siblings };
  }
  return current as Node;
}

export function invalidDocument(problem: string): Error {
  return kangaeError("invalid_openapi", `The OpenAPI document cannot be used: ${problem}`);
}
