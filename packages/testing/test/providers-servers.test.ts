import { type AgentOptions, createAgent, type JsonObject, type RunEvent, tool } from "@kangae/core";
import { resolveEndpoint } from "@kangae/core/provider";
import { ollama } from "@kangae/openai";
import { react } from "@kangae/react";
import type { MockReply } from "@kangae/testing/mocks";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { defaultApi } from "../../providers/openai/src/openai.js";
import { ask, callsIn, textIn, weather } from "./providers-cases.js";
import { APIS, hello, modelOn, start } from "./providers-setup.js";

const refuse = (message: string, status = 400): MockReply => ({ error: { status, message } });
const ending = (delta: JsonObject, reason: string | null, rest: JsonObject = {}): MockReply => ({
  frames: [{ choices: [{ delta, finish_reason: reason }], ...rest }, "data: [DONE]\n\n"],
});

async function run(model: AgentOptions["model"], input: JsonObject = weather.inputSchema, options = {}) {
  const ran: unknown[] = [];
  const events: RunEvent[] = [];
  const tools = [tool({ ...weather, input, effect: "read", execute: (given) => `${ran.push(given) + 30} degrees` })];
  const agent = createAgent({ model, strategy: react(), tools, retry: { baseDelayMs: 1 }, ...options });
  const result = await agent.run("How warm is Osaka?", { onEvent: (event) => events.push(event) });
  const warnings = events.flatMap((event) => (event.type === "warning" ? event.code : []));
  return { agent, result, ran, events, warnings };
}

const lookUp = (id?: string, city = "Osaka") => ({ toolCalls: [{ name: "weather", input: { city }, id }] });

describe("how a reply ends", () => {
  test("content may be a list of thinking and text", async () => {
    const thinking = { type: "thinking", thinking: [{ type: "text", text: "Hm." }] };
    const { model } = await start("chat", [ending({ content: [thinking, { type: "text", text: "4" }] }, "stop")]);
    expect((await ask(model, hello)).content).toEqual([
      { type: "reasoning", text: "Hm." },
      { type: "text", text: "4" },
    ]);
  });

  test("[DONE] ends a reply that has no finish reason, unless the reply has nothing", async () => {
    const { model } = await start("chat", [ending({ content: "4" }, null), ending({}, null)]);
    expect(await ask(model, hello)).toMatchObject({ content: [{ text: "4" }], finish: "stop" });
    await expect(ask(model, hello)).rejects.toMatchObject({ code: "stream_interrupted" });
  });

  test.each([null, "stop", "tool_calls"])("one that used the whole limit is cut, though it says %s", async (reason) => {
    const usage = { prompt_tokens: 5, completion_tokens: 20 };
    const { model } = await start("chat", [ending({ content: "Once" }, reason, { usage })]);
    expect((await ask(model, { ...hello, maxOutputTokens: 20 })).finish).toBe("length");
  });

  test("an error after a finish of length leaves a cut reply, and the run says so", async () => {
    const error = {
      error: { code: 400, message: "Token limit reached" },
      usage: { prompt_tokens: 4, completion_tokens: 9 },
    };
    const frames = [{ choices: [{ delta: { content: "Once" }, finish_reason: "length" }] }, error];
    const { result } = await run((await start("chat", [{ frames }])).model);
    expect(result).toMatchObject({ answer: "Once", stopReason: "outputLength", usage: { outputTokens: 9 } });
  });

  test.each([
    ["MAX_TOKENS", "length"],
    ["model_length", "length"],
    ["content_filter: RECITATION", "refusal"],
    ["eos", "stop"],
  ])("%s means %s", async (reason, finish) => {
    expect((await ask((await start("chat", [ending({ content: "A" }, reason)])).model, hello)).finish).toBe(finish);
  });

  const reason = "function_call_filter: MALFORMED_FUNCTION_CALL";
  test.each([
    ["chat", [{ choices: [{ delta: { content: "A" }, finish_reason: reason }] }]],
    ["chat", [{ choices: [{ delta: {}, finish_reason: "stop", native_finish_reason: "MALFORMED_FUNCTION_CALL" }] }]],
    ["responses", [{ type: "response.completed", response: { status: reason, output: [] } }]],
    ["anthropic", [{ type: "message_delta", delta: { stop_reason: reason } }, { type: "message_stop" }]],
  ] as const)("an unknown reason on %s is never success", async (api, frames) => {
    const { model } = await start(api, [{ frames: frames as never }]);
    await expect(ask(model, hello)).rejects.toMatchObject({
      code: "stream_interrupted",
      message: expect.stringContaining("MALFORMED"),
    });
  });
});

