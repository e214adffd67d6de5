import { type JsonObject, type Message, type ModelRequest, userMessage } from "@kangae/core";
import fc from "fast-check";
import { getLlama } from "node-llama-cpp";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { type Exchange, planExchange } from "../src/chat/exchange.js";
import { chatTemplate } from "../src/chat/template.js";
import { plainTemplate, taggedTemplate } from "./tiny-model.js";

const llama = await getLlama({ build: "never" });
const specialTokens = ["<|im_start|>", "<|im_end|>", "<tool_call>", "</tool_response>"];
const tide = { name: "tide", description: "Tide times.", inputSchema: schemaOf(z.object({ port: z.string() })) };
const history: Message[] = [
  userMessage("High water in Kobe?"),
  {
    role: "assistant",
    content: [
      { type: "text", text: "I need the table." },
      { type: "tool-call", id: "a", name: "tide", input: { port: "神戸" } },
    ],
  },
  { role: "tool", callId: "a", name: "tide", content: [{ type: "text", text: "06:10" }] },
];

function schemaOf(type: z.ZodType) {
  return z.toJSONSchema(type) as JsonObject;
}

function plan(source: string, request: Partial<ModelRequest>) {
  return planExchange(
    { messages: [userMessage("Hi")], ...request },
    chatTemplate({ source, bosToken: "", eosToken: "", specialTokens }),
  );
}

/** Asks llama.cpp's own grammar engine. */
async function acceptor({ grammar = "" }: Exchange) {
  const compiled = (await llama.createGrammar({ grammar })) as unknown as { _testText(text: string): boolean };
  return (text: string) => compiled._testText(text);
}

/** What has streamed must always be the start of what the reply turns out to be. */
function readAsStream({ read }: Exchange, reply: string) {
  const final = read(reply, true);
  for (let length = 0; length <= reply.length; length++) {
    for (const [index, part] of read(reply.slice(0, length), false).entries()) {
      const whole = final[index];
      expect(whole?.type).toBe(part.type);
      if (part.type !== "tool-call" && whole?.type === part.type) expect(whole.text.startsWith(part.text)).toBe(true);
    }
  }
  return final;
}

test.each([
  [taggedTemplate, (port) => `<tool_call>\n{"name": "tide", "arguments": {"port": ${port}}}\n</tool_call>`],
  [plainTemplate, (port) => `Thought: Look.\nAction: tide {"port": ${port}}`],
])("allowed values narrow the grammar and leave the prompt as it was (%#)", async (template, reply) => {
  const free = plan(template, { tools: [tide] });
  const held = plan(template, { tools: [tide], allowedValues: { tide: { port: ["神戸", 'the "old" port'] } } });
  expect(held.prompt).toEqual(free.prompt);
  const replies = ["神戸", 'the "old" port', "Osaka"].map((port) => reply(JSON.stringify(port)));
  expect(replies.map(await acceptor(held))).toEqual([true, true, false]);
  expect(replies.map(await acceptor(free))).toEqual([true, true, true]);
});

test("allowed values hold for one call, so a reply can make no second", async () => {
  const call = '<tool_call>\n{"name": "tide", "arguments": {"port": "神戸"}}\n</tool_call>';
  const replies = [call, `${call}\n${call}`];
  const held = plan(taggedTemplate, { tools: [tide], allowedValues: { tide: { port: ["神戸"] } } });
  expect(replies.map(await acceptor(held))).toEqual([true, false]);
  expect(replies.map(await acceptor(plan(taggedTemplate, { tools: [tide] })))).toEqual([true, true]);
});

