import { type KangaeError, kangaeError } from "../errors.js";
import { clip } from "../values/text.js";
import type { Endpoint } from "./endpoint.js";
import { redacted } from "./redact.js";
import { retryAfterMs } from "./retry-after.js";

/** What a server said went wrong. An error that arrives inside a stream has no status. */
export interface ProviderFailure {
  status?: number;
  headers?: Headers;
  /** JSON in any provider's shape, or plain text. */
  body: unknown;
}

export type ProviderError = KangaeError & {
  /** The server's own account without our advice, for telling which part of a request it refused. */
  complaint: string;
  /** What the server sent, parsed. It may hold secrets, so it is behind a function, which no logger prints. */
  body(): unknown;
  retryAfterMs?: number;
  contextWindow?: number;
};

const MAX_QUOTED_CHARACTERS = 400;

const QUOTA =
  /insufficient_quota|credit_balance_exhausted|_spend_limit_|usage_limit_exceeded|billing_|credit balance is too low|reached your specified .{0,20}usage limits/i;
const OVERFLOW = anyOf(
  /context_length_exceeded|exceed_context_size|maximum (context|model|prompt) length/,
  /(exceeds?|greater than) (the )?(available )?context (window|size|length|limit)|context window exceeds limit/,
  /(prompt|input) is too long|input token count .{0,40}exceeds the maximum|exceeded model token limit/,
  /reduce the length of the messages|context length of only/,
);
const WINDOW =
  /(?:maximum (?:context|model|prompt) length (?:is|of)|tokens >|context (?:size|window|length) (?:of (?:only )?|\()|tokens allowed \(|model token limit:|n_ctx:)\s*([\d,]+)/i;
const BAD_KEY = /authentication_error|permission_error|invalid_api_key|API key (not valid|expired)/i;
/** More than a whole minute's allowance, so it comes as a rate limit that no wait would lift. */
const OVER_ALLOWANCE = /request too large.*tokens per min|tokens must be reduced/i;
const ALLOWANCE = /\bLimit:? ([\d,]*\d)/;
const NO_MODEL = /model_not_found|not_found_error.*model:|not a valid model|model not exist|invalid model/i;

const OR_IN_TEXT = "or set capabilities: { tools: false } to call tools in text.";

/** Refusals that the user can mend. Some servers send these with a 500, but trying again would not help. */
const MENDS: [RegExp, string][] = [
  [/function tools with reasoning_effort/i, 'Use this model with api: "responses".'],
  [/--jinja/, `Start llama-server with --jinja, ${OR_IN_TEXT}`],
  [/enable-auto-tool-choice|tool-call-parser/, `Start vLLM with those flags, ${OR_IN_TEXT}`],
  [/not support tools|support tool use/i, `Choose a model with tool calling, ${OR_IN_TEXT}`],
  [
    /image.{0,30}not supported|not support image|variant `image_url`|not a multimodal/i,
    "Choose a model that reads images, or set capabilities: { images: false }.",
  ],
];

/** Turns a server's error into one line that names the cause and the mend, with the code that the engine acts on. */
export function providerError(failure: ProviderFailure, endpoint: Endpoint): ProviderError {
  const body = unwrap(failure.body);
  const { message, labels, status = failure.status, window } = readBody({ ...failure, body });
  const complaint = redacted(`${labels} ${message}`, endpoint);
  const code = classify(status, complaint);
  const quoted = asClause(redacted(message, endpoint)) || labels;
  const said = [status && `HTTP ${status}`, redacted(quoted, endpoint)].filter(Boolean).join(": ") || "no reason given";
  const explained = kangaeError(code, explain(code, said, complaint, status, endpoint));
  const error = Object.assign(explained, { complaint, body: (): unknown => body });

  const stated = (OVER_ALLOWANCE.test(complaint) ? ALLOWANCE : WINDOW).exec(complaint)?.[1];
  const contextWindow = window ?? Number(stated?.replaceAll(",", ""));
  if (code === "context_overflow" && contextWindow > 0) return Object.assign(error, { contextWindow });
  const wait = retryAfterMs(failure.headers, complaint);
  return wait === undefined ? error : Object.assign(error, { retryAfterMs: wait });
}

export function streamInterrupted(endpoint: Endpoint, reason = "it ended early"): KangaeError {
  return kangaeError("stream_interrupted", `The reply from ${endpoint.baseURL} was lost because ${reason}. Try again.`);
}

export function unreachable(thrown: unknown, endpoint: Endpoint): KangaeError {
  let innermost = thrown as { cause?: unknown; code?: unknown; message?: unknown };
  for (let depth = 0; depth < 5 && innermost.cause; depth++) innermost = innermost.cause;
  // A proxy's refusal has its status in the message alone.
  const isVague = innermost.code === undefined || innermost.code === "UND_ERR_ABORTED";
  const reason = asClause(redacted(String(isVague ? innermost.message : innermost.code), endpoint));
  const suspects = endpoint.proxyVariable ? `the proxy in ${endpoint.proxyVariable}, NO_PROXY` : "the network";
  const mend = endpoint.loopback ? "Start the server, or correct the base URL." : `Check ${suspects} and the base URL.`;
  return kangaeError("provider_unreachable", `Could not reach ${endpoint.baseURL} (${reason}). ${mend}`);
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}

function classify(status: number | undefined, complaint: string): string {
  if (status === 402 || QUOTA.test(complaint)) return "quota_exhausted";
  if (OVER_ALLOWANCE.test(complaint)) return "context_overflow";
  if (status === 429) return "rate_limited";
  if (OVERFLOW.test(complaint)) return "context_overflow";
  if (MENDS.some(([pattern]) => pattern.test(complaint))) return "bad_request";
  if (NO_MODEL.test(complaint) || (status === 404 && /\bmodels?\b/i.test(complaint))) return "model_not_found";
  if (status === 401 || status === 403 || BAD_KEY.test(complaint)) return "auth_failed";
  if (status !== undefined)
    return status >= 500 || status === 408 || status === 409 ? "provider_unavailable" : "bad_request";
  if (/rate_limit|slow_down/.test(complaint)) return "rate_limited";
  if (/overloaded|server_error/.test(complaint)) return "provider_unavailable";
  return /invalid_\w+|_policy/.test(complaint) ? "bad_request" : "provider_unavailable";
}

function explain(
  code: string,
  said: string,
  complaint: string,
  status: number | undefined,
  endpoint: Endpoint,
): string {
  const { baseURL, modelId, keyMend, modelMend = "Check the name, and that your account may use it." } = endpoint;
  switch (code) {
    case "quota_exhausted":
      return `The account at ${baseURL} is out of credit (${said}). Add credit or raise its spending limit.`;
    case "rate_limited":
      return `${baseURL} is limiting requests (${said}). Wait, or run fewer at once.`;
    case "context_overflow":
      return `The request is too long for ${modelId} (${said}). Shorten it, or use a model with a larger window.`;
    case "model_not_found":
      return `${baseURL} has no model "${modelId}" (${said}). ${modelMend}`;
    case "auth_failed":
      return `${baseURL} refused access (${said}). ${keyMend}`;
    case "provider_unavailable":
      return `${baseURL} failed to answer (${said}). Try again later, or set a fallback model.`;
    default:
      return `${baseURL} refused the request (${said}). ${mendFor(complaint, status)}`;
  }
}

function mendFor(complaint: string, status: number | undefined): string {
  const known = MENDS.find(([pattern]) => pattern.test(complaint));
  if (known) return known[1];
  if (status === 413) return "Send less text, or fewer or smaller images.";
  const wrongPath = status === 200 || status === 404 || status === 405;
  return wrongPath
    ? "Check the base URL: an OpenAI-style one usually ends in /v1, and an Anthropic-style one does not."
    : "Check the model's options and the tools' schemas.";
}

/** Servers nest the error, list it, or send it bare. `labels` gathers its type, codes and parameter. */
function readBody(failure: ProviderFailure): { message: string; labels: string; status?: number; window?: number } {
  const error = Object(failure.body).error ?? failure.body ?? "";
  if (typeof error !== "object") return { message: withoutMarkup(String(error)), labels: "" };
  const stated = error.message ?? error.detail ?? "";
  // OpenRouter keeps the upstream provider's words in `metadata.raw`.
  const message = [typeof stated === "string" ? stated : JSON.stringify(stated), error.metadata?.raw ?? ""].join(" ");
  const labels = [error.type, error.code, error.param, error.details?.error_code];
  return {
    message,
    labels: labels.filter((label) => typeof label === "string").join(" "),
    // Inside a 200 response, OpenRouter and llama.cpp give the real status as the code.
    status: (failure.status ?? 200) === 200 && error.code >= 400 && error.code < 600 ? Number(error.code) : undefined,
    window: typeof error.n_ctx === "number" ? error.n_ctx : undefined,
  };
}

function unwrap(body: unknown): unknown {
  return [parseIfJson(body)].flat()[0];
}

function parseIfJson(body: unknown): unknown {
  try {
    return typeof body === "string" ? JSON.parse(body) : body;
  } catch {
    return body;
  }
}

/** A proxy's error page says all that matters in its title. */
function withoutMarkup(text: string): string {
  if (!text.trimStart().startsWith("<")) return text;
  return /<title>([^<]*)/i.exec(text)?.[1] ?? "a web page";
}

function asClause(text: string): string {
  return clip(text, MAX_QUOTED_CHARACTERS, "…").replace(/\.$/, "").toWellFormed();
}
