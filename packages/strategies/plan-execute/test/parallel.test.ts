import { createAgent, type ModelRequest, textOf, tool } from "@kangae/core";
import { planExecute } from "@kangae/plan-execute";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { calculator } from "@kangae/tools/calculator";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";

const call = (number: number, name: string, key: string, needs: number[] = []) => ({
  number,
  step: `${name} ${key}`,
  tool: name,
  needs,
  input: { key },
});
const plan = (...steps: object[]) => ({ json: { goal: "The goal", plan: steps } });
const revise = (...steps: object[]) => ({ json: { reason: "More.", decision: "revise", plan: steps } });
const finish = { json: { reason: "Enough.", decision: "finish" } };
const lastText = ({ messages }: ModelRequest) => textOf(messages.at(-1));

/** The planner follows `plans`, the executor makes a write as planned, the answer repeats its prompt, and a key of "bad" fails. */
function setUp(plans: object[], options = {}, during = async (_key: string) => {}) {
  const log: string[] = [];
  const keyed = (name: string, effect: "read" | "write") =>
    tool({
      name,
      description: "",
      effect,
      input: z.object({ key: z.string() }),
      async execute({ key }) {
        log.push(`+${key}`);
        await during(key);
        log.push(`-${key}`);
        if (key === "bad") throw new Error("No such key");
        return key;
      },
    });
  const planner = scriptedModel(plans);
  const executor = scriptedModel((request) => {
    const planned = request.tools?.[0].name === "put" && /\{"key".*/.exec(lastText(request))?.[0];
    return planned ? { calls: [{ name: "put", input: JSON.parse(planned) }] } : "Thought out.";
  });
  const parts = {
    strategy: planExecute({ parallel: true, ...options }),
    model: scriptedModel(lastText),
    models: { planner, executor },
    tools: [keyed("get", "read"), keyed("put", "write"), calculator()],
  };
  const started = () => log.filter((line) => line.startsWith("+")).map((line) => line.slice(1));
  return { parts, agent: createAgent(parts), planner, executor, log, started };
}

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

test("eight independent lookups run at once, and take three model calls in all", async () => {
  const keys = [..."abcdefgh"];
  const all = gate();
  const { agent, started } = setUp([plan(...keys.map((key, i) => call(i + 1, "get", key))), finish], {}, () => {
    if (started().length === 8) all.open();
    return all.opened;
  });
  const result = await agent.run("go");
  expect(result).toMatchObject({ stopReason: "answered", usage: { modelCalls: 3, toolCalls: 8 } });
  for (const key of keys) expect(result.answer).toContain(`Result: ${key}`);
});

test("a step starts when its own needs are met, without waiting for a slower one", async () => {
  const last = gate();
  const steps = plan(call(1, "get", "slow"), call(2, "get", "quick"), call(3, "get", "last", [2]));
  const { agent, log } = setUp([steps, finish], {}, async (key) => {
    if (key === "last") last.open();
    if (key === "slow") await last.opened;
  });
  await agent.run("go");
  expect(log.indexOf("+last")).toBeLessThan(log.indexOf("-slow"));
  expect(log.indexOf("+last")).toBeGreaterThan(log.indexOf("-quick"));
});

test("in any plan without a cycle, however listed, each step runs once and after its needs", async () => {
  const shapes = fc.array(fc.record({ rank: fc.nat(), needs: fc.array(fc.nat()) }), { minLength: 1, maxLength: 12 });
  const property = fc.asyncProperty(shapes, async (shape) => {
    const steps = shape.map(({ needs }, i) => call(i + 1, "get", `k${i + 1}`, i ? needs.map((n) => (n % i) + 1) : []));
    const listed = steps.toSorted((a, b) => shape[a.number - 1].rank - shape[b.number - 1].rank);
    const { agent, log } = setUp([plan(...listed), finish]);
    await agent.run("go");
    expect(log).toHaveLength(steps.length * 2);
    for (const { number, needs } of steps) {
      for (const need of needs) expect(log.indexOf(`-k${need}`)).toBeLessThan(log.indexOf(`+k${number}`));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("numbers are pasted into arguments at no cost, and using a result counts as needing it", async () => {
  const sum = { number: 1, step: "Add", tool: "calculator", needs: [], input: { expression: "{result-7}+{result-9}" } };
  const { agent } = setUp([plan(sum, call(7, "get", "40"), call(9, "get", "2.5")), finish]);
  expect(await agent.run("go")).toMatchObject({ answer: expect.stringContaining("42.5"), usage: { modelCalls: 3 } });
});

test.each([
  ["text", "x'; DROP TABLE t", { key: "id = '{result-1}'" }],
  ["a negative number", "-3", { key: "{result-1}^2" }],
  ["empty arguments", "seen", {}],
  ["no arguments", "seen", undefined],
])("a step with %s goes to the executor, which sees only the results it needs", async (_name, first, input) => {
  const steps = plan(call(1, "get", first), call(2, "get", "unrelated"), { ...call(3, "get", "it", [1]), input });
  const { agent, executor, started } = setUp([steps, finish], { checkCalls: false });
  await agent.run("go");
  expect(started()).toEqual([first, "unrelated"]);
  const prompts = executor.requests.map(({ messages }) => messages.map(textOf).join("\n"));
  expect(prompts).toEqual([expect.stringContaining(`Result: ${first}`)]);
  expect(prompts[0]).not.toContain("unrelated");
});

test("a write keeps its place in the plan, and does not follow a failure", async () => {
  const ordered = setUp([plan(call(1, "get", "a"), call(2, "put", "b"), call(3, "get", "c")), finish]);
  await ordered.agent.run("go");
  expect(ordered.log.join(" ")).toBe("+a -a +b -b +c -c");
  const failing = setUp([plan(call(1, "get", "bad"), call(2, "put", "b")), finish]);
  expect((await failing.agent.run("go")).answer).toContain("[pending] put b");
  expect(failing.started()).toEqual(["bad"]);
});

test.each([
  ["step 1 needs 2; step 2 needs 1", [call(1, "get", "a", [2]), call(2, "get", "b", [1])]],
  ["step 1 needs 1", [call(1, "get", "{result-1}")]],
  ["Step 1 needs step 5", [call(1, "get", "a", [5])]],
  ["Step 1 needs step 4", [call(1, "get", "{result-4}")]],
  ["Two steps have the number 1", [call(1, "get", "a"), call(1, "get", "b")]],
])("the planner is told: %s", async (problem, steps) => {
  const { agent, planner, started } = setUp([plan(...steps), plan(call(1, "get", "mended")), finish]);
  expect(await agent.run("go")).toMatchObject({ stopReason: "answered" });
  expect(lastText(planner.requests[1])).toContain(problem);
  expect(started()).toEqual(["mended"]);
});

test("a planner that never mends its plan ends the run with nothing done", async () => {
  const { agent } = setUp(Array(4).fill(plan(call(1, "get", "a", [1]))));
  expect(await agent.run("go")).toMatchObject({ stopReason: "invalidPlan", usage: { modelCalls: 4, toolCalls: 0 } });
});

const recovery = [
  plan(call(1, "put", "1"), call(2, "get", "bad"), call(3, "get", "after", [2]), call(4, "get", "aside")),
  revise(call(5, "get", "after", [2])),
  revise({ ...call(1, "put", "1"), step: "Reworded" }, call(2, "get", "2"), call(3, "put", "{result-1}+{result-2}"), {
    number: 4,
    step: "Think about {result-2}",
    tool: "none",
    needs: [],
  }),
  finish,
];

test.each([
  ["aaaa", "a"],
  ["abcd", "abcd"],
])("a full plan of writes with one wording and the keys %s makes %s", async (keys, made) => {
  const steps = [...keys].map((key, index) => ({
    number: index + 1,
    step: "Pay.",
    tool: "put",
    needs: [],
    input: { key },
  }));
  const { agent, started } = setUp([plan(...steps), finish], { maxSteps: 4 });
  await agent.run("go");
  expect(started().join("")).toBe(made);
});

test("a failure holds back only what needs it, and a replan repeats nothing that succeeded", async () => {
  const { agent, planner, started } = setUp(recovery);
  expect(await agent.run("go")).toMatchObject({ stopReason: "answered" });
  expect(lastText(planner.requests[1])).toMatch(/2\. \[failed\].*No such key.*3\. \[pending\].*4\. \[done\]/s);
  expect(lastText(planner.requests[2])).toContain("needs step 2, which is neither in the plan nor done");
  expect(started()).toEqual(["1", "bad", "aside", "2", "1+2"]);
});

test("it survives a crash at any point, in any order of completion", async () => {
  const { parts } = setUp(recovery, { review: true });
  expect((await checkStrategy({ ...parts, task: "go" })).answer).toContain("Result: 1+2");
});

test("a replan that adds nothing new goes to the answer, and replans are capped", async () => {
  const same = setUp([plan(call(1, "put", "lamp")), revise(call(2, "put", "lamp"))]);
  expect(await same.agent.run("go")).toMatchObject({ stopReason: "answered", usage: { modelCalls: 3, toolCalls: 1 } });
  const bad = call(1, "get", "bad");
  const stubborn = setUp([plan(bad), revise(bad), revise(bad)], { maxReplans: 1 });
  expect(await stubborn.agent.run("go")).toMatchObject({ stopReason: "replans", usage: { toolCalls: 2 } });
});

test("without replanning it takes two calls and reports a failure, and an empty plan goes to the answer", async () => {
  const { agent } = setUp([plan(call(1, "get", "bad"))], { replan: false });
  expect(await agent.run("go")).toMatchObject({ stopReason: "stepFailed", usage: { modelCalls: 2 } });
  expect(await setUp([plan()]).agent.run("hello")).toMatchObject({ answer: "hello", usage: { modelCalls: 2 } });
});

test("a reviewer can send a plan back and edit the next, and a bad edit is asked about again", async () => {
  const plans = [plan(call(1, "put", "a")), plan(call(1, "put", "b")), revise(call(2, "put", "d"))];
  const { agent, planner, started } = setUp(plans, { review: true });
  let result = await agent.run("go");
  const reply = async (answer) => {
    result = await agent.resume(result.runId, { [result.questions[0].id]: answer });
    return result.questions[0];
  };
  expect((await reply({ approve: false, reason: "Use b" })).input).toEqual(plans[1].json);
  expect(lastText(planner.requests[1])).toContain("Use b");
  expect((await reply({ approve: true, input: [call(1, "put", "c", [1])] })).prompt).toContain("cycle");
  expect((await reply({ approve: true, input: [call(1, "erase", "c")] })).prompt).toContain("known tools");
  expect(started()).toEqual([]);
  expect((await reply({ approve: true, input: { plan: [call(1, "put", "c")] } })).input.plan).toEqual([
    call(2, "put", "d"),
  ]);
  await reply(false);
  expect(result).toMatchObject({ status: "completed", stopReason: "planRejected" });
  expect(started()).toEqual(["c"]);
});
