import { createAgent, memoryStore, readRun } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, test, vi } from "vitest";
import { call, deferred, hang, reactAgent, spy, write } from "./support.js";

async function all(events) {
  const list = [];
  for await (const event of events) list.push(event);
  return list;
}
const shape = (events) => events.map((event) => event.text ?? event.type);

/** Writes "One ", waits for `rest`, and then writes "two". */
function pausingAgent() {
  const rest = deferred();
  async function stream(_request, { onDelta }) {
    onDelta({ type: "text", text: "One " });
    await rest.promise;
    onDelta({ type: "text", text: "two" });
    return { content: [{ type: "text", text: "One two" }], finish: "stop" };
  }
  return { rest, agent: createAgent({ model: { ...scriptedModel([]), stream }, strategy: react() }) };
}

async function leaveAt(events, type) {
  const seen = [];
  for await (const event of events) {
    seen.push(event);
    if (event.type === type) break;
  }
  return seen[0];
}

test("leaving a stream during a write cancels nothing", async () => {
  const paid = deferred();
  const pay = write("pay", {}, () => paid.promise);
  const { agent } = reactAgent([call("pay"), "Paid."], { tools: [pay] });
  const { runId } = await leaveAt(agent.stream("Pay"), "tool-call");
  paid.resolve("ok");
  expect((await all(agent.watch(runId))).at(-1).result).toMatchObject({ status: "completed", answer: "Paid." });
  expect(pay.runs).toHaveLength(1);
});

test("a watcher who comes in the middle of a reply gets all of its text, once and in order", async () => {
  const { agent, rest } = pausingAgent();
  const { runId, threadId } = await leaveAt(agent.stream("Count"), "text");
  const seen = [];
  for await (const event of agent.watch(runId)) {
    seen.push(event);
    if (event.type === "text") rest.resolve();
    if (event.type === "result") expect((await agent.run("Again", { threadId })).status).toBe("completed");
  }
  expect(shape(seen)).toEqual(["run-start", "model-call", "One ", "two", "model-result", "result"]);
});

test("a watch gives a stopped run's events, and `after` skips those already seen", async () => {
  const { agent } = reactAgent([call("pay"), "Paid."], { tools: [write("pay", { needsApproval: true })] });
  const { runId } = await agent.run("Pay");
  const first = await all(agent.watch(runId));
  expect(first).toEqual((await readRun(agent.store, runId)).events);
  await agent.resume(runId, { q1: true });
  const rest = await all(agent.watch(runId, { after: first.at(-1).seq }));
  expect(shape(rest)).toEqual(["run-resume", "answer", "tool-result", "model-call", "model-result", "result"]);
});

test("a watch waits for a submitted run, whichever agent executes it", async () => {
  const store = memoryStore();
  const { agent } = reactAgent([], { store });
  const { runId } = await agent.submit("Hi");
  const seen = [];
  for await (const event of agent.watch(runId)) {
    seen.push(event);
    if (event.type === "run-start") reactAgent(["Hello"], { store }).agent.resume(runId);
  }
  expect(shape(seen)).toEqual(["run-start", "run-resume", "model-call", "Hello", "model-result", "result"]);
});

test("a signal ends the watch and not the run, and another owner finds no run", async () => {
  const { agent } = reactAgent([call("wait")], { tools: [spy("wait", hang)] });
  const stopRun = new AbortController();
  const { runId } = await leaveAt(agent.stream("Go", { owner: "a", signal: stopRun.signal }), "tool-call");
  await expect(all(agent.watch(runId, { owner: "b" }))).rejects.toMatchObject({ code: "run_not_found" });
  const stop = new AbortController();
  for await (const event of agent.watch(runId, { owner: "a", signal: stop.signal })) {
    if (event.type === "tool-call") setTimeout(() => stop.abort());
  }
  expect((await agent.store.getRun(runId)).status).toBe("running");
  stopRun.abort();
});

test("with beforeAnswer, a watcher gets no model text, and then the answer that passed", async () => {
  const hooks = { beforeAnswer: () => ({ replace: "Passed." }) };
  const script = [{ text: "Secret thought", ...call("look") }, "Secret answer"];
  const { agent } = reactAgent(script, { hooks, tools: [spy("look")] });
  const { runId } = await agent.submit("Go");
  const seen = [];
  for await (const event of agent.watch(runId)) {
    seen.push(event);
    if (event.type === "run-start") agent.resume(runId);
  }
  expect(JSON.stringify(seen)).not.toContain("Secret");
  expect(seen.at(-1).result.answer).toBe("Passed.");
});

test("one signal serves many runs and watches at once with no warning", async () => {
  const { signal } = new AbortController();
  const warned = vi.spyOn(process, "emitWarning");
  const [count, all] = [12, deferred()];
  const { agent } = reactAgent(async (_request, { index }) => {
    if (index === count - 1) all.resolve();
    await all.promise;
    return "Ok.";
  });
  const watched = new AbortController();
  async function runAndWatch() {
    const { runId } = await agent.submit("go");
    const running = agent.resume(runId, {}, { signal });
    for await (const _ of agent.watch(runId, { signal: watched.signal }));
    return (await running).answer;
  }
  expect(await Promise.all(Array.from({ length: count }, runAndWatch))).toEqual(Array(count).fill("Ok."));
  expect(warned).not.toHaveBeenCalled();
});