describe("a call that the server itself refuses", () => {
  const failed = (written: string): MockReply => ({
    error: {
      status: 400,
      body: { error: { code: "tool_use_failed", message: "missing: 'city'", failed_generation: written } },
    },
  });

  test.each(['{"name":"weather","arguments":{"town":"Osaka"}}', '<function=weather{"town":"Osaka"}</function>'])(
    "goes back to the model, and does not run: %s",
    async (written) => {
      const { model, mock } = await start("chat", [failed(written), lookUp(), "31."]);
      const { result, ran } = await run(model);
      expect([result.answer, ran]).toEqual(["31.", [{ city: "Osaka" }]]);
      expect(mock.requests[1]?.messages.at(-1)?.text).toMatch(/"town".*missing: 'city'/);
    },
  );

  test("is asked for again when it names no tool, or none may be called", async () => {
    const { model } = await start("chat", [failed("{{"), failed('{"name":"weather"}')]);
    await expect(ask(model, { ...hello, tools: [weather] })).rejects.toMatchObject({ code: "stream_interrupted" });
    await expect(ask(model, hello)).rejects.toMatchObject({ code: "stream_interrupted" });
  });
});

describe.each(APIS)("call ids on %s", (api) => {
  const idsIn = ({ messages }) => messages.flatMap(({ toolCalls, callId }) => callId ?? toolCalls.map(({ id }) => id));

  test.each(["functions.weather:0", `tool_weather_${"x".repeat(40)}`])(
    "%s goes back to its issuer alone",
    async (id) => {
      const { model, mock, refusals } = await start(api, [lookUp(id), "31.", "Yes."]);
      const other = modelOn(api, { baseURL: mock.baseURL, apiKey: mock.apiKey }, "another");
      const moves = {
        name: "moves",
        run: async (run, { messages }) => {
          const { message, calls } = await run.generate({ messages, tools: [weather] });
          const result = {
            role: "tool",
            callId: calls[0].id,
            name: "weather",
            content: [{ type: "text", text: "31" }],
          };
          await run.generate({ messages: [...messages, message, result] });
          return { answer: (await run.generate({ messages: [...messages, message, result], model: "other" })).text };
        },
      };
      const { result } = await run(model, undefined, { strategy: moves, models: { other } });
      expect([result.answer, refusals()]).toEqual(["Yes.", []]);
      expect(idsIn(mock.requests[1])).toEqual([id, id]);
      expect(idsIn(mock.requests[2]).join()).toMatch(/^(call_\w+),\1$/);
    },
  );

  test("one that is issued twice goes back once", async () => {
    const { model, mock, refusals } = await start(api, [lookUp("f.w:0"), lookUp("f.w:0", "Kobe"), "31."]);
    expect([(await run(model)).result.answer, refusals()]).toEqual(["31.", []]);
    expect(idsIn(mock.requests[2]).join()).toMatch(/^f.w:0,f.w:0,(call_\w+),\1$/);
  });

  test("a server that refuses its own id gets ours", async () => {
    const { model } = await start(api, (request, index) => {
      if (index === 0) return lookUp("f.w:0");
      return idsIn(request).includes("f.w:0") ? refuse("Invalid tool call id.") : "31.";
    });
    expect((await run(model)).result.answer).toBe("31.");
  });
});

describe("OpenRouter", () => {
  const marked = (body) =>
    body.messages.flatMap((message, at) => (JSON.stringify(message).includes("ephemeral") ? at : []));

  test.each([
    ["anthropic/claude-sonnet-5.5", {}, [0, 3, 5]],
    ["anthropic/claude-sonnet-5.5", { cache: false }, []],
    ["openai/gpt-6-luna", {}, []],
  ])("%s with %j has cache marks on messages %j", async (id, options, expected) => {
    const { model, sent } = await start("chat", [lookUp(), lookUp(undefined, "Kobe"), "31."], { id, model: options });
    await run(model, undefined, { instructions: "Be brief." });
    expect(marked(sent())).toEqual(expected);
  });

  test.each([
    [{ cost: 0.25, is_byok: false, cost_details: { upstream_inference_cost: 0.25 } }, undefined, 0.25],
    [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, undefined, 5.25],
    [{ cost: 0.25, is_byok: false }, { input: 1e6, output: 1e6 }, 7],
    [{ cost: 250 }, undefined, undefined],
  ])("usage of %j at a price of %j costs %s", async (charge, price, usd) => {
    const usage = { prompt_tokens: 5, completion_tokens: 2, ...charge };
    const { model } = await start("chat", [ending({ content: "Hi." }, "stop", { usage })], { model: { price } });
    expect((await run(model)).result.usage.usd).toBe(usd);
  });
});

