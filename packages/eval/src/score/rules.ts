import { answerNumber, extractAnswer, numbersIn, plainText, type WrittenNumber } from "@kangae/formats/answers";
import type { Scorer } from "../types.js";
import { quote } from "../values.js";
import { containsWords, f1, isExactMatch } from "./text.js";

export type Rule = Extract<Scorer, string>;

export const RULES: readonly Rule[] = ["auto", "exact", "contains", "f1", "numeric"];

const RELATIVE_TOLERANCE = 1e-6;

export interface Verdict {
  score: number;
  reason?: string;
}

/** The best score against any of the right answers. */
export function scoreByRule(rule: Rule, expected: readonly string[], answer: string, question = ""): Verdict {
  const verdicts = expected.map((right) => scoreOne(rule, withoutWorking(right), answer, question));
  return verdicts.reduce((best, verdict) => (verdict.score > best.score ? verdict : best));
}

/** The number in a right answer such as `18 km`. There is none when it holds several, or is a formula. */
export function expectedNumber(expected: string): WrittenNumber | undefined {
  const [number, another] = numbersIn(plainText(withoutWorking(expected)));
  return another || number?.isPart ? undefined : number;
}

/** Whether the text is a number and no more, but for a currency or percent sign. */
export function isNumber(expected: string): boolean {
  const text = plainText(expected);
  const number = expectedNumber(expected);
  if (!number) return false;
  return /^\+?\p{Sc}? ?#(?: ?[%°円個人\p{Sc}])?$/u.test(
    `${text.slice(0, number.start)}#${text.slice(number.end)}`.trim(),
  );
}

/** Whole numbers must be equal. Decimals may differ by rounding, but 12345.68 is not 12345.67. */
function isSameNumber(expected: WrittenNumber, given: WrittenNumber): boolean {
  if (Number.isInteger(expected.value) || !Number.isFinite(expected.value)) return expected.digits === given.digits;
  const gap = Math.abs(expected.value - given.value);
  // Of the two, the one with fewer places may be the other, rounded.
  const places = Math.min(...[expected, given].map(({ digits }) => /\.(\d+)$/.exec(digits)?.[1]?.length ?? 0));
  return gap <= Math.min(10 ** -places / 2, Math.abs(expected.value) * RELATIVE_TOLERANCE);
}

/** Some data sets give a worked solution that ends in `#### 18`. */
function withoutWorking(expected: string): string {
  return /(?:^|\s)#### ?(.+)$/.exec(expected)?.[1] ?? expected;
}

function scoreOne(rule: Rule, expected: string, answer: string, question: string): Verdict {
  if (rule === "numeric" || (rule === "auto" && isNumber(expected))) {
    const given = answerNumber(answer, question);
    const right = expectedNumber(expected);
    const isRight = Boolean(right && given && isSameNumber(right, given));
    return { score: Number(isRight), reason: `Expected ${expected}, got ${given?.digits ?? "no single number"}.` };
  }
  const marked = extractAnswer(answer);
  // What follows a marked answer's first line is commentary.
  const [final = ""] = marked === answer.trim() ? [marked] : marked.split("\n", 1);
  const reason = `Expected ${quote(expected)}, got ${quote(final)}.`;
  if (rule === "contains") return { score: Number(containsWords(expected, final)), reason };
  if ([answer, marked, final].some((text) => isExactMatch(expected, text))) return { score: 1 };
  return { score: rule === "f1" ? f1(expected, final) : 0, reason };
}
