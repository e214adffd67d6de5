import type Anthropic from "@anthropic-ai/sdk";
import { checkOptions, type Model, type ModelCapabilities, option } from "@kangae/core";
import {
  type Endpoint,
  type HttpModelOptions,
  httpOptionRules,
  modelFacts,
  readEvents,
  requestSender,
  resolveEndpoint,
} from "@kangae/core/provider";
import { messageReader } from "./reply.js";
import { messageRequests } from "./request.js";

export interface AnthropicOptions extends HttpModelOptions {
  /** Marks the prompt for caching, which is on by default. It pays from the second call that shares a prefix. */
  cache?: boolean;
}

const SERVICE = { variablePrefix: "ANTHROPIC", defaultURL: "https://api.anthropic.com" };

/** A Claude model, or any model on a server that speaks the Messages API. */
export function anthropic(id: string, options: AnthropicOptions = {}): Model {
  checkOptions("anthropic", options, { ...httpOptionRules, cache: option.boolean });
  const endpoint = resolveEndpoint(id, options, SERVICE);
  const facts = modelFacts(endpoint, assumedCapabilities(id, endpoint), options);
  const target = { endpoint, capabilities: facts.capabilities, options };
  const build = messageRequests({ id, capabilities: facts.capabilities, cache: options.cache ?? true });
  let loading: Promise<Anthropic> | undefined;

  function load(): Promise<Anthropic> {
    loading ??= createClient(endpoint);
    return loading;
  }

  return {
    provider: "anthropic",
    ...facts,
    async prepare(): Promise<void> {
      await load();
    },
    stream: requestSender(target, async (request, { call, offer, endpoint: current }) => {
      const client = await load();
      const { params, binding } = build(request, offer);
      const body = { ...params, ...options.extraBody };
      const reader = messageReader(current, binding, call.onDelta);
      const send = (): Promise<Response> =>
        client.post("/v1/messages", { body, headers: current.headers, stream: true, signal: call.signal }).asResponse();
      await readEvents(current, call, send, reader.read, "input");
      return reader.reply();
    }),
  };
}

/** A first guess. A parameter that the guess gets wrong is dropped when the server refuses it. */
function assumedCapabilities(id: string, { official }: Endpoint): ModelCapabilities {
  const isClaude = official || id.includes("claude");
  return {
    tools: true,
    // Compatible servers ignore `output_config` without a word.
    structuredOutput: isClaude,
    // Up to generation 4, Claude thinks only when asked to.
    reasoning: isClaude && !/claude-([a-z]+-)?[34]\b/.test(id),
    // The API version that the SDK speaks has no sampling parameters, but compatible servers still take them.
    sampling: !isClaude,
    images: true,
    pdf: official,
  };
}

async function createClient({ baseURL, query, fetch }: Endpoint): Promise<Anthropic> {
  const { default: Client } = await import("@anthropic-ai/sdk");
  return new Client({
    baseURL,
    // Given no key, the SDK would look for credentials on disk. Each request's headers replace this one, or remove it.
    apiKey: "unused",
    defaultQuery: query,
    maxRetries: 0,
    streamIdleTimeout: null,
    openTelemetry: false,
    fetch,
  });
}
