import { AGENT_FLAGS, LIMIT_FLAGS, OUTPUT_FLAGS } from "../agent-flags.js";
import { usageError } from "../exit.js";
import type { Flags } from "../flags.js";

// Nobody is there to review a plan.
const { "review-plan": _reviewPlan, ...SHARED_FLAGS } = AGENT_FLAGS;

export const EVAL_FLAGS = {
  ...SHARED_FLAGS,
  strategy: {
    short: "s",
    value: "A,B",
    multiple: true,
    help: "The strategies to compare. Default: the agent's, or react",
  },
  model: { short: "m", value: "A,B", multiple: true, help: "The models to compare, each as PROVIDER:ID" },
  scorer: { value: "NAME", help: "auto (the default), exact, contains, f1, numeric, judge, or a FILE.mjs" },
  judge: { value: "PROVIDER:ID", help: "The model that judges. Default: the first model" },
  "question-column": { value: "NAME", help: "A name, or a number from 1. Default: question, or a common synonym" },
  "answer-column": { value: "NAME", help: "Default: answer, or a common synonym" },
  "context-column": {
    value: "A,B",
    multiple: true,
    help: "Sent before the question, or none. Default: context and the like",
  },
  "choices-column": {
    value: "A,B",
    multiple: true,
    help: "Sent after the question, or none. Default: choices and the like",
  },
  "answer-is": { value: "FORM", help: "text, letter, from-0 or from-1, when it is in doubt how answers name a choice" },
  decimal: { value: "MARK", help: "point or comma, when a CSV file leaves it in doubt" },
  offset: { value: "N", help: "Skips the first N cases" },
  limit: { value: "N", help: "Runs at most N cases" },
  concurrency: { value: "N", help: "Cases at once. Default 4, or 1 with a local model" },
  ...LIMIT_FLAGS,
  "max-cost": { value: "USD", help: "The most to spend in all. The other limits are for each run" },
  "max-calls": { value: "N", help: "The most model calls in all" },
  resume: { help: "Reuses saved runs even if that evaluation finished" },
  fresh: { help: "Reuses no saved run" },
  cache: { help: "Keeps model replies on disk, and reuses them for the same model and request" },
  "min-accuracy": { value: "SHARE", help: "Exits 1 if any candidate is below this, such as 0.8 or 80%" },
  csv: { value: "FILE", help: "Writes a row for each candidate and case" },
  html: { value: "FILE", help: "Writes a page with a plot and every trace" },
  ...OUTPUT_FLAGS,
} as const;

export type EvalFlags = Flags<typeof EVAL_FLAGS>;

export function listFrom(flag: string, given: string[] | undefined): string[] | undefined {
  const names = given?.flatMap((list) => list.split(/[,、，]/)).flatMap((name) => name.trim() || []);
  if (names?.length === 0) throw usageError(`--${flag} needs at least one name.`);
  return names && [...new Set(names)];
}

export function columnsFrom(flag: "context-column" | "choices-column", flags: EvalFlags): string[] | undefined {
  return listFrom(flag, flags[flag])?.filter((name) => name !== "none");
}

export function minAccuracyFrom(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, digits, percent] = /^(\d*\.?\d+) ?(%?)$/.exec(text.normalize("NFKC").trim()) ?? [];
  const share = Number(digits) / (percent ? 100 : 1);
  if (share <= 1) return share;
  throw usageError(`--min-accuracy must be from 0 to 1, or a percentage such as 80%, not "${text}".`);
}
