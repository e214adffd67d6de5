import { readRun } from "@kangae/core";
import type { Case } from "@kangae/eval";
import { exampleFromLabel, exampleFromRun, hasCalls, taskOf, withExamples } from "./examples.js";
import { caseFromRun } from "./marked.js";
import type { Plan } from "./plan.js";
import { MAX_LESSONS } from "./playbook/check.js";
import { DEFAULT_MAX_TOKENS } from "./playbook/create.js";
import { failureOfCase, failureOfRun, type Reflection, writeInstructions, writeLessons } from "./reflect.js";
import { taskKey } from "./text.js";
import type { Trials } from "./trials.js";
import type { Example, LearnOptions, PlaybookData, StageResult } from "./types.js";

export interface Work {
  options: LearnOptions;
  plan: Plan;
  trials: Trials;
  /** Right answers that show no call, held back from an agent with tools until they can be scored by themselves. */
  bare: Example[];
}

export interface Proposal {
  playbook: PlaybookData;
  entries: number;
  /** Why there are no entries. */
  whyNone: string;
}

interface Step {
  stage: StageResult["stage"];
  /** It is kept only if it scores higher. Any other is kept unless it scores lower. */
  mustGain: boolean;
  propose(work: Work, playbook: PlaybookData): Proposal | Promise<Proposal>;
}

export function stepsOf({ stages, usesTools }: Plan): Step[] {
  const steps: (Step | false)[] = [
    stages.has("labels") && { stage: "labels", mustGain: false, propose: labels },
    stages.has("runs") && { stage: "runs", mustGain: false, propose: rightRuns },
    usesTools && { stage: "answers", mustGain: true, propose: bareAnswers },
    stages.has("lessons") && { stage: "lessons", mustGain: true, propose: lessons },
    stages.has("instructions") && { stage: "instructions", mustGain: true, propose: instructions },
  ];
  return steps.filter((step) => step !== false);
}

function adding(playbook: PlaybookData, examples: readonly Example[], whyNone: string): Proposal {
  const next = withExamples(playbook, examples);
  const old = new Set(playbook.examples?.map((example) => JSON.stringify(example)));
  return {
    playbook: next,
    entries: next.examples?.filter((example) => !old.has(JSON.stringify(example))).length ?? 0,
    whyNone,
  };
}

/** Shown to an agent with tools, a bare answer can teach it to answer without them. */
function withoutBare({ plan, bare }: Work, examples: Example[]): Example[] {
  if (!plan.usesTools) return examples;
  for (const example of examples) if (!hasCalls(example)) bare.push(example);
  return examples.filter(hasCalls);
}

function withoutExample(playbook: PlaybookData): (task: Pick<Example, "question" | "seed">) => boolean {
  const solved = new Set(playbook.examples?.map(taskKey));
  return (task) => !solved.has(taskKey(task));
}

function labels(work: Work, playbook: PlaybookData): Proposal {
  const { plan, options } = work;
  const reads = new Set(
    options.agent.tools?.flatMap((tool) => ("effect" in tool && tool.effect === "read" ? tool.name : [])),
  );
  const marked = plan.marked.flatMap((trace) => {
    const item = caseFromRun(trace);
    const example = item?.turns.length === 1 ? exampleFromRun(item, trace) : undefined;
    // A correction says what the answer was, and not whether the run was right to change what it changed.
    const isSound = trace.feedback?.good || (example?.calls ?? []).every(({ tool }) => reads.has(tool));
    return example && isSound ? example : [];
  });
  const labelled = withoutBare(
    work,
    plan.training.flatMap((item) => exampleFromLabel(item) ?? []),
  );
  return adding(
    playbook,
    [...labelled, ...marked],
    plan.usesTools ? "no new row gives its calls" : "no new row gives an answer",
  );
}

async function rightRuns(work: Work, playbook: PlaybookData): Promise<Proposal> {
  const { options, plan, trials } = work;
  const isOpen = withoutExample(playbook);
  const cases = plan.shuffled.filter((item) => isOpen(taskOf(item))).slice(0, plan.attempts);
  if (cases.length === 0) return { playbook, entries: 0, whyNone: "no row is left to solve" };
  const agent = options.teacher ? { ...options.agent, model: options.teacher, models: {} } : options.agent;
  const report = await trials.run({ step: "solving", cases, agent, playbook });
  const examples: Example[] = [];
  for (const [index, { score = 0, turns }] of (report?.results ?? []).entries()) {
    if (score < 1 || !turns[0]) continue;
    const example = exampleFromRun(cases[index] as Case, await readRun(trials.store, turns[0].runId));
    if (example) examples.push(example);
  }
  return adding(
    playbook,
    withoutBare(work, examples),
    examples.length > 0 ? "no right run called a tool" : "no run was right",
  );
}

function bareAnswers({ bare }: Work, playbook: PlaybookData): Proposal {
  const worked = { ...playbook, examples: playbook.examples?.filter(hasCalls) };
  return adding(playbook, bare.filter(withoutExample(worked)), "");
}

/** What the agent's own model gets wrong with the playbook so far, after what people said was wrong. */
async function reflectionOn({ options, plan, trials }: Work, playbook: PlaybookData): Promise<Reflection> {
  const cases = plan.shuffled.slice(0, plan.attempts);
  const report =
    cases.length > 0
      ? await trials.run({ step: "finding failures", cases, agent: options.agent, playbook })
      : undefined;
  const failures = [
    ...plan.marked
      .filter(({ feedback }) => !feedback?.good)
      .reverse()
      .map(failureOfRun),
    ...(report?.results ?? []).flatMap((result, index) =>
      (result.score ?? 1) < 1 ? failureOfCase(cases[index] as Case, result) : [],
    ),
  ];
  return { trials, options, playbook, failures, training: plan.training };
}

async function lessons(work: Work, playbook: PlaybookData): Promise<Proposal> {
  const reflection = await reflectionOn(work, playbook);
  if (reflection.failures.length === 0) return { playbook, entries: 0, whyNone: "no run failed" };
  const old = playbook.lessons ?? [];
  const added = (await writeLessons(reflection)).slice(0, MAX_LESSONS - old.length);
  return {
    playbook: { ...playbook, lessons: [...old, ...added] },
    entries: added.length,
    whyNone: "the model wrote none that was short and general",
  };
}

async function instructions(work: Work, playbook: PlaybookData): Promise<Proposal> {
  const reflection = await reflectionOn(work, playbook);
  if (reflection.failures.length === 0) return { playbook, entries: 0, whyNone: "no run failed" };
  // As many bytes as the playbook has tokens, which is about a third of its room.
  const text = await writeInstructions(reflection, Math.min(playbook.maxTokens ?? DEFAULT_MAX_TOKENS, 4000));
  return {
    playbook: { ...playbook, instructions: text },
    entries: text ? 1 : 0,
    whyNone: "what the model wrote was too long, or copied a row",
  };
}
