import { extractAnswer, numbersIn, plainText, type WrittenNumber } from "@kangae/formats/answers";
import { qualifiersOf } from "./qualifiers.js";

const YES = /^(?:yes|はい)(?:[,.!、。]|$)/i;
const NO = /^(?:no(?!\. ?\d)|いいえ)(?:[,.!、。]|$)/i;
const STARTS_WITH_NUMBER = /^(?:about |approximately |約)?[-$¥€£]{0,2}\d/i;
const ASKS_FOR_QUANTITY =
  /\bhow (?:many|much|long|old|far|fast)\b|\b(?:calculate|compute)\b|\bwhat\b.{0,400}\d|いく[つら]|計算|何[個人円回日年歳枚本冊台匹時分秒倍]/i;

interface Reading {
  key: string;
  /** The unit and the other words that go with a number. */
  details: string[];
}

/**
 * A key for each answer. Keys are equal for answers that differ only in wording around one number, or in case, width,
 * articles and punctuation. "5" votes with "5 km", unless another answer says "5 m".
 */
export function voteKeys(answers: readonly string[], task: string): string[] {
  const readings = answers.map((answer) => read(answer, task));
  const covers = (wider: Reading, { details }: Reading): boolean =>
    details.every((word) => wider.details.includes(word));
  const keys = new Map<Reading, string>();
  for (const group of groupsOf(readings)) {
    const distinct = [...new Map(group.map((reading) => [reading.details.join(), reading])).values()];
    const fullest = distinct.filter((one) => !distinct.some((other) => other !== one && covers(other, one)));
    for (const reading of group) {
      const [only, another] = fullest.filter((full) => covers(full, reading));
      const { details } = only && !another ? only : reading;
      keys.set(reading, fullest.length === 1 ? reading.key : `${reading.key} (${details.join(" ")})`);
    }
  }
  return readings.map((reading) => keys.get(reading) ?? reading.key);
}

function read(answer: string, task: string): Reading {
  const text = plainText(extractAnswer(answer))
    .replace(/[`"“”「」]/g, "")
    .replace(/^\$([^$]+)\$$/, "$1")
    .trim();
  if (YES.test(text)) return { key: "yes", details: [] };
  if (NO.test(text)) return { key: "no", details: [] };
  const quantity = quantityIn(text, task);
  if (quantity && !quantity.number.isPart) {
    const { details, turns } = qualifiersOf(quantity.sentence, quantity.number, task);
    return { key: [quantity.number.digits, ...turns].join(" "), details };
  }
  const key = text
    .toLowerCase()
    .replace(/(?:です|である)?[.。!]?$/, "")
    .replace(/^(?:an?|the) /, "")
    .replace(/\s+/g, " ")
    .replace(/(?<!\d) | (?!\d)/g, "");
  return { key, details: [] };
}

/** The one number that an answer gives. "Apollo 11" is a name, unless the task asked how many. */
function quantityIn(sentence: string, task: string): { number: WrittenNumber; sentence: string } | undefined {
  if (/\d ?[ap]\.?m\b|午[前後]/i.test(sentence)) return undefined;
  const numbers = [...new Map(numbersIn(sentence).map((number) => [number.digits, number])).values()];
  const asksForQuantity = ASKS_FOR_QUANTITY.test(task);
  if (!asksForQuantity && (numbers.length > 1 || !STARTS_WITH_NUMBER.test(sentence))) return undefined;
  const given = new Set(numbersIn(plainText(task)).map(({ digits }) => digits));
  const [number, another] = numbers.length === 1 ? numbers : numbers.filter(({ digits }) => !given.has(digits));
  if (number && !another) return { number, sentence };
  const conclusion = conclusionOf(sentence);
  return conclusion ? quantityIn(conclusion, task) : undefined;
}

/** The last sentence of working that lacks its `Answer:`. Only an equation tells working from an answer of several parts. */
function conclusionOf(text: string): string | undefined {
  const sentences = text.split(/(?<=[.!])\s|[。\n]/).filter((sentence) => sentence.trim());
  const last = sentences.pop();
  return sentences.some((sentence) => sentence.includes("=")) ? last?.split("=").at(-1) : undefined;
}

/** The items with equal keys, largest group first. Equal groups stay in the order they were first seen. */
export function groupsOf<Item extends { key: string }>(items: readonly Item[]): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    if (!groups.get(item.key)?.push(item)) groups.set(item.key, [item]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** The fewest further samples that could settle the vote: none once the leader cannot be caught. */
export function samplesNeeded(groups: readonly unknown[][], remaining: number): number {
  const lead = (groups[0]?.length ?? 0) - (groups[1]?.length ?? 0);
  return lead > remaining ? 0 : Math.min(remaining, Math.floor((remaining - lead) / 2) + 1);
}