describe("what a server refuses", () => {
  test.each([
    "Reasoning is mandatory for this endpoint and cannot be disabled.",
    "Budget 0 is invalid. This model only works in thinking mode.",
  ])("effort none becomes low, and then nothing, after %s", async (words) => {
    const { model, mock } = await start("chat", ({ body }) => (body.reasoning_effort ? refuse(words) : "Hi."));
    expect(textIn(await ask(model, { ...hello, reasoning: "none" }))).toBe("Hi.");
    expect(mock.requests.map(({ body }) => body.reasoning_effort)).toEqual(["none", "low", undefined]);
  });

  test("JSON is asked for in words beside tools, and still enforced without them", async () => {
    const words = "Function calling with a response mime type: 'application/json' is unsupported";
    const { model, mock, sent } = await start("chat", ({ body }) =>
      body.tools && body.response_format ? refuse(words) : '{"n":31}',
    );
    const typed = { ...hello, outputSchema: z.toJSONSchema(z.object({ n: z.number() })) as JsonObject };
    expect(textIn(await ask(model, { ...typed, tools: [weather], toolChoice: "none" }))).toBe('{"n":31}');
    expect(mock.requests[1]?.system).toContain("JSON Schema");
    await ask(model, typed);
    expect(sent().response_format.type).toBe("json_schema");
  });

  test("reasoning that is turned off for tools is warned of, once in a run", async () => {
    const { model } = await start("chat", ({ body, messages }) => {
      if (body.reasoning_effort !== "none") return refuse("Function tools with reasoning_effort are not supported.");
      return messages.length === 1 ? lookUp() : "31.";
    });
    expect([(await run(model)).warnings, (await run(model)).warnings]).toEqual([["reasoning_off"], ["reasoning_off"]]);
  });

  test.each([
    ["https://a.openai.azure.com/openai/v1/", "my-deployment", "responses"],
    ["https://a.services.ai.azure.com/openai/v1", "gpt-6-luna", "responses"],
    ["https://a.services.ai.azure.com/openai/v1", "DeepSeek-V4", "chat"],
    ["https://a.openai.azure.com/openai/deployments/b?api-version=1", "gpt-6-luna", "chat"],
    ["https://a.openai.azure.com.example/openai/v1", "gpt-6-luna", "chat"],
  ])("%s speaks for %s on %s", (baseURL, id, api) => {
    const service = { variablePrefix: "VENDOR", defaultURL: "https://vendor.example" };
    expect(defaultApi(resolveEndpoint(id, { baseURL }, service))).toBe(api);
  });
});

