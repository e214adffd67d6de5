import { contextManager } from "@kangae/context";
import { assistantMessage as a, exportRun, forkRun, readRun, textOf, userMessage as u } from "@kangae/core";
import { code } from "@kangae/tools/code";
import { describe, expect, test } from "vitest";
import { call, dice, reactAgent, spy, strategy, write } from "./support.js";

const system = (text) => ({ role: "system", content: [{ type: "text", text }] });
const seen = (model) => model.requests.at(-1).messages.map(textOf);
const threadId = "t";

/** Looks something up for each message, and answers "re MESSAGE". */
function echo(options = {}) {
  const said = ({ messages }) => textOf(messages.findLast(({ role }) => role === "user"));
  const script = (request) => (request.messages.at(-1).role === "tool" ? `re ${said(request)}` : call("look"));
  const { agent, model } = reactAgent(script, { tools: [spy("look")], ...options });
  const send = (messages, more = {}) => agent.run(messages, { threadId, wholeHistory: true, ...more });
  return { agent, model, send };
}
const turn = (text) => [text, "", "ok", `re ${text}`];
const last = (text) => [text, "", "ok"];

describe("a client's whole history", () => {
  async function twoTurns() {
    const chat = echo();
    await chat.send([u("1")]);
    await chat.send([u("1"), a("re 1"), u("2")]);
    return chat;
  }

  test.each([
    ["a new message", [u("1"), a("re 1"), u("2"), a("re 2"), u("3")], [...turn("1"), ...turn("2"), ...last("3")]],
    [
      "two new messages",
      [u("1"), a("re 1"), u("2"), a("re 2"), u("3"), u("4")],
      [...turn("1"), ...turn("2"), "3", ...last("4")],
    ],
    ["only its latest part", [u("2"), a("re 2"), u("3")], [...turn("1"), ...turn("2"), ...last("3")]],
    [
      "an answer cut short",
      [u("1"), a("Hm. re 1"), u("2"), a("re"), u("3")],
      [...turn("1"), ...turn("2"), ...last("3")],
    ],
    ["a regeneration", [u("1"), a("re 1"), u("2")], [...turn("1"), ...last("2")]],
    ["an edited message", [u("1"), a("re 1"), u("two")], [...turn("1"), ...last("two")]],
    ["an edited answer", [u("1"), a("re 1"), u("2"), a("other"), u("3")], [...turn("1"), "2", "other", ...last("3")]],
  ])("is understood with %s, even if it is not announced", async (_, messages, expected) => {
    const { send, model } = await twoTurns();
    await send(messages, { wholeHistory: undefined });
    expect(seen(model)).toEqual(expected);
  });

  test("can replace the first turn, and unrelated messages are otherwise added", async () => {
    const { send, model } = await twoTurns();
    await send([u("one")]);
    expect(seen(model)).toEqual(last("one"));
    await send([u("x"), a("y"), u("z")], { wholeHistory: undefined });
    expect(seen(model)).toEqual([...turn("one"), "x", "y", ...last("z")]);
  });

  test("is what the model sees, after any sequence of messages, edits and regenerations", async () => {
    for (let seed = 0; seed < 8; seed++) {
      const roll = dice(seed);
      const { send, model } = echo();
      let history = [];
      for (let step = 0; step < 10; step++) {
        const said = history.flatMap(({ role }, index) => (role === "user" ? index : []));
        if (said.length > 0 && roll(3) === 0) history = history.slice(0, said[roll(said.length)]);
        history.push(...(roll(2) ? [u(`extra${step}`)] : []), u(`m${roll(3)}`));
        const { answer } = await send(history);
        expect(seen(model).filter((text) => text && text !== "ok")).toEqual(history.map(textOf));
        history.push(a(answer));
      }
    }
  });
});

describe("a message during an approval", () => {
  async function paused() {
    const pay = write("pay", { needsApproval: true });
    const { agent, model } = reactAgent([call("pay"), "All right."], { tools: [pay] });
    return { agent, model, pay, ...(await agent.run("Pay", { threadId, owner: "a" })) };
  }

  test("denies it, on record, and the model is told", async () => {
    const { agent, model, pay, runId } = await paused();
    await expect(agent.run("No", { threadId })).rejects.toThrow("denyPending");
    expect((await agent.run("Actually no", { threadId, denyPending: true, actor: "a" })).answer).toBe("All right.");
    expect(seen(model)).toEqual(["Pay", "", expect.stringContaining("denied"), expect.any(String), "Actually no"]);
    expect((await readRun(agent.store, runId)).events.slice(-3)).toMatchObject([
      { type: "answer", value: { approve: false }, actor: "a" },
      { type: "tool-result", denied: true },
      { result: { status: "cancelled" } },
    ]);
    expect((await agent.store.getRun(runId)).status).toBe("cancelled");
    await expect(agent.resume(runId, { q1: true })).rejects.toMatchObject({ code: "already_answered" });
    expect(pay.runs).toEqual([]);
  });

  test("changes nothing if it is another owner's, or is refused", async () => {
    const { agent, runId } = await paused();
    for (const options of [{ denyPending: true }, { replaces: runId }, { wholeHistory: true }]) {
      for (const method of ["run", "submit"]) {
        const refused = agent[method]("No", { threadId, owner: "b", ...options });
        await expect(refused).rejects.toMatchObject({ code: "thread_taken" });
      }
    }
    await expect(agent.run("No", { owner: "b", replaces: runId })).rejects.toMatchObject({ code: "run_not_found" });
    await expect(agent.run(" ", { threadId, denyPending: true })).rejects.toThrow("empty");
    expect((await agent.store.getRun(runId)).status).toBe("suspended");
  });
});

