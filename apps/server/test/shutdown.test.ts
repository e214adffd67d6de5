import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { kangaeError, memoryStore } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import { expect, test, vi } from "vitest";
import { ANSWER, all, clerk, client, gate, handlerFor, listen, problem, project, serve } from "./support.js";

test("draining refuses new runs, and lets a run that can finish do so", async () => {
  const replying = gate();
  const server = await serve(clerk({ beforeReplying: replying.pass }).cwd, { KANGAE_DRAIN_SECONDS: "600" });
  const waiting = server.start({ input: "Pay", wait: true });
  await replying.reached;
  const closed = server.close();
  expect(await server.post("/v1/runs", { input: "More" })).toMatchObject(problem(503, "draining"));
  expect(await server.get("/health")).toMatchObject(problem(503, "draining"));
  replying.open();
  expect(await waiting).toMatchObject({ status: "completed", answer: ANSWER });
  await closed;
});

test("a write that is running when runs are handed over finishes, and the next start goes on from it", async () => {
  const paying = gate();
  const { cwd, pay, model } = clerk({ beforePaying: paying.pass });
  const first = await serve(cwd, { KANGAE_DRAIN_SECONDS: "600" });
  const { runId } = await first.start({ input: "Pay" });
  await paying.reached;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const closed = first.close();
  await vi.advanceTimersByTimeAsync(300_000);
  vi.useRealTimers();
  paying.open();
  await closed;
  expect(model.requests).toHaveLength(1);

  expect(await (await serve(cwd)).stopped(runId)).toMatchObject({ status: "completed", answer: ANSWER });
  expect(pay).toHaveBeenCalledOnce();
});

test("a stream that a shutdown ends goes on from its last id after the restart", async () => {
  const replying = gate();
  const { cwd } = clerk({ beforeReplying: replying.pass });
  const first = await serve(cwd);
  const { runId } = await first.start({ input: "Pay" });
  const seen = [];
  for await (const event of first.events(runId)) {
    seen.push(event);
    if (event.step === 3) void first.close();
  }
  await first.close();
  replying.open();
  const second = await serve(cwd);
  seen.push(...(await all(second.events(runId, { "last-event-id": seen.at(-1).sseId }))));
  expect(seen.filter(({ sseId }) => sseId)).toEqual(await all(second.events(runId)));
  expect(seen.filter(({ type }) => type === "result")).toMatchObject([{ result: { status: "completed" } }]);
});

test("a write that outlasts the drain is asked about, and not repeated", async () => {
  const paying = gate();
  const { cwd, pay } = clerk({ beforePaying: paying.pass });
  const first = await serve(cwd);
  const { runId } = await first.start({ input: "Pay" });
  await paying.reached;
  await first.close();
  const second = await serve(cwd);
  expect((await second.stopped(runId)).questions).toMatchObject([{ kind: "unknown-outcome", tool: "pay" }]);
  const answers = { q1: { action: "result", result: "receipt 7" } };
  expect((await second.post(`/v1/runs/${runId}/answers`, { answers, wait: true })).body.status).toBe("completed");
  expect(pay).toHaveBeenCalledOnce();
});

test("a store that can no longer write makes the server unhealthy", async () => {
  const store = memoryStore();
  const { get } = client(await listen((await handlerFor(clerk().agents, { store })).listener));
  expect((await get("/health")).status).toBe(200);
  store.claim = () => Promise.reject(kangaeError("store_full", "The disk is full."));
  expect(await get("/health")).toMatchObject(problem(503, "store_full"));
});

test("deleted text is in none of the store's files when the call returns", async () => {
  const { cwd } = clerk();
  const server = await serve(cwd);
  const { runId } = await server.start({ input: "PRIVATE-WORDS", wait: true });
  const stored = () => ["runs.db", "runs.db-wal"].map((name) => readFileSync(join(cwd, name), "latin1")).join();
  expect(stored()).toMatch(/private.words/i);
  await server.send("DELETE", `/v1/runs/${runId}`);
  expect(stored()).not.toMatch(/private.words/i);
});

test("an unfinished run that was started with other flags is left alone, and the log names it", async () => {
  const reached = vi.fn(() => new Promise(() => {}));
  const { cwd } = clerk({ beforeReplying: reached });
  const first = await serve(cwd);
  const { runId } = await first.start({ input: "Pay" });
  await vi.waitFor(() => expect(reached).toHaveBeenCalled(), 30_000);
  await first.close();
  const second = await serve(cwd, {}, { selection: { verify: true } });
  await vi.waitFor(() => expect(second.logs.find((line) => line.includes("run_foreign"))).toContain(runId), 30_000);
  expect(reached).toHaveBeenCalledTimes(1);
});

test("a write that was asked for in one folder cannot be approved into another", async () => {
  const model = scriptedModel([{ calls: [{ name: "write_file", input: { path: "a.txt", content: "x" } }] }, "Done."]);
  const home = project({ a: { model } });
  function serveIn(folder: string) {
    const cwd = join(project({}), folder);
    mkdirSync(cwd);
    return serve(home, {}, { cwd, config: join(home, "kangae.config.mjs"), selection: { tools: ["files:."] } });
  }
  const first = await serveIn("tokyo");
  const { runId } = await first.start({ input: "Write", wait: true });
  await first.close();
  const answered = await (await serveIn("osaka")).post(`/v1/runs/${runId}/answers`, { answers: { q1: true } });
  expect(answered).toMatchObject(problem(409, "run_foreign"));
});

test("a script's runs are still the server's own when its path is spelled another way", async () => {
  const cwd = project({ desk: { model: scriptedModel(() => "Hello."), script: "desk.agent" } });
  writeFileSync(join(cwd, "desk.agent"), 'start_agent desk:\n  description: "Greets"\n');
  const first = await serve(cwd, {}, { selection: { agent: "desk.agent" } });
  const { runId } = await first.start({ input: "Hi", wait: true });
  await first.close();
  const second = await serve(cwd, {}, { selection: { agent: "./desk.agent" } });
  expect((await second.post(`/v1/runs/${runId}/fork`, { wait: true })).body).toMatchObject({ status: "completed" });
});
