import { type ActionTool, checkOptions, type JsonObject, kangaeError, option, type ToolContext } from "@kangae/core";
import { serviceUrl } from "../web/options.js";
import { planAuth, readCredential } from "./auth.js";
import { documentUrl, loadDocument } from "./document.js";
import { describeInput } from "./input.js";
import { type Operation, selectOperations, toolName } from "./operations.js";
import { buildRequest } from "./request.js";
import { send } from "./send.js";

export interface OpenApiOptions {
  /** OpenAPI 3.0 or 3.1: a JSON or YAML file, its URL, or the parsed object. */
  document: string | object;
  /** Default: the document's first server. */
  baseURL?: string;
  /** Operation ids, routes such as `GET /orders/*`, or `tag:NAME`. `*` matches anything. Default: all. */
  operations?: readonly string[];
  /** The environment variable for each security scheme, or just its name where the document has one scheme or none. */
  auth?: string | Record<string, string>;
  /** Default 60,000. */
  timeoutMs?: number;
}

/** One tool for each operation. GET reads; everything else is a write that needs approval. */
export async function openapi(options: OpenApiOptions): Promise<ActionTool<JsonObject>[]> {
  checkOptions("openapi", options, {
    document: option.required(option.either(option.text, option.object)),
    baseURL: option.text,
    operations: option.texts,
    auth: option.either(option.text, option.object),
    timeoutMs: option.integer(1),
  });
  const timeoutMs = options.timeoutMs ?? 60_000;
  const document = await loadDocument(options.document);
  const credentialsFor = planAuth(document, options.auth);

  return selectOperations(document, options.operations).map((operation, _, all) => {
    const { method, path, summary, description } = operation;
    const credentials = credentialsFor(operation);
    const server = serverFor(operation, options);
    const input = describeInput(document, operation, (parameter) =>
      credentials.some((each) => each.in === parameter.in && each.name.toLowerCase() === parameter.name.toLowerCase()),
    );
    return {
      name: toolName(operation, all),
      description: [`${method} ${path}`, summary, description].filter(Boolean).join("\n").slice(0, 1000).toWellFormed(),
      input: input.schema,
      effect: method === "GET" ? "read" : "write",
      needsApproval: method !== "GET",
      timeoutMs,
      async execute(values: JsonObject, { signal }: ToolContext): Promise<string> {
        const filled = credentials.map((parameter) => ({ parameter, ...readCredential(parameter) }));
        const secrets = filled.flatMap((credential) => credential.secrets);
        return send(buildRequest({ operation, input, server }, values, filled), secrets, signal);
      },
    };
  });
}

function serverFor({ servers }: Operation, options: OpenApiOptions): URL {
  if (options.baseURL) return serviceUrl(options.baseURL, "baseURL");
  const source = documentUrl(options.document);
  const { url = "/", variables } = servers?.[0] ?? {};
  const address = url.replace(/\{([^}]+)\}/g, (whole, name: string) => variables?.[name]?.default ?? whole);
  if (address.includes("{") || !URL.canParse(address, source?.href)) {
    throw kangaeError("invalid_option", 'The OpenAPI document gives no whole server address. Set "baseURL".');
  }
  const server = serviceUrl(new URL(address, source).href, "The document's server");
  if (source && server.origin !== source.origin) {
    const message = `The document at ${source.host} sends requests to ${server.host}. If that is right, set "baseURL".`;
    throw kangaeError("invalid_option", message);
  }
  return server;
}
