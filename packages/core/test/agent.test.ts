import { createAgent, memoryStore, textOf, userMessage } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { call, deferred, hang, lastText, reactAgent, spy, strategy } from "./support.js";

const png = { type: "image", mediaType: "image/png", data: "iVBORw0KGgo=" };

describe("a run", () => {
  it("returns the answer with its usage", async () => {
    const { agent, model } = reactAgent(
      [call("add"), "3"],
      { tools: [spy("add")], instructions: "Be brief." },
      { price: { input: 1, output: 2 } },
    );
    expect(await agent.run("1+2?")).toEqual({
      runId: expect.stringMatching(/^run_/),
      threadId: expect.stringMatching(/^thread_/),
      status: "completed",
      stopReason: "answered",
      answer: "3",
      questions: [],
      usage: {
        modelCalls: 2,
        toolCalls: 1,
        inputTokens: 20,
        outputTokens: 10,
        cacheReadTokens: 0,
        cacheWriteTokens: 0,
        usd: 0.00004,
      },
    });
    expect(model.requests[0].system).toMatch(/^Be brief\./);
  });

  it("streams text and ends with the result", async () => {
    const { agent } = reactAgent([call("add"), "It is 3"], { tools: [spy("add")] });
    const events = [];
    for await (const event of agent.stream("1+2?")) events.push(event);
    expect(events.map(({ type }) => type).join(" ")).toBe(
      "run-start model-call model-result tool-call tool-result model-call text text text model-result result",
    );
    expect(events.find(({ type }) => type === "text")).toMatchObject({ text: "It ", path: "react" });
    expect(events.at(-1).result.answer).toBe("It is 3");
  });

  it("is cancelled by the signal of its stream", async () => {
    const { agent } = reactAgent([call("wait")], { tools: [spy("wait", hang)] });
    const stop = new AbortController();
    for await (const event of agent.stream("go", { signal: stop.signal })) if (event.type === "tool-call") stop.abort();
    expect((await agent.store.listRuns())[0].status).toBe("cancelled");
  });

  it("carries messages and state through a thread, and keeps threads apart", async () => {
    const count = strategy(async (_run, { messages, state }) => ({
      answer: `${messages.map(textOf).join("|")} #${state.turns ?? 0}`,
      state: { turns: (state.turns ?? 0) + 1 },
    }));
    const agent = createAgent({ model: scriptedModel([]), strategy: count });
    const { threadId } = await agent.run("a");
    expect((await agent.run("b", { threadId })).answer).toBe("a|a #0|b #1");
    expect((await agent.run("c")).answer).toBe("c #0");
  });

  it("refuses a second run on a busy thread", async () => {
    const gate = deferred();
    const { agent } = reactAgent(() => gate.promise);
    const first = agent.run("a", { threadId: "t" });
    await expect(agent.run("b", { threadId: "t" })).rejects.toMatchObject({ code: "run_active" });
    gate.resolve("done");
    expect((await first).answer).toBe("done");
  });

  it("passes images on, or describes them to a model that cannot see", async () => {
    const tools = [spy("shot", () => png)];
    const seeing = reactAgent([call("shot"), "ok"], { tools });
    await seeing.agent.run([{ type: "text", text: "look" }, png]);
    expect(
      seeing.model.requests[1].messages.flatMap(({ content }) => content).filter((p) => p.type === "image"),
    ).toEqual([png, png]);

    const blind = reactAgent([call("shot"), "ok"], { tools }, { capabilities: { images: false } });
    await blind.agent.run([png]);
    expect(JSON.stringify(blind.model.requests)).not.toContain(png.data);
    expect(lastText(blind.model.requests[1])).toContain("cannot see");
  });

  it("fails, with the cause, when the strategy throws or returns nothing", async () => {
    const run = (body) => createAgent({ model: scriptedModel([]), strategy: strategy(body) }).run("go");
    expect(await run(async () => JSON.parse("{"))).toMatchObject({
      status: "failed",
      error: { code: "strategy_failed" },
    });
    expect((await run(async () => {})).error.code).toBe("invalid_strategy");
  });

  it("does not hang on a strategy that waits for something else", async () => {
    vi.useFakeTimers();
    const result = createAgent({ model: scriptedModel([]), strategy: strategy(hang) }).run("go");
    await vi.advanceTimersByTimeAsync(11_000);
    vi.useRealTimers();
    expect((await result).error.code).toBe("strategy_stalled");
  });

  it("stops a strategy that nests itself for ever", async () => {
    const endless = strategy((run, input) => run.child(endless, input));
    expect((await createAgent({ model: scriptedModel([]), strategy: endless }).run("go")).error.code).toBe("too_deep");
  });

  it("never ends with a blank answer", async () => {
    const result = await reactAgent(() => "").agent.run("go");
    expect(result).toMatchObject({ status: "completed", stopReason: "emptyAnswer" });
    expect(result.answer).toContain("before an answer was ready");
  });

  it("names a refusal", async () => {
    const result = await reactAgent([{ text: "No.", finish: "refusal" }]).agent.run("go");
    expect(result.error).toEqual({ code: "model_refused", message: "The model declined the request: No." });
  });

  it("gives scratchpads only to models that do not reason, and examples only to those that need them", async () => {
    const ask = strategy(async (run, { messages }) => {
      const examples = [userMessage("q"), { role: "assistant", content: [{ type: "text", text: "a" }] }];
      return { answer: (await run.generate({ messages, scratchpad: "Think.", examples, temperature: 1 })).text };
    });
    const sent = async (capabilities) => {
      const { agent, model } = reactAgent(["ok"], { strategy: ask }, { capabilities });
      await agent.run("go");
      return [model.requests[0].system, model.requests[0].messages.length, model.requests[0].temperature];
    };
    expect(await sent({ needsExamples: true })).toEqual(["Think.", 3, 1]);
    expect(await sent({ reasoning: true, sampling: false })).toEqual([undefined, 1, undefined]);
  });
});

