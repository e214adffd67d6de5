import { createAgent, textOf, tool } from "@kangae/core";
import { react, reactText } from "@kangae/react";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";
import { z } from "zod";

function shop() {
  const runs = [];
  const make = (name, shape, result) =>
    tool({
      name,
      description: name,
      effect: "read",
      input: z.object(shape),
      execute: (input) => runs.push([name, input]) && result,
    });
  const tools = [
    make("stock", { sku: z.string() }, "7"),
    make("search", { query: z.string(), limit: z.number().optional() }, "a page"),
    make("weather", { city: z.string(), note: z.string() }, "雪"),
    make("clock", {}, "noon"),
  ];
  return { runs, tools };
}

async function runText(script, options = {}) {
  const { runs, tools } = shop();
  const model = scriptedModel(script, { capabilities: { tools: false } });
  const events = [];
  const result = await createAgent({ model, strategy: reactText(options), tools }).run("go", {
    onEvent: (e) => events.push(e),
  });
  return { ...result, runs, events, model, history: model.requests.at(-1).messages.map(textOf).join("\n") };
}

describe("react", () => {
  it("is durable, with parallel calls and an empty reply on the way", async () => {
    const script = [
      { text: "I need both.", calls: [{ name: "stock", input: { sku: "K7" } }, { name: "clock" }] },
      "",
      "7 at noon.",
    ];
    const result = await checkStrategy({
      task: "go",
      model: scriptedModel(script),
      strategy: react(),
      tools: shop().tools,
    });
    expect(result).toMatchObject({ answer: "7 at noon.", usage: { modelCalls: 3, toolCalls: 2 } });
  });

  it.each([
    [["stock", "weather"], ["stock"]],
    [["clock", "stock"], ["clock"]],
    [[], []],
  ])("shows a small model that has %j examples of %j alone", async (names, shown) => {
    const model = scriptedModel(["Hello."], { capabilities: { needsExamples: true } });
    const tools = shop().tools.filter(({ name }) => names.includes(name));
    await createAgent({ model, strategy: react(), tools }).run("go");
    const { messages } = model.requests[0];
    expect(messages.flatMap(({ role, name }) => (role === "tool" ? name : []))).toEqual(shown);
    expect(JSON.stringify(messages)).not.toMatch(/search_docs|calculator/);
  });

  it("makes its example from a read if there is one, with arguments of the right types", async () => {
    const model = scriptedModel(["Hello."], { capabilities: { needsExamples: true } });
    const input = z.object({ unit: z.enum(["kg", "lb"]), bay: z.int(), sku: z.string(), note: z.string().optional() });
    const tools = ["write", "read"].map((effect) =>
      tool({ name: effect, description: "", effect, input, execute() {} }),
    );
    await createAgent({ model, strategy: react(), tools }).run("go");
    const { name, input: shown } = model.requests[0].messages[1].content.at(-1);
    expect([name, shown]).toEqual(["read", { unit: "kg", bay: 1, sku: "sample" }]);
  });

  it("says when the answer was cut off", async () => {
    const model = scriptedModel([{ text: "It beg", finish: "length" }]);
    expect(await createAgent({ model, strategy: react() }).run("go")).toMatchObject({
      answer: "It beg",
      stopReason: "outputLength",
    });
  });
});

