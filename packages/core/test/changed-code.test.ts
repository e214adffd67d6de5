import { createAgent, exportRun, memoryStore, readRun, textOf, tool, userMessage } from "@kangae/core";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { agentWith, call, calling, crashedCopy, reactAgent, spy, strategy, toolTexts, write } from "./support.js";

const eventsOf = async ({ store }, runId, type) =>
  (await readRun(store, runId)).events.filter((event) => event.type === type);

describe("changed words", () => {
  const refund = (options = {}) => write("refund", { needsApproval: true, ...options });
  const script = (request) => (request.messages.length === 1 ? call("refund", { amount: 5 }) : "Refunded.");

  async function paused(options = {}) {
    const { agent } = reactAgent(script, { instructions: "Today is Friday.", tools: [refund()], ...options });
    return { store: agent.store, ...(await agent.run("go")) };
  }

  it.each([
    [
      { instructions: "Today is Monday." },
      'The system text has changed from "Today is Friday." to "Today is Monday.".',
    ],
    [{ extra: [spy("weather")] }, "The tools have changed: weather was added."],
    [{ description: "refund." }, "The tools have changed: refund was altered."],
    [{ strategy: react({ prompts: { examples: () => [userMessage("Hi")] } }) }, "The worked examples have changed."],
  ])("leave an approval standing, and say what drifted: %j", async ({ extra = [], description, ...changes }, said) => {
    const { store, runId } = await paused();
    const tool = refund(description && { description });
    const options = { instructions: "Today is Friday.", tools: [tool, ...extra], store, ...changes };
    const { agent, model } = reactAgent(script, options);
    expect((await agent.resume(runId, { q1: true })).answer).toBe("Refunded.");
    expect([tool.runs, model.requests.length]).toEqual([[{ amount: 5 }], 1]);
    expect(model.requests[0].system).toContain(options.instructions);
    expect((await eventsOf(agent, runId, "drift")).map(({ description }) => description)).toContain(said);
    expect(await eventsOf(agent, runId, "restart")).toEqual([]);
  });

  it("are reported once, however many calls and resumes they touch", async () => {
    const twice = (request) => (request.messages.length < 5 ? call("refund", { n: request.messages.length }) : "Ok.");
    const first = reactAgent(twice, { tools: [refund()] }).agent;
    const { runId } = await first.run("go");
    await first.resume(runId, { q1: true });
    const { agent } = reactAgent(twice, { tools: [refund()], store: first.store, instructions: "New." });
    await agent.resume(runId);
    await agent.resume(runId, { q2: true });
    expect(await eventsOf(agent, runId, "drift")).toHaveLength(1);
  });

  it("diverge under strict, which keeps the answer and holds the thread for a later resume", async () => {
    const { store, runId, threadId } = await paused();
    const tool = refund();
    const { agent } = reactAgent(script, { tools: [tool], store });
    expect([(await agent.resume(runId, { q1: true }, { strict: true })).status, tool.runs]).toEqual(["diverged", []]);
    await expect(agent.run("next", { threadId })).rejects.toMatchObject({ code: "thread_unfinished" });
    expect([(await agent.resume(runId)).answer, tool.runs.length]).toEqual(["Refunded.", 1]);
    expect((await agent.replay(await exportRun(store, runId))).status).toBe("diverged");
  });

  it("of a question keep its answer, but another value under review is asked about anew", async () => {
    const asking = (prompt, review, store) =>
      createAgent({
        model: scriptedModel([]),
        store,
        strategy: strategy(async (run) => ({ answer: String((await run.ask({ prompt, review })).approve) })),
      });
    const store = memoryStore();
    const [a, b] = [await asking("Send?", 5, store).run("a"), await asking("Send?", 5, store).run("b")];
    expect((await asking("Shall I send it?", 5, store).resume(a.runId, { q1: true })).answer).toBe("true");
    expect((await asking("Send?", 500, store).resume(b.runId, { q1: true })).questions).toMatchObject([{ input: 500 }]);
  });

  it("do not drop the keys of meta that a resume leaves out", async () => {
    const { agent } = reactAgent(script, { tools: [refund()] });
    const { runId } = await agent.run("go", { meta: { user: 7, tab: 1 } });
    await agent.resume(runId, { q1: true }, { meta: { tab: 2 } });
    expect((await readRun(agent.store, runId)).meta).toEqual({ user: 7, tab: 2 });
  });
});

