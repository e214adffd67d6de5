import { type Endpoint, isLoopback, providerError, streamInterrupted, unreachable } from "@kangae/core/provider";
import type { AiSdkModel } from "./spec.js";

/** The fields of the AI SDK's `APICallError`. */
type CallError = Error & {
  url?: string;
  statusCode?: number;
  responseHeaders?: Record<string, string>;
  responseBody?: string;
};

/** The errors made here, which need no more translating. */
const translated = new WeakSet<object>();

/** What a provider threw, with the code that the engine acts on. `hasAnswered` is whether the stream had begun. */
export function modelError(thrown: unknown, model: AiSdkModel, hasAnswered: boolean): unknown {
  if (translated.has(Object(thrown))) return thrown;
  if (hasAnswered) return cutShort(model);
  const { name, message = String(thrown), url, statusCode: status, ...response } = Object(thrown) as CallError;
  const endpoint = endpointOf(model, url);
  if (status === undefined) {
    if (url !== undefined) return unreachable(thrown, endpoint);
    // The provider itself would not make the request.
    const isAboutKey = name === "AI_LoadAPIKeyError" || /credential|authenticat/i.test(message);
    return providerError(
      { body: { type: isAboutKey ? "authentication_error" : "invalid_request", message } },
      endpoint,
    );
  }
  // The key is the provider's secret, so it could not be taken out of a refusal that quotes it.
  const body = status === 401 ? "" : response.responseBody || message;
  return providerError({ status, headers: new Headers(response.responseHeaders), body }, endpoint);
}

/** An error that the provider passed on as a part of its stream. */
export function inStream(error: unknown, model: AiSdkModel): Error {
  const { name, message, type, code, statusCode } = Object(error);
  if (/^AI_(JSONParse|TypeValidation|InvalidResponseData)Error$/.test(name))
    return cutShort(model, "a part of it could not be read");
  const body = typeof error === "string" ? error : { message, type, code: code ?? statusCode };
  return marked(providerError({ body }, endpointOf(model)));
}

export function cutShort(model: AiSdkModel, reason?: string): Error {
  return marked(streamInterrupted(endpointOf(model), reason));
}

function marked(error: Error): Error {
  translated.add(error);
  return error;
}

function endpointOf({ provider, modelId }: AiSdkModel, url = ""): Endpoint {
  const { origin, hostname = "" } = URL.canParse(url) ? new URL(url) : {};
  const keys = Object.entries(process.env).filter(([name]) => /KEY|TOKEN|SECRET/.test(name));
  return {
    modelId,
    baseURL: origin ?? provider,
    loopback: isLoopback(hostname),
    keyMend: `Check the credentials that ${provider} was given.`,
    secrets: keys.map(([, value = ""]) => value),
  } as Endpoint;
}
