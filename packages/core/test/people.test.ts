import { setTimeout } from "node:timers/promises";
import { cancelRun, createAgent, memoryStore, readRun, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { call, crashedCopy, deferred, hang, lastText, reactAgent, spy, strategy, toolTexts } from "./support.js";

const refundTool = (options = {}, execute = ({ amount }) => `refunded ${amount}`) =>
  spy("refund", execute, {
    effect: "write",
    input: z.object({ amount: z.number() }),
    needsApproval: ({ amount }) => amount > 1,
    ...options,
  });
const echo = (first) => (request) => (request.messages.length === 1 ? first : toolTexts(request).join(" / "));
const askHuman = tool({
  name: "ask_human",
  description: "",
  input: z.object({}),
  flow: (_input, run) => run.ask({ prompt: "Budget?" }),
});

async function paused(refund = refundTool(), options = {}) {
  const { agent, model } = reactAgent(echo(call("refund", { amount: 5 })), { tools: [refund], ...options });
  return { agent, model, refund, ...(await agent.run("go")) };
}

describe("approval", () => {
  it("suspends before the tool runs, and resumes from the recorded call without asking the model again", async () => {
    const { agent, refund, runId, status, questions } = await paused();
    expect([status, refund.runs]).toEqual(["suspended", []]);
    expect(questions).toEqual([
      {
        id: "q1",
        callId: expect.any(String),
        kind: "approval",
        prompt: "Allow refund?",
        path: "react",
        tool: "refund",
        input: { amount: 5 },
      },
    ]);
    const greedy = reactAgent(echo(call("refund", { amount: 500 })), { tools: [refund], store: agent.store });
    expect((await greedy.agent.resume(runId, { q1: true })).answer).toBe("refunded 5");
    expect(refund.runs).toEqual([{ amount: 5 }]);
  });

  it("obeys a denial in a process that no longer has the policy", async () => {
    const { agent, runId } = await paused();
    const unguarded = refundTool({ needsApproval: undefined });
    const fresh = reactAgent(echo(), { tools: [unguarded], store: agent.store }).agent;
    expect((await fresh.resume(runId)).status).toBe("suspended");
    expect((await fresh.resume(runId, { q1: { approve: false, reason: "Too much" } })).answer).toBe(
      "The person denied this call: Too much",
    );
    expect(unguarded.runs).toEqual([]);
  });

  it("takes edited arguments, validates them, and tells the model", async () => {
    const { agent, refund, runId } = await paused();
    const again = await agent.resume(runId, { q1: { approve: true, input: { amount: "lots" } } });
    expect(again.questions[0].prompt).toMatch(/edited arguments are invalid \(amount/);
    const done = await agent.resume(runId, { q2: { approve: true, input: { amount: 3 } } });
    expect([done.answer, refund.runs]).toEqual([
      'refunded 3\nThe person changed the arguments to {"amount":3}.',
      [{ amount: 3 }],
    ]);
  });

  it("is asked again when a changed schema yields other arguments", async () => {
    const { agent, runId } = await paused();
    const changed = refundTool({ input: z.object({ amount: z.number().transform((amount) => amount * 100) }) });
    const result = await reactAgent(echo(), { tools: [changed], store: agent.store }).agent.resume(runId, { q1: true });
    expect([result.questions[0].input, changed.runs]).toEqual([{ amount: 500 }, []]);
  });

  it("runs with the very default that the person saw, when the schema makes a fresh one each time", async () => {
    const input = z.object({ amount: z.number(), ref: z.string().default(() => crypto.randomUUID()) });
    const { agent, refund, runId, questions } = await paused(refundTool({ input }));
    expect([(await agent.resume(runId, { q1: true })).status, refund.runs]).toEqual([
      "completed",
      [questions[0].input],
    ]);
  });

  it("gives up, rather than asking for ever, when the schema changes the arguments each time", async () => {
    const { agent, refund, runId } = await paused(
      refundTool({ input: z.object({ amount: z.number().transform((n) => n + Math.random()) }) }),
    );
    for (const id of ["q1", "q2"]) await agent.resume(runId, { [id]: true });
    expect([(await agent.resume(runId, { q3: true })).answer, refund.runs]).toEqual([
      expect.stringMatching(/other arguments each time/),
      [],
    ]);
  });

  it("does not start a write for which no time is left", async () => {
    const { agent, refund, runId } = await paused(refundTool({ needsApproval: () => setTimeout(5, true) }));
    expect([(await agent.resume(runId, { q1: true }, { limits: { seconds: 0.001 } })).stopReason, refund.runs]).toEqual(
      ["seconds", []],
    );
  });

  it("inside an agent holds back the caller's later writes and reads", async () => {
    const order = [];
    const [refund, ship, look] = ["refund", "ship", "look"].map((name) => () => order.push(name) && name);
    const clerk = reactAgent(echo(call("refund", { amount: 5 })), { name: "clerk", tools: [refundTool({}, refund)] });
    const tools = [clerk.agent.asTool({ description: "" }), spy("ship", ship, { effect: "write" }), spy("look", look)];
    const script = echo({ calls: [{ name: "clerk", input: { task: "pay" } }, { name: "ship" }, { name: "look" }] });
    const { agent } = reactAgent(script, { tools });
    const { runId } = await agent.run("go");
    expect(order).toEqual([]);
    expect([(await agent.resume(runId, { q1: true })).status, order]).toEqual([
      "completed",
      ["refund", "ship", "look"],
    ]);
  });

  it("fails closed when the policy throws", async () => {
    const { answer, refund } = await paused(refundTool({ needsApproval: () => JSON.parse("{") }));
    expect([answer, refund.runs]).toEqual([expect.stringMatching(/^The approval check failed/), []]);
  });

  it("runs the tool once for two answers, and tells the loser", async () => {
    const { agent, refund, runId } = await paused();
    const both = await Promise.allSettled([agent.resume(runId, { q1: true }), agent.resume(runId, { q1: true })]);
    expect(both.map(({ value, reason }) => value?.status ?? reason.code)).toEqual(["completed", "run_active"]);
    await expect(agent.resume(runId, { q1: false })).rejects.toMatchObject({ code: "already_answered" });
    expect(refund.runs).toHaveLength(1);
  });

  it("is fenced by the log even on a store whose claims are useless", async () => {
    const store = { ...memoryStore(), claim: async () => async () => {} };
    const { agent, refund, runId } = await paused(undefined, { store });
    const both = await Promise.allSettled([agent.resume(runId, { q1: true }), agent.resume(runId, { q1: true })]);
    expect([both.map(({ value, reason }) => value?.status ?? reason.code), refund.runs.length]).toEqual([
      ["completed", "conflict"],
      1,
    ]);
  });

  it.each([
    [{ q1: "yes" }],
    [{ q1: { approve: true, inputs: { amount: 1 } } }],
    [{ q1: true, q9: true }],
    [{ q1: JSON.parse('{"approve":true,"input":{"amount":9007199254740993}}') }],
  ])("refuses %j and records nothing", async (answers) => {
    const { agent, runId } = await paused();
    await expect(agent.resume(runId, answers)).rejects.toThrow(/q1/);
    expect((await readRun(agent.store, runId)).questions).toHaveLength(1);
  });

  it("keeps writes in order when only the later one is answered", async () => {
    const refund = refundTool();
    const calls = [5, 6].map((amount) => ({ name: "refund", input: { amount } }));
    const { agent } = reactAgent(echo({ calls }), { tools: [refund] });
    const { runId, questions } = await agent.run("go");
    expect(questions).toHaveLength(2);
    expect([(await agent.resume(runId, { q2: true })).questions.length, refund.runs]).toEqual([1, []]);
    await agent.resume(runId, { q1: true });
    expect(refund.runs).toEqual([{ amount: 5 }, { amount: 6 }]);
  });

  it("blocks the thread until the run is resumed or cancelled", async () => {
    const { agent, runId, threadId, refund } = await paused();
    await expect(agent.run("next", { threadId })).rejects.toMatchObject({ code: "thread_unfinished" });
    await cancelRun(agent.store, runId);
    await expect(agent.resume(runId, { q1: true })).rejects.toMatchObject({ code: "question_not_found" });
    expect([(await agent.run("next", { threadId })).answer, refund.runs]).toEqual([
      "Interrupted before it gave a result.",
      [],
    ]);
  });
});

describe("a question", () => {
  it("does not repeat a sibling that had finished", async () => {
    const append = spy("append", () => "appended", { effect: "write" });
    const script = echo({ calls: [{ name: "append" }, { name: "ask_human" }] });
    const { agent } = reactAgent(script, { tools: [append, askHuman] });
    const { runId } = await agent.run("go");
    expect([(await agent.resume(runId, { q1: 300 })).answer, append.runs.length]).toEqual(["appended / 300", 1]);
  });

  it("survives a crash at any point, with approvals", async () => {
    const script = echo({ calls: [{ name: "refund", input: { amount: 5 } }, { name: "ask_human" }] });
    const answer = ({ kind }) => (kind === "input" ? "¥300" : true);
    const result = await checkStrategy({
      task: "go",
      model: scriptedModel(script),
      strategy: react(),
      tools: [refundTool(), askHuman],
      answer,
    });
    expect(result.answer).toBe("refunded 5 / ¥300");
  });

  it("holds its answer to the choices", async () => {
    const pick = strategy(async (run) => ({ answer: await run.ask({ prompt: "Size?", choices: ["S", "M"] }) }));
    const agent = createAgent({ model: scriptedModel([]), strategy: pick });
    const { runId } = await agent.run("go");
    await expect(agent.resume(runId, { q1: "XL" })).rejects.toThrow("one of: S, M");
    expect((await agent.resume(runId, { q1: "M" })).answer).toBe("M");
  });
});

describe("a write that was started and never settled", () => {
  async function crashed(options = {}) {
    const keys = [];
    const refund = refundTool({ needsApproval: false, ...options }, (_input, { key }) => keys.push(key) && "refunded");
    const first = await paused(refund);
    const store = await crashedCopy(first.agent.store, memoryStore(), first, ({ type }) => type === "tool-start");
    const { agent } = reactAgent(echo(), { tools: [refund], store });
    return { agent, keys, ...(await agent.resume(first.runId)) };
  }

  it.each([
    [{ action: "retry" }, "refunded", 2],
    [{ action: "result", result: "went through" }, "went through", 1],
    [
      { action: "fail", reason: "bank says no" },
      "The call was interrupted, and the person marked it as failed: bank says no",
      1,
    ],
  ])("waits for a person, who answers %j", async (resolution, answer, executions) => {
    const { agent, keys, runId, questions } = await crashed();
    expect([questions[0].kind, keys.length]).toEqual(["unknown-outcome", 1]);
    await expect(agent.resume(runId, { q1: true })).rejects.toMatchObject({ code: "invalid_answer" });
    expect([(await agent.resume(runId, { q1: resolution })).answer, keys.length]).toEqual([answer, executions]);
  });

  it.each([
    ["policy", (isSecondLook) => ({ needsApproval: isSecondLook })],
    ["schema", (isSecondLook) => ({ input: z.object({ amount: z.number().refine(() => !isSecondLook()) }) })],
  ])("is put to a person even if its %s now judges the call differently", async (_name, optionsFor) => {
    let looks = 0;
    const { agent, keys, runId, questions } = await crashed(optionsFor(() => looks++ > 0));
    expect(questions.map(({ kind }) => kind)).toEqual(["unknown-outcome"]);
    const { answer } = await agent.resume(runId, { q1: { action: "result", result: "went through" } });
    expect([answer, keys.length]).toEqual(["went through", 1]);
  });

  it("is repeated with the same key when it is idempotent", async () => {
    const { status, keys } = await crashed({ effect: "idempotent" });
    expect([status, keys]).toEqual(["completed", [keys[0], keys[0]]]);
  });

  it("has its start made durable first, and does not run if that fails", async () => {
    const inner = memoryStore();
    const append = (thread, expected, entries, options) =>
      options.durable ? Promise.reject(new Error("disk full")) : inner.append(thread, expected, entries, options);
    const { status, error, refund } = await paused(refundTool({ needsApproval: false }), {
      store: { ...inner, append },
    });
    expect([status, error.message, refund.runs]).toEqual(["failed", "disk full", []]);
  });

  it("because it timed out, is not repeated on the model's word", async () => {
    const refund = refundTool({ needsApproval: false, timeoutMs: 5 }, hang);
    const { agent, model } = reactAgent([call("refund", { amount: 5 }), call("refund", { amount: "5" })], {
      tools: [refund],
    });
    expect([(await agent.run("go")).questions[0].kind, refund.runs.length]).toEqual(["unknown-outcome", 1]);
    expect(lastText(model.requests[1])).toMatch(/may or may not have taken effect/);
  });
});

describe("cancelling", () => {
  async function interrupted() {
    const controller = new AbortController();
    const late = deferred();
    const tools = [spy("a", () => "A"), spy("b", () => late.promise), spy("c", () => late.promise)];
    const { agent } = reactAgent(echo({ calls: tools.map(({ name }) => ({ name })) }), { tools });
    const results = [];
    const onEvent = (event) => event.type === "tool-result" && results.push(event.message.name) && controller.abort();
    const result = await agent.run("go", { signal: controller.signal, onEvent });
    late.resolve("late");
    return { agent, tools, results, ...result };
  }

  it("gives each open call one result, ignores late ones, and leaves a valid history", async () => {
    const { agent, status, results, threadId } = await interrupted();
    expect([status, results]).toEqual(["cancelled", ["a", "b", "c"]]);
    const stopped = "Interrupted before it gave a result.";
    expect((await agent.run("next", { threadId })).answer).toBe(`A / ${stopped} / ${stopped}`);
  });

  it("can be resumed, repeating only what had not settled", async () => {
    const { agent, tools, runId } = await interrupted();
    expect((await agent.resume(runId)).answer).toBe("A / late / late");
    expect(tools.map(({ runs }) => runs.length)).toEqual([1, 2, 2]);
  });

  it("from elsewhere stops a live run for good", async () => {
    const started = deferred();
    const { agent } = reactAgent([call("wait")], {
      tools: [spy("wait", (_, { signal }) => started.resolve(signal) || hang())],
    });
    const running = agent.run("go");
    const signal = await started.promise;
    const [{ runId }] = await agent.store.listRuns();
    await cancelRun(agent.store, runId);
    expect([(await running).status, signal.aborted]).toEqual(["cancelled", true]);
    expect((await agent.resume(runId)).status).toBe("cancelled");
  });

  it("an agent that has written tells the next turn what it wrote", async () => {
    const controller = new AbortController();
    const clerk = reactAgent(
      (request) => (request.messages.length === 1 ? call("pay") : controller.abort() || hang()),
      { name: "clerk", tools: [spy("pay", undefined, { effect: "write" })] },
    );
    const { agent } = reactAgent(echo(call("clerk", { task: "pay" })), {
      tools: [clerk.agent.asTool({ description: "" })],
    });
    const { threadId } = await agent.run("go", { signal: controller.signal });
    expect((await agent.run("next", { threadId })).answer).toMatch(/^Interrupted.*\n.*\n- pay {} gave: ok$/);
  });

  it("before the start calls nothing", async () => {
    const { agent, model } = reactAgent(["hi"]);
    expect([(await agent.run("go", { signal: AbortSignal.abort() })).status, model.requests]).toEqual([
      "cancelled",
      [],
    ]);
  });
});
