import type { JsonObject, ModelDelta } from "@kangae/core";
import { createAgent } from "@kangae/core";
import { ollama, openai } from "@kangae/openai";
import { react } from "@kangae/react";
import type { MockReply, MockRequest } from "@kangae/testing/mocks";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { ask, callsIn, exchange, textIn, weather } from "./providers-cases.js";
import { hello, start } from "./providers-setup.js";

afterEach(() => vi.unstubAllEnvs());

const stream = (...deltas: JsonObject[]): MockReply => ({
  frames: [...deltas.map((delta) => ({ choices: [{ delta }] })), { choices: [{ finish_reason: "stop" }] }],
});
const refuse = (message: string): MockReply => ({ error: { status: 400, message } });
const assistantTurns = ({ body }: MockRequest) => body.messages.filter(({ role }: JsonObject) => role === "assistant");
const lookedUp = exchange({ finish: "stop", content: [{ type: "tool-call", name: "weather", arguments: "{}" }] });
const afterForeignCall = { messages: [...hello.messages, ...lookedUp], tools: [weather] };

describe("compatible Chat servers", () => {
  const part = (fields: JsonObject, name: string | null, text: JsonObject | string) => ({
    tool_calls: [{ ...fields, function: { name, arguments: text } }],
  });

  test.each([
    [
      "one index for every call",
      [part({ index: 0, id: "a" }, "f", "{}"), part({ index: 0, id: "b" }, "f", "[]")],
      ["{}", "[]"],
    ],
    [
      "the name on every fragment",
      [part({ index: 0, id: "a" }, "f", '{"a":'), part({ index: 0, id: "a" }, "f", "{}}")],
      ['{"a":{}}'],
    ],
    [
      "a new id on every fragment",
      [part({ index: 0, id: "a" }, "f", "{"), part({ index: 0, id: "b" }, null, "}")],
      ["{}"],
    ],
    [
      "interleaving by id",
      [part({ id: "a" }, "f", "{"), part({ id: "b" }, "f", "[]"), part({ id: "a" }, null, "}")],
      ["{}", "[]"],
    ],
    [
      "one id and no index",
      [part({ id: "x" }, "f", '{"n":3}'), part({ id: "x" }, "f", '{"n":5}')],
      ['{"n":3}', '{"n":5}'],
    ],
    [
      "an empty object before the arguments",
      [part({ index: 0, id: "a" }, "f", "{}"), part({ index: 0, id: "a" }, "f", '{"n":4}')],
      ['{"n":4}'],
    ],
    ["arguments as an object", [part({}, "f", { n: 1 })], ['{"n":1}']],
  ])("assembles calls streamed with %s", async (_name, deltas, expected) => {
    const { model } = await start("chat", [stream(...deltas)]);
    expect(callsIn(await ask(model, hello)).map((call) => call.arguments)).toEqual(expected);
  });

  test("separates a leading think block however the stream is cut up", async () => {
    const whole = "\n<think>\nIs 1 < 2? </th is no tag.\n</think>\n\nYes. Write <think> to think.";
    let cuts: number[] = [];
    const { model } = await start("chat", () =>
      stream(...[0, ...cuts].map((from, index) => ({ content: whole.slice(from, cuts[index]) }))),
    );
    const property = fc.asyncProperty(fc.uniqueArray(fc.nat(whole.length)), async (positions) => {
      cuts = positions.sort((a, b) => a - b);
      let shown = "";
      const reply = await ask(model, hello, (delta: ModelDelta) => {
        if (delta.type === "text") shown += delta.text;
      });
      expect(reply.content).toEqual([
        { type: "reasoning", text: "Is 1 < 2? </th is no tag." },
        { type: "text", text: "Yes. Write <think> to think." },
      ]);
      expect(shown).toBe(textIn(reply));
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test.each([
    ["<think>I will call the tool and read the ", ""],
    ["Opened by the template.\n</think>\n\nYes.", "Yes."],
    ["<thin", "<thin"],
    ["Close it with </think> at the end.", "Close it with </think> at the end."],
  ])("never takes thinking for the answer in %j", async (text, answer) => {
    for (const api of ["chat", "responses"] as const) {
      expect(textIn(await ask((await start(api, [text])).model, hello))).toBe(answer);
    }
  });

  test.each(["reasoning", "reasoning_content"])("returns %s under the name it came in", async (field) => {
    const { model, sent } = await start("chat", [
      stream({ [field]: "Hm." }, part({ id: "a" }, "weather", "")),
      "Done.",
    ]);
    await ask(model, { messages: [...hello.messages, ...exchange(await ask(model, hello))] });
    expect(sent().messages[1][field]).toBe("Hm.");
  });

  test("stops returning reasoning to a server that refuses it", async () => {
    const { model, sent } = await start("chat", (request) =>
      assistantTurns(request)[0]?.reasoning_content
        ? refuse("property 'reasoning_content' is unsupported")
        : { reasoning: "Hm.", toolCalls: [{ name: "weather" }] },
    );
    await ask(model, { messages: [...hello.messages, ...exchange(await ask(model, hello))] });
    expect(sent().messages[1]).not.toHaveProperty("reasoning_content");
  });

  test("DeepSeek gets reasoning_content even on a turn that had none", async () => {
    const { model } = await start("chat", (request) =>
      assistantTurns(request)[0].reasoning_content === ""
        ? "Done."
        : refuse("The `reasoning_content` in the thinking mode must be passed back to the API."),
    );
    expect(textIn(await ask(model, afterForeignCall))).toBe("Done.");
  });

  test("Gemini gets its own thought signatures back, and a stand-in for another model's calls", async () => {
    const signed = { id: "g", extra_content: { google: { thought_signature: "SIG" } } };
    const signatures = (request: MockRequest) =>
      assistantTurns(request).map(
        (turn: MockRequest["body"]) => turn.tool_calls[0].extra_content?.google.thought_signature,
      );
    const { model, mock } = await start("chat", (request) =>
      signatures(request).includes(undefined)
        ? { error: { status: 400, body: [{ error: { code: 400, message: "Call is missing a thought_signature." } }] } }
        : stream(part(signed, "weather", "{}")),
    );
    const reply = await ask(model, afterForeignCall);
    await ask(model, { messages: [...afterForeignCall.messages, ...exchange(reply, "31", "next")] });
    expect(mock.requests.map(signatures).at(-1)).toEqual(["skip_thought_signature_validator", "SIG"]);
    expect(mock.requests).toHaveLength(3);
  });

  test("OpenRouter's reasoning details go back whole", async () => {
    const detail = (fields: JsonObject) => ({ reasoning_details: [{ type: "reasoning.text", index: 0, ...fields }] });
    const first = stream(detail({ text: "On" }), detail({ text: "e." }), detail({ signature: "S" }), {
      content: "Hi.",
    });
    const { model, sent } = await start("chat", [first, "Done."]);
    await ask(model, { messages: [...hello.messages, ...exchange(await ask(model, hello)), ...hello.messages] });
    expect(sent().messages[1]).toMatchObject(detail({ text: "One.", signature: "S" }));
  });

  test("a finish reason of error is a failed attempt", async () => {
    const { model } = await start("chat", [
      { frames: [{ choices: [{ delta: { content: "Ha" }, finish_reason: "error" }] }] },
    ]);
    await expect(ask(model, hello)).rejects.toMatchObject({ code: "stream_interrupted" });
  });

  test("reads CRLF frames, and a whole reply from a server that ignores stream", async () => {
    const choice = { message: { content: "Hi." }, finish_reason: "stop" };
    const usage = { prompt_tokens: 9, completion_tokens: 2, total_tokens: 15, prompt_cache_hit_tokens: 4 };
    const body = { choices: [choice], usage };
    const { model } = await start("chat", [
      { error: { status: 200, body } },
      { frames: [`data:${JSON.stringify(body)}\r\n\r\n`] },
    ]);
    const expected = { content: [{ text: "Hi." }], usage: { inputTokens: 9, outputTokens: 6, cacheReadTokens: 4 } };
    expect(await ask(model, hello)).toMatchObject(expected);
    expect(await ask(model, hello)).toMatchObject(expected);
  });

  test("leaves usage out when none came, and does not wait for a server that lingers after the end", async () => {
    const frames = [...(stream({ content: "Hi." }).frames ?? []), "data: [DONE]\n\n"];
    const { model } = await start("chat", [{ frames, fault: "stall" }]);
    expect(await ask(model, hello)).toEqual({ content: [{ type: "text", text: "Hi." }], finish: "stop" });
  });

  test("uses the other name for the output limit when one is refused", async () => {
    const { model, sent } = await start("chat", ["Hi."], { unsupported: ["max_tokens"] });
    await ask(model, { ...hello, maxOutputTokens: 50 });
    expect(sent().max_completion_tokens).toBe(50);
  });

  test("turns reasoning off for a model that cannot both reason and call tools here", async () => {
    const complaint = refuse("Function tools with reasoning_effort are not supported for this model.");
    const willing = await start("chat", ({ body }) => (body.reasoning_effort === "none" ? "Hi." : complaint));
    expect(textIn(await ask(willing.model, { ...hello, tools: [weather] }))).toBe("Hi.");
    const unwilling = await start("chat", () => complaint);
    await expect(ask(unwilling.model, { ...hello, tools: [weather] })).rejects.toThrow('api: "responses"');
  });

  test("does not mistake a bad value for an unsupported parameter", async () => {
    const { model, mock } = await start("chat", [refuse("Invalid 'temperature': above the maximum of 2.")]);
    await expect(ask(model, { ...hello, temperature: 7 })).rejects.toMatchObject({ code: "bad_request" });
    expect(mock.requests).toHaveLength(1);
  });

  test("one refused schema does not cost the next its strict mode", async () => {
    const { model, sent } = await start("chat", [refuse("Invalid schema for response_format: too deep."), "{}", "{}"]);
    await ask(model, { ...hello, outputSchema: weather.inputSchema });
    expect(sent().response_format.json_schema.strict).toBe(false);
    await ask(model, { ...hello, outputSchema: { type: "object", properties: {} } });
    expect(sent().response_format.json_schema.strict).toBe(true);
  });
});

describe("Responses", () => {
  const step = { reasoning: "Look.", text: "Looking.", toolCalls: [{ name: "weather" }] };
  const types = (body: MockRequest["body"]) => body.input.map((item: JsonObject) => item.type);

  test("is stateless, and replays encrypted reasoning with the items and phase that followed it", async () => {
    const { model, sent } = await start("responses", [step, "Done."], { id: "gpt-6-luna" });
    const messages = [...hello.messages, ...exchange(await ask(model, hello))];
    await ask(model, { messages, tools: [weather], temperature: 0.5 });
    expect(types(sent())).toEqual(["message", "reasoning", "message", "function_call", "function_call_output"]);
    expect(sent()).toMatchObject({
      store: false,
      include: ["reasoning.encrypted_content"],
      tools: [{ strict: false }],
    });
    expect(sent().input[2].phase).toBe("commentary");
    expect(sent()).not.toHaveProperty("temperature");
  });

  test("never sends reasoning whose call was removed", async () => {
    const { model, sent } = await start("responses", [{ ...step, text: undefined }, "Done."]);
    const { content } = await ask(model, hello);
    const remnant = exchange({ finish: "stop", content: content.slice(0, 1) });
    await ask(model, { messages: [...hello.messages, ...remnant, ...hello.messages] });
    expect(types(sent())).toEqual(["message", "message"]);
  });

  test("never sends a reasoning id that the server did not store", async () => {
    const output = [
      { type: "reasoning", id: "rs_2", summary: [] },
      { type: "function_call", id: "fc_rs_2", call_id: "c", name: "weather", arguments: "{}" },
    ];
    const frames = [{ type: "response.completed", response: { status: "completed", output } }];
    const { model, sent } = await start("responses", [{ frames: frames as never }, "Done."]);
    await ask(model, { messages: [...hello.messages, ...exchange(await ask(model, hello))] });
    expect(JSON.stringify(sent())).not.toContain("rs_2");
    expect(types(sent())).toContain("function_call");
  });

  test("gives up reasoning that the server cannot decrypt, and keeps what comes later", async () => {
    const { model, sent, refusals } = await start("responses", () => step);
    const foreign = JSON.stringify(exchange(await ask(model, hello))).replace('"encrypted_content":"', "$&x");
    const messages = [...hello.messages, ...JSON.parse(foreign)];
    await ask(model, { messages: [...messages, ...exchange(await ask(model, { messages }), "31", "next")] });
    expect(refusals()).toHaveLength(1);
    expect(types(sent()).filter((type: string) => type === "reasoning")).toHaveLength(1);
  });

  test("asks for little reasoning from a model that refuses none", async () => {
    const { model, sent } = await start("responses", [refuse("Unsupported value: 'none' is not supported."), "Hi."]);
    await ask(model, { ...hello, reasoning: "none" });
    expect(sent().reasoning.effort).toBe("low");
  });

  test("takes a reply that used the whole output limit as cut, whatever its status", async () => {
    const { model } = await start("responses", [{ text: "Once", usage: { inputTokens: 9, outputTokens: 20 } }]);
    expect((await ask(model, { ...hello, maxOutputTokens: 20 })).finish).toBe("length");
  });

  test("recognises an overflow that arrives after HTTP 200", async () => {
    const error = { code: "context_length_exceeded", message: "Your input exceeds the context window." };
    const { model } = await start("responses", [{ frames: [{ type: "response.failed", response: { error } }] }]);
    await expect(ask(model, hello)).rejects.toMatchObject({ code: "context_overflow" });
  });
});

test("a base URL means Chat Completions, and OpenAI's account headers stay away from it", async () => {
  vi.stubEnv("OPENAI_ORG_ID", "org-1");
  const { mock } = await start("chat", ["Hi."]);
  const model = openai("m", { baseURL: mock.baseURL, apiKey: mock.apiKey });
  expect(textIn(await ask(model, hello))).toBe("Hi.");
  expect(mock.requests[0]?.headers).not.toHaveProperty("openai-organization");
  expect(model.catalogueUrl).toBeUndefined();
});

describe("Ollama", () => {
  test("gets max_tokens, and no tools when none may be called", async () => {
    const { mock, sent } = await start("chat", ["Hi."]);
    const model = ollama("qwen3", { baseURL: new URL(mock.baseURL).host, apiKey: mock.apiKey });
    await ask(model, { ...afterForeignCall, toolChoice: "none", maxOutputTokens: 50 });
    expect(sent().max_tokens).toBe(50);
    expect(sent()).not.toHaveProperty("tools");
  });

  test("says how to get a model that is not installed", async () => {
    const { mock } = await start("chat", [], { models: [] });
    const model = ollama("qwen3", { baseURL: mock.baseURL, apiKey: mock.apiKey });
    await expect(ask(model, hello)).rejects.toThrow("ollama pull qwen3");
  });

  test("has the server's window rather than the model's", () => {
    vi.stubEnv("OLLAMA_CONTEXT_LENGTH", "");
    expect(ollama("qwen3").capabilities.contextWindow).toBe(4096);
    vi.stubEnv("OLLAMA_CONTEXT_LENGTH", "16384");
    expect(ollama("qwen3").capabilities.contextWindow).toBe(16_384);
    expect(ollama("qwen3", { contextWindow: 9000 }).capabilities.contextWindow).toBe(9000);
  });

  test("is not sent a prompt that it would cut in silence", async () => {
    const fetch = vi.fn();
    const agent = createAgent({ model: ollama("qwen3", { fetch }), strategy: react() });
    const { error } = await agent.run("word ".repeat(4000));
    expect(error).toMatchObject({ code: "context_overflow", message: expect.stringContaining("silently drops") });
    expect(fetch).not.toHaveBeenCalled();
  });

  test.each([
    ["gpu.example", "http://gpu.example:11434/v1"],
    ["gpu.example:80", "http://gpu.example/v1"],
    ["https://gpu.example/ollama/v1/", "https://gpu.example/ollama/v1"],
    [":9000", undefined],
  ])("reads OLLAMA_HOST=%s", (host, url) => {
    vi.stubEnv("OLLAMA_HOST", host);
    expect(ollama("qwen3").catalogueUrl).toBe(url);
  });
});
