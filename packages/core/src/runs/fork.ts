import { kangaeError } from "../errors.js";
import { type Entry, FORMAT, type Write } from "../journal/entries.js";
import { clearanceId, INPUT_ID, newId } from "../journal/ids.js";
import { entryText } from "../journal/parse.js";
import type { RunLog } from "../journal/run-log.js";
import { createThread } from "../journal/thread.js";
import { indexed } from "../journal/writer.js";
import { editedInput, keyOf, replacedWrites, writesBefore, writesOf } from "../journal/writes.js";
import type { OwnerOptions } from "../types/run-context.js";
import type { Store } from "../types/store.js";
import { fingerprint } from "../values/json.js";
import { standalone } from "./export.js";
import { type OpenRun, openRun } from "./open.js";

/** Copies what came before `step` (default 1) into a new thread. `agent.resume` on the new run then goes on from there. */
export async function forkRun(
  store: Store,
  runId: string,
  { step = 1, owner }: OwnerOptions & { step?: number } = {},
): Promise<{ runId: string; threadId: string }> {
  const run = await openRun(store, runId, owner);
  const ids = { runId: newId("run"), threadId: newId("thread") };
  const kept = entriesBefore(run, cutBefore(run.log, step));
  // The times move with the copy, so that it is listed as new and has used as much of its time limit as the original.
  const now = Date.now();
  const shift = now - (kept.at(-1)?.at ?? 0);
  const copies = kept.map((entry) => ({
    ...entry,
    ...(entry.type === "run-start" && { ...ids, format: FORMAT }),
    ...(entry.type === "tool-start" && { key: keyOf(run.log, entry.id), edited: editedInput(run.log, entry.id) }),
    at: entry.at + shift,
  }));
  const texts = [
    ...copies.map(entryText),
    entryText({ type: "fork", runId, step, writes: writesLeftOut(run, kept), at: now, seq: 0 }),
    entryText({ type: "run-end", status: "suspended", at: now, seq: 0 }),
  ];

  const copy = createThread(texts);
  await store.append(ids.threadId, 0, texts, indexed(copy, copy.runs[0] as RunLog));
  return ids;
}

function cutBefore(log: RunLog, step: number): number {
  const calls = [...log.calls.values()];
  if (!Number.isInteger(step) || step < 1 || step > calls.length + 1) {
    throw kangaeError(
      "invalid_step",
      `This run has ${calls.length} steps, so choose a step from 1 to ${calls.length + 1}.`,
    );
  }
  let cut = calls[step - 1]?.seq ?? (log.entries.at(-1)?.seq ?? 0) + 1;
  // A person's go-ahead was for one execution, and a flow tool that is cut in two would be executed again.
  // Going backwards, because each move of the cut can cut an earlier flow in two in its turn.
  for (const { id, seq } of log.questions.toReversed()) {
    const cleared = log.outcomes.get(clearanceId(id))?.seq ?? Infinity;
    if (cleared < cut && (log.outcomes.get(id)?.seq ?? Infinity) >= cut) cut = seq;
  }
  return cut;
}

/** What was recorded before `cut`, and the results that came later of the calls that had been made by then. */
function entriesBefore(run: OpenRun, cut: number): Entry[] {
  const { log } = run;
  const wasCalled = (id: string): boolean => (log.calls.get(id)?.seq ?? Infinity) < cut;
  function staysSettled(id: string): boolean {
    const settled = log.outcomes.get(id);
    if (!settled || settled.seq < cut) return settled !== undefined;
    // A flow's result follows from later steps, and a time limit says nothing about the fork.
    return wasCalled(id) && settled.outcome.kind !== "stop" && !log.outcomes.has(clearanceId(id));
  }
  // The fork asks anew about a call that it has to settle itself.
  const asked = log.questions.filter(({ id, seq, question }) => (question.tool ? staysSettled(id) : seq < cut));

  function isKept(entry: Entry): boolean {
    switch (entry.type) {
      case "run-end":
      case "interrupted":
      case "upgrade":
      case "fork":
        return false;
      case "question":
        return asked.includes(entry);
      case "answer":
        return asked.some(({ question }) => question.id === entry.questionId && (question.tool || entry.seq < cut));
      case "hook":
        // A decision goes with the effect that it was about. That on the input comes before them all.
        if (log.calls.has(entry.id)) return wasCalled(entry.id) && (entry.seq < cut || staysSettled(entry.id));
        return entry.id === INPUT_ID || staysSettled(entry.id);
      case "tool-start":
        return wasCalled(entry.id);
      case "outcome":
      case "source":
      case "model-sent":
        return entry.seq < cut || staysSettled(entry.id);
      default:
        return entry.seq < cut;
    }
  }
  const entries = standalone(run);
  const last = entries.findLast(isKept)?.seq ?? 0;
  // Values are numbered, so none can be left out. A resume marks time that did not count.
  const holdsTogether = ({ type, seq }: Entry): boolean => ["data", "link", "run-resume"].includes(type) && seq < last;
  return entries.filter((entry) => isKept(entry) || holdsTogether(entry));
}

/** The fork's journal lacks these, yet they happened, or may have. Of earlier turns only the doubts and the replaced still matter. */
function writesLeftOut({ thread, log }: OpenRun, kept: readonly Entry[]): Write[] {
  const copied = new Set(kept.flatMap((entry) => (entry.type === "tool-call" ? [entry.id] : [])));
  const earlier = writesBefore(thread, log);
  const latest = new Map(earlier.map((write) => [fingerprint([write.call.name, write.call.input]), write]));
  return [
    ...[...latest.values()].filter(
      (write) => (write.state === "unknown" || write.threw) && !log.fork?.writes.includes(write),
    ),
    ...replacedWrites(thread, log).filter(({ state }) => state !== "unknown"),
    ...(log.fork?.writes ?? []),
    ...writesOf(thread.pool, log).filter(({ id }) => !copied.has(id)),
  ].map(({ call, edited, print, effect, key, state, threw }) => ({ call, edited, print, effect, key, state, threw }));
}
