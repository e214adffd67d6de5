import { createAgent, readRun } from "@kangae/core";
import { cot, direct, selfConsistency } from "@kangae/cot";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { call, reactAgent, spy, strategy, write } from "./support.js";

async function eventsOf(agent) {
  const events = [];
  await agent.run("Go", { onEvent: (event) => events.push(event) });
  return events;
}
const finalText = (events) =>
  events.flatMap((event) => (event.type === "text" && event.final ? event.text : [])).join("");

test("a call, its question and its denial carry the model's id", async () => {
  const tools = [write("pay", { needsApproval: true })];
  const { agent } = reactAgent([call("pay", {}, "call_7"), "Not paid."], { tools });
  const { runId, questions } = await agent.run("Pay");
  expect(questions).toMatchObject([{ callId: "call_7" }]);
  await agent.resume(runId, { q1: false });
  const { events } = await readRun(agent.store, runId);
  expect(events.filter(({ type }) => /^(tool-|question)/.test(type))).toMatchObject([
    { type: "tool-call", callId: "call_7" },
    { question: { callId: "call_7" } },
    { type: "tool-result", denied: true, message: { callId: "call_7" } },
  ]);
});

test("a result has the tool's value, unless that is text", async () => {
  const tools = [spy("order", () => ({ total: 5 })), spy("note", () => "[1]")];
  const { agent } = reactAgent([call("order"), call("note"), "Done."], { tools });
  const results = (await eventsOf(agent)).filter(({ type }) => type === "tool-result");
  expect(results.map(({ value }) => value)).toEqual([{ total: 5 }, undefined]);
});

test("only text that may be the run's answer is final", async () => {
  const helper = reactAgent(["Inner."]).agent.asTool({ name: "helper", description: "Helps" });
  const { agent } = reactAgent([call("helper", { task: "Help" }), "Outer."], { tools: [helper] });
  expect(finalText(await eventsOf(agent))).toBe("Outer.");

  const under = async (strategy) =>
    finalText(await eventsOf(createAgent({ strategy, model: scriptedModel(() => "4") })));
  expect(await under(direct())).toBe("4");
  expect(await under(cot())).toBe("");
  expect(await under(selfConsistency(direct()))).toBe("");
  expect(await under(strategy((run, input) => run.child(direct(), input, { final: true })))).toBe("4");
});
