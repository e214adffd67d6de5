import { clearObservations, contextManager } from "@kangae/context";
import { createAgent, memoryStore, readRun, textOf } from "@kangae/core";
import { readReplyText } from "@kangae/core/provider";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { endOfTurn, scanReply } from "../src/model/text-calls/scan.js";
import { clerkTurn, STRATEGIES, shopTools, TASK } from "./shop.js";
import { call, reactAgent, spy, strategy } from "./support.js";

const NO_TOOLS = { capabilities: { tools: false } };
const STOCK = 'Thought: Check.\nAction: stock\nAction Input: {"sku":"K7"}';

const turns = ({ messages }) => messages.map((message) => `${message.role}: ${textOf(message)}`);
const joined = (events, type) => events.flatMap((event) => (event.type === type ? event.text : [])).join("");

async function runInText(script, options = {}) {
  const stock = spy("stock", () => "7");
  const { agent, model } = reactAgent(script, { tools: [stock], ...options }, NO_TOOLS);
  const events = [];
  const result = await agent.run("go", { onEvent: (event) => events.push(event) });
  return { ...result, agent, model, events, runs: stock.runs };
}

describe("a model with no tool calling", () => {
  const usingTools = Object.keys(STRATEGIES).filter((name) => !STRATEGIES[name].isToolless);

  it.each(usingTools)("does the shop's job under %s, and is sent nothing but text", async (name) => {
    const ran = [];
    const model = scriptedModel(clerkTurn, NO_TOOLS);
    const tools = shopTools((kind) => void ran.push(kind));
    const agent = createAgent({ model, tools, ...STRATEGIES[name]({ tools, model }) });
    let result = await agent.run(TASK);
    while (result.status === "suspended") result = await agent.resume(result.runId, { [result.questions[0].id]: true });

    expect(result).toMatchObject({ status: "completed", stopReason: "answered" });
    expect(result.answer).toMatch(/^(Answer: )?All done/);
    expect(ran.filter((kind) => kind !== "look")).toEqual(["pay", "ship"]);
    expect(JSON.stringify(model.requests)).not.toMatch(/"tool-call"|"role":"tool"|"tools":/);
  });

  it("leaves ordinary calls in the thread, and a record of the text that was sent", async () => {
    const { agent, model, runId, threadId } = await runInText([STOCK, "Thought: Got it.\nFinal Answer: 7 left."]);
    expect(turns(model.requests[1])).toEqual(["user: go", `assistant: ${STOCK}`, "user: Observation: 7"]);
    const { events, sent } = await readRun(agent.store, runId);
    const ids = events.flatMap(({ type, id }) => (type === "model-call" ? id : []));
    expect(ids.map((id) => sent(id).request)).toEqual(model.requests);

    const native = reactAgent(["Yes."], { store: agent.store });
    await native.agent.run("Sure?", { threadId });
    expect(native.model.requests[0].messages.slice(1, 4)).toMatchObject([
      { content: [{ text: "Check." }, { type: "tool-call", name: "stock", input: { sku: "K7" } }] },
      { role: "tool", content: [{ text: "7" }] },
      { content: [{ type: "reasoning" }, { type: "text", text: "7 left." }] },
    ]);
  });

  it("sees each of another model's parallel calls beside its own result", async () => {
    const store = memoryStore();
    const tools = [spy("stock", ({ n }) => `has ${n}`)];
    const both = { calls: [1, 2].map((n) => ({ name: "stock", input: { n } })) };
    const { threadId } = await reactAgent([both, "Three."], { tools, store }).agent.run("go");
    const { agent, model } = reactAgent(["Yes."], { tools, store }, NO_TOOLS);
    await agent.run("Sure?", { threadId });
    expect(turns(model.requests[0]).slice(1, -1)).toEqual([
      ...[1, 2].flatMap((n) => [`assistant: Action: stock\nAction Input: {"n":${n}}`, `user: Observation: has ${n}`]),
      "assistant: Final Answer: Three.",
    ]);
  });

  it("is durable", async () => {
    const model = scriptedModel([STOCK, "Final Answer: 7"], NO_TOOLS);
    const { strategy } = STRATEGIES.react({});
    expect((await checkStrategy({ task: "go", model, strategy, tools: [spy("stock")] })).answer).toBe("7");
  });

  it("has its old results cleared when the window fills", async () => {
    const look = spy("look", ({ n }) => `shelf ${n} ${"holds lamp oil ".repeat(60)}`);
    const script = (_request, { index }) => (index < 12 ? `Action: look\nAction Input: {"n":${index}}` : "Counted.");
    const context = contextManager({ contextWindow: 2500, policies: [clearObservations()] });
    const { answer, model } = await runInText(script, { tools: [look], context });
    const last = turns(model.requests.at(-1));
    expect([answer, last[2]]).toEqual(["Counted.", "user: Observation: [Cleared to save space.]"]);
    expect(last.at(-1)).toContain("Observation: shelf 11 holds");
  });

  it("is shown no labels, and has none read, when it may call nothing", async () => {
    const { answer, stopReason, model } = await runInText([STOCK, "Action: order more."], {
      limits: { modelCalls: 2 },
    });
    expect([stopReason, answer]).toEqual(["modelCalls", "Action: order more."]);
    expect(JSON.stringify(model.requests[1])).not.toMatch(/Action|Observation/);
    expect(turns(model.requests[1])).toContain("user: Result of stock:\n7");
  });

  it("is not told how to answer when it must call", async () => {
    const route = strategy(async (run, { messages }) => ({
      answer: (await run.generate({ messages, tools: run.tools, toolChoice: "required" })).calls[0].name,
    }));
    const { answer, model } = await runInText([STOCK], { strategy: route });
    expect([answer, model.requests[0].system]).toEqual(["stock", expect.stringMatching(/must use a tool\.$/)]);
    expect(model.requests[0].system).not.toContain("Final Answer");
  });

  it("can call a tool that is named finish", async () => {
    const finish = spy("finish");
    await runInText(['Action: finish\nAction Input: {"job":3}', "Done."], { tools: [finish] });
    expect(finish.runs).toEqual([{ job: 3 }]);
  });

  it("may call in the markup that it was trained on, and is asked again if that could be a quotation", async () => {
    const markup = '<tool_call>{"name":"stock","arguments":{"sku":"K7"}}</tool_call>';
    expect((await runInText([markup, "7"])).runs).toEqual([{ sku: "K7" }]);
    expect(await runInText([`Perhaps ${markup}`, "No."])).toMatchObject({ runs: [], answer: "No." });
  });

  it("runs a whole call that the output limit only followed", async () => {
    expect((await runInText([{ text: `${STOCK}\nNow I wa`, finish: "length" }, "7"])).runs).toEqual([{ sku: "K7" }]);
  });
});