const PAY = ["pay", { amount: 7 }];
const SHIP = ["ship", { order: 1 }];

describe("a write that was killed is asked about before anything goes live", () => {
  async function killed(pay = write("pay")) {
    const first = agentWith(calling([PAY]), [pay]);
    const result = await first.run("go");
    const store = await crashedCopy(first.store, memoryStore(), result, ({ type }) => type === "tool-start");
    return { store, runId: result.runId };
  }

  it.each([
    ["moved", calling([PAY], { isMoved: true }), "pay", {}],
    ["moved, under strict", calling([PAY], { isMoved: true }), "pay", { strict: true }],
    ["renamed", calling([["charge", { amount: 7 }]]), "charge", {}],
    ["gone", calling([SHIP]), "ship", {}],
  ])("when the call is %s", async (_how, changed, name, options) => {
    const { store, runId } = await killed();
    const tool = write(name);
    const { questions } = await agentWith(changed, [tool], store).resume(runId, {}, options);
    expect([questions, tool.runs]).toMatchObject([[{ kind: "unknown-outcome", tool: "pay" }], []]);
  });

  it("and what the person says is the result of the moved call", async () => {
    const { store, runId } = await killed();
    const pay = write("pay");
    const agent = agentWith(calling([PAY], { isMoved: true }), [pay], store);
    await agent.resume(runId);
    const { answer } = await agent.resume(runId, { q1: { action: "result", result: "receipt 9" } });
    expect([answer, pay.runs]).toEqual(["receipt 9", []]);
  });

  it("and their leave to retry runs the moved call once, with the same key", async () => {
    const pay = write("pay");
    const { store, runId } = await killed(pay);
    const agent = agentWith(calling([PAY], { isMoved: true }), [pay], store);
    await agent.resume(runId);
    expect((await agent.resume(runId, { q1: { action: "retry" } })).status).toBe("completed");
    expect(pay.keys).toEqual([pay.keys[0], pay.keys[0]]);
  });

  it("and a flow that has taken the tool's name does not make it again", async () => {
    const { store, runId } = await killed();
    const charge = write("charge");
    const flow = async (input, run) => (await run.callTool({ name: "charge", input })).value;
    const agent = agentWith(
      calling([PAY]),
      [{ name: "pay", description: "", input: { type: "object" }, flow }, charge],
      store,
    );
    await agent.resume(runId);
    const { questions } = await agent.resume(runId, { q1: { action: "result", result: "paid" } });
    expect([questions, charge.runs]).toMatchObject([[{ kind: "approval", tool: "charge" }], []]);
  });

  it("and the renamed tool then needs approval", async () => {
    const { store, runId } = await killed();
    const charge = write("charge");
    const agent = agentWith(calling([["charge", { amount: 7 }]]), [charge], store);
    await agent.resume(runId);
    const { questions } = await agent.resume(runId, { q1: { action: "result", result: "paid" } });
    expect([questions[0].prompt, charge.runs]).toEqual([
      'pay {"amount":7} has already run, and this call may repeat it. Allow charge?',
      [],
    ]);
  });
});

