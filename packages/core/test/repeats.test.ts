import { forkRun, memoryStore } from "@kangae/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { agentWith, calling, crashedCopy, hang, strategy, write } from "./support.js";

const PAY = ["pay", { amount: 7 }];
const SHIP = ["ship", { order: 1 }];
const prompts = ({ questions }) => questions.map(({ prompt }) => prompt);

it("a sub-agent's timed-out write is not taken for another tool's in the next turn", async () => {
  const refund = write("refund", { timeoutMs: 10 }, hang);
  const sub = agentWith(calling([["refund", { order: 1 }]]), [refund]).asTool({ name: "billing", description: "" });
  const ship = write("ship");
  const first = agentWith(calling([["billing", { task: "x" }]]), [sub, ship]);
  const { threadId } = await first.run("go");
  const second = agentWith(calling([SHIP]), [sub, ship], first.store);
  const result = await second.run("ship", { threadId });
  if (result.status === "suspended") await second.resume(result.runId, { q1: { action: "retry" } });
  expect([prompts(result), ship.keys[0] === refund.keys[0]]).toEqual([[], false]);
});

it("a fork of a crashed, edited write asks about the arguments that ran", async () => {
  const pay = write("pay", { needsApproval: (i) => i.amount > 5 });
  const first = agentWith(calling([PAY]), [pay]);
  const paused = await first.run("go");
  await first.resume(paused.runId, { q1: { approve: true, input: { amount: 3 } } });
  const store = await crashedCopy(first.store, memoryStore(), paused, ({ type }) => type === "tool-start");
  const fork = await forkRun(store, paused.runId, { step: 2 });
  const result = await agentWith(calling([PAY]), [pay], store).resume(fork.runId);
  expect(result.questions[0].input).toEqual({ amount: 3 });
});

it("an idempotent call with other arguments gets another key", async () => {
  const set = write("set", { effect: "idempotent", needsApproval: true });
  const c = calling([["set", { n: 72 }]]);
  const retry = strategy(async (run, input) => {
    await run.child(c, input);
    return run.child(c, input, { reuseWrites: run.writes() });
  });
  const first = agentWith(retry, [set]);
  const { runId } = await first.run("go");
  await first.resume(runId, { q1: { approve: true, input: { n: 50 } } });
  await first.resume(runId, { q2: true });
  expect([set.runs, new Set(set.keys).size]).toEqual([[{ n: 50 }, { n: 72 }], 2]);
});

it("leave to retry a timed-out, edited write runs what the person had allowed", async () => {
  const pay = write("pay", { timeoutMs: 10 }, (_, n) => (n === 2 ? hang() : "ok"));
  const c1 = calling([["pay", { amount: 1 }]]);
  const c2 = calling([
    ["pay", { amount: 72 }],
    ["pay", { amount: 72 }],
  ]);
  const retry = strategy(async (run, input) => {
    await run.child(c1, input);
    return run.child(c2, input, { reuseWrites: run.writes() });
  });
  const first = agentWith(retry, [pay]);
  const { runId } = await first.run("go");
  const result = await first.resume(runId, { q1: { approve: true, input: { amount: 50 } } });
  await first.resume(runId, { q2: { action: "retry" } });
  expect([result.questions[0].input, pay.runs, pay.keys[1] === pay.keys[2]]).toEqual([
    { amount: 50 },
    [{ amount: 1 }, { amount: 50 }, { amount: 50 }],
    true,
  ]);
});

it("a write that differs only by a stripped key is the same write when it timed out", async () => {
  const pay = write("pay", { timeoutMs: 10, input: z.object({ amount: z.number() }) }, (_, n) =>
    n === 1 ? hang() : "ok",
  );
  const result = await agentWith(calling([PAY, ["pay", { amount: 7, note: "again" }]]), [pay]).run("go", {
    approveAll: true,
  });
  expect([pay.runs, prompts(result)]).toEqual([[{ amount: 7 }], [expect.any(String)]]);
});

it("a timed-out write of a renamed tool, reworded in the next turn, asks", async () => {
  const pay = write("pay", { timeoutMs: 10 }, hang),
    charge = write("charge");
  const first = agentWith(calling([PAY]), [pay]);
  const { threadId } = await first.run("go");
  await agentWith(calling([["charge", { cents: 700 }]]), [charge], first.store).run("again", { threadId });
  expect(charge.runs).toEqual([]);
});

it("a later write of the same tool does not clear a doubt", async () => {
  const pay = write("pay", { timeoutMs: 10 }, (_, n) => (n === 1 ? hang() : "ok"));
  const paying = strategy(async (run) => {
    await Promise.all([
      run.callTool({ name: "pay", input: { to: "a", memo: "x" } }),
      run.callTool({ name: "pay", input: { to: "b" } }),
    ]);
    await run.callTool({ name: "pay", input: { to: "a", memo: "x (retry)" } });
    return { answer: "x" };
  });
  const result = await agentWith(paying, [pay]).run("go");
  expect([result.status, pay.runs.length]).toEqual(["suspended", 2]);
});

it("a retry that makes a write once more than before asks", async () => {
  const pay = write("pay");
  const retry = strategy(async (run, input) => {
    await run.child(calling([PAY]), input);
    return run.child(calling([PAY, PAY]), input, { reuseWrites: run.writes() });
  });
  const result = await agentWith(retry, [pay]).run("go");
  expect([result.status, result.answer]).toEqual(["suspended", ""]);
});

it("the next turn of a fork knows the original's writes", async () => {
  const pay = write("pay");
  const first = agentWith(calling([PAY]), [pay]);
  const { runId } = await first.run("go");
  const fork = await forkRun(first.store, runId);
  await first.resume(fork.runId);
  await first.resume(fork.runId, { q1: false });
  await first.run("go on", { threadId: fork.threadId });
  expect(pay.runs.length).toBe(1);
});
