import { checkOptions, type Model } from "@kangae/core";
import { type HttpModelOptions, httpOptionRules, modelFacts, resolveEndpoint } from "@kangae/core/provider";
import { connect } from "./connect.js";
import { assumedCapabilities } from "./openai.js";

export type OllamaOptions = HttpModelOptions;

const SERVICE = { variablePrefix: "OLLAMA", defaultURL: "https://ollama.com/v1" };

/** Ollama's own default. It drops old messages silently beyond this, whatever the model could hold. */
const DEFAULT_WINDOW = 4096;

/** A model on an Ollama server: the one at `baseURL`, at OLLAMA_HOST, or on this machine. */
export function ollama(id: string, options: OllamaOptions = {}): Model {
  checkOptions("ollama", options, httpOptionRules);
  const baseURL = apiURL(options.baseURL || process.env.OLLAMA_HOST?.trim() || "127.0.0.1");
  const endpoint = resolveEndpoint(id, { ...options, baseURL }, SERVICE);
  // Ollama's cloud runs a model at its full window, also when a local server passes the request on.
  const isCloud = endpoint.official || /[:-]cloud$/.test(id);
  const contextWindow = isCloud ? undefined : Number(process.env.OLLAMA_CONTEXT_LENGTH) || DEFAULT_WINDOW;
  const facts = modelFacts(endpoint, { ...assumedCapabilities(id), contextWindow, dropsOverflow: !isCloud }, options);
  return {
    provider: "ollama",
    ...facts,
    ...connect("chat", {
      // Ollama's own service is still only a compatible server as far as OpenAI's API goes.
      endpoint: { ...endpoint, official: false, modelMend: `Check the name, or run: ollama pull ${id}` },
      capabilities: facts.capabilities,
      options,
      isOllama: true,
    }),
  };
}

/** OLLAMA_HOST may lack the scheme, the host or the port, and may be the address that the server listens on. */
function apiURL(host: string): string {
  const hasScheme = host.includes("://");
  const text = hasScheme ? host : `http://${host.replace(/^:/, "127.0.0.1:")}`;
  if (!URL.canParse(text)) return text;
  const url = new URL(text);
  if (!hasScheme && !/:\d+(\/|$)/.test(host)) url.port = "11434";
  if (url.hostname === "0.0.0.0" || url.hostname === "[::]") url.hostname = "127.0.0.1";
  url.pathname = url.pathname.replace(/(\/v1)?\/*$/, "/v1");
  return url.href;
}
