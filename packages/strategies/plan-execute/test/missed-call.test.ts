import { createAgent, textOf, tool } from "@kangae/core";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const lastText = ({ messages }) => textOf(messages.at(-1));

/** A plan of one step that names `named`. The answer repeats its prompt, which reports the step. */
function setUp(named, executorScript, options = {}) {
  const called = [];
  const keyed = (name, effect) =>
    tool({
      name,
      description: "",
      effect,
      input: z.object({ key: z.string() }),
      execute({ key }) {
        called.push(`${name} ${key}`);
        if (key === "bad") throw new Error("No such key");
        return `<${key}>`;
      },
    });
  const clerk = createAgent({
    name: "clerk",
    strategy: react(),
    model: scriptedModel([{ calls: [{ name: "pay", input: { key: "rent" } }] }, "I could not pay."]),
    tools: [keyed("pay", "write")],
  });
  const step = { step: "Do it.", tool: named, ...(options.parallel && { number: 1, needs: [] }) };
  const planner = scriptedModel([{ json: { goal: "The goal", plan: [step] } }]);
  const executor = scriptedModel(executorScript);
  const parts = {
    model: scriptedModel(lastText),
    models: { planner, executor },
    strategy: planExecute({ replan: false, ...options }),
    tools: [keyed("get", "read"), keyed("pay", "write"), keyed("set", "idempotent"), clerk.asTool({ description: "" })],
  };
  return { called, executor, parts, run: () => createAgent(parts).run("go") };
}

test.each([{}, { parallel: true }])("with %j, a made-up result gives way to a real lookup", async (options) => {
  const script = ["It is 28.", { json: { key: "high" } }];
  const { called, executor, run } = setUp("get", script, options);
  const { answer } = await run();
  expect(called).toEqual(["get high"]);
  expect(executor.requests.map(lastText).join()).not.toContain("28");
  expect(answer).toMatch(/\[done\] Do it\. {"key":"high"}\s+Result: <high>\n/);

  const replayed = await checkStrategy({ task: "go", ...setUp("get", script, options).parts });
  expect(replayed.answer).toBe(answer);
});

test.each([
  ["fails", [{ json: { key: "bad" } }], "No such key"],
  ["gets no valid arguments", ["no", "no", "no"], "still invalid"],
])("the step fails when the call made for it %s", async (_name, replies, reason) => {
  const { answer, stopReason } = await setUp("get", ["It is 28.", ...replies]).run();
  expect(stopReason).toBe("stepFailed");
  expect(answer).toContain(reason);
  expect(answer).not.toContain("28");
});

test.each(["pay", "set"])("%s is never called for the executor, and the step fails", async (named) => {
  const { called, run } = setUp(named, ["Done."]);
  expect((await run()).answer).toContain(`[failed] Do it.\n   Result: Done. [${named} was not called]`);
  expect(called).toEqual([]);
});

test("an agent that is called for the executor cannot write", async () => {
  const { called, run } = setUp("clerk", ["Paid.", { json: { task: "Pay the rent." } }]);
  expect((await run()).answer).toContain("Result: I could not pay.");
  expect(called).toEqual([]);
});

test.each([
  ["names no tool", "none", "Thought out.", {}],
  ["is reported failed", "get", "FAILED: no key is known", {}],
  ["runs with checkCalls off", "get", "It is 28.", { checkCalls: false }],
])("the executor's word stands for a step that %s", async (_name, named, reply, options) => {
  const { called, executor, run } = setUp(named, [reply], options);
  expect((await run()).answer).toContain(`Result: ${reply.replace("FAILED: ", "")}\n`);
  expect([called, executor.requests.length]).toEqual([[], 1]);
});