describe("a typed answer", () => {
  const output = z.object({ total: z.number().positive(), on: z.iso.date().transform((text) => new Date(text)) });

  it("costs no further call when the answer is already valid JSON", async () => {
    const result = await reactAgent(['```json\n{"total": 3, "on": "2026-01-02"}\n```'], { output }).agent.run("go");
    expect(result.output).toEqual({ total: 3, on: new Date("2026-01-02") });
    expect(result.usage.modelCalls).toBe(1);
  });

  it("keeps its type when a finished run is resumed", async () => {
    const { agent } = reactAgent(['{"total": 3, "on": "2026-01-02"}'], { output });
    expect((await agent.resume((await agent.run("go")).runId)).output.on).toEqual(new Date("2026-01-02"));
  });

  it("does not hang on a schema that never decides", async () => {
    vi.useFakeTimers();
    const result = reactAgent(["{}"], { output: z.object({}).refine(hang) }).agent.run("go");
    await vi.advanceTimersByTimeAsync(61_000);
    vi.useRealTimers();
    expect((await result).error.code).toBe("schema_stalled");
  });

  it("is repaired by telling the model what was wrong", async () => {
    const script = [
      "Three, on the 2nd.",
      { json: { total: -3, on: "2026-01-02" } },
      { json: { total: 3, on: "2026-01-02" } },
    ];
    const { agent, model } = reactAgent(script, { output });
    expect(await agent.run("go")).toMatchObject({ answer: "Three, on the 2nd.", output: { total: 3 } });
    expect(lastText(model.requests[2])).toMatch(/total: Too small/);
  });

  it("fails after two repairs, and keeps the text", async () => {
    const result = await reactAgent(() => "Three.", { output }).agent.run("go");
    expect(result).toMatchObject({
      status: "failed",
      answer: "Three.",
      error: { code: "invalid_output" },
      usage: { modelCalls: 4 },
    });
  });

  it("may be a list, and is asked for in words when the model has no structured output", async () => {
    const options = { capabilities: { structuredOutput: false } };
    const { agent, model } = reactAgent(
      ["One and two.", { json: { value: [1, 2] } }],
      { output: z.array(z.number()) },
      options,
    );
    expect((await agent.run("go")).output).toEqual([1, 2]);
    expect(model.requests[1]).toMatchObject({ outputSchema: undefined, system: expect.stringContaining('"value"') });
  });

  it("uses the reserved call at a limit", async () => {
    const script = (request, { index }) =>
      request.outputSchema ? { json: { total: 1, on: "2026-01-02" } } : call("add", { index });
    const result = await reactAgent(script, { output, tools: [spy("add")], limits: { modelCalls: 3 } }).agent.run("go");
    expect(result).toMatchObject({ stopReason: "modelCalls", output: { total: 1 }, usage: { modelCalls: 3 } });
  });
});

