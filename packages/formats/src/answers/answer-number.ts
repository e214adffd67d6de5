import { markedAnswer, splitAnswer } from "./marked.js";
import { numbersIn, type WrittenNumber } from "./numbers.js";
import { plainText } from "./plain.js";

const REASON = /\b(?:since|because)\b| \((?=[^()]{0,200}=)/;
/** Between the numbers of a list, a range or a choice. */
const LINK = /^ ?(?:[,;~〜、か-]|,? ?(?:or|and|to) |または) ?\p{Sc}?$/u;
/** What comes before the 9 of "18 dollars for 9 eggs". */
const CIRCUMSTANCE = /(?:(?<!result(?:s|ing)?) in| for| over| per| after| across| during| from| out of) \p{Sc}?$/u;

/**
 * The one number that a reply gives as its answer: in the part that it marks as such, else in its last sentence with a
 * number. A formula, a time, a range or a list gives none. The question's own numbers are a last resort.
 */
export function answerNumber(reply: string, question = ""): WrittenNumber | undefined {
  const given = new Set(numbersIn(plainText(question)).map(({ digits }) => digits));
  const whole = plainText(splitAnswer(reply).answer);
  // A reply with no words is as good as marked.
  const marked = markedAnswer(reply) ?? (/\p{L}{3}|\n/u.test(whole) ? "" : whole);
  const line = plainText(marked)
    .split("\n")
    .find((text) => /\d/.test(text));
  return line === undefined ? closingNumber(whole, given) : statedNumber(line, given);
}

function statedNumber(line: string, given: Set<string>): WrittenNumber | undefined {
  const statement = line.split(REASON).find((text) => /\d/.test(text)) ?? "";
  // In "9 * 2 = 18" the result follows the working. "x = 2 or x = 3" has two.
  const steps = statement.split(/[=≈]/);
  if (steps.slice(1, -1).some((step) => /(?:\bor|\band|,) ?[a-z] ?$/.test(step))) return undefined;
  const result = steps.findLast((step) => /\d/.test(step))?.trim() ?? "";
  const numbers = numbersIn(result);
  const [first] = numbers;
  const isLinked = numbers.some(({ start }, index) => index === 1 && LINK.test(result.slice(first?.end, start)));
  if (!first || isLinked) return undefined;
  if (/\p{L}/u.test(result.slice(0, first.start))) return closingNumber(result, given);
  return first.isPart ? undefined : first;
}

function closingNumber(text: string, given: Set<string>): WrittenNumber | undefined {
  const clause = text.split(/[.!?]\s|[\n=≈。]/).findLast((part) => numbersIn(part).length > 0) ?? "";
  const numbers = numbersIn(clause).filter(({ isPart }) => !isPart);
  const fresh = numbers.filter(({ digits }) => !given.has(digits));
  const candidates = fresh.length > 0 ? fresh : numbers;
  const isMain = ({ start }: WrittenNumber): boolean =>
    !CIRCUMSTANCE.test(clause.slice(Math.max(0, start - 20), start));
  return candidates.findLast(isMain) ?? candidates.at(-1);
}
