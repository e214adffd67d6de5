import { memoryStore, searchTerms } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { listThreads } from "../src/runs/threads.js";
import { clerk, client, problem, project, serve } from "./support.js";

const plan = { goal: "Greet", plan: [{ step: "Say hello", tool: "none" }] };

test("another strategy cannot turn an agent's plan review off", async () => {
  const strategy = { use: "verify", child: { use: "plan-execute", review: true } };
  const api = await serve(project({ careful: { model: scriptedModel(() => ({ json: plan })), strategy, tools: [] } }));
  expect(await api.post("/v1/runs", { input: "Hi", strategy: "react" })).toMatchObject(
    problem(400, "unknown_strategy"),
  );
  const reviewed = await api.start({ input: "Hi", strategy: "plan-execute/react", wait: true });
  expect(reviewed.questions).toMatchObject([{ prompt: "Run this plan?" }]);
  expect((await api.get(`/v1/runs/${reviewed.runId}/detail`)).body.choice.strategy).toBe("plan-execute/react");
});

test("threads are searched by task and answer, whatever their case and width, and paged", async () => {
  const api = await serve(clerk().cwd);
  const first = await api.start({ input: `${"Dear shop. ".repeat(30)}ﾗﾝﾌﾟ ＬＥＤ`, wait: true });
  await api.start({ input: "Again", threadId: first.threadId, wait: true });
  const fork = (await api.post(`/v1/runs/${first.runId}/fork`, { step: 3, wait: true })).body;
  const find = async (query) => (await api.get(`/v1/threads?${new URLSearchParams(query)}`)).body;

  const page = await find({ text: "ランプ　Led 支払", limit: 1 });
  expect(page.threads).toMatchObject([{ runId: fork.runId, forkOf: first.runId, turns: 1 }]);
  expect(await find({ text: "ランプ", before: page.next })).toMatchObject({
    threads: [{ runId: first.runId, turns: 2 }],
  });
  expect((await find({})).threads.map(({ task }) => task.slice(0, 5))).toEqual(["Dear ", "Again"]);
  expect((await find({ text: "' OR 1=1 --\0" })).threads).toEqual([]);
  expect((await find({ text: "a ".repeat(11) })).error.message).toContain("at most 10 words");
});

test("feedback on an earlier turn marks that turn, which becomes a case", async () => {
  const api = await serve(clerk().cwd);
  const { runId, threadId } = await api.start({ input: "Pay", wait: true });
  await api.start({ input: "Again", threadId, wait: true });
  await api.post(`/v1/runs/${runId}/feedback`, { correct: "Paid ¥500." });
  expect((await api.get("/v1/threads?mark=bad")).body.threads).toMatchObject([{ runId, mark: "bad", turns: 2 }]);
  expect((await api.get("/v1/threads?mark=good")).body.threads).toEqual([]);
  expect((await api.get("/v1/cases")).body).toEqual({ id: runId, question: "Pay", answer: "Paid ¥500." });
});

test("another key's threads and questions are not listed", async () => {
  const keys = ["a".repeat(32), "b".repeat(32)];
  const { url } = await serve(clerk({ needsApproval: true }).cwd, { KANGAE_API_KEYS: keys.join() });
  const [mine, theirs] = keys.map((key) => client(url, key));
  const { runId } = await mine.start({ input: "Pay", wait: true });
  expect((await mine.get(`/v1/questions?runs=${runId},gone`)).body.runs).toMatchObject([
    { canExecute: true, isLatest: true, asks: [{ state: "open", schema: { type: "object" } }] },
  ]);
  expect((await theirs.get(`/v1/questions?runs=${runId}`)).body).toEqual({ runs: [] });
  expect((await theirs.get("/v1/threads?text=pay")).body).toEqual({ threads: [] });
  expect(await theirs.get(`/v1/runs/${runId}/detail`)).toMatchObject(problem(404, "run_not_found"));
});

test("a store that cannot search is read through its runs", async () => {
  const store = memoryStore();
  for (const [index, [threadId, task]] of [
    ["a", "Lamp"],
    ["b", "Desk lamp"],
    ["a", "Chair"],
  ].entries()) {
    await store.append(threadId, index >> 1, ["1"], { run: { runId: `r${index}`, threadId, task } as never });
  }
  const ids = async (query) => (await listThreads(store, { limit: 9, ...query })).map(({ runId }) => runId);
  expect([await ids({}), await ids({ before: "r2" }), await ids({ terms: searchTerms("LAMP") })]).toEqual([
    ["r2", "r1"],
    ["r1"],
    ["r1", "r0"],
  ]);
});
