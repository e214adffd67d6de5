import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { fromAiSdk } from "@kangae/ai-sdk";
import { createAgent, type Message, readRun, tool, userMessage } from "@kangae/core";
import { react } from "@kangae/react";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { ask, providerCases, weather } from "../../../testing/test/providers-cases.js";
import { histories } from "../../../testing/test/providers-histories.js";
import { compatible, PROVIDERS, start } from "./providers.js";

const hello = { messages: [userMessage("Hello")] };
const lookUp = (city) => ({ name: "weather", input: { city } });

async function run(model, options = {}) {
  const cities = [];
  const execute = ({ city }) => `${cities.push(city) + 30} degrees`;
  const tools = [tool({ ...weather, input: weather.inputSchema, effect: "read", execute })];
  const agent = createAgent({ model, strategy: react(), tools, retry: { baseDelayMs: 1 }, ...options });
  const result = await agent.run("How warm is it?");
  const { events } = await readRun(agent.store, result.runId);
  return { agent, result, cities, warnings: events.filter(({ type }) => type === "warning") };
}

test("the providers follow the specification of the AI SDK under test", () => {
  expect(compatible("http://127.0.0.1", "").specificationVersion).toBe(process.env.KANGAE_TEST_AI_SDK ? "v4" : "v3");
});

describe.each(PROVIDERS)("%s", (name) => {
  test.each(providerCases)("$name", async ({ script, check }) => {
    await check((await start(name, script)).model);
  });

  test("completes a tool-using run with a typed answer, having seen every result", async () => {
    const { model, mock, refusals, sent } = await start(name, [
      { reasoning: "Two cities.", text: "調べます🌤", toolCalls: [lookUp("札幌"), lookUp("那覇")] },
      "Naha is warmer.",
      '{"warmer":"那覇","degrees":32}',
    ]);
    const { result, cities, warnings } = await run(model, {
      output: z.object({ warmer: z.string(), degrees: z.int() }),
    });
    expect(result).toMatchObject({ status: "completed", output: { warmer: "那覇", degrees: 32 } });
    expect([cities, warnings]).toEqual([["札幌", "那覇"], []]);
    // OpenAI's V4 provider leaves out item ids that the mock wants after reasoning, and the call is made again without it.
    if (name !== "openai") expect(refusals()).toEqual([]);
    expect(JSON.stringify(mock.requests[1].body)).toContain("Two cities.");
    expect(sent()).toMatch(/31 degrees.*32 degrees/);
  });

  test("shows the results to the last call of a run that reaches its limit", async () => {
    const { model, sent, refusals } = await start(name, [{ toolCalls: [lookUp("Osaka")] }, "So far, 31."]);
    const { result } = await run(model, { limits: { modelCalls: 2 } });
    expect([result.answer, result.stopReason, refusals()]).toEqual(["So far, 31.", "modelCalls", []]);
    expect(sent()).toContain("31 degrees");
  });

  test("keeps calls and results in a request that allows no call", async () => {
    const { model, sent } = await start(name, ["31."]);
    const messages: Message[] = [
      ...hello.messages,
      { role: "assistant", content: [{ type: "tool-call", id: "a", ...lookUp("Osaka") }] },
      { role: "tool", callId: "a", name: "weather", content: [{ type: "text", text: "31 degrees" }] },
    ];
    await ask(model, { messages, tools: [weather], toolChoice: "none" });
    expect(sent()).toMatch(/Osaka.*31 degrees/);
  });

  test("counts cached tokens within the input", async () => {
    const usage = { inputTokens: 100, outputTokens: 10, cacheReadTokens: 60 };
    expect(await ask((await start(name, [{ text: "Hi.", usage }])).model, hello)).toMatchObject({ usage });
  });

  test.each(["cut", "reset", "overloaded"])("discards a turn whose stream ends in %s", async (fault) => {
    const { model } = await start(name, [{ text: "It is", toolCalls: [lookUp("Osaka")], fault }, "Warm."]);
    const { result, cities } = await run(model);
    expect([result.answer, cities]).toEqual(["Warm.", []]);
  });

  test("never runs a call that the output limit cut short", async () => {
    const cut = { name: "weather", input: name === "google" ? { city: "Os" } : '{"city":"Os' };
    const { model, sent } = await start(name, [{ toolCalls: [cut], finish: "length" }, "Too long."]);
    const { result, cities } = await run(model);
    expect([result.answer, cities]).toEqual(["Too long.", []]);
    expect(sent()).toContain("output limit");
  });

  test.each([
    [
      { status: 429, headers: { "retry-after": "120" } },
      { code: "rate_limited", retryAfterMs: 120_000 },
    ],
    [{ status: 503 }, { code: "provider_unavailable" }],
    [
      { status: 400, message: "prompt is too long: 9 tokens > 8 maximum" },
      { code: "context_overflow", contextWindow: 8 },
    ],
    [
      { status: 400, message: "No such thing" },
      { code: "bad_request", message: expect.stringContaining("No such thing") },
    ],
    [
      { status: 401, message: "Wrong key hunter22" },
      { code: "auth_failed", message: expect.not.stringContaining("hunter22") },
    ],
  ])("fails in one attempt on %j", async (error, expected) => {
    const { model, mock } = await start(name, [{ error }]);
    await expect(ask(model, hello)).rejects.toMatchObject(expected);
    expect(mock.requests).toHaveLength(1);
  });

  test("says when the service cannot be reached", async () => {
    const { model, mock } = await start(name, []);
    await mock.close();
    await expect(ask(model, hello)).rejects.toMatchObject({ code: "provider_unreachable" });
  });

  test("gets any output schema to the model", async () => {
    const tree = z.object({ name: z.string(), children: z.lazy(() => z.array(tree)) });
    const { model, sent } = await start(name, () => "{}");
    for (const wanted of [
      z.string().min(2).optional(),
      z.record(z.string(), z.int()),
      z.literal(1),
      z.unknown(),
      tree,
    ]) {
      await ask(model, { ...hello, outputSchema: z.toJSONSchema(z.object({ wanted }), { io: "input" }) });
      expect(sent()).toContain("wanted");
    }
  });

  test("sends a valid request for any history", async () => {
    const { model, refusals } = await start(name, () => "Fine.");
    const request = fc.record({ tools: fc.constantFrom([], [weather]), toolChoice: fc.constantFrom("auto", "none") });
    const property = fc.asyncProperty(histories, request, async (messages, request) => {
      await ask(model, { ...request, system: " ", messages: [...hello.messages, ...messages] });
    });
    await fc.assert(property, { seed: 3, numRuns: 30 });
    expect(refusals()).toEqual([]);
  });
});

