import { errorInfo, kangaeError } from "../errors.js";
import type { JsonObject } from "../types/json.js";
import type { Model, ModelCapabilities, Price } from "../types/model.js";
import { leanFetch } from "./fetch.js";
import { proxyFor } from "./proxy.js";
import { redacted } from "./redact.js";

export interface HttpModelOptions {
  baseURL?: string;
  /** A function is called before each request, so it can supply a token that expires. */
  apiKey?: string | (() => string | Promise<string>);
  /** Makes every request, in place of the global `fetch` and of any proxy in the environment. */
  fetch?: (url: string | URL | Request, init?: RequestInit) => Promise<Response>;
  /** Sent with every request. */
  headers?: Record<string, string>;
  /** Top-level fields added to every request's body, for settings that only one server has. */
  extraBody?: JsonObject;
  /** Corrects what is assumed from the model's name. */
  capabilities?: Partial<ModelCapabilities>;
  /** In tokens. Overrides the catalogue. */
  contextWindow?: number;
  /** Overrides the catalogue. */
  price?: Price;
}

/** A vendor, as the environment knows it. */
export interface Service {
  /** `OPENAI` stands for OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_CUSTOM_HEADERS. */
  variablePrefix: string;
  defaultURL: string;
  /** The vendor's other origins. */
  regions?: RegExp;
  /** Other services that speak the same API: the variable that holds each one's key, by origin. */
  keyVariables?: Record<string, string>;
}

export interface Endpoint {
  modelId: string;
  /** Has no credentials and no query, so it is safe to print. */
  baseURL: string;
  query: Record<string, string>;
  /** A null removes a header that the SDK would add. */
  headers: Record<string, string | null>;
  /** The vendor's own service rather than a compatible one. */
  official: boolean;
  loopback: boolean;
  /** How to supply a key for this URL, as a sentence. */
  keyMend: string;
  /** How to get a model that the server lacks, where that is known. */
  modelMend?: string;
  /** Why no request can be sent. It is raised by the first call, because creating a model needs no key. */
  keyProblem?: Error;
  secrets: string[];
  fetch: NonNullable<HttpModelOptions["fetch"]>;
  /** The variable that names the proxy which requests may go through. */
  proxyVariable?: string;
  /** Sees a successful response before its events are read, and may throw. */
  inspect?(response: Response): Promise<void>;
}

/** Decides where requests go and which credentials go with them. */
export function resolveEndpoint(modelId: string, options: HttpModelOptions, service: Service): Endpoint {
  const urlVariable = `${service.variablePrefix}_BASE_URL`;
  const vendorKeyVariable = `${service.variablePrefix}_API_KEY`;
  const configuredURL = process.env[urlVariable]?.trim();
  const url = parseURL(
    options.baseURL || configuredURL || service.defaultURL,
    options.baseURL ? "baseURL" : urlVariable,
  );
  const official = url.origin === originOf(service.defaultURL) || (service.regions?.test(url.origin) ?? false);
  const loopback = isLoopback(url.hostname);

  // The vendor's key goes to the vendor, or where the vendor's own URL variable points. Any program can listen on loopback.
  const trusted = official || url.origin === originOf(configuredURL);
  const keyVariables = [service.keyVariables?.[url.origin] ?? [], trusted ? vendorKeyVariable : []].flat();
  const given = typeof options.apiKey === "function" ? "" : options.apiKey;
  const key = (given ?? keyVariables.map((name) => process.env[name]).find(Boolean))?.trim();
  const howToSupply = keyVariables[0]
    ? `Set ${keyVariables[0]} to a valid key, or pass apiKey.`
    : `Pass apiKey, or set ${urlVariable} to this URL so that ${vendorKeyVariable} is sent to it.`;
  const keyMend = given ? "Check the apiKey option." : howToSupply;

  // `unescape` decodes to bytes, which is what `btoa` takes, and unlike `decodeURIComponent` it never throws.
  const login = url.username || url.password ? btoa(unescape(`${url.username}:${url.password}`)) : "";
  const query = Object.fromEntries(url.searchParams);
  const headers: Endpoint["headers"] = trusted ? {} : withoutCustomHeaders(service);
  headers.authorization = key ? `Bearer ${key}` : null;
  if (login && !options.apiKey) headers.authorization = `Basic ${login}`;
  for (const [name, value] of Object.entries(options.headers ?? {})) headers[name.toLowerCase()] = value;

  const baseURL = `${url.origin}${url.pathname.replace(/\/+$/, "")}`;
  const isKeyless = !headers.authorization && typeof options.apiKey !== "function";
  const needsKey = official || service.keyVariables?.[url.origin] !== undefined;
  const proxy = options.fetch || loopback ? undefined : proxyFor(url);
  const named = Object.entries({ ...query, ...options.headers });
  const secrets = [key ?? "", login, url.password, unescape(url.password)]
    .concat(named.filter(([name]) => /key|token|auth|secret|sig|cookie/i.test(name)).map(([, value]) => value))
    .filter(Boolean);
  const keyProblem =
    needsKey && isKeyless
      ? kangaeError("missing_api_key", `There is no API key for ${baseURL}. ${keyMend}`)
      : (unsendableHeader(headers, keyMend) ?? proxy?.problem);
  const route = { fetch: options.fetch ?? proxy?.fetch ?? leanFetch, proxyVariable: proxy?.variable };
  return { modelId, baseURL, query, headers, official, loopback, keyMend, keyProblem, secrets, ...route };
}

