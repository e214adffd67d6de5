import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { fromAiSdk } from "@kangae/ai-sdk";
import { mockServer } from "@kangae/testing/mocks";
import { onTestFinished } from "vitest";
import { mockService } from "./services.js";

export function compatible(baseURL: string, apiKey: string, supportsStructuredOutputs = true) {
  const provider = createOpenAICompatible({
    name: "own",
    baseURL,
    apiKey,
    includeUsage: true,
    supportsStructuredOutputs,
  });
  return provider("unheard-of");
}

const aws = { region: "us-east-1", accessKeyId: "loopback-id", secretAccessKey: "loopback-secret" };

/** The AI SDK's real providers, each with a mock of its service. */
const providers = {
  bedrock: [
    (script) => mockService("bedrock", script),
    ({ baseURL }) => createAmazonBedrock({ baseURL, apiKey: "", ...aws })("us.amazon.nova-pro-v1:0"),
  ],
  google: [
    (script) => mockService("gemini", script),
    ({ baseURL, apiKey }) => createGoogleGenerativeAI({ baseURL, apiKey })("gemini-3-flash-preview"),
  ],
  compatible: [(script, options) => mockServer("chat", script, options), (to) => compatible(to.baseURL, to.apiKey)],
  anthropic: [
    (script, options) => mockServer("anthropic", script, options),
    ({ baseURL, apiKey }) => createAnthropic({ baseURL: `${baseURL}/v1`, apiKey })("claude-sonnet-4-5"),
  ],
  openai: [
    (script, options) => mockServer("responses", script, options),
    ({ baseURL, apiKey }) => createOpenAI({ baseURL, apiKey })("gpt-5"),
  ],
};

export const PROVIDERS = Object.keys(providers);

export async function start(name: string, script, options = {}) {
  const [serve, connect] = providers[name];
  const mock = await serve(script, options);
  onTestFinished(mock.close);
  // The mock keeps no items, as OpenAI does not for an account without retention.
  const model = fromAiSdk(connect(mock), { providerOptions: { openai: { store: false } } });
  const refusals = () => mock.requests.flatMap((request) => request.refused ?? []);
  return { mock, model, refusals, sent: () => JSON.stringify(mock.requests.at(-1)?.body) };
}
