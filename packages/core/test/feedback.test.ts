import { exportRun, forkRun, giveFeedback, readRun, readThread } from "@kangae/core";
import { expect, it } from "vitest";
import { call, deferred, reactAgent, write } from "./support.js";

it("keeps feedback with an earlier turn, and changes nothing else in the thread", async () => {
  const tools = [write("pay", { needsApproval: true })];
  const { agent } = reactAgent(["Osaka", call("pay"), "Paid"], { tools });
  const { store } = agent;
  const first = await agent.run("Capital?");
  const paused = await agent.run("Pay", { threadId: first.threadId });
  const before = await readRun(store, first.runId);
  await giveFeedback(store, first.runId, { good: true });
  await giveFeedback(store, first.runId, { correct: " Tokyo ", comment: "Since 1868" }, { actor: "desk" });
  const done = await agent.resume(paused.runId, { [paused.questions[0].id]: { approve: true } });
  expect(done.answer).toBe("Paid");

  const [marked, other] = await readThread(store, first.threadId);
  expect(marked.feedback).toEqual({
    good: false,
    correct: "Tokyo",
    comment: "Since 1868",
    actor: "desk",
    at: expect.any(Number),
  });
  expect([marked.record, marked.events, other.feedback]).toEqual([
    { ...before.record, mark: "bad" },
    before.events,
    undefined,
  ]);
  const exported = await exportRun(store, done.runId);
  expect(exported).not.toContain("1868");
  expect((await agent.replay(exported)).answer).toBe("Paid");
  expect((await readRun(store, (await forkRun(store, first.runId)).runId)).feedback).toBeUndefined();
});

it("does not disturb a turn that is running, or mark one with no answer", async () => {
  const [reached, reply] = [deferred(), deferred()];
  const { agent } = reactAgent((_, { index }) => {
    if (index === 0) return "One";
    reached.resolve();
    return reply.promise;
  });
  const { runId, threadId } = await agent.run("First");
  const second = agent.run("Second", { threadId });
  await reached.promise;
  const [running] = await agent.store.listRuns();
  await expect(giveFeedback(agent.store, runId, { good: true })).rejects.toMatchObject({ code: "run_active" });
  await expect(giveFeedback(agent.store, running.runId, { good: true })).rejects.toMatchObject({
    code: "run_unanswered",
  });
  reply.resolve("Two");
  expect((await second).answer).toBe("Two");
});

it.each([
  [{}, "true or false"],
  [{ good: "yes" }, "true or false"],
  [{ comment: "Hm" }, "true or false"],
  [{ good: true, correct: "4" }, "cannot also be good"],
  [{ correct: " " }, "empty"],
  [{ correct: 4 }, "must be text"],
  [{ good: false, comment: "x".repeat(20_001) }, "at most 20000"],
  [{ rating: 5 }, '"rating"'],
])("refuses bad feedback, case %#", async (given, words) => {
  const { agent } = reactAgent(["Hi"]);
  await expect(giveFeedback(agent.store, (await agent.run("Hello")).runId, given)).rejects.toThrow(words);
});
