import {
  cancelRun,
  createAgent,
  exportRun,
  followRun,
  forkRun,
  memoryStore,
  readRun,
  readThread,
  reopenRun,
} from "@kangae/core";
import { describe, expect, it } from "vitest";
import { agentWith, call, calling, reactAgent, spy, write } from "./support.js";

const whoami = (options = {}) => spy("whoami", (_input, { vars, owner }) => ({ vars, owner }), options);
const asking = () => agentWith(calling([["pay", {}]]), [write("pay", { needsApproval: true })]);

describe("vars", () => {
  it("reach a tool, its policy and the instructions after a pause in another agent, and never the model", async () => {
    const store = memoryStore();
    const seen = [];
    const pay = spy("pay", (_input, { vars, owner }) => void seen.push([vars, owner]), {
      needsApproval: (_input, { vars, owner }) => vars.plan === "trial" && owner === "u-17",
    });
    const options = { store, tools: [pay], instructions: ({ vars }) => `Reply in ${vars.locale}.` };
    const vars = { plan: "trial", locale: "ja" };
    const paused = await reactAgent([call("pay")], options).agent.run("Pay", { vars, owner: "u-17" });
    expect(paused.status).toBe("suspended");
    const { agent, model } = reactAgent(["Done"], options);
    await agent.resume(paused.runId, { q1: true }, { strict: true });
    expect(seen).toEqual([[vars, "u-17"]]);
    expect(model.requests[0].system).toContain("Reply in ja.");
    expect(JSON.stringify(model.requests)).not.toMatch(/trial|u-17/);
  });

  it("are inherited by later turns, forks, submitted runs and an agent used as a tool", async () => {
    const instructions = ({ vars }) => `Shop ${vars.shop}.`;
    const inner = reactAgent(() => "Hello", { name: "inner", instructions });
    const tools = [whoami(), inner.agent.asTool({ description: "Helps" })];
    const agent = agentWith(
      calling([
        ["whoami", {}],
        ["inner", { task: "Hi" }],
      ]),
      tools,
    );
    const { threadId } = await agent.run("One", { vars: { shop: 7, page: "a", admin: true }, owner: "u" });
    const { runId } = await agent.submit("Two", { threadId, vars: { page: "b", admin: undefined } });
    await agent.resume(runId);
    await agent.resume((await forkRun(agent.store, runId)).runId);
    expect(inner.model.requests.map(({ system }) => system.slice(0, 7))).toEqual(Array(3).fill("Shop 7."));
    const traces = await Promise.all((await agent.store.listRuns()).map((run) => readRun(agent.store, run.runId)));
    const told = traces.map(({ events }) => events.find(({ type }) => type === "tool-result").message.content[0].text);
    const later = { vars: { shop: 7, page: "b" }, owner: "u" };
    expect(told.slice(0, 2).map((text) => JSON.parse(text))).toEqual([later, later]);
    expect(traces[0].vars).toEqual(later.vars);
  });

  it("cannot be changed by a tool", async () => {
    const agent = agentWith(calling([["grab", {}]]), [spy("grab", (_input, { vars }) => vars.roles.push("admin"))]);
    expect((await agent.run("Go", { vars: { roles: [] } })).answer).toMatch(/grab failed/);
  });

  it.each([
    [[], /must be an object/],
    [null, /must be an object/],
    [new Map([["a", 1]]), /must be an object/],
    [{ id: 1n }, /must be JSON/],
    [{ id: 2 ** 60 }, /Put it in quotes/],
    [{ text: "x".repeat(100_000) }, /over the limit/],
  ])("are refused with nothing stored (%#)", async (vars, message) => {
    const agent = asking();
    await expect(agent.run("Go", { vars, threadId: "t" })).rejects.toThrow(message);
    expect(await agent.store.read("t")).toEqual([]);
  });

  it.each([({ vars }) => vars.user.name, async () => "Late"])(
    "fail the run if instructions do",
    async (instructions) => {
      const { agent } = reactAgent([], { instructions });
      expect(await agent.run("Go")).toMatchObject({ status: "failed", error: { code: "instructions_failed" } });
    },
  );

  it("are open to requests only by the keys that the agent lists", () => {
    const { agent, model } = reactAgent([], { requestVars: ["locale"] });
    expect([agent.requestVars, asking().requestVars]).toEqual([["locale"], []]);
    expect(() => createAgent({ model, strategy: calling([]), requestVars: "locale" })).toThrow(/list of keys/);
  });
});

describe("owner", () => {
  it("keeps everyone else from a run and its thread", async () => {
    const agent = asking();
    const { store } = agent;
    const { runId, threadId } = await agent.run("Pay", { owner: "a" });
    const before = await store.read(threadId);
    const attempts = (options) => [
      () => readRun(store, runId, options),
      () => exportRun(store, runId, options),
      () => followRun(store, runId, options),
      () => forkRun(store, runId, options),
      () => reopenRun(store, runId, { q1: true }, options),
      () => agent.resume(runId, {}, options),
      () => cancelRun(store, runId, options),
    ];
    const release = await store.claim(threadId);
    for (const attempt of attempts({ owner: "b" })) await expect(attempt()).rejects.toThrow(/There is no run/);
    for (const attempt of attempts({ owner: null })) await expect(attempt()).rejects.toThrow(/"owner" must be/);
    for (const start of [agent.run, agent.submit]) {
      await expect(start("Hi", { threadId, owner: "b" })).rejects.toMatchObject({ code: "thread_taken" });
      await expect(start("Hi", { owner: "" })).rejects.toThrow(/"owner" must be/);
    }
    await release();
    expect(await readThread(store, threadId, { owner: "b" })).toEqual([]);
    expect(await store.read(threadId)).toEqual(before);

    for (const attempt of attempts({ owner: "a" })) await attempt();
    expect(await readThread(store, threadId, { owner: "a" })).toMatchObject([{ result: { status: "completed" } }]);
  });
});

describe("actor", () => {
  it("is recorded with an answer, however it is given, and with a cancel", async () => {
    const agent = asking();
    const { store } = agent;
    const paused = async () => (await agent.run("Pay")).runId;
    const ids = [await paused(), await paused(), await paused()];
    await agent.resume(ids[0], { q1: true }, { actor: "one" });
    await reopenRun(store, ids[1], { q1: false }, { actor: "two" });
    await cancelRun(store, ids[2], { actor: "three" });
    ids.push((await agent.run("Pay", { approveAll: true, actor: "four" })).runId);
    const events = (await Promise.all(ids.map((id) => readRun(store, id)))).flatMap((trace) => trace.events);
    expect(events.flatMap(({ type, actor }) => (actor ? `${type} ${actor}` : []))).toEqual([
      "answer one",
      "answer two",
      "result three",
      "answer four",
    ]);
  });
});
