import { createHash } from "node:crypto";
import { type Json, kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { type Content, type Document, follow, type Security, type Servers } from "./document.js";

export interface Parameter {
  name: string;
  in: "path" | "query" | "header" | "cookie";
  description?: string;
  required?: boolean;
  schema?: Json;
  content?: Content;
  style?: string;
  explode?: boolean;
}

/** As the document has it, with what it inherits from its path and from the root. */
export interface Operation {
  method: string;
  path: string;
  operationId?: string;
  summary?: string;
  description?: string;
  tags?: string[];
  parameters?: Parameter[];
  requestBody?: { description?: string; required?: boolean; content?: Content };
  security?: Security;
  servers?: Servers;
}

const METHODS = ["get", "head", "post", "put", "patch", "delete", "options"];
/** The most tools that every provider accepts. */
const MAX_OPERATIONS = 128;

export function selectOperations(document: Document, filter: readonly string[] | undefined): Operation[] {
  const all = Object.entries(document.paths)
    .filter(([path]) => path.startsWith("/"))
    .flatMap(([path, item]) => operationsAt(document, path, item));
  const chosen = filter ? [...new Set(filter.flatMap((pattern) => matching(all, pattern)))] : all;
  if (chosen.length > MAX_OPERATIONS) {
    const message = `${chosen.length} operations are more than a model can take. Pick up to ${MAX_OPERATIONS} with "operations".`;
    throw kangaeError("too_many_operations", message);
  }
  return chosen;
}

function operationsAt(document: Document, path: string, reference: unknown): Operation[] {
  const item = follow(document, reference ?? {}) as Pick<Operation, "parameters" | "servers"> & Record<string, unknown>;
  return METHODS.filter((method) => isObject(item[method])).map((method) => {
    const own = item[method] as Partial<Operation>;
    return {
      ...own,
      method: method.toUpperCase(),
      path,
      parameters: [item.parameters ?? [], own.parameters ?? []].flat(),
      security: own.security ?? document.security,
      servers: own.servers ?? item.servers ?? document.servers,
    };
  });
}

function matching(operations: Operation[], pattern: string): Operation[] {
  const source = pattern.replace(/[^\w*]/g, (character) => `\\${character}`).replaceAll("*", ".*");
  const expression = new RegExp(`^${source}$`);
  const found = operations.filter((operation) => {
    const tags = (operation.tags ?? []).map((tag) => `tag:${tag}`);
    // Each form is matched only with its own kind, so that `*s` cannot admit a DELETE by its path or its tag.
    if (pattern.startsWith("tag:")) return tags.some((tag) => expression.test(tag));
    return expression.test(labelOf(operation, /^(\*|[A-Z]+) [/*]/.test(pattern)));
  });
  if (found.length > 0) return found;
  const examples = operations.slice(0, 30).map((operation) => labelOf(operation, false));
  throw kangaeError("invalid_option", `No operation matches "${pattern}". The document has: ${examples.join(", ")}.`);
}

function labelOf({ method, path, operationId }: Operation, byRoute: boolean): string {
  return byRoute || !operationId ? `${method} ${path}` : String(operationId);
}

/** The operation's id where providers accept it. Otherwise a readable name, with a hash if that is long or shared. */
export function toolName(operation: Operation, all: readonly Operation[]): string {
  const name = plainName(operation);
  if (name.length <= 64 && all.filter((other) => plainName(other) === name).length === 1) return name;
  return `${name.slice(0, 55)}_${createHash("sha256").update(labelOf(operation, true)).digest("hex").slice(0, 8)}`;
}

function plainName({ method, path, operationId }: Operation): string {
  const id = String(operationId ?? "").normalize("NFKC");
  const source = /^[ -~]*[a-z][ -~]*$/i.test(id) ? id : `${method.toLowerCase()} ${path}`;
  return source.replace(/[^\w-]+/g, "_").replace(/_$/, "");
}
