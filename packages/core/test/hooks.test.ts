import { contextManager, summarise } from "@kangae/context";
import { createAgent, exportRun, followRun, forkRun, memoryStore, readRun, textOf, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { call, calling, crashedCopy, hang, reactAgent, spy, strategy, toolTexts, write } from "./support.js";

const scrub = (value) => JSON.parse(JSON.stringify(value).replaceAll("SECRET", "[gone]"));
const stored = async ({ store }, { threadId }) => JSON.stringify([await store.read(threadId), await store.listRuns()]);
const decisions = async ({ store }, { runId }) =>
  (await readRun(store, runId)).events.flatMap((event) =>
    event.type === "hook" ? `${event.hook} ${event.decision}` : [],
  );
const replayed = async (agent, { runId }) => agent.replay(await exportRun(agent.store, runId));

function paying(hooks, { pay = write("pay"), store = memoryStore(), input = { amount: 500 } } = {}) {
  const agent = createAgent({
    model: scriptedModel([]),
    strategy: calling([["pay", input]]),
    tools: [pay],
    hooks,
    store,
  });
  return { agent, pay, store };
}
const capAt = (most) => ({
  beforeTool: ({ input }) => ({ replace: { ...input, amount: Math.min(input.amount, most) } }),
});
const denying = { beforeTool: () => ({ deny: "Revoked." }) };

it.each([
  [{ beforeTol() {} }, /no hook "beforeTol"/],
  [{ beforeTool: "deny" }, /must be a function/],
  [[() => {}], /an object of hooks/],
  [Promise.resolve({}), /has none of/],
])("hooks that would guard nothing are refused (%#)", (hooks, message) => {
  expect(() => paying(hooks)).toThrow(message);
});

describe("beforeTool", () => {
  it("comes after validation and before approval, and hears whom the run acts for", async () => {
    const order = [];
    const pay = write(
      "pay",
      { input: z.object({ amount: z.number().default(5) }), needsApproval: () => void order.push("policy") },
      () => order.push("execute"),
    );
    class Audit {
      order = order;
      beforeTool({ input, effect }, { vars, owner, agent }) {
        this.order.push([input, effect, vars, owner, agent]);
      }
    }
    await paying(new Audit(), { pay, input: { amount: "lots" } }).agent.run("Go");
    await paying(new Audit(), { pay, input: {} }).agent.run("Go", { vars: { a: 1 }, owner: "u" });
    expect(order).toEqual([[{ amount: 5 }, "write", { a: 1 }, "u", "agent"], "policy", "execute"]);
  });

  it("revokes a right during a pause, though the call was approved", async () => {
    const { agent, pay, store } = paying({ beforeTool: () => ({ ask: "Over 100." }) });
    const paused = await agent.run("Go");
    expect(paused.questions).toMatchObject([{ kind: "approval", prompt: "Over 100. Allow pay?" }]);
    await agent.resume(paused.runId);
    const result = await paying(denying, { pay, store }).agent.resume(paused.runId, { q1: true });
    expect([result.answer, pay.runs]).toEqual(["This call was denied: Revoked.", []]);
    expect(await decisions(agent, result)).toEqual(["beforeTool ask", "beforeTool deny"]);
  });

  it("is not asked again about a call that has settled", async () => {
    const { agent, pay, store } = paying({});
    const result = await agent.run("Go");
    const later = paying(denying, { pay, store }).agent;
    expect(await replayed(later, result)).toMatchObject({ status: "completed", answer: "pay 1" });
    expect((await later.resume((await forkRun(store, result.runId, { step: 2 })).runId)).answer).toBe("pay 1");
    expect((await later.resume((await forkRun(store, result.runId)).runId)).answer).toMatch(/Revoked/);
  });

  describe.each(["action", "flow"])("on an %s that needs approval", (kind) => {
    function asked() {
      const runs = [];
      const input = z.object({ amount: z.number(), id: z.string().default(() => crypto.randomUUID()) });
      const work = { [kind === "flow" ? "flow" : "execute"]: async (given) => runs.push(given) };
      return Object.assign(tool({ name: "pay", description: "", input, needsApproval: true, ...work }), { runs });
    }

    it("the person is shown the replacement, and it is what runs", async () => {
      const { agent, pay } = paying(capAt(100), { pay: asked() });
      const { runId, questions } = await agent.run("Go");
      expect((await agent.resume(runId, { q1: true })).status).toBe("completed");
      expect(pay.runs).toEqual([{ amount: 100, id: questions[0].input.id }]);
    });

    it("the person is asked again if the replacement has changed", async () => {
      const { agent, pay, store } = paying(capAt(100), { pay: asked() });
      const { runId } = await agent.run("Go");
      const stricter = paying(capAt(50), { pay, store }).agent;
      expect((await stricter.resume(runId, { q1: true })).questions).toMatchObject([{ input: { amount: 50 } }]);
      await stricter.resume(runId, { q2: true });
      expect(pay.runs).toMatchObject([{ amount: 50 }]);
    });

    it.each([
      [capAt(600), [{ amount: 600 }]],
      [{ beforeTool: ({ input }) => (input.amount > 600 ? { deny: "Too much." } : undefined) }, []],
    ])("a person's edit passes the hooks too (%#)", async (hooks, runs) => {
      const { agent, pay } = paying(hooks, { pay: asked() });
      await agent.resume((await agent.run("Go")).runId, { q1: { approve: true, input: { amount: 9000 } } });
      expect(pay.runs).toMatchObject(runs);
    });
  });

  it("tells the model which of its arguments were changed, and none of the values", async () => {
    const hooks = [capAt(100), { beforeTool: ({ input }, { vars }) => ({ replace: { ...input, shop: vars.shop } }) }];
    const pay = write("pay");
    const { agent, model } = reactAgent([call("pay", { amount: 500 }), "Done"], { tools: [pay], hooks });
    await agent.run("Go", { vars: { shop: "SECRET" } });
    expect(pay.runs).toEqual([{ amount: 100, shop: "SECRET" }]);
    expect(toolTexts(model.requests[1])[0]).toMatch(/changed these arguments before the call ran: amount\.$/);
    expect(JSON.stringify(model.requests)).not.toContain("SECRET");
  });

  it.each([
    [capAt(50), [{ amount: 100 }]],
    [undefined, [{ amount: 100 }]],
    [denying, []],
  ])("a write that is tried again after a crash keeps its arguments, unless it is denied (%#)", async (hooks, runs) => {
    const first = paying(capAt(100));
    const result = await first.agent.run("Go");
    const store = await crashedCopy(first.store, memoryStore(), result, ({ type }) => type === "tool-start");
    const { agent, pay } = paying(hooks, { store });
    const { questions } = await agent.resume(result.runId);
    expect(questions).toMatchObject([{ kind: "unknown-outcome", input: { amount: 100 } }]);
    await agent.resume(result.runId, { q1: { action: "retry" } });
    expect(pay.runs).toEqual(runs);
  });

  it.each([
    () => Promise.reject(new Error("The database is down.")),
    () => false,
    () => ({ denied: "No." }),
    () => ({ deny: undefined }),
    () => ({ replace: { amount: "lots" } }),
    ({ input }) => void Object.assign(input, { amount: "lots" }),
  ])("stops the call if it fails, or its answer cannot be used (%#)", async (beforeTool) => {
    const { agent, pay } = paying({ beforeTool }, { pay: write("pay", { input: z.object({ amount: z.number() }) }) });
    const result = await agent.run("Go", { approveAll: true });
    expect([pay.runs, await decisions(agent, result)]).toEqual([[], ["beforeTool error"]]);
  });

  it("stops the call if it hangs", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const { agent, pay } = paying({ beforeTool: () => vi.advanceTimersByTime(60_000) && hang() });
    expect([(await agent.run("Go")).answer, pay.runs]).toEqual([expect.stringMatching(/not run/), []]);
  });
});

