import { type JsonObject, type Message, type ModelDelta, userMessage } from "@kangae/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { ask, callsIn, exchange, providerCases, textIn, weather } from "./providers-cases.js";
import { histories, image } from "./providers-histories.js";
import { APIS, hello, modelOn, start } from "./providers-setup.js";

const jsonSchema = (schema: z.ZodType) => z.toJSONSchema(schema, { io: "input" }) as JsonObject;

describe.each(APIS)("%s", (api) => {
  test.each(providerCases)("$name", async ({ script, check }) => {
    await check((await start(api, script)).model);
  });

  test("streams reasoning, text and parallel calls, and counts cached tokens within the input", async () => {
    const usage = { inputTokens: 900, outputTokens: 40, cacheReadTokens: 700, cacheWriteTokens: 150 };
    const toolCalls = [
      { id: "a", name: "weather", input: { city: "札幌" } },
      { id: "b", name: "weather", input: { city: "那覇" } },
    ];
    const { model } = await start(api, [{ reasoning: "Two cities.", text: "調べます🌤", toolCalls, usage }]);
    const deltas: ModelDelta[] = [];
    const reply = await ask(model, { ...hello, tools: [weather] }, (delta) => deltas.push(delta));
    expect(reply).toMatchObject({
      usage,
      content: [
        { type: "reasoning", text: "Two cities." },
        { type: "text", text: "調べます🌤" },
        { id: "a", arguments: '{"city":"札幌"}' },
        { id: "b", arguments: '{"city":"那覇"}' },
      ],
    });
    expect(deltas.map((delta) => (delta.type === "reasoning" ? delta.text : "")).join("")).toBe("Two cities.");
  });

  test("hands over a truncated call as written", async () => {
    const { model } = await start(api, [{ toolCalls: [{ name: "weather", input: '{"city":"Os' }], finish: "length" }]);
    expect(await ask(model, hello)).toMatchObject({ finish: "length", content: [{ arguments: '{"city":"Os' }] });
  });

  test("reports a refusal", async () => {
    const { model } = await start(api, [{ text: "I cannot.", finish: "refusal" }]);
    expect(await ask(model, hello)).toMatchObject({ finish: "refusal", content: [{ text: "I cannot." }] });
  });

  test("counts a keep-alive comment as activity", async () => {
    const { model } = await start(api, [{ frames: [": still here\n\n"], fault: "stall" }]);
    const controller = new AbortController();
    const reply = ask(model, hello, ({ type }) => controller.abort(new Error(type)), controller.signal);
    await expect(reply).rejects.toThrow("alive");
  });

  test("sends images from the user and from tools, after all of a turn's results", async () => {
    const { model, mock } = await start(api, ["A map."]);
    const calls = ["a", "b"].map((id) => ({ type: "tool-call" as const, id, name: "shot", input: {} }));
    const messages: Message[] = [
      userMessage([{ type: "text", text: "Compare." }, image, { ...image, mediaType: "image/tiff" }]),
      { role: "assistant", content: calls },
      { role: "tool", callId: "a", name: "shot", content: [image] },
      { role: "tool", callId: "b", name: "shot", content: [], isError: true },
    ];
    await ask(model, { messages });
    const seen = mock.requests[0]?.messages ?? [];
    expect(seen.flatMap(({ images }) => images)).toEqual(Array(2).fill("data:image/png;base64,aGk="));
    expect(seen[0]?.text).toContain("image/tiff");
    expect(JSON.stringify(mock.requests[0]?.body)).toMatch(/is_error|Error:/);
  });

  test("mends tool schemas that the API would refuse, leaving the originals alone", async () => {
    const union = z.discriminatedUnion("op", [
      z.object({ op: z.literal("a"), n: z.number() }),
      z.object({ op: z.literal("b") }),
    ]);
    const schemas = [
      { type: "object" },
      jsonSchema(union),
      { type: "object", properties: { list: { type: "array" } } },
    ];
    const before = structuredClone(schemas);
    const { model, mock, refusals } = await start(api, ["Fine."]);
    const tools = schemas.map((inputSchema, index) => ({ name: `t${index}`, description: "", inputSchema }));
    await ask(model, { ...hello, tools: tools as never });
    expect(refusals()).toEqual([]);
    expect(Object.keys(mock.requests[0]?.tools[1]?.inputSchema.properties ?? {})).toEqual(["op", "n"]);
    expect(schemas).toEqual(before);
  });

  const tree: z.ZodType = z.object({ name: z.string(), children: z.lazy(() => z.array(tree)) });
  test.each([
    ["bounds", z.object({ wanted: z.array(z.string().min(2)).min(2), score: z.int().max(5) }), true],
    [
      "a union",
      z.object({ wanted: z.discriminatedUnion("k", [z.object({ k: z.literal(1) }), z.object({ k: z.literal(2) })]) }),
      true,
    ],
    ["properties named like keywords", z.object({ wanted: z.object({ not: z.string(), minimum: z.number() }) }), true],
    ["an optional property", z.object({ wanted: z.string().optional() }), api === "anthropic"],
    ["a record", z.object({ wanted: z.record(z.string(), z.number()) }), false],
    ["any value", z.object({ wanted: z.unknown() }), false],
    ["recursion", z.object({ wanted: tree }), true],
  ])("gets an output schema with %s to the model", async (_name, schema, strict) => {
    const { model, mock, refusals, sent } = await start(api, ["{}"]);
    await ask(model, { ...hello, outputSchema: jsonSchema(schema) });
    expect(refusals()).toEqual([]);
    expect(JSON.stringify([mock.requests[0]?.outputSchema, mock.requests[0]?.system])).toContain("wanted");
    const body = sent();
    expect(Boolean(body.response_format?.json_schema.strict ?? body.text?.format.strict ?? body.output_config)).toBe(
      strict,
    );
  });

  test("asks for the JSON in words when the server has no structured output", async () => {
    const { model, mock } = await start(api, ["{}"], {
      unsupported: ["response_format", "text.format", "output_config"],
    });
    await ask(model, { ...hello, system: "Be brief.", outputSchema: weather.inputSchema });
    expect(mock.requests.at(-1)?.system).toMatch(/^Be brief\.\n\n.*JSON.*"city"/s);
  });

  test("resends once without a refused parameter, and remembers that for the model", async () => {
    const options = { unsupported: ["temperature"], model: { capabilities: { sampling: true } } };
    const { model, mock } = await start(api, ["One.", "Two."], options);
    expect(textIn(await ask(model, { ...hello, temperature: 0.3 }))).toBe("One.");
    expect(textIn(await ask(model, { ...hello, temperature: 0.3 }))).toBe("Two.");
    expect(mock.requests.map(({ body }) => body.temperature)).toEqual([0.3, undefined, undefined]);
  });

  test("drops every optional parameter if it must, but never the tools", async () => {
    const unsupported = [
      ...["stream_options", "tool_choice", "reasoning_effort", "reasoning", "include", "max_output_tokens"],
      ...["thinking", "output_config"],
    ];
    const request = {
      ...hello,
      tools: [weather],
      toolChoice: "required",
      reasoning: "high",
      maxOutputTokens: 9000,
    } as const;
    const lenient = await start(api, [{ toolCalls: [{ name: "weather" }] }], { unsupported });
    expect(callsIn(await ask(lenient.model, request))).toHaveLength(1);
    const toolless = await start(api, ["Unreachable."], { unsupported: ["tools"] });
    await expect(ask(toolless.model, request)).rejects.toMatchObject({ code: "bad_request" });
  });

  test("sends a valid request for any history", async () => {
    const { model, refusals } = await start(api, () => "Fine.");
    const tools = fc.constantFrom(undefined, [], [weather]);
    const property = fc.asyncProperty(
      histories,
      tools,
      fc.constantFrom("auto", "none"),
      async (messages, tools, toolChoice) => {
        await ask(model, { system: " ", messages, tools, toolChoice });
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 100 });
    expect(refusals()).toEqual([]);
  });

  test("sends a valid request however a history with reasoning is edited between calls", async () => {
    const step = { reasoning: "Look.", redactedReasoning: true, text: "Looking.", toolCalls: [{ name: "weather" }] };
    const { model, refusals } = await start(api, () => step);
    const edit = fc.record({
      kind: fc.constantFrom("none", "none", "system", "tools", "trim", "result", "part", "hide"),
      at: fc.nat(9),
    });
    const property = fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 7 }), async (edits) => {
      const rounds: Message[][] = [];
      let [system, tools] = ["A", [weather]];
      for (const [index, { kind, at }] of edits.entries()) {
        const which = at % (rounds.length || 1);
        const [turn, result] = rounds[which] ?? [];
        const without = (drop: (type: string, n: number) => boolean) =>
          [{ ...turn, content: turn?.content.filter(({ type }, n) => !drop(type, n)) }, result] as Message[];
        if (kind === "system") system = system === "A" ? "B" : "A";
        if (kind === "tools") tools = tools.length > 0 ? [] : [weather];
        if (kind === "trim") rounds.splice(which, 1);
        if (kind === "result" && turn) rounds[which] = [turn, { ...result, content: [] } as Message];
        if (kind === "part" && turn) rounds[which] = without((type, n) => type !== "tool-call" && n === at % 3);
        // For one call only, so that older reasoning comes back after a reply was written without it.
        const view =
          kind === "hide" && turn
            ? rounds.with(
                which,
                without((type) => type === "reasoning"),
              )
            : rounds;
        const reply = await ask(model, { system, tools, messages: [...hello.messages, ...view.flat()] });
        rounds.push(exchange(reply, "31", `r${index}`));
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 40 });
    expect(refusals()).toEqual([]);
  });

  test.each([
    [{ fault: "cut" }, { code: "stream_interrupted" }],
    [{ fault: "reset" }, { code: "stream_interrupted" }],
    [{ frames: ['data: {"half'] }, { code: "stream_interrupted" }],
    [{ fault: "overloaded" }, { code: "provider_unavailable" }],
    [{ error: { status: 529 } }, { code: "provider_unavailable" }],
    [{ error: { status: 429, headers: { "retry-after": "120" } } }, { code: "rate_limited", retryAfterMs: 120_000 }],
    [{ error: { status: 429, code: "project_spend_limit_exceeded" } }, { code: "quota_exhausted" }],
    [{ error: { status: 400, body: { message: "No wrapper" } } }, { message: expect.stringContaining("No wrapper") }],
    [
      { error: { status: 502, body: "<html>\n<title>Bad Gateway</title>" } },
      { code: "provider_unavailable", message: expect.stringContaining("(HTTP 502: Bad Gateway)") },
    ],
    [
      { error: { status: 200, body: "<!doctype html><title>Chat</title>" } },
      { message: expect.stringContaining("base URL") },
    ],
    [{ error: { status: 200, body: { error: { code: 402, message: "No credit" } } } }, { code: "quota_exhausted" }],
  ] as const)("fails in one attempt on %j", async (reply, expected) => {
    const { model, mock } = await start(api, [{ text: "The total is", ...reply } as never]);
    await expect(ask(model, hello)).rejects.toMatchObject(expected);
    expect(mock.requests).toHaveLength(1);
  });

  test("names the window on overflow, and the model when it is unknown", async () => {
    const { model, mock } = await start(api, [], { contextWindow: 50, id: "known", models: ["known"] });
    const long = { messages: [userMessage("long ".repeat(99))] };
    await expect(ask(model, long)).rejects.toMatchObject({ code: "context_overflow", contextWindow: 50 });
    const unknown = ask(modelOn(api, { baseURL: mock.baseURL, apiKey: mock.apiKey }, "typo"), hello);
    await expect(unknown).rejects.toMatchObject({
      code: "model_not_found",
      message: expect.stringContaining('"typo"'),
    });
  });

  test("keeps a refused key out of the error", async () => {
    const { model } = await start(api, [], { apiKey: "right", model: { apiKey: "wrong-secret" } });
    const error = await ask(model, hello).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "auth_failed", message: expect.stringMatching(/Check the apiKey option/) });
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain("wrong-secret");
  });

  test("turns a URL's credentials into a header, and names only the URL when it is unreachable", async () => {
    const { mock } = await start(api, ["Hi."]);
    const baseURL = `${mock.baseURL.replace("//", "//ann:p%40ss-word@")}/?token=query-secret`;
    const model = modelOn(api, {
      baseURL,
      apiKey: "",
      headers: { "X-Team": "blue" },
      extraBody: { metadata: { a: 1 } },
    });
    await ask(model, hello);
    expect(mock.requests[0]).toMatchObject({
      headers: { authorization: `Basic ${btoa("ann:p@ss-word")}`, "x-team": "blue" },
      body: { metadata: { a: 1 } },
    });
    await mock.close();
    const error = await ask(model, hello).catch((thrown) => thrown);
    expect(error.code).toBe("provider_unreachable");
    expect(error.message).toContain(`Could not reach ${mock.baseURL} (`);
  });

  test("sends no key when there is none, and points at a wrong path", async () => {
    const { mock, model } = await start(api, ["Hi."], { model: { apiKey: "" } });
    await ask(model, hello);
    expect(mock.requests[0]?.headers).not.toHaveProperty("authorization");
    const astray = modelOn(api, { baseURL: `${mock.baseURL}/v1`, apiKey: "" });
    await expect(ask(astray, hello)).rejects.toThrow(/Check the base URL/);
  });
});
