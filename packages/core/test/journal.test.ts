import { createAgent, exportRun, forkRun, memoryStore, readExport, readRun, userMessage } from "@kangae/core";
import { react } from "@kangae/react";
import { checkStore, checkStrategy, scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";
import { call, crashedCopy, hang, lastText, reactAgent, spy, strategy, toolTexts } from "./support.js";

const say = async (run, text) => (await run.generate({ messages: [userMessage(text)] })).text;
const parrot = () => scriptedModel((request) => `${lastText(request)}!`);

describe("replay delivers outcomes in the recorded order", () => {
  it("for chains that share one scope", async () => {
    const chains = strategy(async (run) => {
      const chain = async (text) =>
        say(run, String((await run.callTool({ name: "up", input: { text: await say(run, text) } })).value));
      return { answer: (await Promise.all(["a", "b", "c"].map(chain))).join(" ") };
    });
    const tools = [spy("up", ({ text }) => text.toUpperCase())];
    expect((await checkStrategy({ task: "go", model: parrot(), strategy: chains, tools, orders: 10 })).answer).toBe(
      "A!! B!! C!!",
    );
  });

  it("for a pool of workers, steps, notes and caught errors", async () => {
    const pool = strategy(async (run) => {
      const caught = await run.step("boom", () => JSON.parse("{")).catch(({ code }) => code);
      const when = await run.step("date", () => new Date(0));
      run.note("progress", { caught });
      const words = await run.map("word", ["a", "b", "c", "d"], (word, inner) => say(inner, word), { concurrency: 2 });
      return { answer: [caught, typeof when, ...words].join(" ") };
    });
    expect((await checkStrategy({ task: "go", model: parrot(), strategy: pool })).answer).toBe(
      "step_failed string a! b! c! d!",
    );
  });

  it("for identical requests, which stay separate calls", async () => {
    const sample = strategy(async (run) => ({
      answer: (await Promise.all([1, 2, 3].map(() => say(run, "same")))).join(""),
    }));
    expect((await checkStrategy({ task: "go", model: scriptedModel(["x", "y", "z"]), strategy: sample })).answer).toBe(
      "xyz",
    );
  });

  it("and a call that the strategy abandons does not hold the run up", async () => {
    const race = strategy(async (run) => ({ answer: await Promise.race([say(run, "slow"), say(run, "fast")]) }));
    const model = scriptedModel((request) => (lastText(request) === "slow" ? hang() : "first"));
    expect((await checkStrategy({ task: "go", model, strategy: race })).answer).toBe("first");
  });
});

describe("checkStrategy", () => {
  it("catches a strategy that depends on something outside the run", async () => {
    let calls = 0;
    const leaky = strategy(async (run) => ({ answer: await say(run, `call ${calls++}`) }));
    await expect(checkStrategy({ task: "go", model: parrot(), strategy: leaky })).rejects.toThrow(/result changed/);
  });

  it("catches a result that depends on the order of completion", async () => {
    const racy = strategy(async (run) => ({
      answer: await Promise.race(["a", "b", "c"].map((word) => say(run, word))),
    }));
    await expect(checkStrategy({ task: "go", model: parrot(), strategy: racy })).rejects.toThrow(/result changed/);
  });
});

async function twoLookups(options = {}) {
  const find = spy("find", ({ n }) => `row ${n}`, options);
  const { agent, model } = reactAgent([call("find", { n: 1 }), call("find", { n: 2 }), "Both."], { tools: [find] });
  return { agent, model, find, ...(await agent.run("go")) };
}

describe("resuming", () => {
  it("strictly with changed instructions diverges, names the place, and can be put right", async () => {
    const first = await twoLookups();
    const store = await crashedCopy(first.agent.store, memoryStore(), first, ({ type }) => type === "outcome");
    const changed = reactAgent([], { tools: [first.find], store, instructions: "New." });
    expect(await changed.agent.resume(first.runId, {}, { strict: true })).toMatchObject({
      status: "diverged",
      error: { message: expect.stringMatching(/^react\/generate#1 /) },
    });
    expect((await reactAgent(["Mended."], { tools: [first.find], store }).agent.resume(first.runId)).answer).toBe(
      "Mended.",
    );
  });

  it("carries limits and usage", async () => {
    const script = (request) =>
      request.toolChoice === "none" ? "Enough." : call("pay", { n: request.messages.length });
    const { agent } = reactAgent(script, { tools: [spy("pay", undefined, { needsApproval: true })] });
    const { runId } = await agent.run("go", { limits: { modelCalls: 3 } });
    await agent.resume(runId, { q1: true });
    expect(await agent.resume(runId, { q2: true })).toMatchObject({
      stopReason: "modelCalls",
      usage: { modelCalls: 3, inputTokens: 30 },
    });
  });

  it("a finished run gives its answer again and writes nothing", async () => {
    const { agent, runId, threadId } = await twoLookups();
    const before = await agent.store.read(threadId);
    expect((await agent.resume(runId)).answer).toBe("Both.");
    expect(await agent.store.read(threadId)).toEqual(before);
  });

  it("an unknown run is refused", async () => {
    await expect(reactAgent([]).agent.resume("run_x")).rejects.toMatchObject({ code: "run_not_found" });
  });
});

describe("an exported run", () => {
  it("replays with no model call and no tool run, also after a trip through Windows", async () => {
    const { agent, find, runId, usage } = await twoLookups();
    const exported = await exportRun(agent.store, runId);
    const offline = reactAgent([], { tools: [find] });
    expect(await offline.agent.replay(`\ufeff${exported.replaceAll("\n", "\r\n")}`)).toMatchObject({
      status: "completed",
      answer: "Both.",
      usage,
    });
    expect([offline.model.requests.length, find.runs.length]).toEqual([0, 2]);
  });

  it("diverges under a strategy that does something else", async () => {
    const { agent, find, runId } = await twoLookups();
    const exported = await exportRun(agent.store, runId);
    const variants = [
      react({ prompts: { system: "Other." } }),
      strategy(async () => ({ answer: "Both." }), "react"),
      strategy(async (run, input) => ({ answer: `${(await react().run(run, input)).answer}?` }), "react"),
      strategy(async (run, input) => ({ answer: await say(run, (await react().run(run, input)).answer) }), "react"),
    ];
    for (const variant of variants) {
      expect((await reactAgent([], { tools: [find], strategy: variant }).agent.replay(exported)).status).toBe(
        "diverged",
      );
    }
  });

  it("from a later turn stands alone", async () => {
    const { agent } = reactAgent(["One.", "Two."]);
    const { runId } = await agent.run("b", { threadId: (await agent.run("a")).threadId });
    const exported = await exportRun(agent.store, runId);
    expect([readExport(exported).messages.length, (await agent.replay(exported)).answer]).toEqual([3, "Two."]);
  });

  it("is refused when newer, damaged or foreign", async () => {
    const { agent, runId } = await twoLookups();
    const exported = await exportRun(agent.store, runId);
    expect(() => readExport(exported.replace('"format":2', '"format":3'))).toThrow(/format 3.*Upgrade/);
    expect(() => readExport(`${exported}{"type":"denial","id":"react/tool#1"}`)).toThrow(/"denial".*Upgrade/);
    expect(() => readExport(exported.replace('"kind":"tool"', '"kind":"denied"'))).toThrow(/"outcome".*Upgrade/);
    expect(() => readExport(exported.split("\n").slice(1).join("\n"))).toThrow(/damaged/);
    expect(() => readExport("a,b\n1,2")).toThrow(/not a Kangae journal/);
  });
});

describe("a fork", () => {
  it("keeps the steps before it, goes on with another model, and leaves the original alone", async () => {
    const { agent, find, runId } = await twoLookups();
    const fork = await forkRun(agent.store, runId, { step: 3 });
    const other = reactAgent(
      (request) => `Only ${toolTexts(request)}`,
      { tools: [find], store: agent.store },
      { id: "other" },
    );
    expect((await other.agent.resume(fork.runId)).answer).toBe("Only row 1");
    expect([find.runs.length, (await readRun(agent.store, runId)).result.answer]).toEqual([2, "Both."]);
    expect((await agent.store.getRun(fork.runId)).model).toBe("scripted:other");
  });

  it("does not inherit an approval that has not been spent", async () => {
    const { agent, find, runId } = await twoLookups({ needsApproval: true, effect: "write" });
    const store = await crashedCopy(
      agent.store,
      memoryStore(),
      await agent.resume(runId, { q1: true }),
      ({ type }) => type === "answer",
    );
    const fork = await forkRun(store, runId, { step: 3 });
    const result = await reactAgent([], { tools: [find], store }).agent.resume(fork.runId);
    expect([result.questions[0].kind, find.runs.length]).toEqual(["approval", 1]);
  });

  it("names the steps there are", async () => {
    const { agent, runId } = await twoLookups();
    await expect(forkRun(agent.store, runId, { step: 9 })).rejects.toThrow("from 1 to 6");
  });
});

describe("the log", () => {
  it("gives viewers the events that listeners had, and each request as it was sent", async () => {
    const heard = [];
    const { agent, model } = reactAgent([call("find"), "Done."], { tools: [spy("find")] });
    const { runId } = await agent.run("go", {
      onEvent: (event) => "seq" in event && heard.push(event),
      meta: { user: 7 },
    });
    const trace = await readRun(agent.store, runId);
    expect([trace.events, trace.meta]).toEqual([heard, { user: 7 }]);
    expect(trace.sent("react/generate#2").request).toEqual(model.requests[1]);
  });

  it("grows in step with the run", async () => {
    const bytes = async (steps) => {
      const script = (_request, { index }) => (index < steps ? call("get", { index }) : "Done.");
      const { agent } = reactAgent(script, {
        tools: [spy("get", ({ index }) => `${index}`.padEnd(2000, "x"))],
        limits: { modelCalls: 999 },
      });
      return (await agent.store.read((await agent.run("go")).threadId)).join("").length;
    };
    expect((await bytes(200)) / (await bytes(100))).toBeCloseTo(2, 1);
  });

  it("lets a retry reuse an identical write", async () => {
    const pay = spy("pay", () => "paid", { effect: "write" });
    const twice = strategy(async (run, input) =>
      run.child(react(), input, { reuseWrites: (await run.child(react(), input)).toolResults }),
    );
    const script = (request) => (request.messages.length === 1 ? call("pay", { to: "A" }) : lastText(request));
    const result = await reactAgent(script, { strategy: twice, tools: [pay] }).agent.run("go");
    expect([result.answer, pay.runs.length]).toEqual([expect.stringMatching(/^paid\nThis was already done/), 1]);
  });
});

describe("the memory store", () => {
  it("conforms", async () => {
    await expect(checkStore(() => memoryStore())).resolves.toBeUndefined();
  });

  it("forgets idle threads beyond its limit, but not one that waits for an answer", async () => {
    const store = memoryStore({ maxThreads: 2 });
    const maybeAsk = strategy(async (run, { messages }) => ({
      answer: lastText({ messages }) === "ask" ? await run.ask({ prompt: "?" }) : "ok",
    }));
    const agent = createAgent({ model: parrot(), strategy: maybeAsk, store });
    for (const task of ["ask", "b", "c"]) await agent.run(task);
    expect((await store.listRuns()).map(({ task }) => task)).toEqual(["c", "ask"]);
  });

  it("refuses a turn on a thread that it forgot, until the thread is deleted", async () => {
    const { agent } = reactAgent(() => "ok", { store: memoryStore({ maxThreads: 1 }) });
    for (const threadId of ["a", "b"]) await agent.run("go", { threadId });
    await expect(agent.run("go", { threadId: "a" })).rejects.toMatchObject({ code: "thread_dropped" });
    await agent.store.deleteThread("a");
    expect((await agent.run("go", { threadId: "a" })).answer).toBe("ok");
  });
});