/** The endpoint for one request, with the key that the user's function gives now. */
export async function withCurrentKey(endpoint: Endpoint, { apiKey }: HttpModelOptions): Promise<Endpoint> {
  if (typeof apiKey !== "function") return endpoint;
  const keyMend = "Check what the apiKey function returns.";
  let given: unknown;
  try {
    given = await apiKey();
  } catch (error) {
    throw kangaeError("auth_failed", `The apiKey function failed: ${redacted(errorInfo(error, "").message, endpoint)}`);
  }
  const key = typeof given === "string" && given.trim();
  if (!key) throw kangaeError("missing_api_key", "The apiKey function must return the key, as text that is not empty.");
  const headers = { ...endpoint.headers, authorization: endpoint.headers.authorization ?? `Bearer ${key}` };
  const keyProblem = endpoint.keyProblem ?? unsendableHeader(headers, keyMend);
  return { ...endpoint, headers, keyMend, keyProblem, secrets: [...endpoint.secrets, key] };
}

/** The part of a `Model` that is the same for every HTTP provider. */
export function modelFacts(
  endpoint: Endpoint,
  assumed: ModelCapabilities,
  { capabilities, contextWindow, price }: HttpModelOptions,
): Pick<Model, "id" | "capabilities" | "price" | "catalogueUrl"> {
  return {
    id: endpoint.modelId,
    capabilities: {
      ...assumed,
      ...capabilities,
      ...(contextWindow !== undefined && { contextWindow: Number(contextWindow) }),
    },
    ...(price && { price }),
    ...(!endpoint.loopback && { catalogueUrl: endpoint.baseURL }),
  };
}

function parseURL(text: string, source: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  // The text is not repeated, since it may hold a password.
  throw kangaeError("invalid_base_url", `${source} must be a full URL that starts with http:// or https://.`);
}

function originOf(text: string | undefined): string | undefined {
  return text && URL.canParse(text) ? new URL(text).origin : undefined;
}

/** The SDKs add these headers whatever the host, and they often hold a gateway's key. */
function withoutCustomHeaders({ variablePrefix }: Service): Record<string, null> {
  const lines = (process.env[`${variablePrefix}_CUSTOM_HEADERS`] ?? "").split("\n");
  const names = lines.filter((line) => line.includes(":")).map((line) => line.slice(0, line.indexOf(":")));
  return Object.fromEntries(names.map((name) => [name.trim().toLowerCase(), null]));
}

/** `fetch` would refuse such a header with a message that quotes it. */
function unsendableHeader(headers: Endpoint["headers"], keyMend: string): Error | undefined {
  const [name] = Object.entries(headers).find(([, value]) => /[^\t -~]/.test(value ?? "")) ?? [];
  if (name === undefined) return undefined;
  const problem = "has a line break or a character that is not ASCII";
  return name === "authorization"
    ? kangaeError("auth_failed", `The API key ${problem}. ${keyMend}`)
    : kangaeError("bad_request", `The ${name} header ${problem}. Correct it in the headers option.`);
}

/** Whether a request to this `URL.hostname` stays on the machine. */
export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(hostname);
}
