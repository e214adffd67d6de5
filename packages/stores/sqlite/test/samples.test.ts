import { copyFileSync } from "node:fs";
import { exportRun, readRun } from "@kangae/core";
import { describe, expect, test, vi } from "vitest";
import { sampleAgent } from "./fixtures/sample-agent.mjs";
import { open, temporaryPath } from "./helpers.js";

describe.each(["format-1.db"])("the sample %s", (name) => {
  async function openSample(threadId: string) {
    const path = temporaryPath();
    copyFileSync(new URL(`fixtures/${name}`, import.meta.url), path);
    const store = open(path);
    const pay = vi.fn((amount: number) => `paid ${amount}`);
    const [run] = await store.listRuns({ threadId });
    return { store, pay, agent: sampleAgent(store, pay), runId: run?.runId ?? "" };
  }

  test("lists its runs, newest first", async () => {
    const { store } = await openSample("completed");
    expect((await store.listRuns()).map(({ status }) => status)).toEqual(["running", "suspended", "completed"]);
  });

  test("can be searched by its tasks, and by an answer once a run has gone on", async () => {
    const { store, agent, runId } = await openSample("suspended");
    expect(await store.listThreads?.({ terms: ["20ドル", "返金"] })).toMatchObject([
      { threadId: "completed", turns: 1 },
    ]);
    await agent.resume(runId, { q1: true });
    expect(await store.listThreads?.({ terms: ["paid", "80"], status: "completed" })).toMatchObject([{ runId }]);
  });

  test("has a completed run that can be read and replayed", async () => {
    const { store, agent, pay, runId } = await openSample("completed");
    const { record, events } = await readRun(store, runId);
    expect(record.task).toBe("20ドルを返金してください");
    expect(events).toContainEqual(expect.objectContaining({ type: "tool-call", input: { amount: 20 } }));
    const replayed = await agent.replay(await exportRun(store, runId));
    expect(replayed).toMatchObject({ status: "completed", answer: "完了: paid 20" });
    expect(pay).not.toHaveBeenCalled();
  });

  test("has a suspended run that pays once it is approved", async () => {
    const { agent, pay, runId } = await openSample("suspended");
    const [question] = (await agent.resume(runId)).questions;
    expect(question).toMatchObject({ kind: "approval", input: { amount: 80 } });
    const result = await agent.resume(runId, { [question.id]: true });
    expect(result).toMatchObject({ answer: "完了: paid 80", usage: { modelCalls: 2 } });
    expect(pay.mock.calls).toEqual([[80]]);
  });

  test("has a run killed inside its write, which resumes without paying again", async () => {
    const { agent, pay, runId } = await openSample("crashed");
    const [question] = (await agent.resume(runId)).questions;
    expect(question).toMatchObject({ kind: "unknown-outcome", tool: "refund" });
    const result = await agent.resume(runId, { [question.id]: { action: "result", result: "paid by hand" } });
    expect(result).toMatchObject({ status: "completed", answer: "完了: paid by hand" });
    expect(pay).not.toHaveBeenCalled();
  });
});
