import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { defaultStore, openProject } from "@kangae/config";
import { memoryStore } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import { expect, test, vi } from "vitest";
import { Run } from "../src/http/schemas.js";
import { ANSWER, clerk, gate, problem, project, serve } from "./support.js";

test("lists its agents, the default one first, and the strategies on offer", async () => {
  const model = scriptedModel([]);
  const { get } = await serve(project({ other: { model, strategy: "cot", tools: [] }, default: { model } }));
  const { agents, strategies } = (await get("/v1/agents")).body;
  expect(agents).toMatchObject([
    { name: "default", strategy: "react", model: "scripted:model" },
    { name: "other", strategy: "cot", tools: [] },
  ]);
  expect(strategies).toContainEqual(expect.objectContaining({ name: "reflexion", nests: true }));
});

test("a run is accepted at once, and can be read when it has ended", async () => {
  const paying = gate();
  const { post, get, stopped } = await serve(clerk({ beforePaying: paying.pass }).cwd);
  const task = "家賃を払って。".repeat(100);
  const { status, body, headers } = await post("/v1/runs", { input: task });
  expect([status, body.status]).toEqual([202, "running"]);
  paying.open();
  await stopped(body.runId);
  const run = (await get(headers.get("location") ?? "")).body;
  expect(run).toMatchObject({ status: "completed", task, answer: ANSWER, usage: { modelCalls: 2, toolCalls: 1 } });
  expect(Run.parse(run)).toEqual(run);
});

test("a request chooses a strategy, and a thread carries the conversation", async () => {
  const { cwd, model } = clerk();
  const { start, get } = await serve(cwd);
  const threadId = "会話/1 %";
  await start({ input: "One", threadId, strategy: "direct", wait: true });
  await start({ input: "Two", threadId, strategy: "direct", wait: true });
  expect(model.requests[1]?.messages).toHaveLength(3);
  expect((await get(`/v1/threads/${encodeURIComponent(threadId)}`)).body.runs).toMatchObject([
    { task: "One", strategy: "direct", answer: ANSWER },
    { task: "Two", status: "completed" },
  ]);
});

test("runs are listed in pages, newest first", async () => {
  const { start, get } = await serve(clerk().cwd);
  for (const input of ["a", "b", "c", "d"]) await start({ input, wait: true });
  const first = (await get("/v1/runs?limit=2")).body;
  const second = (await get(`/v1/runs?limit=2&before=${first.next}`)).body;
  expect([...first.runs, ...second.runs].map(({ task }) => task)).toEqual(["d", "c", "b", "a"]);
  expect(second.next).toBeUndefined();
  expect((await get("/v1/runs?status=failed")).body.runs).toEqual([]);
});

test("an idempotency key makes one run, across simultaneous requests and a restart", async () => {
  const { cwd, pay } = clerk();
  const key = { "idempotency-key": "order-1" };
  const first = await serve(cwd);
  const replies = await Promise.all([1, 2, 3].map(() => first.post("/v1/runs", { input: "Pay", wait: true }, key)));
  await first.close();
  const second = await serve(cwd);
  replies.push(await second.post("/v1/runs", { input: "Pay" }, key));
  expect(new Set(replies.map(({ body }) => `${body.runId} ${body.status}`)).size).toBe(1);
  expect(pay).toHaveBeenCalledOnce();
  expect(await second.post("/v1/runs", { input: "Other" }, key)).toMatchObject(problem(409, "idempotency_key_reused"));
});

test("a retried request finds its run even when that run fills the last place", async () => {
  const { post } = await serve(clerk({ beforePaying: gate().pass }).cwd, { KANGAE_MAX_RUNS: "1" });
  const send = () => post("/v1/runs", { input: "Pay" }, { "idempotency-key": "k" });
  const { body } = await send();
  expect(await send()).toMatchObject({ status: 202, body: { runId: body.runId } });
});