describe("afterTool", () => {
  const redacting = { afterTool: ({ value }) => ({ replace: scrub(value) }) };

  it.each([
    () => new Map([["card", "SECRET"]]),
    () => Buffer.from("a SECRET"),
    () => Promise.reject(new Error("No SECRET here")),
    () => "SECRET and more\n".repeat(9000),
    () => [
      { type: "text", text: "SECRET" },
      { type: "image", mediaType: "image/png", data: "AAAA" },
    ],
  ])("keeps what it removes out of the store, whatever form that had (%#)", async (execute) => {
    const options = { tools: [spy("look", execute)], hooks: redacting, context: contextManager() };
    const { agent } = reactAgent([call("look"), "Done"], options);
    const text = await stored(agent, await agent.run("Go"));
    expect([text.includes("[gone]"), text.includes("SECRET")]).toEqual([true, false]);
  });

  it("keeps of a result's sources only what the result still says", async () => {
    const look = spy("look", (_input, { cite }) => {
      for (const source of [{ id: "a.md", title: "On SECRET" }, { id: "SECRET.md" }]) cite(source);
      return "a.md (On SECRET), SECRET.md";
    });
    const run = (hooks) => reactAgent([call("look"), "Done"], { tools: [look], hooks }).agent.run("Go");
    expect((await run(redacting)).sources).toEqual([{ id: "a.md" }]);
    expect(JSON.stringify(await run({ afterTool: () => ({ deny: "Private." }) }))).not.toContain(".md");
  });

  it("records nothing if the replacement is the same", async () => {
    const { agent } = paying(redacting);
    expect(await decisions(agent, await agent.run("Go"))).toEqual([]);
  });

  it.each([() => ({ deny: "Private." }), ({ value }) => JSON.parse(value)])(
    "withholds the result of a write, which is still not made twice (%#)",
    async (afterTool) => {
      const pay = write("pay", {}, () => "SECRET");
      const twice = strategy(async (run, input) => {
        await run.child(calling([["pay", {}]]), input);
        return run.child(calling([["pay", {}]]), input, { reuseWrites: run.writes() });
      });
      const agent = createAgent({ model: scriptedModel([]), strategy: twice, tools: [pay], hooks: { afterTool } });
      const result = await agent.run("Go");
      expect([result.answer, pay.runs]).toEqual([expect.stringMatching(/ran, but its result was withheld/), [{}]]);
      expect(await stored(agent, result)).not.toContain("SECRET");
    },
  );
});

