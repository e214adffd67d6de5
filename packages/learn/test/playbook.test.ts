import { fileURLToPath } from "node:url";
import { contextManager } from "@kangae/context";
import { createAgent, exportRun, forkRun, memoryStore, readRun, textOf, tool } from "@kangae/core";
import { direct, selfConsistency } from "@kangae/cot";
import { createPlaybook, readPlaybook } from "@kangae/learn";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, it, vi } from "vitest";

const shop = await readPlaybook(fileURLToPath(new URL("fixtures/format-1.json", import.meta.url)));
const pairs = (examples, more = {}) =>
  createPlaybook({ format: 1, examples: examples.map(([question, answer]) => ({ question, answer })), ...more });
const toolNamed = (name, more = {}) =>
  tool({ name, description: name, input: { type: "object" }, effect: "read", execute: vi.fn(() => "ok"), ...more });
const said = ({ messages }) => messages.map(textOf).join("\n");
const answersShown = ({ messages }) => messages.filter(({ role }) => role === "assistant").map(textOf);

async function requestFor(task, options, modelOptions = {}) {
  const model = scriptedModel(() => "Final Answer: done", modelOptions);
  const result = await createAgent({ model, strategy: options.tools ? react() : direct(), ...options }).run(task);
  expect(result.status).toBe("completed");
  return model.requests[0];
}