describe("an agent as a tool", () => {
  it("cannot write from inside a read-only scope", async () => {
    const clerk = reactAgent(["Looked."], {
      name: "clerk",
      tools: [spy("pay", undefined, { effect: "write" }), spy("look")],
    });
    const careful = strategy((run, input) => run.child(react(), input, { readOnly: true }));
    const tools = [clerk.agent.asTool({ description: "Pays" })];
    await reactAgent([call("clerk", { task: "Pay it" }), "Done."], { strategy: careful, tools }).agent.run("go");
    expect(clerk.model.requests[0].tools.map(({ name }) => name)).toEqual(["look"]);
  });

  it("has its own model, tools and instructions, inside the caller's journal and limits", async () => {
    const pay = spy("pay", () => "paid", { effect: "write", needsApproval: true });
    const clerk = reactAgent([call("pay"), "Paid."], { name: "clerk", instructions: "You pay.", tools: [pay] });
    const boss = reactAgent([call("clerk", { task: "Pay it" }), "Done."], {
      tools: [clerk.agent.asTool({ description: "Pays" })],
    });
    const paused = await boss.agent.run("go");
    expect(paused.questions).toMatchObject([{ tool: "pay", path: "react/tool#1/react#1" }]);
    expect(await boss.agent.resume(paused.runId, { q1: true })).toMatchObject({
      answer: "Done.",
      usage: { modelCalls: 4, toolCalls: 2 },
    });
    expect(lastText(boss.model.requests[1])).toBe(
      "Paid.\nIt made these calls that change things:\n- pay {} gave: paid",
    );
    expect(clerk.model.requests[0].system).toMatch(/^You pay\./);
  });
});

describe("bad input", () => {
  const base = { model: scriptedModel([]), strategy: react() };

  it.each([
    [{ model: "gpt" }, /"model" must be a model/],
    [{ strategy: react }, /must be a strategy/],
    [{ maxSteps: 3 }, /no agent option "maxSteps"/],
    [{ limits: { steps: 3 } }, /no limit named "steps"/],
    [{ limits: { usd: Number.NaN } }, /usd limit must be/],
    [{ tools: [spy("a.b")] }, /1 to 64/],
    [{ tools: [spy("a"), spy("a")] }, /Two tools/],
    [{ tools: [[spy("a")]] }, /Spread it/],
    [{ tools: [spy("a", undefined, { effect: "readonly" })] }, /must be one of read/],
    [{ tools: [spy("a", undefined, { input: z.string() })] }, /must be an object schema/],
    [{ output: z.object({ on: z.date() }) }, /has no JSON form/],
  ])("in the options is named: %#", (options, message) => {
    expect(() => createAgent({ ...base, ...options })).toThrow(message);
  });

  it.each([
    [" "],
    [[]],
    [42],
    [[{ ...png, mediaType: "image/bmp" }]],
    [[{ role: "system", content: [] }]],
    [[{ role: "tool", callId: "x", content: [] }, userMessage("a")]],
  ])("as the task stores nothing: %j", async (input) => {
    const store = memoryStore();
    await expect(createAgent({ ...base, store }).run(input)).rejects.toMatchObject({ code: "invalid_input" });
    expect(await store.listRuns()).toEqual([]);
  });
});

it("sends a typed answer back for repair when the schema throws on it", async () => {
  const output = z.object({ site: z.string().transform((text) => new URL(text).host) });
  const { agent } = reactAgent(['{"site":"the shop"}', '{"site":"https://shop.example/"}'], { output });
  expect(await agent.run("go")).toMatchObject({ status: "completed", output: { site: "shop.example" } });
});