describe("beforeRun", () => {
  it("keeps what it removes out of the store, from the moment that a run is submitted", async () => {
    const beforeRun = vi.fn(({ messages }) => ({ replace: scrub(messages) }));
    const { agent, model } = reactAgent(["Done"], { hooks: { beforeRun } });
    const submitted = await agent.submit("My SECRET");
    await agent.resume(submitted.runId);
    expect(await stored(agent, submitted)).not.toContain("SECRET");
    expect(textOf(model.requests[0].messages.at(-1))).toBe("My [gone]");
    expect([beforeRun.mock.calls.length, await decisions(agent, submitted)]).toEqual([1, ["beforeRun replace"]]);
  });

  it("ends a denied run for good, and the conversation goes on without it", async () => {
    const beforeRun = ({ messages }) => (textOf(messages[0]).includes("SECRET") ? { deny: "Not here." } : undefined);
    const { agent, model } = reactAgent(["One", "Three"], { hooks: { beforeRun } });
    const { threadId } = await agent.run("First");
    const result = await agent.run("A SECRET", { threadId });
    const copy = await forkRun(agent.store, result.runId);
    const again = [await agent.resume(result.runId), await agent.resume(copy.runId), await replayed(agent, result)];
    const denied = { status: "failed", error: { code: "input_denied", message: "Not here." } };
    expect([result, ...again]).toMatchObject(Array(4).fill(denied));
    await agent.run("Third", { threadId });
    expect(model.requests[1].messages.map(textOf)).toEqual(["First", "One", "Third"]);
    expect(await stored(agent, result)).not.toContain("SECRET");
  });

  it.each([() => Promise.reject(new Error("Down.")), () => ({ replace: "" })])(
    "starts no run if it fails (%#)",
    async (beforeRun) => {
      const { agent } = reactAgent([], { hooks: { beforeRun } });
      await expect(agent.run("Go", { threadId: "t" })).rejects.toMatchObject({ code: "hook_failed" });
      expect(await agent.store.read("t")).toEqual([]);
    },
  );
});

