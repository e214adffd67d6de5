import { verify } from "@kangae/auto";
import { createAgent, forkRun, readRun, textOf, tool } from "@kangae/core";
import { selfConsistency } from "@kangae/cot";
import { planExecute } from "@kangae/plan-execute";
import { react, reactText } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";
import { call, calling, deferred, hang, lastText, reactAgent, spy, strategy, toolTexts, write } from "./support.js";

const allText = ({ messages }) => messages.map(textOf).join("\n");

describe("a retry", () => {
  const verdict = (verdict) => ({ json: { reason: "r", verdict } });

  /** Each attempt makes its calls one by one and answers with the last result. The first fails its check. */
  function retrying(first, second, effect = "idempotent") {
    const file = { text: "" };
    const put = write("put", { effect }, ({ text }) => Object.assign(file, { text }) && "saved");
    const tools = { put, cat: write("cat", {}, () => file.text), pay: write("pay") };
    const attempt = (calls) => [...calls.map((made) => call(...made)), lastText];
    const turns = [...attempt(first), verdict("fail"), ...attempt(second), verdict("pass")];
    const script = (request, { index }) => (turns[index] === lastText ? lastText(request) : turns[index]);
    return { file, ...tools, ...reactAgent(script, { strategy: verify(), tools: Object.values(tools) }) };
  }
  const put = (text) => ["put", { text }];

  it("does not get a result that its own write has made stale", async () => {
    const { agent, cat } = retrying([put("BROKEN"), ["cat"]], [put("FIXED"), ["cat"]]);
    const { runId, questions } = await agent.run("go");
    expect([questions[0].prompt, cat.runs.length]).toEqual([expect.stringMatching(/^cat has already run/), 1]);
    expect((await agent.resume(runId, { q1: true })).answer).toBe("FIXED");
  });

  it("nor when it makes both calls in one turn", async () => {
    const { put: saver, cat } = retrying([], []);
    const both = (text) => ({ calls: [{ name: "put", input: { text } }, { name: "cat" }] });
    const script = [both("BROKEN"), "No.", verdict("fail"), both("FIXED")];
    const { questions } = await reactAgent(script, { strategy: verify(), tools: [saver, cat] }).agent.run("go");
    expect(questions).toMatchObject([{ tool: "cat" }]);
  });

  it("runs an idempotent tool again, with the key that the call had", async () => {
    const { agent, file, put: saver } = retrying([put("A"), put("B")], [put("A")]);
    expect([(await agent.run("go")).status, file.text]).toEqual(["completed", "A"]);
    expect(saver.keys[2]).toBe(saver.keys[0]);
  });

  it("reuses a payment when it has only saved the same things again", async () => {
    const calls = [put("A"), put("B"), ["pay", { to: 1 }]];
    const { agent, pay } = retrying(calls, calls);
    expect([(await agent.run("go")).answer, pay.runs.length]).toEqual([expect.stringMatching(/already done/), 1]);
  });

  it("is told when a reused write was followed by others", async () => {
    const { agent } = retrying([put("A"), put("B")], [put("A")], "write");
    expect((await agent.run("go")).answer).toMatch(/already done.*\nLater calls to put may have changed things/);
  });

  it("asks before it rewords a write", async () => {
    const { agent, pay } = retrying([["pay", { memo: "lamp" }]], [["pay", { memo: "the lamp" }]]);
    const { runId, questions } = await agent.run("go");
    expect(questions[0].prompt).toBe('pay {"memo":"lamp"} has already run, and this call may repeat it. Allow pay?');
    expect([(await agent.resume(runId, { q1: false })).answer, pay.runs.length]).toEqual([
      expect.stringMatching(/denied.*\n.*may repeat a call/),
      1,
    ]);
  });

  it("may correct a write that failed", async () => {
    const pay = write("pay", {}, ({ to }) => (to === "B" ? "paid" : Promise.reject(new Error("No such payee."))));
    const script = [
      call("pay", { to: "A" }),
      "No.",
      verdict("fail"),
      call("pay", { to: "B" }),
      "Yes.",
      verdict("pass"),
    ];
    expect((await reactAgent(script, { strategy: verify(), tools: [pay] }).agent.run("go")).answer).toBe("Yes.");
  });
});

