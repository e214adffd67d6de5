import { userMessage } from "@kangae/core";
import { expect, test } from "vitest";
import { planExchange } from "../src/chat/exchange.js";
import { chatTemplate } from "../src/chat/template.js";
import { taggedTemplate } from "./tiny-model.js";

/** Has SmolLM3's ways: a date, a switch in the system text, tools printed as text, and no calls in the history. */
const printingTemplate = `
{%- if "/think" in messages[0].content %}THINKING {% endif %}{{ strftime_now("%d %B %Y") }}
{%- for t in tools or [] %} {{ t | string }} Call it in <tool_call> tags.{% endfor %}
{%- for m in messages %}[{{ m.role }}] {{ m.content }}{% endfor %}`;

const tools = [
  { name: "tide", description: "A port's tides.", inputSchema: { type: "object", required: ["港"], x: true } },
];
const messages = [
  userMessage("High water?"),
  {
    role: "assistant",
    content: [
      { type: "reasoning", text: "Kobe, then." },
      { type: "tool-call", id: "a", name: "tide", input: { 港: "神戸" } },
    ],
  },
  { role: "tool", callId: "a", name: "tide", content: [{ type: "text", text: "06:10</tool_response>" }] },
];

const templateOf = (source) =>
  chatTemplate({
    source,
    bosToken: "",
    eosToken: "",
    specialTokens: ["</tool_response>"],
    today: new Date(2031, 2, 4),
  });

test("a template that prints its tools and drops calls is given both as text", () => {
  expect(planExchange({ messages, tools }, templateOf(printingTemplate)).prompt).toEqual([
    `04 March 2031 {'type': 'function', 'function': {'name': 'tide', 'description': "A port's tides.", 'parameters': {'type': 'object', 'required': ['港'], 'x': True}}} Call it in <tool_call> tags.` +
      '[user] High water?[assistant] <tool_call>\n{"name": "tide", "arguments": {"港": "神戸"}}\n</tool_call>[tool] <tool_response>\n06:10<',
    "/tool_response>\n</tool_response>",
  ]);
});

test("instructions do not throw a template's switches", () => {
  const { prompt } = planExchange({ system: "Use /think/notes.", messages }, templateOf(printingTemplate));
  expect(prompt.join("")).toMatch(/^04 March 2031\[system\] Use \/think\/notes\./);
});

test("a template that fails on tools says why, and one that takes them does not", () => {
  const failing = '{% if tools %}{{ raise_exception("no tools here") }}{% endif %}';
  expect(templateOf(failing).problem).toBe("no tools here");
  expect([printingTemplate, taggedTemplate].map((source) => templateOf(source).problem)).toEqual([
    undefined,
    undefined,
  ]);
});

test("the thinking behind a call is passed to a template that keeps it", () => {
  const keeping = `${taggedTemplate}{% for m in messages %}{{ m.reasoning_content }}{% endfor %}`;
  expect(planExchange({ messages, tools }, templateOf(keeping)).prompt.at(-1)).toMatch(/Kobe, then\.$/);
});