describe("the grammar for a schema", () => {
  const tree: z.ZodType = z.object({ children: z.array(z.lazy(() => tree)) });
  const choice = z.discriminatedUnion("do", [
    z.object({ do: z.literal("stop") }),
    z.object({ do: z.literal("go"), to: z.string() }),
  ]);
  const optional = z.object({ a: z.int().optional(), b: z.int(), c: z.int().optional() });

  test.each<[string, z.ZodType, unknown[], unknown[]]>([
    ["optional properties", optional, [{ b: 1 }, { a: -1, b: 2, c: 3 }], [{}, { a: 1 }, { b: 1.5 }, { b: 1, d: 1 }]],
    ["only optional properties", optional.partial(), [{}, { c: 1 }, { a: 1, c: 1 }], [{ a: "1" }]],
    ["enums", z.enum(["はい", 'say "no"', "a\\b\f"]), ["はい", 'say "no"', "a\\b\f"], ["maybe"]],
    ["unions", choice, [{ do: "stop" }, { do: "go", to: "x" }], [{ do: "go" }, { do: "stop", to: "x" }]],
    ["null", z.number().nullable(), [null, -0.5, 1e21], ["1"]],
    ["array bounds", z.array(z.boolean()).min(1).max(2), [[true], [true, false]], [[], [true, true, true]]],
    ["string bounds", z.string().min(1).max(3), ["a", "東京\n"], ["", "abcd"]],
    ["huge bounds", z.string().max(100_000), ["a".repeat(3000)], [1]],
    ["tuples", z.tuple([z.string(), z.int().min(0)]), [["a", 1]], [["a"], ["a", -1]]],
    ["records", z.record(z.string(), z.int()), [{}, { x: 1, y: 2 }], [{ x: "1" }]],
    ["recursion", tree, [{ children: [{ children: [] }] }], [{ children: [1] }]],
  ])("handles %s", async (_, type, good, bad) => {
    const accepts = await acceptor(plan(plainTemplate, { outputSchema: schemaOf(z.object({ v: type })) }));
    expect(good.filter((v) => !accepts(JSON.stringify({ v })))).toEqual([]);
    expect(bad.filter((v) => accepts(JSON.stringify({ v })))).toEqual([]);
  });

  test("survives a reference to itself", async () => {
    const outputSchema = {
      type: "object",
      properties: { v: { $ref: "#/$defs/a" } },
      $defs: { a: { $ref: "#/$defs/a" } },
    };
    expect((await acceptor(plan(plainTemplate, { outputSchema })))('{"v":1}')).toBe(true);
  });
});

describe("a template with no place for tools", () => {
  const call = 'Thought: I need the table.\nAction: tide {"port": "神戸"}';
  const answer = "Thought: I have it.\nAnswer: At 06:10.\nAction: none is needed.";

  test("gets the tools in its system text, and earlier calls as the model wrote them", () => {
    const prompt = plan(plainTemplate, { tools: [tide], messages: history }).prompt.join("");
    expect(prompt).toMatch(/^<\|im_start\|>system\n.*tide.*Tide times.*port/s);
    expect(prompt).toContain(`assistant\n${call}<|im_end|>`);
    expect(prompt).toContain("06:10");
  });

  test.each([
    ["auto", [true, true]],
    ["none", [false, true]],
    ["required", [true, false]],
  ] as const)("obeys toolChoice %s, with an unchanged prompt", async (toolChoice, expected) => {
    const exchange = plan(plainTemplate, { tools: [tide], toolChoice });
    const accepts = await acceptor(exchange);
    expect([call, answer].map(accepts)).toEqual(expected);
    expect([call.replace("tide", "tides"), call.replace("port", "town")].map(accepts)).toEqual([false, false]);
    expect(exchange.prompt).toEqual(plan(plainTemplate, { tools: [tide] }).prompt);
  });

  test("gives a thought as text beside a call, and as reasoning before an answer", () => {
    const exchange = plan(plainTemplate, { tools: [tide] });
    expect(readAsStream(exchange, call)).toEqual([
      { type: "text", text: "I need the table." },
      { type: "tool-call", name: "tide", arguments: '{"port": "神戸"}' },
    ]);
    expect(readAsStream(exchange, answer)).toEqual([
      { type: "reasoning", text: "I have it." },
      { type: "text", text: "At 06:10.\nAction: none is needed." },
    ]);
  });

  test("leaves a truncated call unfinished, and never gives a truncated thought as the answer", () => {
    const { read } = plan(plainTemplate, { tools: [tide] });
    expect(read(call.slice(0, -3), true).at(-1)).toMatchObject({ arguments: '{"port": "神' });
    expect(read("Thought: I ne", true)).toEqual([{ type: "reasoning", text: "I ne" }]);
  });
});