describe("a write whose outcome is unknown", () => {
  const slowPay = (options = {}) =>
    write("pay", { timeoutMs: 1, ...options }, (_, runs) => (runs > 1 ? "paid" : hang()));

  it("is not repeated by the next turn, or by a fork of it, unless a person says so", async () => {
    const pay = slowPay();
    const { agent } = reactAgent((request) => (lastText(request) === "go" ? call("pay") : "Ok."), { tools: [pay] });
    const { threadId } = await agent.run("go");
    const { runId, questions } = await agent.run("go", { threadId, approveAll: true });
    const forked = await agent.resume((await forkRun(agent.store, runId)).runId, {}, { approveAll: true });
    expect([questions[0].kind, forked.questions[0].kind, pay.runs.length]).toEqual([
      "unknown-outcome",
      "unknown-outcome",
      1,
    ]);
    await agent.resume(runId, { q1: { action: "retry" } });
    expect(pay.keys).toEqual([pay.keys[0], pay.keys[0]]);
    expect((await agent.run("go", { threadId })).status).toBe("completed");
  });

  it("is not repeated by the turn after a Ctrl-C", async () => {
    const ctrlC = new AbortController();
    const pay = write("pay", {}, () => ctrlC.abort() ?? hang());
    const { agent } = reactAgent(() => call("pay"), { tools: [pay] });
    const { threadId } = await agent.run("go", { signal: ctrlC.signal });
    expect([(await agent.run("go", { threadId })).questions[0].kind, pay.runs.length]).toEqual(["unknown-outcome", 1]);
  });

  it("makes a reworded call need approval, once", async () => {
    const pay = slowPay();
    const script = [...["a", "b", "c"].map((memo) => call("pay", { memo })), "Ok."];
    const { agent } = reactAgent(script, { tools: [pay] });
    const { runId, questions } = await agent.run("go");
    expect([questions[0].prompt, pay.runs.length]).toEqual([expect.stringMatching(/"a"} may have already run/), 1]);
    expect((await agent.resume(runId, { q1: true })).answer).toBe("Ok.");
  });

  it("does not hold up the other calls of its turn", async () => {
    const calls = ["a", "b"].map((memo) => ({ name: "pay", input: { memo } }));
    expect((await reactAgent([{ calls }, "Ok."], { tools: [slowPay()] }).agent.run("go")).answer).toBe("Ok.");
  });

  it("runs again with the same key when it is idempotent", async () => {
    const pay = slowPay({ effect: "idempotent" });
    await reactAgent([call("pay"), call("pay"), "Ok."], { tools: [pay] }).agent.run("go");
    expect(pay.keys).toEqual([pay.keys[0], pay.keys[0]]);
  });
});

it("a model that has seen a write's result may make it again", async () => {
  const add = write("add");
  await reactAgent([call("add"), call("add"), "Two."], { tools: [add] }).agent.run("go");
  expect(new Set(add.keys).size).toBe(2);
});

describe("a small model", () => {
  const small = { capabilities: { needsExamples: true } };

  it("that copies its last write gets the result again, and is neither obeyed nor put to the person", async () => {
    const pay = write("pay", { needsApproval: true });
    const script = (request) => (request.toolChoice === "none" ? "Paid." : call("pay", { amount: 7 }));
    const { agent, model } = reactAgent(script, { tools: [pay] }, small);
    const { answer } = await agent.resume((await agent.run("go")).runId, { q1: true });
    expect([answer, pay.runs.length]).toEqual(["Paid.", 1]);
    expect(lastText(model.requests[2])).toMatch(/^pay 1\nYou have just made this call/);
  });

  it.each([
    ["in one reply", [{ calls: [{ name: "add" }, { name: "add" }] }, "Two."]],
    ["with another call between", [call("add"), call("look"), call("add"), "Two."]],
  ])("may make a write twice %s", async (_how, script) => {
    const add = write("add");
    await reactAgent(script, { tools: [add, spy("look")] }, small).agent.run("go");
    expect(add.runs).toHaveLength(2);
  });

  it("does not keep a strategy's own code from making a write twice", async () => {
    const twice = calling(Array(2).fill(["add", {}]));
    expect((await reactAgent([], { strategy: twice, tools: [write("add")] }, small).agent.run("go")).answer).toBe(
      "add 1 / add 2",
    );
  });
});

describe("a fork", () => {
  it.each([[{ amount: 7 }], [{ amount: 8 }]])("asks before it calls a tool that wrote, with %j", async (input) => {
    const pay = write("pay");
    const { agent } = reactAgent([call("pay", { amount: 7 }), "Paid.", ...Array(2).fill(call("pay", input))], {
      tools: [pay],
    });
    const { runId } = await agent.run("go");
    const fork = await agent.resume((await forkRun(agent.store, runId)).runId);
    const forkOfFork = await agent.resume((await forkRun(agent.store, fork.runId)).runId);
    const prompt = 'pay {"amount":7} has already run in the run that this one was forked from. Allow pay?';
    expect([fork.questions, forkOfFork.questions, pay.runs.length]).toMatchObject([[{ prompt }], [{ prompt }], 1]);
  });

  it("keeps the earlier steps whose results came later", async () => {
    const third = deferred();
    const model = scriptedModel(async (_request, { index }) => {
      if (index === 2) third.resolve();
      await third.promise;
      return `Answer: ${index < 3 ? 1 : 2}`;
    });
    const agent = createAgent({ model, strategy: selfConsistency(undefined, { samples: 3, earlyStop: false }) });
    const fork = await forkRun(agent.store, (await agent.run("go")).runId, { step: 3 });
    expect([(await agent.resume(fork.runId)).answer, model.requests.length]).toEqual(["1", 4]);
  });

  it("keeps an approved write that finished beside the step, and asks nothing about it", async () => {
    const [pay, look] = [write("pay", { needsApproval: true }), spy("look")];
    const side = strategy(async (run) => {
      const results = await run.map("part", ["pay", "look"], (name, inner) => inner.callTool({ name, input: {} }));
      return { answer: results.map(({ value }) => value).join() };
    });
    const agent = createAgent({ model: scriptedModel([]), strategy: side, tools: [pay, look] });
    const { runId } = await agent.run("go");
    await agent.resume(runId, { q1: true });
    const { answer } = await agent.resume((await forkRun(agent.store, runId, { step: 2 })).runId);
    expect([answer, pay.runs.length, look.runs.length]).toEqual(["pay 1,ok", 1, 2]);
  });
});

