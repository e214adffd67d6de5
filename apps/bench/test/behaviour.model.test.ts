import { createAgent, memoryStore } from "@kangae/core";
import { local } from "@kangae/local";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { clock } from "@kangae/tools/clock";
import { expect, test, vi } from "vitest";
import { attempt } from "../src/tasks/attempt.js";
import { isCorrect } from "../src/tasks/checks.js";

const model = local("HuggingFaceTB/SmolLM2-1.7B-Instruct");
// The model may call the clock, and its later replies would then vary with the time of day.
vi.setSystemTime(new Date(2026, 0, 15, 12));

test.each([react(), planExecute()])("$name looks up a temperature and converts it", async (strategy) => {
  const task = { question: "Look up today's high in Tokyo and convert it to Fahrenheit.", expected: 77 };
  const trace = [];
  const onMessage = ({ content }) => trace.push(JSON.stringify(content));
  const { result, calls } = await attempt(task.question, { model, strategy, notes: "worked-notes", onMessage });
  expect(result).toMatchObject({ status: "completed", stopReason: "answered" });
  expect(calls).toEqual(expect.arrayContaining(["search_docs", "calculator"]));
  expect(isCorrect(task, result.answer), trace.join("\n")).toBe(true);
});

test("the default tools are enough for a first task", async () => {
  const task = { question: "What is 1234 * 5678?", expected: 7_006_652 };
  const { result, calls } = await attempt(task.question, { model, strategy: react() });
  expect(calls).toEqual(["calculator"]);
  expect(isCorrect(task, result.answer), result.answer).toBe(true);
});

test("a refund that waits for approval is made once, after the instructions and tools have changed", async () => {
  const refunds = [];
  const refund = (description) => ({
    name: "refund",
    description,
    input: {
      type: "object",
      properties: { order: { type: "string" }, amount: { type: "number" } },
      required: ["order", "amount"],
    },
    needsApproval: true,
    execute: (input) => refunds.push(input) && `Refunded ${input.amount} dollars on order ${input.order}.`,
  });
  const parts = { model, strategy: react(), store: memoryStore(), limits: { modelCalls: 6 } };
  const friday = {
    instructions: "You work at a shop's desk. Today is Friday.",
    tools: [refund("Refund an amount of an order")],
  };
  const { runId, questions } = await createAgent({ ...parts, ...friday }).run("Refund 72 dollars on order 1042.");
  expect(questions).toMatchObject([{ tool: "refund" }]);

  const monday = {
    instructions: "You work at a shop's desk. Today is Monday. Be brief.",
    tools: [refund("Pay back an amount of an order"), clock()],
  };
  const { status } = await createAgent({ ...parts, ...monday }).resume(runId, { q1: true });
  expect([status, refunds]).toEqual(["completed", [{ order: "1042", amount: 72 }]]);
});
