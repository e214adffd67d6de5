import { createAgent, exportRun, memoryStore, textOf } from "@kangae/core";
import { cot } from "@kangae/cot";
import { inEnvironment } from "@kangae/environment";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, test, vi } from "vitest";

const input = { type: "object", properties: { query: { type: "string" } } };
const toolOf = (name, more = {}) => ({
  name,
  description: "A tool.",
  input,
  effect: "read",
  execute: vi.fn(() => "found"),
  ...more,
});
const search = (more) => toolOf("search", { lookUp: (query) => ({ query }), ...more });
const failing = (name, more) =>
  toolOf(name, {
    execute() {
      throw new Error("no");
    },
    ...more,
  });
const calling = (name, query = "q") => ({ calls: [{ name, input: { query } }] });

function setUp(script, options, needsGuidance = true) {
  const model = scriptedModel(script, { capabilities: { needsGuidance } });
  const store = memoryStore();
  return { model, store, agent: createAgent({ model, store, strategy: react(), ...options }) };
}

test("the user's message is looked up before a small model replies, at no model call", async () => {
  const tool = search();
  const { agent, model, store } = setUp(["Under the pot."], { tools: [tool] });
  const result = await agent.run("Where is the key?");
  expect(result).toMatchObject({ answer: "Under the pot.", usage: { modelCalls: 1, toolCalls: 1 } });
  expect(tool.execute.mock.calls[0][0]).toEqual({ query: "Where is the key?" });
  expect(model.requests[0].messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);

  const withAnotherModel = setUp([], { tools: [search()] }, false).agent;
  expect((await withAnotherModel.replay(await exportRun(store, result.runId))).answer).toBe("Under the pot.");
});

test("a look-up is not repeated after a pause", async () => {
  const tools = [search(), toolOf("pay", { effect: "write", needsApproval: true })];
  const { agent } = setUp([calling("pay"), "Paid."], { tools });
  const { runId } = await agent.run("Pay the bill.");
  expect((await agent.resume(runId, { q1: true }, { strict: true })).answer).toBe("Paid.");
  expect(tools.map(({ execute }) => execute.mock.calls.length)).toEqual([1, 1]);
});

test.each([
  ["a capable model", search(), false, "Hello"],
  ["a tool that writes", search({ effect: "write" }), true, "Hello"],
  ["a tool that needs approval", search({ needsApproval: true }), true, "Hello"],
  ["a long message", search(), true, "word ".repeat(300)],
])("nothing is looked up for %s", async (_, tool, needsGuidance, task) => {
  const { usage } = await setUp(["Hi."], { tools: [tool] }, needsGuidance).agent.run(task);
  expect(usage).toMatchObject({ modelCalls: 1, toolCalls: 0 });
});

test("every model is shown a tool's overview, which is asked for once a run", async () => {
  const overview = vi.fn(({ vars }) => `Tables of ${vars.shop}.`);
  const { agent, model } = setUp([calling("sql"), "Done."], { tools: [toolOf("sql", { overview })] }, false);
  await agent.run("Count.", { vars: { shop: "Kobe" } });
  expect(model.requests.map(({ tools }) => tools[0].description)).toEqual(Array(2).fill("A tool. Tables of Kobe."));
  expect(overview).toHaveBeenCalledTimes(1);
});

test("an overview that fails is a warning", async () => {
  const events = [];
  const { agent } = setUp(["Done."], { tools: [toolOf("sql", { overview: () => Promise.reject(new Error("down")) })] });
  expect((await agent.run("Count.", { onEvent: (event) => events.push(event) })).answer).toBe("Done.");
  expect(events).toContainEqual(
    expect.objectContaining({ code: "overview_failed", message: expect.stringMatching(/down/) }),
  );
});

test.each([
  ["an approval", { tools: [toolOf("sql", { overview: () => "secret", needsApproval: true })] }],
  ["beforeTool", { tools: [toolOf("sql", { overview: () => "secret" })], hooks: { beforeTool() {} } }],
  ["afterTool", { tools: [toolOf("sql", { overview: () => "secret" })], hooks: { afterTool() {} } }],
])("an overview does not get around %s", async (_, options) => {
  const { agent, model } = setUp(["Done."], options);
  await agent.run("Count.");
  expect(model.requests[0].tools[0].description).toBe("A tool.");
});

test("after a failed read a small model must try again, twice at most", async () => {
  const script = [calling("sql", "a"), calling("sql", "b"), calling("sql", "c"), "It cannot be done."];
  const { agent, model } = setUp(script, { tools: [failing("sql")] });
  await agent.run("Count.");
  expect(model.requests.map(({ toolChoice }) => toolChoice)).toEqual([undefined, "required", "required", undefined]);
});

test("a model is never made to call while a write is on offer", async () => {
  const tools = [failing("sql"), toolOf("pay", { effect: "write" })];
  const { agent, model } = setUp([calling("sql"), 'Shall I run {"name": "pay"}?', "Shall I pay?"], { tools });
  expect((await agent.run("Count.")).answer).toBe("Shall I pay?");
  expect(model.requests.map(({ toolChoice }) => toolChoice)).toEqual([undefined, undefined, undefined]);
  expect(textOf(model.requests[2].messages.at(-1))).toMatch(/nothing has run/);
});