describe("a replaced turn", () => {
  const paying = (yen) => [call("pay", { yen }), "Paid."];

  test("has its writes told to the model and not made again, however often it is regenerated", async () => {
    const pay = write("pay");
    const { agent, model } = reactAgent([...paying(5), ...paying(5), ...paying(5), ...paying(5)], { tools: [pay] });
    let { runId } = await agent.run("Pay", { threadId });
    for (const _ of [1, 2]) {
      ({ runId } = await agent.run("Pay", { threadId, replaces: runId, approveAll: true }));
      expect(seen(model)).toEqual([
        expect.stringContaining('pay {"yen":5} gave: pay 1'),
        "Pay",
        "",
        expect.stringContaining("already done"),
      ]);
    }
    expect((await agent.replay(await exportRun(agent.store, runId))).answer).toBe("Paid.");
    expect((await agent.resume((await forkRun(agent.store, runId)).runId)).status).toBe("suspended");
    expect(pay.runs).toHaveLength(1);
  });

  test("makes a different write wait for approval", async () => {
    const pay = write("pay");
    const { agent } = reactAgent([...paying(5), ...paying(7)], { tools: [pay] });
    await agent.run("Pay 5", { threadId });
    const { questions } = await agent.run("Pay 7", { threadId, wholeHistory: true });
    expect([questions[0].prompt, pay.runs]).toEqual([expect.stringContaining("has already run"), [{ yen: 5 }]]);
  });

  test("keeps a program from repeating its writes", async () => {
    const pay = write("pay");
    const script = [call("code", { code: "await tools.pay({ yen: 1 }); await tools.pay({ yen: 2 })" }), "Paid."];
    const { agent } = reactAgent([...script, ...script], { tools: [pay, code({ tools: ["pay"] })] });
    const { runId } = await agent.run("Pay", { threadId });
    expect((await agent.run("Pay", { threadId, replaces: runId })).status).toBe("completed");
    expect(pay.runs).toHaveLength(2);
  });

  test("takes the later turns and their state with it, and cannot be replaced twice", async () => {
    const count = strategy(async (_run, { messages, state }) => ({
      answer: `${messages.length} ${state.turns ?? 0}`,
      state: { turns: (state.turns ?? 0) + 1 },
    }));
    const { agent } = echo({ strategy: count });
    const runs = [];
    for (const text of ["a", "b", "c"]) runs.push((await agent.run(text, { threadId })).runId);
    const edited = await agent.run("B", { threadId, replaces: runs[1] });
    expect([edited.answer, (await readRun(agent.store, edited.runId)).replaces]).toEqual(["3 1", runs[1]]);
    await expect(agent.run("C", { threadId, replaces: runs[2] })).rejects.toMatchObject({ code: "run_superseded" });
  });
});

test("a client's system message is sent once, outlives compaction, and yields to a newer one", async () => {
  const long = "word ".repeat(900);
  const { agent, model } = reactAgent(() => long, { context: contextManager({ contextWindow: 8000 }) });
  const history = [system("Answer in French.")];
  for (let count = 0; count < 14; count++) {
    history.push(u(`${count} ${long}`));
    await agent.run(history, { threadId, wholeHistory: true });
    history.push(a(long));
  }
  expect(seen(model).length).toBeLessThan(14);
  expect(seen(model).filter((text) => text === "Answer in French.")).toHaveLength(1);
  await agent.run([system("Answer in Greek."), ...history.slice(1), u("Now")], { threadId, wholeHistory: true });
  expect(seen(model).slice(-2)).toEqual(["Answer in Greek.", "Now"]);
});

test("a history is not doubled by a hook that changed a message, nor stuck on one that it denied", async () => {
  function beforeRun({ messages }) {
    if (messages.some((message) => textOf(message) === "rude")) return { deny: "Be polite." };
    return { replace: messages.map((message) => u(textOf(message).replace("4242", "X"))) };
  }
  const { agent, send, model } = echo({ hooks: { beforeRun } });
  const history = [u("card 4242")];
  await send(history);
  history.push(a("re card X"), u("rude"));
  expect((await send(history)).error.code).toBe("input_denied");
  await send([...history, u("sorry")]);
  expect(seen(model)).toEqual([...turn("card X"), ...last("sorry")]);
  expect((await agent.store.read(threadId)).join()).not.toContain("card 4242");
});
