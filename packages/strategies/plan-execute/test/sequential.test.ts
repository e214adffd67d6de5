import { createAgent, readRun, textOf, tool } from "@kangae/core";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";
import { z } from "zod";

const steps = (...texts) => texts.map((step) => ({ step, tool: "act" }));
const plan = (...texts) => ({ json: { goal: "the goal", plan: steps(...texts) } });
const decide = (decision, ...texts) => ({ json: { reason: `so ${decision}`, decision, plan: steps(...texts) } });

/** An executor that calls `act` with its step's text and reports the result. `act` fails on any step in `failing`. */
function setUp(plannerScript, options = {}, failing = []) {
  const acted = [];
  const act = tool({
    name: "act",
    description: "Does a thing",
    input: z.object({ what: z.string() }),
    execute({ what }) {
      acted.push(what);
      if (failing.includes(what)) throw Object.assign(new Error("refused"), { uncertain: false });
      return `<${what}>`;
    },
  });
  const executor = scriptedModel(({ messages }) => {
    const last = messages.at(-1);
    if (last.role === "tool") return last.isError ? "All went well." : textOf(last);
    return { calls: [{ name: "act", input: { what: textOf(last) } }] };
  });
  const planner = scriptedModel(plannerScript);
  const model = scriptedModel(({ messages }) => textOf(messages.at(-1)));
  const strategy = planExecute({ replan: "always", ...options, prompts: { step: ({ step }) => step.step } });
  const parts = { model, models: { planner, executor }, strategy, tools: [act] };
  return { acted, planner, parts, agent: createAgent(parts) };
}

describe("plan-execute", () => {
  it("passes results along, on a planner and an executor of their own, and is durable", async () => {
    const { parts } = setUp([plan("find", "double {result-1}"), decide("continue"), decide("finish")]);
    const result = await checkStrategy({ task: "go", ...parts });
    expect([result.stopReason, result.answer]).toEqual(["answered", expect.stringContaining("<double <find>>")]);
  });

  it("finishes early when the replanner says so", async () => {
    const { agent, acted } = setUp([plan("a", "b"), decide("finish")]);
    await agent.run("go");
    expect(acted).toEqual(["a"]);
  });

  it("goes to the answer when a replan adds nothing new", async () => {
    const { agent, acted } = setUp((_request, { index }) =>
      index === 0 ? plan("switch on the lamp") : decide("revise", "1. Switch on the lamp."),
    );
    expect([(await agent.run("go")).stopReason, acted]).toEqual(["answered", ["switch on the lamp"]]);
  });

  it("shows the replanner every step, and retries only the one that failed, however the executor describes it", async () => {
    const all = ["make folder", "write file", "publish"];
    const script = [plan(...all), decide("continue"), decide("continue"), decide("revise", ...all), decide("finish")];
    const { agent, acted, planner } = setUp(script, { executor: react() }, ["publish"]);
    await agent.run("go");
    expect(acted).toEqual([...all, "publish"]);
    expect(textOf(planner.requests[3].messages.at(-1))).toMatch(
      /done.*make folder[\s\S]*<write file>[\s\S]*failed.*publish[\s\S]*refused/,
    );
  });

  it("does not mistake a step with another sign or decimal point for a finished one", async () => {
    const { agent, acted } = setUp([
      plan("add 1.5"),
      decide("revise", "add 15", "add -1.5"),
      decide("continue"),
      decide("finish"),
    ]);
    await agent.run("go");
    expect(acted).toEqual(["add 1.5", "add 15", "add -1.5"]);
  });

  it.each([
    ["aaaaaa", "a"],
    ["ababab", "ab"],
    ["aabbbb", "aab"],
    ["aaaaa", "aaaaa"],
    ["abcdab", "abcdab"],
  ])("with room for six steps, a plan or a revision of %s runs %s", async (written, run) => {
    const first = setUp([plan(...written)], { maxSteps: 6, replan: false });
    const { events } = await readRun(first.agent.store, (await first.agent.run("go")).runId);
    expect([first.acted.join(""), events.some(({ name }) => name === "loop")]).toEqual([run, run !== written]);

    const script = [plan("x"), decide("revise", ...written)];
    const revised = setUp((_request, { index }) => script[index] ?? decide("continue"), { maxSteps: 6 });
    await revised.agent.run("go");
    expect(revised.acted.join("")).toBe(`x${run}`);
  });

  it("caps replans", async () => {
    const { agent, acted } = setUp(
      (_request, { index }) => (index === 0 ? plan("try 0") : decide("revise", `try ${index}`)),
      { maxReplans: 2 },
    );
    expect([(await agent.run("go")).stopReason, acted]).toEqual(["replans", ["try 0", "try 1", "try 2"]]);
  });

  it("without the replanner, acts on the plan and stops at a failure", async () => {
    const { agent, acted, planner } = setUp([plan("a", "b", "c")], { replan: false }, ["b"]);
    expect([(await agent.run("go")).stopReason, acted, planner.requests.length]).toEqual(["stepFailed", ["a", "b"], 1]);
  });

  it("sends a plan that names an unknown tool back to the planner", async () => {
    const { agent, acted } = setUp([
      { json: { goal: "g", plan: [{ step: "x", tool: "browser" }] } },
      plan("a"),
      decide("finish"),
    ]);
    await agent.run("go");
    expect(acted).toEqual(["a"]);
  });

  it("notes the plan, its revisions and the reasons", async () => {
    const { agent } = setUp([plan("a", "b"), decide("revise", "c"), decide("finish")]);
    const { events } = await readRun(agent.store, (await agent.run("go")).runId);
    const notes = (name) =>
      events.filter((event) => event.name === name && event.type === "note").map(({ data }) => data);
    expect(notes("replan").map(({ reason }) => reason)).toEqual(["so revise", "so finish"]);
    expect(notes("plan").at(-1)).toMatchObject({
      revision: 1,
      steps: [
        { step: "a", status: "done" },
        { step: "c", status: "done" },
      ],
    });
  });
});

