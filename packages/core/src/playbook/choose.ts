import type { Choice } from "../journal/playbook.js";
import { userMessage } from "../messages.js";
import type { Playbook, PlaybookEntries, PlaybookExample } from "../types/playbook.js";
import { clip } from "../values/text.js";
import { estimateMessage } from "../values/tokens.js";
import { asTurns, EXAMPLES_END, systemText } from "./words.js";

/** What a chat template adds to a turn, beyond what the estimate allows for. */
const TURN_TOKENS = 2;
const SHORT = { result: 60, text: 300 };

export function tokensOf(text: string): number {
  return text ? estimateMessage(userMessage(text)) : 0;
}

/** As many of the nearest entries as fit under the playbook's cap. Lessons leave half of the room to examples. */
export function withinCap({ instructions, maxTokens }: Playbook, nearest: PlaybookEntries): Choice {
  const fixed = tokensOf(instructions ?? "");
  const forSystem = nearest.examples.length > 0 ? (maxTokens + fixed) / 2 : maxTokens;
  const lessons: Choice["lessons"][number][] = [];
  for (const lesson of nearest.lessons) {
    if (tokensOf(systemText({ instructions, lessons: [...lessons, lesson] })) <= forSystem) lessons.push(lesson);
  }
  // In one order for every task, so that the system text stays the same while they all fit.
  lessons.sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));

  let room = maxTokens - tokensOf(systemText({ instructions, lessons })) - tokensOf(EXAMPLES_END);
  const examples: PlaybookExample[] = [];
  for (const whole of nearest.examples) {
    const example = examples.length === 0 ? shortenedTo(room, whole) : whole;
    if (sizeOf(example) > room) continue;
    examples.unshift(example);
    room -= sizeOf(example);
  }
  return { instructions, lessons, examples };
}

function sizeOf(example: PlaybookExample): number {
  return asTurns(example, 0).reduce((sum, turn) => sum + estimateMessage(turn) + TURN_TOKENS, 0);
}

/** The nearest example is worth more than the others, even in part. It loses detail first, and then its first calls. */
function shortenedTo(room: number, example: PlaybookExample): PlaybookExample {
  if (sizeOf(example) <= room) return example;
  const { id, question, answer } = example;
  const calls = (example.calls ?? []).map((call) => ({
    ...call,
    result: call.result && clip(call.result, SHORT.result),
  }));
  // A question often comes after the text that it is about.
  const ends = `${clip(question, SHORT.text / 2)}${question.slice(-SHORT.text / 2).toWellFormed()}`;
  const brief = {
    id,
    question: question.length > SHORT.text ? ends : question,
    calls,
    answer: answer && clip(answer, SHORT.text),
  };
  let short = brief;
  for (let dropped = 1; dropped < calls.length && sizeOf(short) > room; dropped++) {
    short = { ...brief, question: `${brief.question}\n(Only the last calls are shown.)`, calls: calls.slice(dropped) };
  }
  return short;
}
