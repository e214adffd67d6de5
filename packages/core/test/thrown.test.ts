import { verify } from "@kangae/auto";
import { forkRun } from "@kangae/core";
import { describe, expect, it } from "vitest";
import { call, hang, lastText, reactAgent, write } from "./support.js";

/** It pays each time, and the first time it then throws. */
const payThen = (error, options = {}) =>
  write("pay", options, (_, runs) => (runs > 1 ? "paid" : Promise.reject(error)));
const pays = (...amounts) => [...amounts.map((yen) => call("pay", { yen })), "Ok."];
const withFields = (fields) => Object.assign(new Error("Failed."), fields);

describe("a write that throws", () => {
  it("is repeated only on a person's word, and with its key", async () => {
    const pay = payThen(new Error("The receipt could not be saved."));
    const { agent } = reactAgent(pays(7, 7, 7), { tools: [pay] });
    const { runId, questions } = await agent.run("go", { approveAll: true });
    expect([questions, pay.runs.length]).toMatchObject([[{ kind: "approval", needsPerson: true }], 1]);
    expect((await agent.resume(runId, {}, { approveAll: true })).status).toBe("suspended");
    expect((await agent.resume(runId, { q1: true })).status).toBe("completed");
    expect(pay.keys.map((key) => key === pay.keys[0])).toEqual([true, true, false]);
  });

  it("nor by a retry, the next turn or a fork", async () => {
    const retried = payThen(new Error("Failed."));
    const script = [...pays(7), { json: { reason: "r", verdict: "fail" } }, ...pays(7)];
    const retry = await reactAgent(script, { strategy: verify(), tools: [retried] }).agent.run("go");

    const pay = payThen(new Error("Failed."));
    const { agent } = reactAgent((request) => (lastText(request) === "go" ? call("pay") : "Ok."), { tools: [pay] });
    const { runId, threadId } = await agent.run("go");
    const next = await agent.run("go", { threadId });
    const forks = [];
    for (const from of [runId, next.runId]) forks.push(await agent.resume((await forkRun(agent.store, from)).runId));
    for (const { questions } of [retry, next, ...forks]) expect(questions[0].prompt).toMatch(/may have taken effect/);
    expect([retried.runs.length, pay.runs.length]).toEqual([1, 1]);
  });

  it.each([
    ["with other arguments", payThen(new Error("No such payee.")), pays(7, 8)],
    ["when its error says that nothing changed", payThen(withFields({ uncertain: false })), pays(7, 7)],
    ["when it is idempotent", payThen(new Error("Busy."), { effect: "idempotent" }), pays(7, 7)],
  ])("is tried again with no question %s", async (_when, pay, script) => {
    const { status } = await reactAgent(script, { tools: [pay] }).agent.run("go");
    expect([status, pay.runs.length]).toEqual(["completed", 2]);
  });

  it.each([
    withFields({ uncertain: true }),
    withFields({ code: "ECONNRESET" }),
    new TypeError("fetch failed", { cause: withFields({ code: "UND_ERR_SOCKET" }) }),
    new DOMException("Too slow.", "TimeoutError"),
  ])("counts as timed out when its reply was lost: %s", async (error) => {
    const asked = [];
    for (const script of [pays(7, 7), pays(7, 8)]) {
      const { agent, model } = reactAgent(script, { tools: [payThen(error)] });
      asked.push((await agent.run("go")).questions[0]?.kind);
      expect(lastText(model.requests[1])).toContain("may or may not have taken effect");
    }
    expect(asked).toEqual(["unknown-outcome", "approval"]);
  });
});

it.each([
  ["its conversation", {}, pays(7, 8, 9)],
  ["a retry", { strategy: verify() }, [...pays(7), { json: { reason: "r", verdict: "fail" } }, ...pays(8)]],
])("approveAll does not let %s reword a write that may have happened", async (_where, options, script) => {
  const pay = write("pay", { timeoutMs: 1, needsApproval: true }, hang);
  const { agent } = reactAgent(script, { ...options, tools: [pay] });
  const { questions } = await agent.run("go", { approveAll: true });
  expect([questions, pay.runs]).toMatchObject([[{ input: { yen: 8 }, needsPerson: true }], [{ yen: 7 }]]);
});