describe("plan review", () => {
  it("runs nothing first, refuses a bad edit, and runs a good one", async () => {
    const { agent, acted } = setUp([plan("a"), decide("finish")], { review: true });
    const { runId, questions } = await agent.run("go");
    expect([questions[0].input, acted]).toEqual([plan("a").json, []]);
    expect((await agent.resume(runId, { q1: { approve: true, input: { plan: 3 } } })).questions[0].prompt).toMatch(
      /The edit must be/,
    );
    await agent.resume(runId, { q2: { approve: true, input: plan("b").json } });
    expect(acted).toEqual(["b"]);
  });

  it("gives the planner the reason for a rejection, and stops on one without", async () => {
    const { agent, acted, planner } = setUp([plan("a"), plan("b")], { review: true });
    const { runId } = await agent.run("go");
    await agent.resume(runId, { q1: { approve: false, reason: "too slow" } });
    expect(textOf(planner.requests[1].messages.at(-1))).toContain("too slow");
    expect([(await agent.resume(runId, { q2: false })).stopReason, acted]).toEqual(["planRejected", []]);
  });

  it("covers a revised plan too", async () => {
    const { agent, acted } = setUp([plan("a"), decide("revise", "b")], { review: true });
    const again = await agent.resume((await agent.run("go")).runId, { q1: true });
    expect([again.questions[0].input.plan, acted]).toEqual([steps("b"), ["a"]]);
  });
});

describe.each([false, true])("with parallel: %s", (parallel) => {
  async function requestsFor(task, capabilities = {}) {
    const step = { step: "Work it out.", tool: "none", ...(parallel && { number: 1, needs: [] }) };
    const script = [{ json: { goal: "The total", plan: [step] } }, "12", decide("finish"), "It is 12."];
    const model = scriptedModel(script, { capabilities });
    expect((await createAgent({ model, strategy: planExecute({ parallel }) }).run(task)).answer).toBe("It is 12.");
    return model.requests;
  }

  it("shows only a small model how to answer from the results", async () => {
    const replies = async (capabilities) =>
      (await requestsFor("Add 5 and 7.", capabilities)).at(-1).messages.filter(({ role }) => role === "assistant");
    expect([(await replies({})).length, (await replies({ needsExamples: true })).length]).toEqual([0, 2]);
  });
});

describe("the executor's tools", () => {
  const tools = ["find", "pay"].map((name) =>
    tool({ name, description: name, input: z.object({}), execute: () => "" }),
  );

  it.each([
    [{}, "find", ["find"]],
    [{ parallel: true }, "find", ["find"]],
    [{}, "none", ["find", "pay"]],
    [{ stepTools: "all" }, "find", ["find", "pay"]],
  ])("with %j, a step that names %s gets %j", async (options, named, offered) => {
    const step = { step: "Find it.", tool: named, ...(options.parallel && { number: 1, needs: [] }) };
    const model = scriptedModel([{ json: { goal: "Pay", plan: [step] } }, "Found.", decide("finish"), "Done."]);
    await createAgent({ model, tools, strategy: planExecute(options) }).run("Find it and pay.");
    expect(model.requests[1].tools.map(({ name }) => name)).toEqual(offered);
  });

  it("cannot be set to anything else, nor can other options", () => {
    expect(() => planExecute({ replan: "never" })).toThrow('"replan" must be true, false or "always", not "never"');
    expect(() => planExecute({ maxSteps: 0 })).toThrow('"maxSteps" must be a whole number from 1, not 0');
    expect(() => planExecute({ stepTools: "some" })).toThrow('"stepTools" must be "named" or "all", not "some"');
  });
});
