import type { Feedback } from "../types/feedback.js";
import type { Json, JsonObject } from "../types/json.js";
import type { Question, RunResult, Source, Usage } from "../types/result.js";
import type { RunContext } from "../types/run-context.js";
import { deepFreeze } from "../values/json.js";
import { isObject } from "../values/object.js";
import type { Entry, EntryOf, ListId, RunEnd, StoredLimits } from "./entries.js";
import { flowsAround, isSummaryId, WHOLE_RUN } from "./ids.js";
import { stopDetailsOf } from "./stops.js";
import { addUsage, emptyUsage, reportedUsage } from "./usage.js";

/** What one run's entries add up to. `applyToRun` builds it, in the same way on loading and live. */
export interface RunLog {
  start: EntryOf<"run-start">;
  format: number;
  /** Without the thread's `data` and `link` entries. */
  entries: Entry[];
  /** Model and tool calls in the order they started. `step` counts them from 1. */
  calls: Map<string, EntryOf<"model-call" | "tool-call"> & { step: number }>;
  sent: Map<string, EntryOf<"model-sent">>;
  /** By model call, the list that its messages were compacted to. */
  compacted: Map<string, ListId>;
  toolStarts: Map<string, EntryOf<"tool-start">[]>;
  /** The calls that changed something or may have, in the order they ran. */
  writeIds: Set<string>;
  /** Those of them whose outcome is not known. */
  doubts: Set<string>;
  /** The fingerprints of the arguments of those that threw, and did not say whether they had taken effect. */
  thrown: Set<string>;
  /** The last of them for each tool, by the tool's name. */
  lastWriteWith: Map<string, string>;
  outcomes: Map<string, EntryOf<"outcome">>;
  /** The effects that the strategy must ask for again on a resume. A restart empties it. */
  expected: Set<string>;
  /** The outcomes that the strategy awaits, in the order they must be delivered. A restart empties it. */
  deliveries: EntryOf<"outcome">[];
  questions: EntryOf<"question">[];
  /** By effect. */
  questionsOf: Map<string, EntryOf<"question">[]>;
  answers: Map<string, Json>;
  /** The effects that a person has denied. */
  denials: string[];
  /** By effect, what hooks have decided. */
  hooks: Map<string, EntryOf<"hook">[]>;
  /** By their ids. */
  sources: Map<string, Source>;
  noteIds: Set<string>;
  kept: Map<string, EntryOf<"kept">>;
  drifts: Set<string>;
  /** The position of the latest drift. */
  driftSeq?: number;
  restarts: number;
  /** The latest. */
  restart?: EntryOf<"restart">;
  /** The effects that a restart left open, and that a later one has taken over. */
  continued: Set<string>;
  fork?: EntryOf<"fork">;
  /** By the path of the agent that was given it. */
  playbooks: Map<string, EntryOf<"playbook">>;
  feedback?: Feedback;
  usage: Usage;
  model: string;
  limits: StoredLimits;
  meta?: JsonObject;
  /** Time spent running, up to the last entry. */
  elapsedMs: number;
  /** Cleared by a resume. */
  end?: EntryOf<"run-end">;
}

export function startRunLog(start: EntryOf<"run-start">): RunLog {
  return {
    start,
    format: start.format,
    entries: [start],
    calls: new Map(),
    sent: new Map(),
    compacted: new Map(),
    toolStarts: new Map(),
    writeIds: new Set(),
    doubts: new Set(),
    thrown: new Set(),
    lastWriteWith: new Map(),
    outcomes: new Map(),
    expected: new Set(),
    deliveries: [],
    questions: [],
    questionsOf: new Map(),
    answers: new Map(),
    denials: [],
    hooks: new Map(),
    sources: new Map(),
    noteIds: new Set(),
    kept: new Map(),
    drifts: new Set(),
    restarts: 0,
    continued: new Set(),
    playbooks: new Map(),
    usage: emptyUsage(),
    model: start.model,
    limits: start.limits,
    meta: start.meta,
    elapsedMs: 0,
  };
}

const AFTER_A_PAUSE: readonly Entry["type"][] = ["upgrade", "run-resume", "answer"];

export function applyToRun(run: RunLog, entry: Entry): void {
  const followsPause = run.end || AFTER_A_PAUSE.includes(entry.type);
  if (!followsPause) run.elapsedMs += Math.max(0, entry.at - (run.entries.at(-1)?.at ?? entry.at));
  run.entries.push(entry);
  addUsage(run.usage, entry);

  switch (entry.type) {
    case "model-call":
    case "tool-call":
      run.calls.set(entry.id, { ...entry, step: run.calls.size + 1 });
      if (!isSummaryId(entry.id)) run.expected.add(entry.id);
      if (entry.type === "tool-call" && entry.continues) takeOver(run, entry.continues, entry.id);
      break;
    case "model-sent":
      run.sent.set(entry.id, entry);
      break;
    case "compaction":
      run.compacted.set(entry.id, entry.to);
      break;
    case "tool-start":
      applyStart(run, entry);
      break;
    case "outcome":
      applyOutcome(run, entry);
      break;
    case "question":
      run.questions.push(entry);
      run.questionsOf.set(entry.id, [...(run.questionsOf.get(entry.id) ?? []), entry]);
      if (!entry.question.tool) run.expected.add(entry.id);
      break;
    case "answer":
      applyAnswer(run, entry);
      break;
    case "hook":
      run.hooks.set(entry.id, [...(run.hooks.get(entry.id) ?? []), entry]);
      break;
    case "source":
      run.sources.set(entry.source.id, entry.source);
      break;
    case "note":
      run.noteIds.add(entry.id);
      break;
    case "kept":
      run.kept.set(entry.id, entry);
      break;
    case "drift":
      run.drifts.add(entry.description);
      run.driftSeq = entry.seq;
      break;
    case "restart":
      run.restart = entry;
      run.restarts++;
      run.expected = new Set();
      run.deliveries = [];
      break;
    case "fork":
      run.fork = entry;
      break;
    case "playbook":
      run.playbooks.set(entry.path, entry);
      break;
    case "upgrade":
      run.format = entry.format;
      break;
    case "run-resume":
      run.end = undefined;
      run.model = entry.model;
      run.limits = entry.limits;
      if (entry.meta) run.meta = { ...run.meta, ...entry.meta };
      break;
    case "run-end":
      run.end = entry;
      break;
  }
}