test.each(['I will use {"name": "sql", "arguments": {}}', "```sql\nSELECT 1\n```"])(
  "a call that is only written out is withdrawn and asked for: %j",
  async (written) => {
    const { agent, model, store } = setUp([written, calling("sql"), "One."], {
      tools: [toolOf("sql", { isWrittenIn: (reply) => reply.includes("SELECT") })],
    });
    const events = [];
    const { answer, runId } = await agent.run("Count.", { onEvent: ({ type }) => events.push(type) });
    expect([answer, model.requests[1].toolChoice]).toEqual(["One.", "required"]);
    expect(events).toContain("reset");
    expect((await agent.replay(await exportRun(store, runId))).answer).toBe("One.");
  },
);

test("it is asked for only once", async () => {
  const { agent } = setUp(() => '{"name": "sql"}', { tools: [toolOf("sql")] });
  expect((await agent.run("Count.")).usage.modelCalls).toBe(2);
});

test("with no tools, a small model gives its typed answer at once, unless it is to reason first", async () => {
  const output = { type: "object", properties: { label: { enum: ["a", "b"] } }, required: ["label"] };
  const direct = setUp([{ json: { label: "b" } }], { output });
  expect(await direct.agent.run("Sort it.")).toMatchObject({ output: { label: "b" }, usage: { modelCalls: 1 } });
  expect(direct.model.requests[0].outputSchema).toMatchObject(output);

  const reasoned = setUp(["Answer: b", { json: { label: "b" } }], { output, strategy: cot() });
  await reasoned.agent.run("Sort it.");
  expect(reasoned.model.requests[0].outputSchema).toBeUndefined();
});

test("a call that only illustrates a long explanation is left as text", async () => {
  const reply = `${"This tool cannot tell you that. ".repeat(8)}It is used like this: {"name": "sql", "arguments": {}}`;
  const { answer, usage } = await setUp([reply], { tools: [toolOf("sql")] }).agent.run("Go");
  expect([answer, usage.modelCalls]).toEqual([reply, 1]);
});

test("a model that copies out the call just made is asked for its answer, and not for that call", async () => {
  const copy = '{"name": "search", "arguments": {"query": "Where is the key?"}}';
  const { agent, model } = setUp([copy, "Under the pot."], { tools: [search()] });
  const { answer, usage } = await agent.run("Where is the key?");
  expect([answer, usage.toolCalls, model.requests[1].toolChoice]).toEqual(["Under the pot.", 1, undefined]);
  expect(textOf(model.requests[1].messages.at(-1))).toContain("Answer my request");
});

test.each([
  ["鍵はどこですか？", true, true],
  ["READMEを要約して。", true, true],
  ["鍵はどこですか？", false, false],
  ["What does ありがとう mean?", true, false],
  ["钥匙在哪里？", true, false],
])("%s, to a model that needs guidance (%s), asks for Japanese: %s", async (task, needsGuidance, isAsked) => {
  const { agent, model } = setUp(["はい"], {}, needsGuidance);
  await agent.run(task);
  expect(model.requests[0].system.includes("日本語で")).toBe(isAsked);
});

const place = { type: "string", description: "One noun." };
const REMINDER = 'The request was: Where is the key?\n"place": One noun.';

async function typedRequests(properties, replies, needsGuidance) {
  const script = [calling("sql"), "It is under the pot.", ...replies];
  const options = { tools: [toolOf("sql")], instructions: "Use lower case.", output: { type: "object", properties } };
  const { agent, model } = setUp(script, options, needsGuidance);
  expect((await agent.run("Where is the key?")).output).toEqual({ place: "pot" });
  return model.requests.slice(2).map(({ system, messages }) => ({ system, texts: messages.map(textOf) }));
}

test.each([true, false])("a typed answer repeats the task and the fields' meanings: %s", async (needsGuidance) => {
  const [{ texts }] = await typedRequests({ place, file: { type: "string" } }, ['{"place":"pot"}'], needsGuidance);
  expect(texts).toContain("found");
  expect(texts.at(-1) === REMINDER).toBe(needsGuidance);
});

test("a single field of text is taken from the answer alone, and repaired with the whole conversation", async () => {
  const [first, repair] = await typedRequests({ place }, ["pot", '{"place":"pot"}']);
  expect(first).toEqual({
    system: "Use lower case.",
    texts: [`Text:\nIt is under the pot.\n\nFill in the JSON from that text.\n${REMINDER}`],
  });
  expect(repair.texts).toContain("found");
});

test.each([
  ["only moves", [], true, "required"],
  ["a write too", [toolOf("pay", { effect: "write" })], true, undefined],
  ["a capable model", [], false, undefined],
])(
  "with listed actions, a move is required only of a small model with no write on offer: %s",
  async (_, tools, needsGuidance, toolChoice) => {
    const world = {
      reset: () => ({ observation: "A door.", actions: ["open"] }),
      step: () => ({ observation: "Out.", reward: 1, done: true }),
    };
    const script = [{ calls: [{ name: "act", input: { action: "open" } }] }];
    const { agent, model } = setUp(script, { tools, strategy: inEnvironment(world) }, needsGuidance);
    expect((await agent.run("Leave.")).reward).toBe(1);
    expect(model.requests[0].toolChoice).toBe(toolChoice);
  },
);