it("a model with tool calling has no labels read from its answer", async () => {
  const stock = spy("stock");
  const { answer } = await reactAgent([call("stock"), STOCK], { tools: [stock] }).agent.run("go");
  expect([answer, stock.runs]).toEqual([STOCK, [{}]]);
});

describe("a reply in text", () => {
  const lines = fc.array(
    fc.constantFrom(
      ...["Thought: a", "**Thought:** b c", "Action: stock", "Action: Search[x]", "Action Input: {", '"sku":"K"}'],
      ...["Observation: 1", "Final Answer: 2", "**Final Answer:** 3 *4*", "```", "]", "<think>", "</think>", "plain"],
      ...["Action: None", "Action: Finish[5]", '{"action":"stock","action_input":"K"}'],
    ),
    { maxLength: 7 },
  );
  const replies = lines.map((chosen) => chosen.join("\n"));

  /** The events of one call whose reply arrives a character at a time. */
  async function streamed(text) {
    const model = {
      ...scriptedModel([], NO_TOOLS),
      async stream(_request, { onDelta }) {
        for (const char of text) onDelta({ type: "text", text: char });
        return { content: [{ type: "text", text }], finish: "stop" };
      },
    };
    const once = strategy(async (run, { messages }) => {
      await run.generate({ messages, tools: run.tools });
      return { answer: "Asked." };
    });
    const events = [];
    const agent = createAgent({ model, strategy: once, tools: [spy("stock")] });
    await agent.run("go", { onEvent: (event) => events.push(event) });
    const { message } = events.find(({ type }) => type === "model-result");
    return { events, answer: message.content.at(-1)?.type === "text" ? textOf(message) : "" };
  }

  it("streams its thought as reasoning and its answer as text, both as they arrive", async () => {
    const { events } = await streamed("Thought: I have it.\nFinal Answer: Seven are left.");
    expect([joined(events, "reasoning"), joined(events, "text")]).toEqual(["I have it.", "Seven are left."]);
    const count = (wanted) => events.filter(({ type }) => type === wanted).length;
    expect(Math.min(count("reasoning"), count("text"))).toBeGreaterThan(5);
  });

  it("streams no text but its answer", async () => {
    const property = fc.asyncProperty(replies, async (text) => {
      const { events, answer } = await streamed(text);
      expect(joined(events, "text")).toBe(answer);
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });

  it("makes the same move whether or not it was cut early", () => {
    const names = ["stock", "search"];
    const move = (text) => {
      const { type, name, argument, answer } = scanReply(text, names);
      return { type, name, argument: argument?.trim(), answer };
    };
    const property = fc.property(replies, (text) => {
      expect(move(text.slice(0, endOfTurn(text, names)))).toEqual(move(text));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it("gives any arguments back as they were written", () => {
    const values = fc.dictionary(fc.string(), fc.oneof(replies, fc.jsonValue()));
    const property = fc.property(values, (input) => {
      const json = JSON.stringify(input);
      for (const reply of [`Action: stock\nAction Input: ${json}`, `Thought: a\nAction: stock ${json}`]) {
        expect(readReplyText(reply, []).at(-1)).toEqual({ type: "tool-call", name: "stock", arguments: json });
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
