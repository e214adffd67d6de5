import type { Feedback, Question, RunResult, Usage } from "@kangae/core";
import type { Step } from "@kangae/timeline";
import { count, dollars, jsonForTerminal, safeLine } from "./text.js";

const MAX_SOURCES = 20;

export const STATES: Record<Step["state"], string> = {
  open: "no result",
  waiting: "waiting for a person",
  done: "",
  failed: "failed",
  denied: "denied",
  unknown: "may have happened",
  reused: "not run again",
  stopped: "stopped",
};

export function stopLines({ stopReason, stopDetails }: RunResult): string[] {
  return stopDetails ? [`${safeLine(`${stopDetails.message} (${stopReason})`, 400)}.`] : [];
}

/** What an answer rests on. That it names something unread is a warning, so `--quiet` keeps it. */
export function sourceLines({ answer, sources = [], unread }: RunResult, quiet = false): string[] {
  const listed = (quiet || !answer ? [] : sources).map(({ id, title }) =>
    safeLine(title ? `${title}: ${id}` : id, 500),
  );
  const more = listed.length > MAX_SOURCES ? [`and ${listed.length - MAX_SOURCES} more, which --json lists`] : [];
  return [
    ...(listed.length > 0
      ? ["Sources:", ...[...listed.slice(0, MAX_SOURCES), ...more].map((line) => `  ${line}`)]
      : []),
    ...(unread ? [`Warning: the answer names ${safeLine(unread.join(", "), 1000)}, which the run did not read.`] : []),
  ];
}

export function usageLine({ usage, runId, reward }: { usage: Usage; runId?: string; reward?: number }): string {
  const cached = usage.cacheReadTokens > 0 ? ` (${usage.cacheReadTokens.toLocaleString("en-US")} cached)` : "";
  return [
    reward !== undefined && `reward ${reward}`,
    count(usage.modelCalls, "model call"),
    count(usage.toolCalls, "tool call"),
    `${count(usage.inputTokens, "token")} in${cached}, ${usage.outputTokens.toLocaleString("en-US")} out`,
    usage.usd === undefined ? "cost unknown" : dollars(usage.usd),
    runId,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The arguments are shown whole: a person must see all that they approve. */
export function questionHeading({ prompt, input, choices = [] }: Question): string[] {
  const details = input === undefined ? [] : jsonForTerminal(input, 2).split("\n");
  return [
    `? ${prompt}`,
    ...[...details, ...choices.map((choice, index) => `${index + 1}. ${safeLine(choice)}`)].map((line) => `  ${line}`),
  ];
}

/** Each command names its question, so that running it late cannot answer a different one. */
export function questionLines(question: Question, resume: (...args: string[]) => string): string[] {
  const command = (...args: string[]): string => resume("--question", question.id, ...args);
  const ways: Record<Question["kind"], string[]> = {
    input: [`To answer:  ${command("--answer", "TEXT")}`],
    approval: [`To approve: ${command("--approve")}`, `To deny:    ${command("--deny")}`],
    "unknown-outcome": [
      `If it did:        ${command("--answer", "RESULT")}`,
      `To run it again:  ${command("--retry")}`,
      `To give up on it: ${command("--deny")}`,
    ],
  };
  return [...questionHeading(question), ...ways[question.kind]];
}

export function feedbackLine({ good, correct, comment, actor }: Feedback): string {
  const verdict = correct ? `should be ${safeLine(correct, 400)}` : good ? "good" : "bad";
  return `Feedback${actor ? ` from ${safeLine(actor)}` : ""}: ${verdict}${comment ? ` (${safeLine(comment, 400)})` : ""}`;
}
