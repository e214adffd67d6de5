import { createAgent, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { expect, test } from "vitest";
import { ask, callsIn } from "./providers-cases.js";
import { hello, start } from "./providers-setup.js";

const WRITTEN = '{"id": 9007199254740993, "n": 1.0, "n": 1e999}';
const event = (json: string) => `data: ${json}\n\n`;
const call = `{"type":"function_call","call_id":"a","name":"f","arguments":${WRITTEN}}`;

test.each([
  [
    "chat",
    [
      `{"choices":[{"delta":{"tool_calls":[{"function":{"name":"f","arguments":${WRITTEN}}}]},"finish_reason":"stop"}]}`,
    ],
  ],
  ["responses", [`{"type":"response.completed","response":{"output":[${call}]}}`]],
  [
    "anthropic",
    [
      `{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"a","name":"f","input":${WRITTEN}}}`,
      '{"type":"message_stop"}',
    ],
  ],
] as const)("%s passes on arguments that arrive as an object just as they were written", async (api, events) => {
  const { model } = await start(api, [{ frames: events.map(event) }]);
  expect(callsIn(await ask(model, hello)).map((part) => part.arguments)).toEqual([WRITTEN]);
});

test.each([
  [
    "a finished call again, at the next index",
    [
      [0, "pay", '{"n":4}'],
      [1, "pay", '{"n":4}'],
    ],
    [4],
  ],
  [
    "a finished call again, at the same index",
    [
      [0, "pay", '{"n":4}'],
      [0, "pay", '{"n":4}'],
    ],
    [4],
  ],
  [
    "other arguments under the same id",
    [
      [0, "pay", '{"n":4}'],
      [1, "pay", '{"n":5}'],
    ],
    [4, 5],
  ],
  [
    "an empty object, and then the arguments",
    [
      [0, "pay", "{}"],
      [0, null, '{"n"'],
      [0, null, ":4}"],
    ],
    [4],
  ],
])("a write runs as often as it was meant when a gateway sends %s", async (_, fragments, paid) => {
  const frames = fragments.map(([index, name, text]) => ({
    choices: [{ delta: { tool_calls: [{ index, id: "a", function: { name, arguments: text } }] } }],
  }));
  const { model } = await start("chat", [{ frames: [...frames, { choices: [{ finish_reason: "stop" }] }] }, "Paid."]);
  const runs: unknown[] = [];
  const pay = tool({ name: "pay", description: "Pay", input: { type: "object" }, execute: ({ n }) => runs.push(n) });
  const { answer } = await createAgent({ model, strategy: react(), tools: [pay] }).run("Pay");
  expect([answer, runs]).toEqual(["Paid.", paid]);
});
