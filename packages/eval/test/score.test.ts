import { answerNumber } from "@kangae/formats/answers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Rule, scoreByRule } from "../src/score/rules.js";

test.each([
  ["She earns $1,250.50 a week.", 1250.5],
  ["Answer: 18 dollars for 9 eggs", 18],
  ["**Final answer:**\n\n42\n\nThat took 3 steps.", 42],
  ["The answer is 9 * 2 = 18.", 18],
  ["So \\boxed{\\frac{3}{4}} of the 8 remain", 0.75],
  ["#### Step 1\nAdd them to get 7.", 7],
  ["答えは１８ドルです。卵は9個です。", 18],
  ["合計は1万2,000円です", 12000],
  ["1億2千万人", 120_000_000],
  ["損益は▲300", -300],
  ["It falls to −4.", -4],
  ["A loss of -$20", -20],
  ["Pages 10-12", 12],
  ["About 2.5 million", 2_500_000],
  ["Sizes 1,2,3", 3],
  ["18 dollars for 9 eggs", 18],
  ["She earns $18 over 2 days.", 18],
  ["Adding 4 more results in 22.", 22],
  ["The total is 18 (9 * 2).", 18],
  ["Answer: 18, because 20 - 18 = 2", 18],
  ["My final answer: **$18/day**", 18],
  ["The answer is:\n42\nThat took 3 steps.", 42],
  ["So x \\approx 3.14", 3.14],
  ["\\boxed{90^\\circ}", 90],
  ["\\boxed{\\dfrac{-1}{2}}", -0.5],
  ["About 5 × 10⁻³ m", 0.005],
  ["It costs Rs100", 100],
  ["Total -> 18", 18],
  ["<answer>18</answer>", 18],
  ["| Total | 18 |", 18],
  ["It is 18, not 20.", 18],
  ["Answer: 2 or 3", undefined],
  ["Answer: x = 2 or x = 3", undefined],
  ["She arrives at 12:30.", undefined],
  ["I do not know.", undefined],
])("the number in %j is %s", (reply, number) => {
  expect(answerNumber(reply)?.value).toBe(number);
});

test.each<[Rule, string, string, number]>([
  ["auto", "18", "She makes $18.00.", 1],
  ["auto", "1,200円", "1200", 1],
  ["auto", "1 200", "1200", 1],
  ["auto", "2 + 1 = 3\n#### 3", "It takes 3 bolts.", 1],
  ["auto", "10000000", "10000001", 0],
  ["auto", "Apollo 11", "11", 0],
  ["auto", "2024-03-01", "2025-03-01", 0],
  ["auto", "1.5", "1 1/2", 1],
  ["auto", "1 1/2", "1.5", 1],
  ["auto", "2000000000000", "2 trillion", 1],
  ["auto", "18", "18 dollars for 9 eggs", 1],
  ["auto", "9", "18 dollars for 9 eggs", 0],
  ["auto", "9007199254740993", "9007199254740992", 0],
  ["auto", "9007199254740993", "It is 9,007,199,254,740,993.", 1],
  ["auto", "12345.67", "12345.68", 0],
  ["auto", "1/3", "0.3333333", 1],
  ["auto", "0", "1e-10", 0],
  ["auto", "y \\le 4", "So the answer is $y <= 4$.", 1],
  ["auto", "x^{2} + 1", "\\boxed{x²+1}", 1],
  ["auto", "\\left(1, \\dfrac{\\pi}{2}\\right)", "(1,\\frac{π}{2})", 1],
  ["auto", "2024-03-01", "2024/03/01", 1],
  ["auto", "B-52", "b 52", 1],
  ["auto", "card_arrival", "Card arrival", 1],
  ["auto", "St. Louis", "The answer is St. Louis. It is on the river.", 1],
  ["auto", "B", "The answer is B. Nothing else fits.", 1],
  ["auto", "Paris", "Answer: Paris\nIt is the capital.", 1],
  ["contains", "y > 4", "We need y < 4 here", 0],
  ["contains", "y > 4", "We need $y>4$, of course", 1],
  ["contains", "12", "At 12:30", 0],
  ["f1", "y > 4", "y < 4", 0],
  ["numeric", "18 km", "18", 1],
  ["exact", "The Eiffel Tower", "eiffel tower.", 1],
  ["exact", "Paris", "Let me think.\nAnswer: Paris", 1],
  ["exact", "Paris", "Paris or Lyon", 0],
  ["exact", "東京", "答えは「東京」です。", 1],
  ["exact", "ガス", "ｶﾞｽ", 1],
  ["exact", "A", "(a)", 1],
  ["exact", "A", "", 0],
  ["exact", "○", "×", 0],
  ["exact", "C++", "C", 0],
  ["exact", "-1.5", "15", 0],
  ["contains", "京都", "古都は京都です", 1],
  ["contains", "no", "I cannot know", 0],
  ["f1", "red fox", "a quick red dog", 0.4],
  ["f1", "東京都", "東京", 0.8],
])("%s scores %j against %j as %d", (rule, expected, answer, score) => {
  expect(scoreByRule(rule, [expected], answer).score).toBe(score);
});