/** It replaces the run, which another branch of the thread may share. */
export function applyFeedback(runs: RunLog[], { type, runId, seq, ...feedback }: EntryOf<"feedback">): void {
  const index = runs.findLastIndex(({ start }) => start.runId === runId);
  if (runs[index]) runs[index] = { ...runs[index], feedback };
}

function applyAnswer(run: RunLog, { questionId, value }: EntryOf<"answer">): void {
  run.answers.set(questionId, value);
  if (!isObject(value) || value.approve !== false) return;
  const asked = run.questions.findLast(({ question }) => question.id === questionId);
  if (asked) run.denials.push(asked.id);
}

function applyStart(run: RunLog, entry: EntryOf<"tool-start">): void {
  const { id } = entry;
  run.toolStarts.set(id, [...(run.toolStarts.get(id) ?? []), entry]);
  addWrite(run, id);
  run.doubts.add(id);
}

function addWrite(run: RunLog, id: string): void {
  const entry = run.calls.get(id);
  if (entry?.type === "tool-call" && !run.writeIds.has(id)) run.lastWriteWith.set(entry.call.name, id);
  run.writeIds.add(id);
}

function applyOutcome(run: RunLog, entry: EntryOf<"outcome">): void {
  const { id, outcome } = entry;
  run.outcomes.set(id, entry);
  if (outcome.kind === "value" && outcome.continues) run.continued.add(outcome.continues);
  if (outcome.kind === "tool" && !outcome.uncertain) run.doubts.delete(id);
  if (outcome.kind === "tool") for (const print of outcome.threw ?? []) run.thrown.add(print);
  // A person's word on whether a write happened counts as that write, though no tool ran.
  if (outcome.kind === "tool" && outcome.effect && !run.writeIds.has(id)) {
    if (run.questionsOf.get(id)?.at(-1)?.question.kind === "unknown-outcome") addWrite(run, id);
  }
  if (isSummaryId(id) || isBeforeRestart(run, run.calls.get(id) ?? entry)) return;
  run.expected.add(id);
  run.deliveries.push(entry);
}

function takeOver(run: RunLog, from: string, to: string): void {
  run.continued.add(from);
  run.questionsOf.set(to, run.questionsOf.get(from) ?? []);
  const starts = run.toolStarts.get(from);
  if (!starts) return;
  run.toolStarts.set(to, starts);
  if (run.writeIds.delete(from)) addWrite(run, to);
  if (run.doubts.delete(from)) run.doubts.add(to);
}

/** Frozen, since a change that one tool made would be seen by the next, and then lost on a resume. */
export function runContextOf({ vars = {}, owner }: Partial<RunContext>): RunContext {
  return deepFreeze({ vars, owner });
}

export function isBeforeRestart({ restart }: RunLog, { seq }: { seq: number }): boolean {
  return seq < (restart?.seq ?? -1);
}

/** A finished run takes no answers and cannot be resumed. Any other can: suspended, failed, interrupted or crashed. */
export function isFinished(run: RunLog): boolean {
  return run.end?.status === "completed" || run.end?.final === true;
}

/** A restart withdraws the questions that were open: the strategy that asked them is no longer waiting. */
export function openQuestions(run: RunLog): EntryOf<"question">[] {
  if (isFinished(run)) return [];
  return run.questions.filter(
    (entry) => !run.answers.has(entry.question.id) && !run.outcomes.has(entry.id) && !isBeforeRestart(run, entry),
  );
}

/** The question as people see it. */
export function questionOf({ calls }: RunLog, { id, question }: EntryOf<"question">): Question {
  const entry = calls.get(id) ?? calls.get(flowsAround(id, WHOLE_RUN).at(-1) ?? "");
  return entry?.type === "tool-call" ? { ...question, callId: entry.call.id } : question;
}

/** The answer to the effect's latest question of this kind. */
export function lastAnswer<Answer>(run: RunLog, id: string, kind: Question["kind"]): Answer | undefined {
  const asked = run.questionsOf.get(id)?.findLast(({ question }) => question.kind === kind);
  return asked && (run.answers.get(asked.question.id) as Answer | undefined);
}

export function resultOf(run: RunLog, end: RunEnd): RunResult {
  const { status, stopReason, answer = "", output, reward, unread, error } = end;
  const stopDetails = stopDetailsOf(end);
  return {
    runId: run.start.runId,
    threadId: run.start.threadId,
    status,
    ...(stopReason === undefined ? {} : { stopReason }),
    ...(stopDetails && { stopDetails }),
    answer,
    ...(output === undefined ? {} : { output }),
    ...(run.sources.size > 0 && { sources: [...run.sources.values()] }),
    ...(unread?.length ? { unread } : {}),
    ...(reward === undefined ? {} : { reward }),
    questions: status === "suspended" ? openQuestions(run).map((entry) => questionOf(run, entry)) : [],
    usage: reportedUsage(run.usage),
    ...(error === undefined ? {} : { error }),
  };
}