describe("react-text", () => {
  it("is durable", async () => {
    const model = scriptedModel(["Thought: Look.\nAction: Search[tea]", "Thought: Got it.\nAction: Finish[Uji]"]);
    expect((await checkStrategy({ task: "go", model, strategy: reactText(), tools: shop().tools })).answer).toBe("Uji");
  });

  it.each([
    ['Action: stock\nAction Input: {"sku":"K7"}', "stock", { sku: "K7" }],
    ['**Action:** `stock`\r\n**Action Input:**\r\n```json\r\n{\r\n "sku": "K7",\r\n}\r\n```', "stock", { sku: "K7" }],
    ['Action: stock\nAction Input: "K7"', "stock", { sku: "K7" }],
    ['Action: stock({"sku": "K)7"})', "stock", { sku: "K)7" }],
    ["Thought 2: Hm.\nAction 2: Search[O'Hare [airport]] and then more", "search", { query: "O'Hare [airport]" }],
    ["I will look it up.\nSearch[京都]", "search", { query: "京都" }],
    ["Action: clock\nAction Input: None", "clock", {}],
    ["Action: clock", "clock", {}],
    [
      'Thought：天気を見ます。\nAction：weather\nAction Input：{"city":"函館","note":"時間帯：夜"}',
      "weather",
      { city: "函館", note: "時間帯：夜" },
    ],
    ["<think>Action: stock\nObservation: none</think>\nAction: clock\nAction Input: {}", "clock", {}],
    ['```json\n{"action":"stock","action_input":{"sku":1.10}}\n```', "stock", { sku: "1.10" }],
    ['Thought: Look.\nAction:\n```\n{"action_input":"a \\"b\\"","action":"search"}\n```', "search", { query: 'a "b"' }],
    ['Action: {"action":"clock","action_input":null}\nObservation: late', "clock", {}],
    ['Action: stock\nAction Input: {"sku":9007199254740993}', "stock", { sku: "9007199254740993" }],
    ['Action: search\nAction Input: "C:\\data\\report"', "search", { query: "C:\\data\\report" }],
    ['Action: search\nAction Input: "C:\\\\data"', "search", { query: "C:\\data" }],
  ])("reads %j", async (reply, name, input) => {
    expect((await runText([reply, "Final Answer: ok"])).runs).toEqual([[name, input]]);
  });

  it.each([
    [
      "Thought: Done.\nFinal Answer: Minutes\nAction: call Ito\nThought: none",
      "Minutes\nAction: call Ito\nThought: none",
    ],
    ["Action: Finish[a [b]]\nObservation: right", "a [b]"],
    ["Action: finish\nAction Input: 12", "12"],
    ["Action: None\nFinal Answer: Hello!", "Hello!"],
    ["最終回答：77度です", "77度です"],
    ['```json\n{"action":"Final Answer","action_input":"Done."}\n```', "Done."],
    ['Thought: So.\n{"action": "Final Answer", "action_input": "Line 1\\nLine 2"}', "Line 1\nLine 2"],
    ['{"action":"Final Answer","action_input":["a]", 9007199254740993]}', '["a]", 9007199254740993]'],
    ['Final Answer: {"action":"stock","action_input":"K7"}', '{"action":"stock","action_input":"K7"}'],
    ['{"action":"buy","amount":3}', '{"action":"buy","amount":3}'],
    ["Action: Final Answer\nAction Input: Done.", "Done."],
    ["Just twelve.", "Just twelve."],
  ])("takes the answer from %j", async (reply, answer) => {
    expect(await runText([reply])).toMatchObject({ answer, runs: [] });
  });

  it("runs the action when an answer follows it, and keeps that answer out of the history", async () => {
    const { answer, history } = await runText([
      'Action: stock\nAction Input: {"sku":"K7"}\nFinal Answer: 500 left.',
      "Final Answer: 7 left.",
    ]);
    expect([answer, history.includes("500")]).toEqual(["7 left.", false]);
  });

  it("cuts an invented observation on the client, before anybody sees its value", async () => {
    const invented =
      'Thought: Check.\nAction: stock\nAction Input: {"sku":"K7"}\nObservation: 4242\nFinal Answer: 4242';
    const { history, events } = await runText([invented, "Final Answer: 7"]);
    expect(history).toContain("Observation: 7");
    expect(JSON.stringify([history, events.map(({ text, message }) => [text, message])])).not.toContain("4242");
    expect(events.find(({ type }) => type === "note")).toMatchObject({ name: "thought", data: { text: "Check." } });
  });

  it.each([
    ["Thought: Only a greeting.\nAction: None"],
    ["Thought: Only a greeting.\nAction: N/A"],
    ["Thought: Only a greeting."],
    ["<think>Only a greeting, so"],
  ])("asks again after %j, and never gives the thought as the answer", async (reply) => {
    expect((await runText([reply, "Final Answer: Hello!"])).answer).toBe("Hello!");
    const stuck = await runText((request) => (request.system ? reply : "Hello."));
    expect(stuck).toMatchObject({ stopReason: "emptyAnswer", answer: "Hello.", usage: { modelCalls: 4 } });
  });

  it.each([
    [{ text: 'Action: stock\nAction Input: {"sku":"K', finish: "length" }, /output limit/],
    [{ text: "Action: search\nAction Input: the history of", finish: "length" }, /output limit/],
    ['Action: stock\nAction Input: {"sku":"K', /not a complete JSON object/],
    ["Action: weather[Sapporo]", /JSON object with city, note/],
    ['Action: stock\nAction Input: {"sku":"D:\\data\\report"}', /\\d is not a JSON escape/],
    ['Action: stock\nAction Input: {"sku":"A","sku":"B"}', /given twice/],
    ['Action: search\nAction Input: {"query":"a","limit":1e999}', /cannot be held exactly/],
    ['Action: search(query="tea")', /JSON object with query/],
    ['{"action":"stock","action_input":{"sku":"K', /not a complete JSON object/],
    ["Action: Login[me]", /no tool named "Login"/],
  ])("does not run %j, and says why", async (reply, problem) => {
    const { runs, history } = await runText([reply, "Final Answer: no"]);
    expect([runs, history]).toEqual([[], expect.stringMatching(problem)]);
  });

  it("shows few-shot episodes to the model, with the tools in words", async () => {
    const [request] = (await runText(["Finish[x]"], { examples: ["Question: a\nAction: Finish[b]"] })).model.requests;
    expect(request).toMatchObject({ tools: undefined, system: expect.stringMatching(/Question: a[\s\S]*- stock: /) });
  });

  it("calls in text on a model that has tool calling, with the user's own explanation if there is one", async () => {
    const model = scriptedModel(["行動: clock", "最終回答: 正午"]);
    const system = (tools) => `道具: ${tools.map(({ name }) => name)}`;
    const strategy = reactText({ prompts: { system, scratchpad: "" } });
    const { runs, tools } = shop();
    expect((await createAgent({ model, strategy, tools }).run("go")).answer).toBe("正午");
    expect([runs, model.requests[1]]).toMatchObject([[["clock", {}]], { tools: undefined, system: system(tools) }]);
  });

  it("shows a reply with no move to the model that it asks again", async () => {
    const { history } = await runText(["Thought: Hm.", "Final Answer: Hello!"]);
    expect(history).toMatch(/^go\nThought: Hm.\nThat reply had no action/);
  });
});