test("any of several right answers will do", () => {
  expect(scoreByRule("exact", ["UK", "Britain"], "Britain").score).toBe(1);
});

test("a number is read back however it is grouped", () => {
  const readsBack = (cents: number) =>
    answerNumber(`It is ${(cents / 100).toLocaleString("en-US")}.`)?.value === cents / 100;
  fc.assert(fc.property(fc.integer(), readsBack), { seed: 1 });
});

test.each([
  ["y > 4", "y < 4", "y \\ge 4", "4"],
  ["2*n", "2/n", "2^n", "2+n", "2-n", "2"],
  ["2", "2\\pi", "\\sqrt{2}", "2x", "2^{x}", "\\frac{\\pi}{2}", "\\pm 2", "2+i", "x-2", "-2", "2²"],
  ["3", "3^{10}", "10", "3^{1}0", "3\\sqrt{10}", "3, 10", "3-10"],
  ["2", "sqrt(2)", "2 pi", "2e", "f(2)", "|2|+1", "2_3"],
  ["12", "12:30", "30", "12.30.1"],
  ["[2, 5)", "(2, 5)", "[2, 5]", "(2, -5)", "2", "5"],
  ["a+b", "a-b", "a*b", "b", "-b"],
  ["(x+1)^2", "x+1^2", "(x-1)^2"],
  ["(1,200)", "(1200, 0)", "(1,-200)"],
  ["2024-03-01", "2024", "1"],
])("no answer passes for another among %j, %j and the rest", (...answers) => {
  const passes = answers.flatMap((expected) =>
    answers.flatMap((given) =>
      [given, `Answer: ${given}`, `So it is $\\boxed{${given}}$.`].flatMap((reply) =>
        scoreByRule("auto", [expected], reply).score === Number(given === expected) ? [] : [[expected, reply]],
      ),
    ),
  );
  expect(passes).toEqual([]);
});

test("a formula with one sign, relation or bracket changed is always wrong", () => {
  const atom = fc.constantFrom("x", "a", "2", "17", "0.5", "\\pi", "\\sqrt{3}", "\\frac{1}{n}", "y^{2}");
  const signs = fc.shuffledSubarray(["+", "-", "*", "/", "^", "<", ">", "\\le ", "\\ge "], { minLength: 2 });
  const frames = fc.shuffledSubarray(["(#, 1)", "[#, 1)", "(#, 1]", "#", "-(#)", "|#|"], { minLength: 2 });
  const property = fc.property(atom, atom, signs, frames, fc.constantFrom("", " "), (a, b, signs, frames, gap) => {
    const write = (frame: string, sign: string) => frame.replace("#", [a, sign, b].join(gap));
    const right = write(frames[0], signs[0]);
    const scores = [right, write(frames[1], signs[0]), write(frames[0], signs[1])].map(
      (given) => scoreByRule("auto", [right], `\\boxed{${given}}`).score,
    );
    expect(scores).toEqual([1, 0, 0]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each(["1", " ", "1,", "1 ", "\\boxed{", "answer is ", "(", "1万", "=1", "\\frac{1"])(
  "a reply that repeats %j for long is still scored",
  (piece) => {
    for (const right of ["7", "x > 7", "seven"]) {
      expect(scoreByRule("auto", [right], `Answer: ${piece.repeat(100_000)}x`).score).toBe(0);
    }
  },
);