test("Gemini gets its own signature back", async () => {
  const { model, sent } = await start("google", [{ toolCalls: [lookUp("Osaka")] }, "Warm."]);
  await run(model);
  expect(sent()).toContain(`"thoughtSignature":"${btoa("signed weather")}"`);
});

test.each([
  ["google", "MALFORMED_FUNCTION_CALL"],
  ["bedrock", "malformed_tool_use"],
])("a reply that %s ends with %s is no answer", async (name, finish) => {
  const { model } = await start(name, [{ text: "I will", finish }]);
  await expect(ask(model, hello)).rejects.toMatchObject({
    code: "stream_interrupted",
    message: expect.stringContaining(finish),
  });
});

test("reasoning that a change of instructions has spoiled is left out, for that call only", async () => {
  const step = { reasoning: "Look.", toolCalls: [lookUp("Osaka")] };
  const { model, sent, refusals } = await start("anthropic", [step, "Warm.", "Yes.", step, "Warm."]);
  const { agent, result } = await run(model, { instructions: "Be brief." });
  const changed = createAgent({
    model,
    strategy: react(),
    store: agent.store,
    tools: [tool({ ...weather, input: weather.inputSchema, execute() {} })],
  });
  expect((await changed.run("Sure?", { threadId: result.threadId })).answer).toBe("Yes.");
  expect(refusals()).toHaveLength(1);
  await run(model);
  expect(sent()).toContain("Look.");
});

test("a refused parameter is left out from then on", async () => {
  const { model, mock } = await start("compatible", ["One.", "Two."], { unsupported: ["temperature"] });
  await ask(model, { ...hello, temperature: 0.3 });
  await ask(model, { ...hello, temperature: 0.3 });
  expect(mock.requests.map(({ body }) => body.temperature)).toEqual([0.3, undefined, undefined]);
});

test("a provider's warning is an event of the run, once, and the model still sees the schema", async () => {
  const { mock } = await start("compatible", ["Warm.", "{}", '{"degrees":31}']);
  const model = fromAiSdk(compatible(mock.baseURL, mock.apiKey, false));
  const { result, warnings } = await run(model, { output: z.object({ degrees: z.number() }) });
  expect(result.output).toEqual({ degrees: 31 });
  expect(warnings).toMatchObject([
    { code: "provider", message: expect.stringMatching(/^own.*responseFormat is not supported/) },
  ]);
  expect(mock.requests[2].system).toContain('"degrees"');
});

test.each(["bedrock", "google"])("the catalogue knows the price on %s", async (name) => {
  expect((await run((await start(name, ["Warm."])).model)).result.usage.usd).toBeGreaterThan(0);
});

test("missing credentials are named, and nothing is sent", async () => {
  for (const name of ["GOOGLE_GENERATIVE_AI_API_KEY", "AWS_ACCESS_KEY_ID", "AWS_BEARER_TOKEN_BEDROCK"])
    vi.stubEnv(name, undefined);
  const { mock } = await start("google", []);
  const { baseURL } = mock;
  for (const model of [
    createGoogleGenerativeAI({ baseURL })("m"),
    createAmazonBedrock({ baseURL, region: "r" })("m"),
  ]) {
    const message = expect.stringMatching(/GOOGLE_GENERATIVE_AI_API_KEY|AWS_ACCESS_KEY_ID/);
    await expect(ask(fromAiSdk(model), hello)).rejects.toMatchObject({ code: "auth_failed", message });
  }
  expect(mock.requests).toEqual([]);
  vi.unstubAllEnvs();
});

test.each([
  ["openai/gpt-5", /takes a language model/],
  [{ specificationVersion: "v2", provider: "old", doStream() {} }, /old follows specification v2/],
])("%j is refused with the mend", (model, message) => {
  expect(() => fromAiSdk(model)).toThrow(message);
});
