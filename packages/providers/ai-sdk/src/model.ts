import {
  checkOptions,
  type JsonObject,
  kangaeError,
  type Model,
  type ModelCall,
  type ModelCapabilities,
  type ModelReply,
  type ModelRequest,
  option,
  type Price,
} from "@kangae/core";
import { httpOptionRules, negotiator } from "@kangae/core/provider";
import { modelError } from "./errors.js";
import { readReply } from "./reply.js";
import { callOptions } from "./request.js";
import type { AiSdkModel, StreamPart } from "./spec.js";

export interface AiSdkOptions {
  /** Sent with every call, as in `streamText`. */
  providerOptions?: Record<string, JsonObject>;
  /** Corrects what is assumed from the model's name. */
  capabilities?: Partial<ModelCapabilities>;
  /** In tokens. Overrides the catalogue. */
  contextWindow?: number;
  /** Overrides the catalogue. */
  price?: Price;
}

/** A model does not tell its URL, by which the price catalogue knows a service. Nothing is sent to these. */
const CATALOGUE_URLS = new Map([
  ["amazon-bedrock", "https://bedrock-runtime.us-east-1.amazonaws.com"],
  ["anthropic", "https://api.anthropic.com"],
  ["azure", "https://openai.azure.com"],
  ["deepseek", "https://api.deepseek.com"],
  ["google", "https://generativelanguage.googleapis.com"],
  ["groq", "https://api.groq.com"],
  ["mistral", "https://api.mistral.ai"],
  ["openai", "https://api.openai.com"],
  ["openrouter", "https://openrouter.ai"],
  ["xai", "https://api.x.ai"],
]);

const REASONERS =
  /\b(gpt-[5-9]|o\d\b)|gpt-oss|deepseek.(flash|r1|reasoner|v[4-9])|gemini-(2\.5|[3-9])|claude-[a-z]+-[5-9]|thinking/i;

/** A language model of any provider for the AI SDK 6 or 7, as a Kangae model. */
export function fromAiSdk(model: AiSdkModel, options: AiSdkOptions = {}): Model {
  checkModel(model);
  checkOptions("fromAiSdk", options, {
    providerOptions: option.object,
    capabilities: httpOptionRules.capabilities,
    contextWindow: option.number(1),
    price: httpOptionRules.price,
  });
  const { providerOptions, contextWindow, price } = options;
  const [provider = ""] = model.provider.split(".");
  const negotiate = negotiator();

  async function attempt(sent: object, call: ModelCall): Promise<ModelReply> {
    // A provider may go on reading after the reader has left, so every way out aborts its request.
    const leaving = new AbortController();
    const abortSignal = AbortSignal.any([call.signal, leaving.signal]);
    let hasAnswered = false;
    try {
      const { stream } = await model.doStream({ ...sent, providerOptions, abortSignal } as never);
      hasAnswered = true;
      return await readReply(stream as ReadableStream<StreamPart>, model, call);
    } catch (thrown) {
      leaving.abort();
      call.signal.throwIfAborted();
      throw modelError(thrown, model, hasAnswered);
    }
  }

  return {
    provider,
    id: model.modelId,
    capabilities: {
      tools: true,
      structuredOutput: true,
      reasoning: REASONERS.test(model.modelId),
      sampling: true,
      images: !/deepseek|gpt-oss/i.test(model.modelId),
      ...options.capabilities,
      ...(contextWindow !== undefined && { contextWindow }),
    },
    price,
    catalogueUrl: CATALOGUE_URLS.get(provider),
    stream(request: ModelRequest, call: ModelCall): Promise<ModelReply> {
      // What the model refuses is remembered. What it refuses of one history is not.
      return negotiate((offer) => negotiator()((once) => attempt(callOptions(request, model, offer, once), call)));
    },
  };
}

function checkModel(model: AiSdkModel): void {
  const { specificationVersion: version, doStream } = Object(model) as Partial<AiSdkModel>;
  if (typeof doStream !== "function") {
    const mend = 'Pass what a provider returns, such as bedrock("MODEL"), or gateway("PROVIDER/MODEL") for a name.';
    throw kangaeError("invalid_option", `fromAiSdk takes a language model. ${mend}`);
  }
  if (version !== "v3" && version !== "v4") {
    const mend = "Install the version of its package that is made for ai 6 or 7.";
    throw kangaeError("invalid_option", `${model.provider} follows specification ${version}, not v3 or v4. ${mend}`);
  }
}
