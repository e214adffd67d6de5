import { kangaeError } from "../errors.js";
import { eventOf } from "../journal/events.js";
import { loadRequest } from "../journal/requests.js";
import { applyToRun, openQuestions, questionOf, type RunLog, resultOf, startRunLog } from "../journal/run-log.js";
import { createThread, type Thread } from "../journal/thread.js";
import { readSetAside } from "../journal/tool-results.js";
import { ownMessages } from "../journal/turns.js";
import { reportedUsage } from "../journal/usage.js";
import { indexRecord } from "../journal/writer.js";
import type { RecordedEvent } from "../types/event.js";
import type { Feedback } from "../types/feedback.js";
import type { JsonObject } from "../types/json.js";
import type { Message } from "../types/message.js";
import type { ModelRequest } from "../types/model.js";
import type { Limits, Question, RunResult, Usage } from "../types/result.js";
import type { OwnerOptions } from "../types/run-context.js";
import type { RunRecord, Store } from "../types/store.js";
import { checkNames, isOpenTo } from "./identity.js";
import { loadThread } from "./load.js";
import { type OpenRun, openRun } from "./open.js";

/** All that the journal holds of one run. */
export interface RunTrace {
  record: RunRecord;
  /** The conversation that the run started from. The last message is its task. */
  messages: Message[];
  /** Those at its end that this turn added. */
  ownMessages: Message[];
  /** The state that the run left, or that it started from if it has not completed. */
  state: JsonObject;
  /** The run whose turn this one took the place of, with all that followed it. */
  replaces?: string;
  meta?: JsonObject;
  vars?: JsonObject;
  limits: Limits;
  /** Left out while the run is going, and after a crash. */
  result?: RunResult;
  /** The latest from `giveFeedback`. */
  feedback?: Feedback;
  /** The questions that are still open. */
  questions: Question[];
  usage: Usage;
  /** Time spent running. */
  seconds: number;
  events: RecordedEvent[];
  /** The run that this one is a fork of, and the step from which it went its own way. */
  forkOf?: { runId: string; step: number };
  /** The whole text of the tool result with this id, if the model was given only a preview. */
  whole(id: string): string | undefined;
  /** Exactly what the model call with this id was sent, and to which model. */
  sent(id: string): { model: string; request: ModelRequest } | undefined;
}

/** `heldText` puts in the events the model text that a `beforeAnswer` hook keeps out of them. It is for operators. */
export async function readRun(
  store: Store,
  runId: string,
  { owner, heldText }: OwnerOptions & { heldText?: boolean } = {},
): Promise<RunTrace> {
  return traceOf(await openRun(store, runId, owner), heldText);
}

/** The thread's runs, oldest first. An unknown thread has none, and nor has another owner's. */
export async function readThread(store: Store, threadId: string, { owner }: OwnerOptions = {}): Promise<RunTrace[]> {
  checkNames({ owner });
  const thread = await loadThread(store, threadId);
  return thread.runs.filter(({ start }) => isOpenTo(owner, start)).map((log) => traceOf({ thread, log }));
}

/** Reads the text from `exportRun`. */
export function readExport(exported: string): RunTrace {
  return traceOf(openExport(exported));
}

export function openExport(exported: string): OpenRun {
  const lines = String(exported)
    .replace(/^\ufeff/, "")
    .split("\n");
  const thread = createThread(lines.filter((line) => line.trim()));
  const log = thread.runs.at(-1);
  if (!log) throw kangaeError("journal_corrupt", "This is not an exported run: it has no run-start entry.");
  return { thread, log };
}

function traceOf({ thread, log }: OpenRun, showsHeld = false): RunTrace {
  const { pool } = thread;
  // On first use, since every turn of a thread would otherwise list all the turns before it.
  let messages: Message[] | undefined;
  let events: RecordedEvent[] | undefined;
  return {
    record: indexRecord(thread, log),
    get messages(): Message[] {
      messages ??= pool.getList(log.start.messages);
      return messages;
    },
    ownMessages: ownMessages(thread, log),
    state: pool.get(log.end?.state ?? log.start.state),
    replaces: log.start.replaces,
    meta: log.meta,
    vars: log.start.vars,
    limits: log.limits,
    result: log.end && resultOf(log, log.end),
    feedback: log.feedback,
    questions: openQuestions(log).map((entry) => questionOf(log, entry)),
    usage: reportedUsage(log.usage),
    seconds: log.elapsedMs / 1000,
    get events(): RecordedEvent[] {
      events ??= eventsOf(thread, log, showsHeld);
      return events;
    },
    forkOf: log.fork && { runId: log.fork.runId, step: log.fork.step },
    whole(id: string): string | undefined {
      const outcome = log.outcomes.get(id)?.outcome;
      return outcome?.kind === "tool" && outcome.setAside ? readSetAside(pool, outcome.setAside) : undefined;
    },
    sent(id: string): ReturnType<RunTrace["sent"]> {
      const entry = log.sent.get(id) ?? log.calls.get(id);
      return entry && "request" in entry
        ? { model: entry.model, request: loadRequest(pool, entry.request) }
        : undefined;
    },
  };
}

/** Builds the run up again, so that each event is what a listener saw at the time. */
export function eventsOf({ pool }: Thread, log: RunLog, showsHeld = false): RecordedEvent[] {
  const soFar = startRunLog(log.start);
  return log.entries.flatMap((entry) => {
    if (entry !== log.start) applyToRun(soFar, entry);
    return eventOf(pool, soFar, entry, showsHeld) ?? [];
  });
}
