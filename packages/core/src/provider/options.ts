import { type OptionRules, option } from "../check-options.js";
import type { ModelCapabilities, Price } from "../types/model.js";
import type { HttpModelOptions } from "./endpoint.js";

const CAPABILITIES: OptionRules<ModelCapabilities> = {
  tools: option.boolean,
  structuredOutput: option.boolean,
  reasoning: option.boolean,
  sampling: option.boolean,
  images: option.boolean,
  pdf: option.boolean,
  needsExamples: option.boolean,
  needsGuidance: option.boolean,
  dropsOverflow: option.boolean,
  contextWindow: option.number(1),
  replyTokens: option.number(1),
};

const PRICE: OptionRules<Price> = {
  input: option.required(option.number(0)),
  output: option.required(option.number(0)),
  cacheRead: option.number(0),
  cacheWrite: option.number(0),
};

/** For `checkOptions`. A provider spreads these beside the rules of its own options. */
export const httpOptionRules: OptionRules<HttpModelOptions> = {
  baseURL: option.text,
  apiKey: option.either(option.text, option.function),
  fetch: option.function,
  headers: option.object,
  extraBody: option.object,
  capabilities: option.fields(CAPABILITIES),
  // A config may take it from an environment variable, which is text.
  contextWindow: { ...option.number(1), accepts: (value) => /^[1-9]\d*(\.\d+)?$|^Infinity$/.test(String(value)) },
  price: option.fields(PRICE),
};
