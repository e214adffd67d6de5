import { kangaeError } from "@kangae/core";
import type { Case } from "@kangae/eval";
import { expectsTools, taskOf } from "./examples.js";
import { caseFromRun } from "./marked.js";
import { taskKey } from "./text.js";
import { digest } from "./trials.js";
import type { LearnOptions, Stage } from "./types.js";

const STAGES: readonly Stage[] = ["labels", "runs", "lessons", "instructions"];
const WRITTEN: readonly Stage[] = ["lessons", "instructions"];
const VALIDATION = { share: 0.2, most: 40, fromCases: 20 };
const DEFAULT_ATTEMPTS = 40;

/** The options, checked, with their defaults, and the cases divided. */
export interface Plan {
  stages: ReadonlySet<Stage>;
  validation: Case[];
  /** In the order given. */
  training: Case[];
  /** In an order that is the same each time and owes nothing to the file's, which may be sorted by answer. */
  shuffled: Case[];
  marked: NonNullable<LearnOptions["runs"]>;
  attempts: number;
  usesTools: boolean;
}

export function planFrom(options: LearnOptions): Plan {
  const { agent, cases = [], runs = [], teacher, attempts = DEFAULT_ATTEMPTS, maxCalls, maxCost } = options;
  if (!agent?.strategy || !agent.model)
    throw invalid('"agent" must be the options of createAgent, with a model and a strategy.');
  const marked = runs.filter(({ feedback }) => feedback);
  if (cases.length + marked.length === 0) throw invalid("There are no cases and no marked runs to learn from.");
  const unknown = options.stages?.find((stage) => !STAGES.includes(stage));
  if (unknown !== undefined) throw invalid(`There is no stage "${unknown}". The stages are ${STAGES.join(", ")}.`);
  if (!Number.isInteger(attempts) || attempts < 1)
    throw invalid(`"attempts" must be a whole number from 1, not ${attempts}.`);
  if ([maxCalls, maxCost].some((cap) => cap !== undefined && !(cap > 0)))
    throw invalid("A cap on calls or cost must be above 0.");

  // What people approve is free text, which few scorers can judge, so marked runs are set aside only on request.
  const pool = cases.length > 0 ? cases : marked.flatMap((trace) => caseFromRun(trace) ?? []);
  const byDefault =
    cases.length < VALIDATION.fromCases ? 0 : Math.min(Math.floor(cases.length * VALIDATION.share), VALIDATION.most);
  const { validation: size = byDefault } = options;
  const keyOf = (item: Case): string => taskKey(taskOf(item));
  const ordered = pool
    .map((item) => ({ item, place: digest(keyOf(item)) }))
    .sort((a, b) => Number(a.place > b.place) - Number(a.place < b.place));
  const distinct = [...new Map(ordered.map(({ item, place }) => [place, item])).values()];
  if (!Number.isInteger(size) || size < 0 || (size > 0 && size >= distinct.length)) {
    throw invalid(
      `The cases set aside must be a whole number from 0 to ${Math.max(distinct.length - 1, 0)}, which leaves one to learn from, not ${size}.`,
    );
  }
  const stages = options.stages ?? STAGES.filter((stage) => !WRITTEN.includes(stage) || (teacher && size > 0));
  const isWritten = stages.some((stage) => WRITTEN.includes(stage));
  // Those that a small model wrote for itself lowered its score.
  if (isWritten && !teacher) throw invalid("Lessons and instructions need a teacher: a stronger model to write them.");
  if (isWritten && size === 0) {
    throw invalid(
      "What a model writes is kept only if it gains, so lessons and instructions need some cases set aside.",
    );
  }

  const validation = distinct.slice(0, size);
  // A question that is asked twice would otherwise be on both sides.
  const aside = new Set(validation.map(keyOf));
  const isFree = (item: Case | undefined): boolean => !item || !aside.has(keyOf(item));
  const hasTools = agent.strategy.usesTools !== false && Boolean(agent.tools?.length);
  return {
    stages: new Set(stages),
    validation,
    training: cases.filter(isFree),
    shuffled: cases.length > 0 ? distinct.slice(size) : [],
    marked: marked.filter((trace) => isFree(caseFromRun(trace))),
    attempts,
    usesTools: hasTools || Boolean(agent.strategy.isRewarded) || cases.some(expectsTools),
  };
}

function invalid(message: string): Error {
  return kangaeError("invalid_option", message);
}
