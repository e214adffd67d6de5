import { tool } from "@kangae/core";
import { type EvalOptions, evaluate } from "@kangae/eval";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { candidate, read } from "./support.js";

const tools = ["refund", "find"].map((name) =>
  tool({ name, description: name, input: { type: "object" }, execute: () => "ok" }),
);
const refund = (input: object) => ({ name: "refund", input });

async function resultOf(expected: unknown, calls, scorer?: EvalOptions["scorer"]) {
  const cases = await read("a.jsonl", JSON.stringify({ question: "Refund it", expect: { calls: expected } }));
  const model = scriptedModel([{ calls }, "Done."]);
  return (await evaluate({ cases, scorer, candidates: [candidate("a", model, { strategy: react(), tools })] }))
    .results[0];
}

test.each([
  ["more arguments, and another tool", [refund({ yen: 8000 })], [{ name: "find" }, refund({ yen: 8000, why: "late" })]],
  ["a number in quotes", [refund({ yen: 8000 })], [refund({ yen: "8000" })]],
  ["any order, however loose", [{ name: "refund" }, refund({ yen: 1 })], [refund({ yen: 1 }), refund({ yen: 2 })]],
  ["objects in lists", [refund({ items: [{ id: 1 }] })], [refund({ items: [{ id: 1, count: 2 }] })]],
])("expected calls pass with %s", async (_, expected, calls) => {
  expect(await resultOf(expected, calls)).toMatchObject({ score: 1 });
});

test.each([
  [[refund({ yen: 8000 })], [refund({ yen: 80000 })], 'Expected refund({"yen":8000}), got refund({"yen":80000}).'],
  [[refund({ yen: 8000 })], [refund({ yen: 8000 }), refund({ yen: 8000 })], 'Did not expect refund({"yen":8000}).'],
  [[refund({ ids: [1] })], [refund({ ids: [1, 2] })], 'Expected refund({"ids":[1]}), got refund({"ids":[1,2]}).'],
  [[refund({}), refund({})], [refund({})], "Expected refund({}), got no such call."],
  [[], [{ name: "find" }], "Did not expect find({})."],
])("%j fails against %j", async (expected, calls, reason) => {
  expect(await resultOf(expected, calls)).toMatchObject({ score: 0, reasons: [reason] });
});

test("a scorer sees each call, with its result", async () => {
  const seen: unknown[] = [];
  await resultOf(undefined, [refund({ yen: 5 }), { name: "absent" }], ({ calls }) => seen.push(...calls) > 0);
  expect(seen).toMatchObject([
    { name: "refund", input: { yen: 5 }, result: "ok", isError: false },
    { name: "absent", isError: true },
  ]);
});

test.each([
  ["B", 1],
  ["(b)", 1],
  ["Answer: **B. E. coli**", 1],
  ["The answer is E. coli", 1],
  ["It grows fastest.\nAnswer: E. coli (B)", 1],
  ["答えはBです。", 1],
  ["A", 0],
  ["E", 0],
  ["B. yeast", 0],
  ["(B) or (C)", 0],
  ["A bacterium", 0],
])("the choice in %j scores %d", async (reply, score) => {
  const row = { question: "Which?", choices: ["yeast", "E. coli", "moss", "fern", "oak"], answer: "B" };
  const cases = await read("a.jsonl", JSON.stringify(row));
  const { results } = await evaluate({ cases, candidates: [candidate("a", scriptedModel([reply]))] });
  expect(results[0].score).toBe(score);
});