test("of two answers to one approval, the first stands", async () => {
  const { cwd, pay } = clerk({ needsApproval: true });
  const { start, post } = await serve(cwd);
  const { runId, threadId, questions } = await start({ input: "Pay", wait: true });
  expect(questions).toMatchObject([{ id: "q1", kind: "approval", input: { yen: 500 } }]);
  const answer = (answers: object) => post(`/v1/runs/${runId}/answers`, { answers, wait: true });
  expect(await post("/v1/runs", { input: "More", threadId })).toMatchObject(problem(409, "thread_unfinished"));
  expect(await answer({ q1: "maybe" })).toMatchObject(problem(400, "invalid_answer"));
  expect(await answer({ q9: true })).toMatchObject(problem(404, "question_not_found"));
  const both = await Promise.all([answer({ q1: true }), answer({ q1: true })]);
  expect(both.toSorted((a, b) => a.status - b.status)).toMatchObject([
    { status: 200, body: { status: "completed" } },
    problem(409, "already_answered"),
  ]);
  expect(pay).toHaveBeenCalledOnce();
});

test("an answer that comes before the run is suspended waits for that", async () => {
  const slow = gate();
  const strategy = {
    name: "asker",
    async run(run) {
      const [answer] = await Promise.all([run.ask({ prompt: "Which?" }), run.step("slow", slow.pass)]);
      return { answer };
    },
  };
  const { start, post, events, get } = await serve(project({ a: { model: scriptedModel([]), strategy } }));
  const { runId } = await start({ input: "Go" });
  for await (const { type } of events(runId)) if (type === "question") break;
  const answering = post(`/v1/runs/${runId}/answers`, { answers: { q1: "Blue" }, wait: true });
  await get("/health");
  slow.open();
  expect((await answering).body).toMatchObject({ status: "completed", answer: "Blue" });
});

test("a failed run can be resumed, and a finished one cannot", async () => {
  const model = scriptedModel([new Error("down"), "Back."]);
  const { start, post } = await serve(project({ a: { model, retry: { attempts: 1 } } }));
  const { runId, status } = await start({ input: "Go", wait: true });
  expect(status).toBe("failed");
  expect((await post(`/v1/runs/${runId}/resume`, { wait: true })).body.answer).toBe("Back.");
  expect(await post(`/v1/runs/${runId}/resume`)).toMatchObject(problem(409, "run_finished"));
});

test("a running run cannot be deleted until it is cancelled", async () => {
  const replying = gate();
  const { start, post, send, get, stopped } = await serve(clerk({ beforeReplying: replying.pass }).cwd);
  const { runId } = await start({ input: "Pay" });
  await replying.reached;
  const watching = stopped(runId);
  expect(await send("DELETE", `/v1/runs/${runId}`)).toMatchObject(problem(409, "run_active"));
  expect((await post(`/v1/runs/${runId}/cancel`)).body.status).toBe("cancelled");
  expect(await watching).toMatchObject({ status: "cancelled" });
  expect((await send("DELETE", `/v1/runs/${runId}`)).status).toBe(204);
  expect(await get(`/v1/runs/${runId}`)).toMatchObject(problem(404, "run_not_found"));
});

test("deleting one turn of a conversation is refused, and deleting the thread is not", async () => {
  const { start, send, get } = await serve(clerk().cwd);
  const { runId } = await start({ input: "One", threadId: "t", wait: true });
  await start({ input: "Two", threadId: "t", wait: true });
  expect(await send("DELETE", `/v1/runs/${runId}`)).toMatchObject(problem(409, "thread_has_other_runs"));
  expect((await send("DELETE", "/v1/threads/t")).status).toBe(204);
  expect((await get("/v1/runs")).body.runs).toEqual([]);
});

test("a step shows what the model was sent, and a fork from it repeats nothing before it", async () => {
  const { cwd, pay, model } = clerk();
  const { start, get, post } = await serve(cwd);
  const { runId } = await start({ input: "Pay", wait: true });
  const { request } = (await get(`/v1/runs/${runId}/steps/3/sent`)).body;
  expect(request.messages).toEqual(model.requests[1]?.messages);
  expect(await get(`/v1/runs/${runId}/steps/2/sent`)).toMatchObject(problem(404, "step_not_found"));

  const fork = (await post(`/v1/runs/${runId}/fork`, { step: 3, wait: true })).body;
  expect(fork).toMatchObject({ status: "completed", answer: ANSWER });
  expect(fork.runId).not.toBe(runId);
  expect([pay.mock.calls.length, model.requests.length]).toEqual([1, 3]);
  expect(await post(`/v1/runs/${runId}/fork`, { step: 9 })).toMatchObject(problem(400, "invalid_step"));
});

