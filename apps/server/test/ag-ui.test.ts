import { HttpAgent } from "@ag-ui/client";
import { EventSchemas } from "@ag-ui/core/schemas";
import { textOf } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { ANSWER, clerk, gate, project, serve } from "./support.js";

async function connect(cwd: string, query = "") {
  const server = await serve(cwd);
  const agent = new HttpAgent({ url: `${server.url}/v1/ag-ui${query}`, threadId: "t" });
  /** The client checks the order of the events, and the schemas check their fields. */
  async function run(parameters: Parameters<HttpAgent["runAgent"]>[0] = {}) {
    const events = [];
    await agent.runAgent(parameters, { onEvent: ({ event }) => void events.push(event) });
    return events.map((event) => EventSchemas.parse(event));
  }
  function say(content: string) {
    agent.addMessage({ id: `m${agent.messages.length}`, role: "user", content });
    return run();
  }
  return { server, agent, run, say };
}

test("a client sees the tool call, its result and the answer, and a second turn adds only its own message", async () => {
  const { cwd, model } = clerk();
  const { agent, say } = await connect(cwd);
  expect((await say("Pay")).at(-1)).toMatchObject({ type: "RUN_FINISHED", outcome: { type: "success" } });
  expect(agent.messages.filter(({ role }) => role !== "reasoning")).toMatchObject([
    { role: "user" },
    { role: "assistant", toolCalls: [{ function: { name: "pay", arguments: '{"yen":500}' } }] },
    { role: "tool", content: "receipt 7" },
    { role: "assistant", content: ANSWER },
  ]);
  await say("Again");
  expect(model.requests[2]?.messages.map(({ role }) => role)).toEqual([
    "user",
    "assistant",
    "tool",
    "assistant",
    "user",
  ]);
});

test.each([
  [{ status: "resolved", payload: true }, 1],
  [{ status: "resolved", payload: { approve: false, reason: "No" } }, 0],
  [{ status: "cancelled" }, 0],
] as const)("an approval is an interrupt, and %j answers it", async (entry, payments) => {
  const { cwd, pay } = clerk({ needsApproval: true });
  const { agent, say, run } = await connect(cwd);
  const first = await say("Pay");
  const [interrupt] = first.at(-1).outcome.interrupts;
  const { toolCallId } = first.find(({ type }) => type === "TOOL_CALL_START");
  expect(interrupt).toMatchObject({ reason: "approval", toolCallId });
  expect(pay).not.toHaveBeenCalled();

  const second = await run({ resume: [{ interruptId: interrupt.id, ...entry }] });
  expect(second).toContainEqual(expect.objectContaining({ type: "TOOL_CALL_RESULT", toolCallId }));
  expect(agent.messages.at(-1)).toMatchObject({ role: "assistant", content: ANSWER });
  expect(pay).toHaveBeenCalledTimes(payments);
});

test("two new messages are both kept, and edits are honoured, the first message's too", async () => {
  const model = scriptedModel(({ messages }) => `re ${textOf(messages.at(-1))}`);
  const { agent, say, run } = await connect(project({ a: { model } }));
  const seen = () => model.requests.at(-1).messages.map(textOf);
  await say("1");
  agent.addMessage({ id: "extra", role: "user", content: "2" });
  await say("3");
  expect(seen()).toEqual(["1", "re 1", "2", "3"]);
  agent.setMessages(
    agent.messages.slice(
      0,
      agent.messages.findIndex(({ id }) => id === "extra"),
    ),
  );
  await say("two");
  expect(seen()).toEqual(["1", "re 1", "two"]);
  agent.setMessages([{ id: "m0", role: "user", content: "one" }]);
  await run();
  expect(seen()).toEqual(["one"]);
  agent.setMessages([{ id: "alone", role: "user", content: "next" }]);
  await run();
  expect(seen()).toEqual(["one", "re one", "next"]);
});

test("a message sent with a cancelled interrupt denies it and is read", async () => {
  const { cwd, pay, model } = clerk({ needsApproval: true });
  const { agent, say, run } = await connect(cwd);
  const [{ id }] = (await say("Pay")).at(-1).outcome.interrupts;
  agent.addMessage({ id: "no", role: "user", content: "Actually no" });
  await run({ resume: [{ interruptId: id, status: "cancelled" }] });
  expect(model.requests[1].messages.map(textOf)).toEqual([
    "Pay",
    "",
    expect.stringContaining("denied"),
    expect.any(String),
    "Actually no",
  ]);
  expect(pay).not.toHaveBeenCalled();
});

test("declining a question cancels the run", async () => {
  const strategy = { name: "asker", run: async (run) => ({ answer: await run.ask({ prompt: "Which?" }) }) };
  const { say, run } = await connect(project({ a: { model: scriptedModel([]), strategy } }));
  const [{ id }] = (await say("Go")).at(-1).outcome.interrupts;
  const events = await run({ resume: [{ interruptId: id, status: "cancelled" }] });
  expect(events.at(-1)).toMatchObject({ outcome: { type: "cancelled" } });
});

test("calls that run side by side are steps of their own", async () => {
  const model = scriptedModel(() => "Two and two. The answer is 4.");
  const { say } = await connect(project({ a: { model } }), "?strategy=self-consistency");
  const events = await say("2 + 2?");
  expect(events.filter(({ type }) => type === "STEP_FINISHED")).toHaveLength(model.requests.length);
  expect(model.requests.length).toBeGreaterThan(1);
});

test("a run that is cancelled in the middle of a call closes what it had opened", async () => {
  const replying = gate();
  const { server, say } = await connect(clerk({ beforeReplying: replying.pass }).cwd);
  const saying = say("Pay");
  await replying.reached;
  await server.post(`/v1/runs/${(await server.get("/v1/runs")).body.runs[0].runId}/cancel`);
  expect((await saying).slice(-2)).toMatchObject([{ type: "STEP_FINISHED" }, { outcome: { type: "cancelled" } }]);
});

test("a failed run ends with RUN_ERROR", async () => {
  const { say } = await connect(project({ a: { model: scriptedModel([new Error("down")]), retry: { attempts: 1 } } }));
  expect((await say("Go")).at(-1)).toMatchObject({ type: "RUN_ERROR", code: "run_failed" });
});

test("a flow tool's own calls stay out of the stream", async () => {
  const record = {
    name: "record",
    description: "",
    input: {},
    effect: "read",
    execute: () => ({ status: "ready", note: "private" }),
  };
  const status = {
    name: "status",
    description: "",
    input: {},
    flow: async (_input, run) => (await run.callTool({ name: "record", input: {} })).value.status,
  };
  const model = scriptedModel([{ calls: [{ name: "status" }] }, "Ready."]);
  const events = await (await connect(project({ shop: { model, tools: [record, status] } }))).say("Is it ready?");
  expect(events.filter(({ type }) => type === "TOOL_CALL_RESULT").map(({ content }) => content)).toEqual(["ready"]);
});
