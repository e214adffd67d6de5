import { auto } from "@kangae/auto";
import { createAgent, exportRun, textOf } from "@kangae/core";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";

const allText = ({ messages }) => messages.map(textOf).join("\n");
const finish = { json: { reason: "Enough.", decision: "finish" } };
const call = (name, input) => ({ calls: [{ name, input }] });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));

function toolsFor(log, results = {}) {
  const define = (name, effect) => ({
    name,
    description: name,
    effect,
    input: { type: "object", properties: { key: {}, page: { type: "integer" } }, required: ["key"] },
    execute({ key }) {
      if (key === "guess") throw new Error("No such key");
      log.push([name, key]);
      return results[key] ?? `Found ${JSON.stringify(key)}`;
    },
  });
  return [define("get", "read"), define("buy", "write")];
}

describe.each([false, true])("with parallel: %s", (parallel) => {
  /** Each step needs the one before. */
  const chain = (steps, first = 1) =>
    steps.map(([tool, key, rest], index) => ({
      step: `Step ${first + index}`,
      tool,
      ...(key !== undefined && { input: { key, ...rest } }),
      ...(parallel && { number: first + index, needs: index > 0 ? [first + index - 1] : [] }),
    }));
  const plan = (...steps) => ({ json: { goal: "The goal", plan: chain(steps) } });

  function setUp(script, results = {}, options = {}, more = []) {
    const log = [];
    const model = scriptedModel(script);
    const parts = {
      model,
      strategy: planExecute({ parallel, ...options }),
      tools: [...toolsFor(log, results), ...more],
    };
    return { log, model, parts, agent: createAgent(parts) };
  }

  const buying = (...inputs) => ({ calls: inputs.map((input) => ({ name: "buy", input })) });
  const partly = {
    json: { goal: "g", plan: chain([["get", "a"], ["buy"]]).map((step) => ({ input: { page: 1 }, ...step })) },
  };

  it.each([
    ["another value", plan(["get", "a"], ["buy", "lamp"]), buying({ key: "sofa" }), {}, []],
    ["a further argument", plan(["get", "a"], ["buy", "lamp"]), buying({ key: "lamp", page: 2 }), {}, []],
    ["a second call", plan(["get", "a"], ["buy", "lamp"]), buying({ key: "lamp" }, { key: "lamp" }), {}, ["lamp"]],
    ["another value for the one that it held", partly, buying({ key: "lamp", page: 2 }), {}, []],
    [
      "another value from an executor",
      plan(["get", "a"], ["buy", "lamp"]),
      buying({ key: "sofa" }),
      { executor: react() },
      [],
    ],
  ])("the approval of a plan does not cover %s", async (_what, planned, made, options, bought) => {
    const { agent, log } = setUp([planned, made, finish, "Done."], {}, { review: true, ...options });
    const { runId, questions } = await agent.resume((await agent.run("go")).runId, { q1: true });
    expect(questions).toMatchObject([{ tool: "buy", input: made.calls.at(-1).input }]);
    await agent.resume(runId, { q2: false });
    expect(log.slice(1).map(([, key]) => key)).toEqual(bought);
  });

  it.each([
    ["its own arguments", plan(["get", "a"], ["buy", "{result-1}"]), { key: "lamp" }],
    ["arguments that it left open", partly, { key: "lamp", page: 1 }],
  ])("the approval of a plan covers %s", async (_what, planned, input) => {
    const { agent, log } = setUp([planned, buying(input), finish, "Done."], { a: "lamp" }, { review: true });
    const { status } = await agent.resume((await agent.run("go")).runId, { q1: true });
    expect([status, log.at(-1)]).toEqual(["completed", ["buy", "lamp"]]);
  });

  it("50 reads whose arguments the plan holds take three calls", async () => {
    const { agent } = setUp([plan(...times(50, (n) => ["get", n])), finish, "Done."]);
    expect(await agent.run("go")).toMatchObject({ stopReason: "answered", usage: { modelCalls: 3, toolCalls: 50 } });
  });

  it.each([3, 50])("%i steps that must each read a result take one call each", async (count) => {
    const steps = times(count, (n) => call("get", { key: n }));
    const { agent, model } = setUp([plan(...times(count, () => ["get"])), ...steps, finish, "Done."]);
    expect(await agent.run("go")).toMatchObject({ stopReason: "answered", usage: { modelCalls: count + 3 } });
    expect(allText(model.requests[count])).toContain(`Found ${count - 1}`);
  });

  it("the journal holds a result a few times, not once for each later step", async () => {
    const steps = times(20, (n) => call("get", { key: n }));
    const { agent } = setUp([plan(...times(20, () => ["get"])), ...steps, finish, "Done."], { 1: "the first result" });
    const journal = await exportRun(agent.store, (await agent.run("go")).runId);
    expect(journal.match(/the first result/g)).toHaveLength(4);
  });

  const order = { id: 7, lines: [{ sku: "A'1", price: -2.5 }], note: null };
  it.each([
    ["{result-1.lines[0].sku}", "A'1"],
    ["{result-1.lines.0.price}", -2.5],
    ["{result-1.note}", null],
    ["{result-1}", order],
    [["no. {result-1.id}"], ["no. 7"]],
  ])("%j is filled in at no cost", async (key, value) => {
    const { agent, log } = setUp([plan(["get", "order"], ["get", key]), finish, "Done."], { order });
    expect([(await agent.run("go")).answer, log[1]]).toEqual(["Done.", ["get", value]]);
  });

  it.each([
    ["a missing field", "{result-1.customer}"],
    ["an inherited field", "{result-1.constructor}"],
    ["text inside a query", "sku = '{result-1.lines[0].sku}'"],
    ["invalid arguments", "x", { page: "first" }],
    ["guessed arguments that fail", "guess"],
  ])("a step with %s goes to the model", async (_name, key, rest) => {
    const script = [plan(["get", "order"], ["get", key, rest]), call("get", { key: "mended" }), finish, "Done."];
    const { agent, log } = setUp(script, { order });
    expect([(await agent.run("go")).answer, log[1]]).toEqual(["Done.", ["get", "mended"]]);
  });

  it("a model passes a long result on by its reference, and never writes a reference out", async () => {
    const draft = times(400, (n) => `Row ${n}`).join("\n");
    const script = (key) => [plan(["get", "draft"], ["buy", "{result-1}"]), call("buy", { key }), finish, "Done."];
    const whole = setUp(script("{result-1}"), { draft });
    const spliced = setUp(script("Dear {result-1}"), { draft });
    await Promise.all([whole.agent.run("go"), spliced.agent.run("go")]);
    expect([whole.log[1], spliced.log[1]]).toEqual([["buy", draft], undefined]);
  });

  it("a write runs on the plan's word only before any result has come in", async () => {
    const { agent, model, log } = setUp([plan(["buy", "a"], ["buy", "b"]), "FAILED: one is enough", finish, "Done."]);
    await agent.run("go");
    expect([log, allText(model.requests[1])]).toEqual([[["buy", "a"]], expect.stringContaining('Found "a"')]);
  });

  it("nor does an agent, which may write through tools of its own", async () => {
    const clerk = createAgent({ name: "clerk", model: scriptedModel([]), strategy: react() }).asTool({
      description: "",
    });
    const script = [plan(["get", "a"], ["clerk", "", { task: "Buy it" }]), "FAILED: too dear", finish, "Done."];
    expect(await setUp(script, {}, {}, [clerk]).agent.run("go")).toMatchObject({
      answer: "Done.",
      usage: { toolCalls: 1 },
    });
  });

  it("the budget that buys no phone revises the plan, and that survives a crash", async () => {
    const script = () => [
      plan(["get", "price"], ["get", "budget"], ["buy", "phone"]),
      "FAILED: 500 does not buy a phone of 800",
      { json: { reason: "It buys none.", decision: "revise", plan: chain([["get", "cheaper"]], 4) } },
      finish,
      "None.",
    ];
    const { agent, model, log } = setUp(script(), { price: 800, budget: 500 });
    expect((await agent.run("go")).answer).toBe("None.");
    expect(log.map(([, key]) => key)).toEqual(["price", "budget", "cheaper"]);
    expect(allText(model.requests[1])).toMatch(/800.*500/s);
    expect(allText(model.requests[2])).toMatch(/\[failed\].*does not buy/s);
    expect((await checkStrategy({ ...setUp(script()).parts, task: "go" })).answer).toBe("None.");
  });

  it('replan: "always" asks after every step', async () => {
    const goOn = { json: { reason: "Fine.", decision: "continue" } };
    const script = [plan(["get", "a"], ["buy", "b"], ["get", "c"]), goOn, finish, "Done."];
    const { agent, log } = setUp(script, {}, { replan: "always" });
    expect([(await agent.run("go")).answer, log.map(([, key]) => key)]).toEqual(["Done.", ["a", "b"]]);
  });

  it("a tool's image reaches later steps and the answer", async () => {
    const image = { type: "image", mediaType: "image/png", data: "iVBORw0KGgo=" };
    const { agent, model } = setUp([plan(["get", "photo"], ["none"]), "A cat.", finish, "Done."], { photo: image });
    await agent.run("go");
    for (const { messages } of model.requests.slice(1))
      expect(messages.flatMap(({ content }) => content)).toContainEqual(image);
  });

  it("the planner is told the fields that a tool says it returns", async () => {
    const typed = {
      ...toolsFor([])[0],
      name: "order",
      output: { type: "object", properties: { sku: { type: "string" } } },
    };
    const { agent, model } = setUp([plan(), "Done."], {}, {}, [typed]);
    await agent.run("go");
    expect(model.requests[0].system).toMatch(/- order: .*Returns: .*"sku"/);
  });

  it("takes the prompts named for a parallel plan only in one", async () => {
    const { agent, model } = setUp([plan(), "Done."], {}, { prompts: { parallelPlanner: () => "Mine" } });
    await agent.run("go");
    expect(model.requests[0].system === "Mine").toBe(parallel);
  });

  it.each([["get"], ["get", "calculator"], ["search_docs"], ["clock"]])(
    "the examples for %s show no other tool",
    async (...names) => {
      const tools = names.map((name) => ({ ...toolsFor([])[0], name }));
      const script = [plan([names.at(-1)]), call(names.at(-1), { key: 1 }), finish, "Done."];
      const model = scriptedModel(script, { capabilities: { needsExamples: true } });
      expect((await createAgent({ model, tools, strategy: planExecute({ parallel }) }).run("go")).answer).toBe("Done.");
      const shown = JSON.stringify(model.requests).match(/search_docs|calculator|clock/g) ?? [];
      expect(shown.filter((name) => !names.includes(name))).toEqual([]);
    },
  );
});

it.each([
  ["plan-execute", 55],
  ["react", 53],
])("auto finishes 50 dependent steps by %s in %i calls", async (strategy, modelCalls) => {
  const steps = times(50, (n) => call("get", { key: n }));
  const plan = { json: { goal: "The goal", plan: times(50, () => ({ step: "Follow the link.", tool: "get" })) } };
  const model = scriptedModel([
    { json: { reason: "It suits.", strategy } },
    ...(strategy === "react" ? steps : [plan, ...steps, finish]),
    "Done.",
    { json: { reason: "Right.", verdict: "pass" } },
  ]);
  const result = await createAgent({ model, strategy: auto(), tools: toolsFor([]) }).run("go");
  expect(result).toMatchObject({ stopReason: "answered", usage: { modelCalls, toolCalls: 50 } });
});
