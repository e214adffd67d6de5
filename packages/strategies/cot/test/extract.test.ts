import { createAgent } from "@kangae/core";
import { cot, extractAnswer, extractNumber, selfConsistency } from "@kangae/cot";
import { scriptedModel } from "@kangae/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { voteKeys } from "../src/vote.js";

it.each([
  ["So 5 + 2 = 7.\nAnswer: $1,250.50", 1250.5],
  ["Answer: 18 eggs over 2 days", 18],
  ["Answer: 9 * 2 = 18 dollars", 18],
  ["Answer: After 3 days she has 40.", 40],
  ["**Final Answer: 64 km**", 64],
  ["The answer is 12. That took 3 steps.", 12],
  ["Thus \\boxed{\\frac{3}{4}} of the 8 pies.", 0.75],
  ["$\\boxed{\\$12{,}000}$", 12000],
  ["\\boxed{25 \\text{ m}^2}", 25],
  ["The area is 25 m².", 25],
  ["Answer: 2 1/2 cups", 2.5],
  ["Answer: 2½ cups", 2.5],
  ["\\boxed{-2\\frac{1}{2}}", -2.5],
  ["It fell to −4 degrees.", -4],
  ["The balance is -$30.", -30],
  ["We have 10-3", 3],
  ["Pick 1,2,3", 3],
  ["About 1.1 million people.", 1_100_000],
  ["3 + 4 = <<3+4=7>>7\n#### 7", 7],
  ["３個ずつ配ります。答え：１，２００円", 1200],
  ["5日間なので、答えは1万2千円です。", 12000],
  ["合計は3億5千万円です。", 350_000_000],
  ["人口は1.5万人です。", 15000],
  ["答え: 3分の2", 0.666666666666667],
  ["<think>Maybe 9.</think>It is 8.", 8],
  ["I cannot tell.", undefined],
])("finds the number in %j", (reply, number) => {
  expect(extractNumber(reply)).toBe(number);
});

it.each([
  ["Hmm. Answer: Lima", "Lima"],
  ["Answer: Quito\nNo, wait.\nFinal answer: Lima", "Lima"],
  ["Working.\n\n## Answer\nLima", "Lima"],
  ["首都を考えます。\n回答：リマ", "リマ"],
  ["So the answer is St Ives.", "St Ives"],
  ["\\boxed{x^{2}}", "x^{2}"],
  ["Lima", "Lima"],
])("finds the answer in %j", (reply, answer) => {
  expect(extractAnswer(reply)).toBe(answer);
});

it("reads any whole number, with separators or in full width", () => {
  const wide = (text: string) => text.replace(/[!-~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));
  const property = fc.property(fc.integer(), (number) => {
    const written = number.toLocaleString("en-US");
    expect(extractNumber(`Step 1.\nAnswer: ${written} km`)).toBe(number);
    expect(extractNumber(`答え：${wide(written)}円`)).toBe(number);
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  ["How many jars are in 17 crates?", ["612", "６１２個です。", "There are 612 jars in 17 crates.", "\\boxed{612.0}"]],
  [
    "How many jars are in 17 crates?",
    [
      "612",
      "A crate has 6 * 6 = 36.\nSo 17 crates hold 612 jars.",
      "j = 17 * 36\nj = 600 + 12 = 612",
      "1箱は6×6＝36個です。全部で612個です。",
    ],
  ],
  ["How far?", ["5", "5 km", "It is 5 kilometres.", "５キロメートル", "5 km north of here"]],
  ["How much does she make?", ["She makes $18 every day.", "Janet earns 18 dollars daily at the market.", "18"]],
  ["How much is the loss?", ["$200", "A loss of $200", "$200 loss"]],
  ["What is 12 times 5 m?", ["60 m^2", "60 square meters"]],
  ["Which band?", ["The Beatles.", "beatles", "**Beatles**"]],
  ["日本の首都は？", ["東京", "東京です。", "答えは「東京」です。"]],
  ["Is it open?", ["Yes", "Yes, until 9."]],
])("counts these as one vote: %s", (task, answers) => {
  expect(new Set(voteKeys(answers, task)).size).toBe(1);
});

it.each([
  ["Which mission?", ["Apollo 11", "Gemini 11"]],
  ["How much?", ["5", "-5", "0.5", "5 million"]],
  ["How many books, and how much change?", ["7 books. 40 yen is left.", "8 books. 40 yen is left."]],
  ["How many books, and how much change?", ["x = 7. 7 books and 40 yen.", "x = 8. 8 books and 40 yen."]],
  ["Is 9 prime?", ["Yes, 9 is.", "No, 9 is not."]],
  ["How much profit or loss?", ["$200 profit", "$200 loss", "200"]],
  ["How much?", ["A profit of $200", "A loss of $200", "€200", "$200 per hour", "$200 per day"]],
  ["いくらですか？", ["200円の利益", "200円の損失"]],
  ["How far, of 3 km and 20 m?", ["5 m", "5 km north", "5 km south", "5 km/h", "5"]],
  ["How many?", ["5", "at least 5", "fewer than 5", "not 5", "x > 5", "x < 5", "5\\pi", "\\sqrt{5}"]],
  ["How many?", ["9007199254740993", "9007199254740992", "5 cats", "5 dogs", "7 mW", "7 MW"]],
  ["Which?", ["No. 5", "No. 6", "rows 1 2", "rows 12"]],
  ["When?", ["3 am", "3 pm"]],
  ["Which language?", ["C", "C++", "C#"]],
])("counts these apart: %s", (task, answers) => {
  expect(new Set(voteKeys(answers, task)).size).toBe(answers.length);
});

it.each([
  [["$200 profit", "$200 loss", "$200 loss"], "$200 loss"],
  [["5 m", "5 km", "5 km"], "5 km"],
])("the majority of %j is %s", async (replies, answer) => {
  const agent = createAgent({ strategy: selfConsistency(cot(), { samples: 3 }), model: scriptedModel(replies) });
  expect(await agent.run("How much?")).toMatchObject({ answer, stopReason: "answered" });
});