describe("code that takes another path starts again in the same run", () => {
  /** Has paid, and waits for approval to ship. The new code's `ship` has no policy of its own. */
  async function afterDeploy(calls, payOptions = {}) {
    const [pay, ship, mail] = [write("pay", payOptions), write("ship"), write("mail")];
    const first = agentWith(calling([PAY, SHIP]), [pay, { ...ship, needsApproval: true }]);
    const { runId } = await first.run("go");
    return {
      pay,
      ship,
      mail,
      runId,
      agent: agentWith(calling(calls, { isMoved: true }), [pay, ship, mail], first.store),
    };
  }

  it("where an identical write gives its result, and an approval holds for the identical call", async () => {
    const { agent, runId, pay, ship, mail } = await afterDeploy([["pay", { amount: 7 }], SHIP, ["mail", {}]]);
    expect((await agent.resume(runId, { q1: true })).answer).toBe("pay 1 / ship 1 / mail 1");
    expect([pay, ship, mail].map(({ runs }) => runs.length)).toEqual([1, 1, 1]);
    expect(await eventsOf(agent, runId, "restart")).toMatchObject([
      { path: "custom#2", reason: "custom/tool#1 was recorded, but the strategy did not ask for it." },
    ]);
    expect((await agent.replay(await exportRun(agent.store, runId))).answer).toBe("pay 1 / ship 1 / mail 1");
  });

  it.each([
    [{ approve: false, reason: "No" }, "The person denied this call: No", []],
    [{ approve: true, input: { order: 2 } }, "ship 1", [{ order: 2 }]],
  ])("where the answer %j holds too", async (decision, answer, runs) => {
    const { agent, runId, ship } = await afterDeploy([SHIP]);
    expect([(await agent.resume(runId, { q1: decision })).answer, ship.runs]).toEqual([answer, runs]);
  });

  it("where an open question is withdrawn, and asked again when its call comes", async () => {
    const { agent, runId, ship } = await afterDeploy([SHIP]);
    expect([(await agent.resume(runId)).questions, ship.runs]).toMatchObject([[{ id: "q2", tool: "ship" }], []]);
    await expect(agent.resume(runId, { q1: true })).rejects.toMatchObject({ code: "question_not_found" });
    expect((await agent.resume(runId, { q2: true })).answer).toBe("ship 1");
  });

  it("where an approval is for no other call, and for one execution", async () => {
    for (const calls of [[["ship", { order: 2 }]], [SHIP, SHIP]]) {
      const ship = write("ship", { needsApproval: true });
      const first = agentWith(calling([SHIP]), [ship]);
      const { runId } = await first.run("go");
      const changed = agentWith(calling(calls, { isMoved: true }), [ship], first.store);
      const { questions } = await changed.resume(runId, { q1: true });
      expect([questions, ship.runs.length]).toMatchObject([[{ input: calls.at(-1)[1] }], calls.length - 1]);
    }
  });

  it.each([
    ["a different call to a tool that has written", [["pay", { amount: 8 }]], {}],
    ["a different call to an idempotent one", [["pay", { amount: 8 }]], { effect: "idempotent" }],
    ["a second identical call", [PAY, PAY], {}],
  ])("where %s needs approval", async (_what, calls, options) => {
    const { agent, runId, pay } = await afterDeploy(calls, options);
    const { questions } = await agent.resume(runId, { q1: true });
    expect([questions, pay.runs.length]).toMatchObject([[{ kind: "approval", tool: "pay" }], 1]);
    await agent.resume(runId, { q2: true });
    expect(new Set(pay.keys).size).toBe(2);
  });

  it("where an identical idempotent call keeps its key", async () => {
    const { agent, runId, pay } = await afterDeploy([PAY], { effect: "idempotent" });
    await agent.resume(runId, { q1: true });
    expect(pay.keys).toEqual([pay.keys[0], pay.keys[0]]);
  });

  it("where an answer that the old code never heard is not asked for again", async () => {
    const size = async (run) => String(await run.ask({ prompt: "Size?" }));
    const first = agentWith(
      strategy(async (run) => ({ answer: await size(run) })),
      [],
    );
    const { runId } = await first.run("go");
    const moved = strategy(async (run) => ({ answer: (await run.map("part", [0], (_, inner) => size(inner)))[0] }));
    expect((await agentWith(moved, [], first.store).resume(runId, { q1: "M" })).answer).toBe("M");
  });

  it("where a model sees the calls so far and the approval, under the same budget", async () => {
    const [pay, ship] = [write("pay"), write("ship", { needsApproval: true })];
    const plan = { goal: "g", plan: ["pay", "ship"].map((name) => ({ step: name, tool: name })) };
    const script = [
      { json: plan },
      call(...PAY),
      "Paid.",
      { json: { reason: "r", decision: "continue" } },
      call(...SHIP),
    ];
    const first = reactAgent(script, { strategy: planExecute(), tools: [pay, ship], limits: { modelCalls: 7 } }).agent;
    const { runId } = await first.run("Pay and ship");
    const { agent, model } = reactAgent([call(...SHIP), "Out of calls."], { tools: [pay, ship], store: first.store });

    expect(await agent.resume(runId, { q1: true })).toMatchObject({
      stopReason: "modelCalls",
      usage: { modelCalls: 7 },
    });
    expect(toolTexts(model.requests[0])).toEqual(["pay 1", expect.stringMatching(/^The person approved this call/)]);
    expect(textOf(model.requests[0].messages.at(-1))).toMatch(/^Pay and ship\n/);
    expect([pay.runs.length, ship.runs.length, (await agent.store.getRun(runId)).strategy]).toEqual([1, 1, "react"]);
  });

  it("when a step names a tool that has gone, but not when the run fails as it did before", async () => {
    const inChild = strategy((run, input) => run.child(calling([SHIP]), input, { tools: ["ship"] }));
    const first = agentWith(inChild, [write("ship", { needsApproval: true })]);
    const { runId } = await first.run("go");
    const changed = agentWith(inChild, [], first.store);
    for (const answers of [{ q1: true }, {}])
      expect((await changed.resume(runId, answers)).error.code).toBe("unknown_tool");
    expect(await eventsOf(changed, runId, "restart")).toHaveLength(1);
    expect((await first.resume(runId)).answer).toBe("ship 1");
  });

  it("but not for a slip in the arguments that validation mends", async () => {
    const pay = write("pay", { input: z.object({ amount: z.number() }), needsApproval: true });
    const first = agentWith(calling([["pay", { amount: "7" }]]), [pay]);
    const { runId } = await first.run("go");
    await agentWith(calling([PAY]), [pay], first.store).resume(runId, { q1: true });
    expect([pay.runs, await eventsOf(first, runId, "restart")]).toEqual([[{ amount: 7 }], []]);
  });
});