describe("beforeModel", () => {
  function reading(hooks, options = {}) {
    const script = ({ toolChoice, tools }, { index }) =>
      tools && toolChoice !== "none" ? call("look", { index }) : "Notes.";
    const tools = [spy("look", ({ index }) => `SECRET ${index} `.repeat(60))];
    const context = contextManager({ policies: [summarise()] });
    const all = { tools, hooks, context, limits: { toolCalls: 9 }, ...options };
    return reactAgent(script, all, { capabilities: { contextWindow: 2000 } });
  }

  it("sees every request, those of summaries and of the closing answer too", async () => {
    const labels = [];
    const beforeModel = ({ request, label }) => labels.push(label) && { replace: scrub(request) };
    const { agent, model } = reading({ beforeModel });
    const result = await agent.run("Go");
    expect(labels).toEqual(expect.arrayContaining(["summary", "best-effort answer"]));
    expect(JSON.stringify(model.requests)).not.toContain("SECRET");
    const trace = await readRun(agent.store, result.runId);
    const last = trace.events.findLast(({ label }) => label === "best-effort answer");
    expect(trace.sent(last.id).request.messages).toEqual(model.requests.at(-1).messages);
    const asked = labels.length;
    expect([(await replayed(agent, result)).status, labels.length]).toEqual(["completed", asked]);
  });

  it.each([
    [() => ({ deny: "No credit." }), "model_call_denied"],
    [() => ({ replace: { system: "Hi" } }), "hook_failed"],
  ])("stops the run at a summary with nothing dropped, and a resume asks again (%#)", async (verdict, code) => {
    const { agent, model } = reading({ beforeModel: ({ label }) => (label === "summary" ? verdict() : undefined) });
    const result = await agent.run("Go");
    expect(result).toMatchObject({ status: "failed", error: { code } });
    expect(model.requests.every(({ tools }) => tools)).toBe(true);
    expect(await stored(agent, result)).not.toContain("compaction");
    expect((await reading({}, { store: agent.store }).agent.resume(result.runId)).status).toBe("completed");
  });
});

describe("beforeAnswer", () => {
  const redacting = { beforeAnswer: ({ answer }) => ({ replace: scrub(answer) }) };

  it("lets no model text into the events, and the conversation keeps the answer that was given", async () => {
    const script = [{ ...call("look"), text: "SECRET", reasoning: "SECRET" }, "It is SECRET", "Next"];
    const noting = strategy((run, input) => run.note("thought", { text: "SECRET" }) ?? run.child(react(), input));
    const { agent, model } = reactAgent(script, { tools: [spy("look")], hooks: redacting, strategy: noting });
    const events = [];
    const { runId, threadId, answer } = await agent.run("Go", { onEvent: (event) => events.push(event) });
    const read = [(await readRun(agent.store, runId)).events, await (await followRun(agent.store, runId))()];
    expect([answer, JSON.stringify([events, read]).includes("SECRET")]).toEqual(["It is [gone]", false]);
    expect(JSON.stringify((await readRun(agent.store, runId, { heldText: true })).events)).toContain("It is SECRET");
    await agent.run("And?", { threadId });
    expect(textOf(model.requests[2].messages.at(-2))).toBe("It is [gone]");
  });

  it.each([{ toolCalls: 0 }, { modelCalls: 1 }, { seconds: 0.05 }])(
    "judges the answer after the limit %o",
    async (limits) => {
      const script = ({ toolChoice, tools }) => (toolChoice === "none" || !tools ? "SECRET" : call("look"));
      const hooks = { beforeAnswer: () => ({ deny: "Unfit." }) };
      const { agent } = reactAgent(script, { tools: [spy("look", hang)], hooks, limits });
      expect(await agent.run("Go")).toMatchObject({ status: "failed", answer: "", error: { code: "answer_denied" } });
    },
  );

  it("replays its verdict, and is not asked about a recording from before it was added", async () => {
    const [guarded, plain] = [redacting, undefined].map((hooks) => reactAgent(["SECRET"], { hooks }).agent);
    const texts = [guarded, plain].map(async (agent) => exportRun(agent.store, (await agent.run("Go")).runId));
    expect(await plain.replay(await texts[0])).toMatchObject({ status: "completed", answer: "[gone]" });
    expect(await guarded.replay(await texts[1])).toMatchObject({ status: "completed", answer: "SECRET" });
  });

  it("replaces a typed answer only with one that fits, and leaks none that failed", async () => {
    const output = z.object({ card: z.string() });
    const run = (hooks, reply = { json: { card: "SECRET" } }) =>
      reactAgent(() => reply, { output, hooks }).agent.run("Go");
    const clean = { answer: '{"card":"[gone]"}', output: { card: "[gone]" } };
    expect(await run(redacting)).toMatchObject(clean);
    expect(await run({ beforeAnswer: ({ output }) => ({ replace: scrub(output) }) })).toMatchObject(clean);
    expect(await run({ beforeAnswer: () => ({ replace: "Sorry" }) })).toMatchObject({ error: { code: "hook_failed" } });
    expect(await run(redacting, "SECRET")).toMatchObject({ answer: "", error: { code: "invalid_output" } });
  });

  it("gives no answer if it throws, and a resume asks again without the model", async () => {
    const { agent } = reactAgent(["SECRET"], { hooks: { beforeAnswer: ({ answer }) => JSON.parse(answer) } });
    const result = await agent.run("Go");
    expect(result).toMatchObject({
      answer: "",
      error: { message: expect.stringMatching(/SyntaxError at hooks.test.ts/) },
    });
    expect(JSON.stringify(result)).not.toContain("SECRET");
    const mended = reactAgent([], { hooks: redacting, store: agent.store }).agent;
    expect((await mended.resume(result.runId)).answer).toBe("[gone]");
  });
});

