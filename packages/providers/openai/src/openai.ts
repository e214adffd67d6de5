import { checkOptions, type Model, type ModelCapabilities, option } from "@kangae/core";
import {
  type Endpoint,
  type HttpModelOptions,
  httpOptionRules,
  modelFacts,
  resolveEndpoint,
} from "@kangae/core/provider";
import { connect } from "./connect.js";

export interface OpenAIOptions extends HttpModelOptions {
  /** By default Responses for OpenAI and for its models on Azure, and Chat Completions for any other base URL. */
  api?: "chat" | "responses";
  /** Marks the prompt for caching when the id starts with `anthropic/`, as on OpenRouter. On by default. */
  cache?: boolean;
}

const SERVICE = {
  variablePrefix: "OPENAI",
  defaultURL: "https://api.openai.com/v1",
  regions: /^https:\/\/[a-z]+\.api\.openai\.com$/,
  keyVariables: {
    "https://openrouter.ai": "OPENROUTER_API_KEY",
    "https://api.deepseek.com": "DEEPSEEK_API_KEY",
    "https://generativelanguage.googleapis.com": "GEMINI_API_KEY",
  },
};

/** Azure's older `/openai/deployments/NAME` paths have no Responses, and nor may its models from other vendors. */
const AZURE = /^https:\/\/[\w-]+\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us)\/openai\/v1$/;
const NOT_OPENAI = /deepseek|llama|mistral|grok|kimi|cohere|qwen|phi-|mai-|gpt-oss|model-router/i;

const TEXT_ONLY = /^(gpt-3|gpt-4(-\d{4}|$)|o[13]-mini|gpt-oss)/;
const OPENAI_REASONERS = /(^|\/)(gpt-[5-9]|o\d)/;
const OTHER_REASONERS = /gpt-oss|deepseek-(flash|r1|reasoner|v[4-9])|gemini-(2\.5|[3-9])|claude-[a-z]+-[5-9]|thinking/i;

/** A model on OpenAI, or on any server that speaks Chat Completions or Responses. */
export function openai(id: string, options: OpenAIOptions = {}): Model {
  checkOptions("openai", options, {
    ...httpOptionRules,
    api: option.oneOf("chat", "responses"),
    cache: option.boolean,
  });
  const endpoint = resolveEndpoint(id, options, SERVICE);
  const pdf = endpoint.official && !TEXT_ONLY.test(id);
  const facts = modelFacts(endpoint, { ...assumedCapabilities(id), pdf }, options);
  const api = options.api ?? defaultApi(endpoint);
  return {
    provider: "openai",
    ...facts,
    ...connect(api, { endpoint, capabilities: facts.capabilities, options }),
  };
}

/** On Chat Completions, OpenAI's newer models cannot both reason and call tools. */
export function defaultApi({ official, baseURL, modelId }: Endpoint): "chat" | "responses" {
  return official || (AZURE.test(baseURL) && !NOT_OPENAI.test(modelId)) ? "responses" : "chat";
}

/** A first guess. A parameter that the guess gets wrong is dropped when the server refuses it. */
export function assumedCapabilities(id: string): ModelCapabilities {
  return {
    tools: true,
    structuredOutput: true,
    reasoning: OPENAI_REASONERS.test(id) || OTHER_REASONERS.test(id),
    sampling: !OPENAI_REASONERS.test(id),
    images: !/deepseek|gpt-oss/i.test(id),
  };
}