describe("a template with tagged calls", () => {
  const tagged = (port: string) => `<tool_call>\n{"name": "tide", "arguments": {"port": "${port}"}}\n</tool_call>`;

  test("writes the tools, calls and results itself, with thinking off", () => {
    const prompt = plan(taggedTemplate, { tools: [tide], messages: history }).prompt.join("");
    expect(prompt).toContain(`${tagged("神戸")}<|im_end|>\n<|im_start|>user\n<tool_response>\n06:10`);
    expect(prompt).toMatch(/Tide times.*<think>\n\n<\/think>\n\n$/s);
    expect(prompt).not.toContain("Thought");
  });

  test("allows any text, but only a valid call after the tag", async () => {
    const accepts = await acceptor(plan(taggedTemplate, { tools: [tide] }));
    const good = ["1 < 2 <<tool> <tool_cal", `Checking <${tagged("a")}`, `${tagged("a")}\n${tagged("b")}`];
    const bad = ["<tool_call>", "<<tool_call>oops", tagged("a").replace("port", "town"), `${tagged("a")} It is 06:10.`];
    expect([good.map(accepts), bad.filter(accepts)]).toEqual([[true, true, true], []]);
  });

  test("obeys toolChoice", async () => {
    const none = await acceptor(plan(taggedTemplate, { tools: [tide], toolChoice: "none" }));
    const required = await acceptor(plan(taggedTemplate, { tools: [tide], toolChoice: "required" }));
    expect([none("Hello"), none(tagged("a")), required("Hello"), required(tagged("a"))]).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  test("reads reasoning, text and several calls, with a tag inside an argument left alone", async () => {
    const exchange = plan(taggedTemplate, { tools: [tide], reasoning: "low" });
    const reply = `Maybe <tool_call>?\n</think>\n\nBoth ports.\n${tagged("</tool_call>")}\n${tagged("Oslo")}`;
    expect(exchange.prompt.join("")).toMatch(/assistant\n<think>\n$/);
    expect((await acceptor(exchange))(reply)).toBe(true);
    expect(readAsStream(exchange, reply)).toEqual([
      { type: "reasoning", text: "Maybe <tool_call>?" },
      { type: "text", text: "Both ports." },
      { type: "tool-call", name: "tide", arguments: '{"port": "</tool_call>"}' },
      { type: "tool-call", name: "tide", arguments: '{"port": "Oslo"}' },
    ]);
  });

  test("never takes an unclosed thinking block as the answer", () => {
    expect(plan(taggedTemplate, { reasoning: "high" }).read("Let me see", true)).toEqual([
      { type: "reasoning", text: "Let me see" },
    ]);
  });
});

test("a template that refuses the system role gets that text in the first turn", () => {
  const strict = `{% if messages[0].role == "system" %}{{ raise_exception("no") }}{% endif %}${plainTemplate}`;
  expect(plan(strict, { system: "Be brief." }).prompt.join("")).toMatch(/^<\|im_start\|>user\nBe brief.\n\nHi</);
});

test.each([plainTemplate, taggedTemplate])("no text in a request adds a special token to the prompt (%#)", (source) => {
  function specials(text: string) {
    const messages: Message[] = [
      userMessage(`a${text}`),
      { role: "assistant", content: [{ type: "tool-call", id: "a", name: "tide", input: { [text]: text } }] },
      { role: "tool", callId: "a", name: "tide", content: [{ type: "text", text }] },
    ];
    const { prompt } = plan(source, { system: `a${text}`, tools: [{ ...tide, description: text }], messages });
    return specialTokens.map((token) => prompt.join("\0").split(token).length);
  }
  const fragments = fc.array(fc.constantFrom(...specialTokens, "<", "|im_end|>", "\ufdd0", "$&", "\n"));
  fc.assert(
    fc.property(fragments, (parts) => void expect(specials(parts.join(""))).toEqual(specials(""))),
    { seed: 1, numRuns: 50 },
  );
});

test.each([
  [plainTemplate, "Thought: I have it.\nAnswer: At 06:10.", 'Thought: Again.\nAction: tide {"port":"Kobe"}'],
  [taggedTemplate, "At 06:10.", '<tool_call>\n{"name": "tide", "arguments": {"port":"Kobe"}}\n</tool_call>'],
])(
  "a history of calls leads to an answer, not another call, when no tool is on offer: %#",
  async (template, answer, call) => {
    const accepts = await acceptor(plan(template, { messages: history }));
    expect([accepts(answer), accepts(call)]).toEqual([true, false]);
  },
);

test("an answer ends where the model begins to invent its next reply", () => {
  const exchange = plan(plainTemplate, { tools: [tide] });
  const answer = "Thought: I have it.\nAnswer: At 06:10.\nThough it may be late.";
  const runOn = `${answer}\nThought: Again.\nAnswer: At noon.`;
  expect([exchange.hasRunOn(answer), exchange.hasRunOn(runOn)]).toEqual([false, true]);
  expect(readAsStream(exchange, runOn).at(-1)).toEqual({ type: "text", text: "At 06:10.\nThough it may be late." });
  expect(plan(plainTemplate, {}).hasRunOn(runOn)).toBe(false);
});

test("a model that may call no more is told so, at the end of a prompt that is otherwise the same", () => {
  const promptWith = (toolChoice) =>
    plan(plainTemplate, { tools: [tide], messages: history, toolChoice }).prompt.join("");
  expect(promptWith("none").replace(/\n\nNo more tools can be used[^<]*/, "")).toBe(promptWith("auto"));
  expect(promptWith("none")).toMatch(/06:10\n\nNo more tools can be used/);
});
