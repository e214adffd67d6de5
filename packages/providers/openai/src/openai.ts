import type { Model, ModelCapabilities } from "@kangae/core";
import { type HttpModelOptions, modelFacts, resolveEndpoint } from "@kangae/core/provider";
import { connect } from "./connect.js";

export interface OpenAIOptions extends HttpModelOptions {
  /** By default Responses for OpenAI itself, and Chat Completions for any other base URL. */
  api?: "chat" | "responses";
}

const SERVICE = {
  variablePrefix: "OPENAI",
  defaultURL: "https://api.openai.com/v1",
  keyVariables: {
    "https://openrouter.ai": "OPENROUTER_API_KEY",
    "https://api.deepseek.com": "DEEPSEEK_API_KEY",
    "https://generativelanguage.googleapis.com": "GEMINI_API_KEY",
  },
};

const TEXT_ONLY = /^(gpt-3|gpt-4(-\d{4}|$)|o[13]-mini|gpt-oss)/;
const OPENAI_REASONERS = /(^|\/)(gpt-[5-9]|o\d)/;
const OTHER_REASONERS = /gpt-oss|deepseek-(flash|r1|reasoner|v[4-9])|gemini-(2\.5|[3-9])|claude-[a-z]+-[5-9]|thinking/i;

/** A model on OpenAI, or on any server that speaks Chat Completions or Responses. */
export function openai(id: string, options: OpenAIOptions = {}): Model {
  const endpoint = resolveEndpoint(id, options, SERVICE);
  const facts = modelFacts(
    endpoint,
    { ...assumedCapabilities(id), pdf: endpoint.official && !TEXT_ONLY.test(id) },
    options,
  );
  const api = options.api ?? (endpoint.official ? "responses" : "chat");
  return {
    provider: "openai",
    ...facts,
    ...connect(api, { endpoint, capabilities: facts.capabilities, extraBody: options.extraBody }),
  };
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