describe("every write is known", () => {
  const plan = { json: { goal: "g", plan: [{ step: "Pay", tool: "pay" }] } };

  it("to the next turn, after a plan", async () => {
    const script = [plan, call("pay", { amount: 7 }), { json: { reason: "r", decision: "finish" } }, "Ok.", "Yes."];
    const { agent, model } = reactAgent(script, { strategy: planExecute(), tools: [write("pay")] });
    const { threadId } = await agent.run("go");
    await reactAgent([], { model, store: agent.store }).agent.run("Paid?", { threadId });
    expect(model.requests.at(-1).messages.map(({ content }) => content[0].input ?? content[0].text)).toEqual([
      "go",
      { amount: 7 },
      "pay 1",
      "Ok.",
      "Paid?",
    ]);
  });

  it.each([
    ["react", react(), [call("pay"), "Ok."]],
    ["react-text", reactText(), ["Action: pay\nAction Input: {}", "Final Answer: Ok."]],
  ])("to the next turn only once, after %s", async (_name, strategy, script) => {
    const { agent } = reactAgent(script, { strategy, tools: [write("pay")] });
    const { runId } = await agent.submit("next", { threadId: (await agent.run("go")).threadId });
    expect(allText(await readRun(agent.store, runId)).match(/pay 1/g)).toHaveLength(1);
  });

  it("to a vote whose first sample paid and was then filtered", async () => {
    const script = (request, { index }) => [call("pay"), { finish: "refusal" }][index] ?? `Saw: ${toolTexts(request)}`;
    const { agent } = reactAgent(script, { strategy: selfConsistency(react()), tools: [write("pay")] });
    expect(await agent.run("go")).toMatchObject({ answer: "Saw: pay 1", usage: { modelCalls: 3 } });
  });

  it("to the last call, when a limit stops an agent that is used as a tool", async () => {
    const refunds = (request) => call("refund", { n: request.messages.length });
    const clerk = reactAgent(refunds, { name: "clerk", tools: [write("refund")] }).agent.asTool({ description: "" });
    const script = (request) => toolTexts(request)[0] ?? call("clerk", { task: "refund" });
    const { answer } = await reactAgent(script, { tools: [clerk], limits: { toolCalls: 4 } }).agent.run("go");
    expect(answer.match(/^- .*/gm)).toEqual(
      [1, 3, 5].map((n, index) => `- refund {"n":${n}} gave: refund ${index + 1}`),
    );
  });

  it("by name alone, when another flow made it", async () => {
    async function flow(_input, run) {
      await run.callTool({ name: "pay", input: { card: "4242" } });
      throw new Error("Broke.");
    }
    const checkout = tool({ name: "checkout", description: "", input: { type: "object" }, flow });
    const script = (request) => toolTexts(request)[0] ?? call("checkout");
    const { answer } = await reactAgent(script, { tools: [checkout, write("pay")] }).agent.run("go");
    expect(answer).toBe("checkout failed: Broke.\nIt made these calls that change things:\n- pay succeeded");
  });

  it("to the user, when not even the last call gives an answer", async () => {
    const calls = [1, 2, 3, 4, 5].map((n) => ({ name: "pay", input: { n } }));
    const { answer } = await reactAgent([{ calls }, ""], {
      tools: [write("pay")],
      limits: { modelCalls: 2 },
    }).agent.run("go");
    expect(answer.match(/^- pay /gm)).toHaveLength(5);
  });

  it("to a strategy whose child threw", async () => {
    const catching = strategy(async (run, input) => {
      await run.child(react(), input).catch(() => {});
      return {
        answer: run
          .writes()
          .map(({ value }) => value)
          .join(),
      };
    });
    const script = [{ calls: [{ name: "look" }, { name: "pay" }] }, { finish: "refusal" }];
    const { agent } = reactAgent(script, { strategy: catching, tools: [spy("look"), write("pay")] });
    expect((await agent.run("go")).answer).toBe("pay 1");
  });
});
