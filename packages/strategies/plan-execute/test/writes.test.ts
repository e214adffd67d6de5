import { createAgent, textOf } from "@kangae/core";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";

const lastText = ({ messages }) => textOf(messages.at(-1));

describe.each([false, true])("with parallel: %s", (parallel) => {
  let number = 0;
  /** "pay 7" is a step for the tool `pay`, whose executor passes it 7. */
  const stepsOf = (texts) =>
    texts.map((step) => ({ step, tool: step.split(" ")[0], ...(parallel && { number: ++number + 100, needs: [] }) }));
  const plan = (...texts) => ({ json: { goal: "The goal", plan: stepsOf(texts) } });
  const revise = (...texts) => ({ json: { reason: "More.", decision: "revise", plan: stepsOf(texts) } });

  /** The replanner gives each of `revisions` in turn once no step is pending, and then finishes. */
  function setUp(first, revisions, { report = (text) => text, ...options } = {}) {
    const log = [];
    const define = (name, effect) => ({
      name,
      description: name,
      effect,
      input: { type: "object", properties: { n: { type: "string" } }, required: ["n"] },
      execute: ({ n }) => `${name} ${log.push(`${name} ${n}`)}`,
    });
    const planner = scriptedModel((request, { index }) => {
      if (index === 0) return first;
      if (lastText(request).includes("[pending]")) return { json: { reason: "Ok.", decision: "continue" } };
      return revisions.shift() ?? { json: { reason: "Enough.", decision: "finish" } };
    });
    const executor = scriptedModel(({ messages }) => {
      const result = messages.find(({ role }) => role === "tool");
      if (result) return report(textOf(result));
      const [name, n] = lastText({ messages }).split(" ");
      return { calls: [{ name, input: { n } }] };
    });
    const strategy = planExecute({ parallel, ...options, prompts: { step: ({ step }) => step.step } });
    const tools = [define("pay", "write"), define("fix", "write"), define("test", "read")];
    const agent = createAgent({ model: scriptedModel(lastText), models: { planner, executor }, strategy, tools });
    return { agent, planner, log };
  }

  /** Only an executor of its own reports on a call. */
  const reporting = (reply) => ({ executor: react(), report: () => reply });

  it.each([
    ["empty", ""],
    ["cut off", { text: "I have", finish: "length" }],
    ["filtered", { finish: "refusal" }],
  ])(
    "a payment whose report is %s is told to the replanner and the answer, and not made again",
    async (_how, reply) => {
      const { agent, planner, log } = setUp(plan("pay 7"), [revise("pay 7 again")], reporting(reply));
      const { answer } = await agent.run("go");
      expect(log).toEqual(["pay 7"]);
      for (const text of [lastText(planner.requests[1]), answer]) expect(text).toContain('- pay {"n":"7"} gave: pay 1');
    },
  );

  it("another try at a failed step asks before it pays a different sum", async () => {
    const { agent, log } = setUp(plan("pay 7"), [revise("pay 8")], reporting(""));
    expect([(await agent.run("go")).questions, log]).toMatchObject([[{ input: { n: "8" } }], ["pay 7"]]);
  });

  it("a further payment after a step that worked is new work", async () => {
    const { agent, log } = setUp(plan("pay 7"), [revise("pay 8")]);
    expect([(await agent.run("go")).status, log]).toEqual(["completed", ["pay 7", "pay 8"]]);
  });

  it.each([
    ["in the same revision", ["test a"], ["fix a", "test a"]],
    ["in the plan before", ["test a", "fix a"], ["test a"]],
    ["when the whole plan is listed again", ["test a", "fix a"], ["test a", "fix a", "test a"]],
  ])("the tests run again after a fix %s", async (_when, first, revised) => {
    const { agent, log } = setUp(plan(...first), [revise(...revised)]);
    await agent.run("go");
    expect(log).toEqual(["test a", "fix a", "test a"]);
  });

  it.each([
    [{}, ["test a"]],
    [{ again: true }, ["test a", "test a"]],
  ])("a finished read that is listed with %j runs as %j", async (mark, ran) => {
    const revision = revise("test a");
    Object.assign(revision.json.plan[0], mark);
    const { agent, log } = setUp(plan("test a"), [revision]);
    await agent.run("go");
    expect(log).toEqual(ran);
  });

  it("a payment whose step has not failed is made twice if one plan lists it twice", async () => {
    const { agent, log } = setUp(plan("pay 7", "pay 7"), [], { replan: "always" });
    await agent.run("go");
    expect(log).toEqual(["pay 7", "pay 7"]);
  });

  it("the reason for denying a revised plan reaches the planner", async () => {
    const { agent, planner, log } = setUp(plan("test a"), [revise("pay 7"), revise("pay 5")], { review: true });
    const { runId } = await agent.run("go");
    await agent.resume(runId, { q1: true });
    await agent.resume(runId, { q2: { approve: false, reason: "Five at most" } });
    expect(lastText(planner.requests.at(-1))).toContain("Five at most");
    expect([(await agent.resume(runId, { q3: true })).stopReason, log]).toEqual(["answered", ["test a", "pay 5"]]);
  });
});