it("a call through the run inside a step throws at once", async () => {
  const pay = write("pay", { needsApproval: true });
  const nested = strategy(async (run) => ({
    answer: await run.step("pay", () => Promise.resolve().then(() => run.callTool({ name: "pay", input: {} }))),
  }));
  const { error } = await agentWith(nested, [pay]).run("go");
  expect([error.message, pay.runs]).toEqual([expect.stringMatching(/^run.callTool\(\) cannot be called inside/), []]);
});

it("a number that JSON would turn into null never reaches a tool", async () => {
  const pay = write("pay");
  const { answer } = await agentWith(calling([["pay", { amount: 1 / 0 }]]), [pay]).run("go");
  expect([answer, pay.runs]).toEqual([expect.stringContaining("Infinity, which is not a finite number"), []]);
});

it("a step may run another agent, and the strategy may call beside it", async () => {
  const other = agentWith(calling([PAY]), [write("pay")]);
  const beside = strategy(async (run) => {
    const both = [
      run.step("other", async () => (await other.run("go")).answer),
      run.callTool({ name: "look", input: {} }),
    ];
    const [answer, { value }] = await Promise.all(both);
    return { answer: `${answer} ${value}` };
  });
  const look = tool({ name: "look", description: "", input: z.object({}), effect: "read", execute: () => "seen" });
  expect((await agentWith(beside, [look]).run("go")).answer).toBe("pay 1 seen");
});

it("approveAll answers approvals without a resume, and nothing else", async () => {
  const [pay, slow] = [
    write("pay", { needsApproval: true }),
    write("slow", { timeoutMs: 1 }, () => new Promise(() => {})),
  ];
  const agent = agentWith(calling([PAY, PAY, ["slow", {}], ["slow", {}]]), [pay, slow]);
  const { runId, questions } = await agent.run("go", { approveAll: true });
  expect([questions, pay.runs.length, slow.runs.length]).toMatchObject([[{ kind: "unknown-outcome" }], 2, 1]);
  expect([(await eventsOf(agent, runId, "answer")).length, await eventsOf(agent, runId, "run-resume")]).toEqual([
    2,
    [],
  ]);
});