describe("an agent used as a tool", () => {
  function nested(own, callers, pay = write("pay", { needsApproval: true })) {
    const script = (request) => toolTexts(request)[0] ?? call("pay", { amount: 5 });
    const inner = reactAgent(script, { name: "inner", tools: [pay], hooks: own });
    const tools = [inner.agent.asTool({ description: "Pays" })];
    const outer = calling([["inner", { task: "Pay" }]]);
    return {
      pay,
      inner,
      agent: createAgent({ name: "outer", model: inner.model, strategy: outer, tools, hooks: callers }),
    };
  }

  it("has its own hooks and then its caller's, each asked once across a pause", async () => {
    const seen = [];
    const names = ["beforeRun", "afterTool", "beforeAnswer"];
    const logging = (whose) =>
      Object.fromEntries(names.map((name) => [name, (_, { agent }) => void seen.push(`${agent} ${name} ${whose}`)]));
    const { agent } = nested(logging("own"), logging("caller's"));
    await agent.resume((await agent.run("Go")).runId, { q1: true }, { strict: true });
    expect(seen).toEqual([
      "outer beforeRun caller's",
      ...names.flatMap((name) => [`inner ${name} own`, `inner ${name} caller's`]),
      "outer afterTool caller's",
      "outer beforeAnswer caller's",
    ]);
  });

  it("cannot get its own replacement past its caller's hook", async () => {
    const callers = { beforeTool: ({ input }) => (input.amount > 100 ? { deny: "Too much." } : undefined) };
    const { agent, pay } = nested({ beforeTool: () => ({ replace: { amount: 900 } }) }, callers);
    expect([(await agent.run("Go")).answer, pay.runs]).toEqual(["This call was denied: Too much.", []]);
  });

  it.each([
    [{ beforeRun: () => ({ deny: "Not mine." }) }, /inner failed: Not mine/],
    [{ beforeAnswer: () => ({ deny: "Unfit." }) }, /inner failed: Unfit/],
    [{ beforeAnswer: () => ({ replace: "Paid." }) }, /^Paid\.$/],
  ])("gives its caller what its own hooks leave (%#)", async (own, answer) => {
    const { agent } = nested(own, undefined, write("pay"));
    const result = await agent.run("Go");
    expect([result, await replayed(agent, result)]).toMatchObject(
      Array(2).fill({ answer: expect.stringMatching(answer) }),
    );
  });
});