test("a run of the command line can be read, but is never executed with the server's agent", async () => {
  const { cwd, model } = clerk({ needsApproval: true });
  vi.stubEnv("KANGAE_HOME", cwd);
  const store = defaultStore();
  const { agent } = await (await openProject({ cwd, store })).select();
  const waiting = await agent.run("Pay");
  const crashed = await agent.submit("Pay");
  await store.close();

  const { get, post, start } = await serve(cwd);
  expect(await post(`/v1/runs/${waiting.runId}/answers`, { answers: { q1: true } })).toMatchObject(
    problem(409, "run_foreign"),
  );
  await start({ input: "Mine", wait: true });
  expect((await get(`/v1/runs/${crashed.runId}`)).body).toMatchObject({ status: "running", usage: { modelCalls: 0 } });
  expect(model.requests).toHaveLength(2);
});

test("serves an Agent Script file, whose script a request cannot replace with a strategy", async () => {
  const cwd = project({ desk: { model: scriptedModel(() => "Hello."), script: "desk.agent" } });
  const script = [
    "system:",
    '    instructions: "You work at a hotel desk."',
    "config:",
    '    developer_name: "desk"',
    "start_agent greet:",
    '    description: "Greets guests"',
    "    reasoning:",
    "        instructions: ->",
    "            | Greet the guest.",
  ];
  writeFileSync(join(cwd, "desk.agent"), `${script.join("\n")}\n`);
  const { start, post } = await serve(cwd, {}, { selection: { agent: "desk.agent" } });
  expect(await start({ input: "Hi", wait: true })).toMatchObject({ status: "completed", answer: "Hello." });
  expect(await post("/v1/runs", { input: "Hi", strategy: "react" })).toMatchObject(problem(400, "unknown_strategy"));
});

test("refuses to start with an agent that has a store of its own, or on a port that is taken", async () => {
  const cwd = project({ a: { model: scriptedModel([]), store: memoryStore() } });
  await expect(serve(cwd)).rejects.toThrow("one store");
  const { url } = await serve(clerk().cwd);
  await expect(serve(clerk().cwd, {}, { port: Number(new URL(url).port) })).rejects.toThrow("another program");
});

test("the OpenAPI document describes the routes and their bodies", async () => {
  const { paths, components } = (await (await serve(clerk().cwd)).get("/openapi.json")).body;
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/health", "/v1/runs/{id}/events", "/v1/ag-ui"]));
  expect(paths["/v1/runs"].post.requestBody.content["application/json"].schema.required).toEqual(["input"]);
  expect(Object.keys(components.schemas)).toEqual(expect.arrayContaining(["Run", "Error"]));
});

test("a thread stays with its agent unless a request names another", async () => {
  const [one, two] = ["one", "two"].map((name) => ({ model: scriptedModel(() => name) }));
  const { start } = await serve(project({ one, two }));
  const turn = async (agent = undefined) => (await start({ input: "Hi", threadId: "t", agent, wait: true })).answer;
  expect([await turn("two"), await turn(), await turn("one"), await turn()]).toEqual(["two", "two", "one", "one"]);
});

test("feedback is stored with a run that has answered, and the latest stands", async () => {
  const { start, post, get } = await serve(clerk().cwd);
  const { runId } = await start({ input: "Pay", wait: true });
  const path = `/v1/runs/${runId}/feedback`;
  expect((await post(path, { good: true })).body.feedback).toEqual({ good: true, at: expect.any(Number) });
  await post(path, { correct: "払いました。" });
  expect(await post(path, {})).toMatchObject(problem(400, "invalid_input"));
  expect((await get(`/v1/runs/${runId}`)).body.feedback).toMatchObject({ good: false, correct: "払いました。" });
});