describe("tools' schemas", () => {
  const object = (properties: JsonObject, rest: JsonObject = {}) => ({ type: "object", properties, ...rest });

  test.each(APIS)("a tuple and draft 4's flags reach %s in draft 2020-12", async (api) => {
    const pair = { type: "array", items: [{ type: "number" }, { type: "string" }], additionalItems: false };
    const inputSchema = object({ pair, size: { type: "number", minimum: 0, exclusiveMinimum: true, required: true } });
    const { model, mock } = await start(api, ["Hi."]);
    await ask(model, { ...hello, tools: [{ ...weather, inputSchema }] });
    expect(mock.requests[0]?.tools[0]?.inputSchema.properties).toEqual({
      pair: { type: "array", prefixItems: pair.items, items: {}, maxItems: 2 },
      size: { type: "number", minimum: 0, exclusiveMinimum: 0 },
    });
  });

  test.each(APIS)("Claude on %s sees plain keys, and the tool its own", async (api) => {
    const text = { type: "string" };
    const names = {
      都市: text,
      日付: { $ref: "#/properties/%E9%83%BD%E5%B8%82" },
      $filter: object({ 都市: text }),
      filter: { type: "object" },
    };
    let written: JsonObject = {};
    const { model, mock, refusals } = await start(
      api,
      ({ tools: [{ inputSchema }] }, index) => {
        if (index > 0) return "31.";
        const [city, date, filter] = Object.keys(inputSchema.properties);
        expect(inputSchema).toMatchObject({
          required: [city],
          properties: { [date]: { description: "日付", $ref: `#/properties/${city}` } },
        });
        expect([city, date, filter].join("")).toMatch(/^\w+$/);
        written = { [city]: "大阪", [date]: city, [filter]: { [city]: "神戸" }, filter: { 東京: 1 } };
        return { reasoning: "Look.", toolCalls: [{ name: "weather", input: written }] };
      },
      { id: "claude-opus-5-6" },
    );
    const { ran } = await run(model, object(names, { required: ["都市"] }));
    expect(refusals()).toEqual([]);
    expect(ran).toEqual([
      { 都市: "大阪", 日付: Object.keys(written)[0], $filter: { 都市: "神戸" }, filter: { 東京: 1 } },
    ]);
    expect(mock.requests[1]?.messages[1]?.toolCalls[0]?.input).toEqual(written);
  });

  async function sentToOllama(inputSchema: JsonObject) {
    const { mock } = await start("chat", ["Hi."]);
    await ask(ollama("qwen3", { baseURL: mock.baseURL }), { ...hello, tools: [{ ...weather, inputSchema }] });
    return mock.requests[0]?.tools[0]?.inputSchema;
  }

  test("Ollama gets only the keywords that it keeps", async () => {
    const node = object({ next: { $ref: "#/$defs/Node" } });
    const both = {
      allOf: [{ $ref: "#/$defs/Node" }, object({ n: { type: "integer", minimum: 1 } }, { required: ["n"] })],
    };
    const schema = object({ both, kind: { oneOf: [{ const: "a" }, { const: 2 }] } }, { $defs: { Node: node } });
    expect(await sentToOllama(schema)).toEqual(
      object({
        both: object(
          {
            next: { type: "object", description: "Shaped like Node." },
            n: { type: "integer", description: '{"minimum":1}' },
          },
          { required: ["n"] },
        ),
        kind: { anyOf: [{ type: "string", enum: ["a"] }, { enum: [2] }] },
      }),
    );
  });

  test("references that double at each level stay small when written out", async () => {
    const to = (level: number) => ({ $ref: `#/$defs/${level}` });
    const $defs = Object.fromEntries(
      Array.from({ length: 40 }, (_, at) => [at, object({ a: to(at + 1), b: to(at + 1) })]),
    );
    expect(JSON.stringify(await sentToOllama(object({ top: to(0) }, { $defs }))).length).toBeLessThan(50_000);
  });
});

test("Ollama's cloud models are not held to its local window", () => {
  const models = [
    ollama("gpt-oss:120b-cloud"),
    ollama("glm-5:cloud"),
    ollama("glm-5", { baseURL: "https://ollama.com" }),
  ];
  expect(models.map(({ capabilities }) => capabilities.contextWindow)).toEqual([undefined, undefined, undefined]);
});

describe.each(APIS)("llama-server on %s", (api) => {
  async function behindLlama(supportsTools: boolean, script: (MockReply | string)[]) {
    const asked: string[] = [];
    async function asLlama(url, init) {
      if (new URL(url).pathname === "/props") {
        asked.push(url);
        return Response.json({ chat_template_caps: { supports_tools: supportsTools } });
      }
      const { body, headers } = await fetch(url, init);
      return new Response(body, { headers: { ...Object.fromEntries(headers), server: "llama.cpp" } });
    }
    const { model, mock } = await start(api, script, { id: "small", model: { fetch: asLlama } });
    return { ...(await run(model)), asked, mock };
  }

  test("calls tools in text when the template drops them", async () => {
    const script = ["I cannot know.", 'Action: weather\nAction Input: {"city":"Osaka"}', "Final Answer: 31."];
    const { result, ran, warnings, events } = await behindLlama(false, script);
    expect([result.answer, ran, warnings]).toEqual(["31.", [{ city: "Osaka" }], ["tools_in_text"]]);
    expect(JSON.stringify(events)).not.toContain("I cann");
  });

  test("is asked once, and keeps native calls when the template has them", async () => {
    const { result, asked, warnings } = await behindLlama(true, [lookUp(), "31."]);
    expect([result.answer, asked.length, warnings]).toEqual(["31.", 1, []]);
  });
});

test("a call keeps its name when gpt-oss's markup is left on it", async () => {
  const { model } = await start("chat", [{ toolCalls: [{ name: "weather<|channel|>commentary" }] }]);
  expect(callsIn(await ask(model, hello))[0]?.name).toBe("weather");
});

test.each([
  ["claude-sonnet-5-6", 2],
  ["claude-opus-5-6", 4],
])("the catalogue knows %s", async (id, usd) => {
  const { model } = await start(
    "anthropic",
    [{ text: "Hi.", usage: { inputTokens: 500_000, outputTokens: 100_000 } }],
    { id },
  );
  const { result } = await run({ ...model, catalogueUrl: "https://api.anthropic.com" });
  expect(result.usage.usd).toBe(usd);
});