it("shows the nearest example last, just before the task, and keeps the system text the same for every task", async () => {
  const playbook = pairs(
    [
      ["My parcel is late", "delivery"],
      ["I was charged twice", "billing"],
      ["A charge for a late parcel", "both"],
      ["請求書が届きません", "請求"],
    ],
    { instructions: "Reply with a label.", lessons: ["Charges are billing.", "Parcels are delivery."] },
  );
  const [charged, parcel, japanese] = await Promise.all(
    ["Why charge me twice?", "parcels are late", "請求書をください"].map((task) => requestFor(task, { playbook })),
  );
  expect([charged, parcel, japanese].map((request) => answersShown(request).at(-1))).toEqual([
    "billing",
    "delivery",
    "請求",
  ]);
  expect(textOf(charged.messages.at(-1))).toMatch(
    /^\(The examples above are from other conversations.*Why charge me twice\?$/s,
  );
  expect(charged.system).toMatch(/Reply with a label\.\n\n.*\n- Charges are billing\.\n- Parcels are delivery\.$/);
  expect(parcel.system).toBe(charged.system);
});

it("shows calls only with their tools, and neither runs them nor counts them as done", async () => {
  const refund = toolNamed("refund", { effect: "write", needsApproval: false });
  const tools = [toolNamed("find_order"), refund];
  const model = scriptedModel([{ calls: [{ name: "refund", input: { id: "A-17" } }] }, "Done", "You are welcome"]);
  const agent = createAgent({ model, strategy: react(), tools, playbook: shop });
  const { runId, threadId, usage } = await agent.run("Refund order A-17");
  const calls = model.requests[0].messages.flatMap(({ content }) => content.filter(({ type }) => type === "tool-call"));
  expect(calls.map(({ name, input }) => `${name} ${input.id}`)).toEqual([
    "find_order B-2",
    "find_order A-17",
    "refund A-17",
  ]);
  expect([tools[0].execute.mock.calls.length, refund.execute.mock.calls.length, usage.toolCalls]).toEqual([0, 1, 1]);
  expect(model.requests[1].messages.slice(0, -2)).toEqual(model.requests[0].messages);
  const notes = (await readRun(agent.store, runId)).events.filter(({ type }) => type === "note");
  expect(notes).toMatchObject([
    { name: "playbook", data: { text: "instructions; lessons #1; examples refund, where" } },
  ]);

  const next = await agent.run("Thanks", { threadId });
  expect(said(await readRun(agent.store, next.runId))).not.toContain("teapot");
  expect(textOf(model.requests[2].messages[0])).toBe("Refund order A-17");
  expect(said(await requestFor("Refund order A-17", { tools: tools.slice(0, 1), playbook: shop }))).not.toContain(
    "teapot",
  );
});

it("writes an example's calls as text for a model with no tool calling", async () => {
  const tools = [toolNamed("find_order")];
  const request = await requestFor(
    "Where is order C-9?",
    { tools, playbook: shop },
    { capabilities: { tools: false } },
  );
  expect(said(request)).toContain('Action: find_order\nAction Input: {"id":"B-2"}');
});

it.each([100, 300, 800])("adds at most %i tokens, even when the nearest example is far longer", async (maxTokens) => {
  const calls = Array.from({ length: 60 }, (_, step) => ({ tool: "act", input: { step }, result: "結果".repeat(100) }));
  const examples = [{ question: "Walk far", calls }, ...Array(200).fill({ question: "Walk home", answer: "ok" })];
  const playbook = createPlaybook({
    format: 1,
    maxTokens,
    maxExamples: 200,
    lessons: Array(100).fill("Mind the step."),
    examples,
  });
  const tools = [toolNamed("act")];
  const size = ({ system, messages }) => Buffer.byteLength(system + said({ messages })) / 3 + 4 * messages.length;
  const [bare, given] = await Promise.all([{}, { playbook }].map((more) => requestFor("Walk far", { tools, ...more })));
  expect(size(given) - size(bare)).toBeLessThanOrEqual(maxTokens);
  expect(size(given) - size(bare)).toBeGreaterThan(maxTokens / 3);
  if (maxTokens === 800) expect(JSON.stringify(given.messages)).toContain('{"step":59}');
});

it("reaches a planner as text, and no judge or other agent", async () => {
  const model = scriptedModel(({ outputSchema }) => (outputSchema ? { json: {} } : "Done"));
  const helper = createAgent({ model, strategy: direct() }).asTool({ name: "helper", description: "Helps" });
  const taught = createAgent({ model, strategy: direct(), playbook: pairs([["Sum 2 and 2", "four"]]) });
  async function run(run, { messages }) {
    await run.generate({ messages, model: "planner", output: { type: "object" } });
    await run.generate({ messages, model: "judge" });
    await run.child(direct(), { messages, state: {} }, { model: "judge" });
    for (const name of ["helper", "taught"]) await run.callTool({ name, input: { task: "Sum 1 and 2" } });
    return { answer: "Done" };
  }
  const tools = [toolNamed("find_order"), helper, taught.asTool({ name: "taught", description: "Sums" })];
  await createAgent({ model, strategy: { name: "own", run }, tools, playbook: shop }).run("Where is my order?");
  const [plan, ...others] = model.requests;
  expect(plan.messages).toHaveLength(1);
  expect(said(plan)).toContain('Example: Where is order B-2?\nUsed find_order with {"id":"B-2"}');
  expect(others.map((request) => /B-2|yen/.test(JSON.stringify(request)))).toEqual([false, false, false, false]);
  expect(others.map(answersShown)).toEqual([[], [], [], ["four"]]);
});

it("chooses once for calls that start together", async () => {
  const playbook = pairs([["Sum 2 and 2", "4"]]);
  const nearest = vi.spyOn(playbook, "nearest");
  const model = scriptedModel(() => "Answer: 3");
  await createAgent({ model, strategy: selfConsistency(), playbook }).run("Sum 1 and 2");
  expect(model.requests.length).toBeGreaterThan(1);
  expect(model.requests.map(answersShown)).toEqual(model.requests.map(() => ["4"]));
  expect(nearest).toHaveBeenCalledOnce();
});

it("keeps examples out of summaries, and counts them against the window", async () => {
  const page = toolNamed("page", { execute: ({ n }) => `${n} ${"word ".repeat(250)}` });
  const model = scriptedModel(({ tools }, { index }) =>
    !tools ? "Summary" : index < 14 ? { calls: [{ name: "page", input: { n: index } }] } : "Done",
  );
  const playbook = pairs([["Read the pages", "teapot ".repeat(200)]]);
  const context = contextManager({ contextWindow: 2000 });
  const agent = createAgent({ model, strategy: react(), tools: [page], context, playbook });
  const { runId, answer } = await agent.run("Read all pages");
  expect(answer).toBe("Done");
  expect((await readRun(agent.store, runId)).events.some(({ type }) => type === "compaction")).toBe(true);
  for (const request of model.requests) {
    expect(said(request).includes("teapot")).toBe(Boolean(request.tools));
    expect(said(request).length / 4).toBeLessThan(2000);
  }
});

it("lets a paused run keep what it was given; a fork takes the new playbook, and a replay notices it", async () => {
  const store = memoryStore();
  const model = scriptedModel(({ messages }) =>
    messages.at(-1).role === "tool" ? "Paid" : { calls: [{ name: "pay" }] },
  );
  const tools = [toolNamed("pay", { effect: "write", needsApproval: true })];
  const [old, changed, none] = [pairs([["Pay rent", "old"]]), pairs([["Pay rent", "new"]]), undefined].map((playbook) =>
    createAgent({ model, strategy: react(), tools, store, playbook }),
  );
  for (const later of [changed, none]) {
    const { runId, questions } = await old.run("Pay the gas");
    expect((await later.resume(runId, { [questions[0].id]: true })).answer).toBe("Paid");
    expect(answersShown(model.requests.at(-1))[0]).toBe("old");
    const exported = await exportRun(store, runId);
    expect((await old.replay(exported)).status).toBe("completed");
    expect((await later.replay(exported)).error.message).toContain("recorded with a different playbook");
    await later.resume((await forkRun(store, runId)).runId);
    expect(answersShown(model.requests.at(-1))).toEqual(later === changed ? ["new"] : []);
  }
});

it("refuses a playbook that is not one, or whose instructions pass its cap", () => {
  const agent = (playbook) => () => createAgent({ model: scriptedModel([]), strategy: direct(), playbook });
  expect(agent("playbook.json")).toThrow("must come from readPlaybook");
  expect(agent(createPlaybook({ format: 1, instructions: "word ".repeat(900) }))).toThrow("may add only 800");
});
