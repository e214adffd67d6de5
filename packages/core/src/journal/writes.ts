import type { Json } from "../types/json.js";
import type { ToolCall, ToolMessage } from "../types/message.js";
import type { Decision } from "../types/result.js";
import type { ToolResult } from "../types/tool.js";
import { digest } from "../values/json.js";
import type { EntryOf, ToolOutcome, Write } from "./entries.js";
import { flowsAround, isUnder, rootOf, WHOLE_RUN } from "./ids.js";
import type { Pool } from "./pool.js";
import { isBeforeRestart, lastAnswer, type RunLog } from "./run-log.js";
import type { Thread } from "./thread.js";
import { toolResultOf, visibility } from "./tool-results.js";
import { replacedBy } from "./turns.js";

// The one record of what a run has written. Whatever retries, closes, forks or takes the next turn reads it here.

export const MAY_HAVE_HAPPENED = "It may or may not have taken effect: check before repeating it.";

export interface LoggedWrite extends Write {
  id: string;
  call: ToolCall;
  /** The position of the call. */
  seq: number;
  /** Tells apart the tries at a task: writes of one try do not put each other out of date. */
  attempt: string;
  /** The names of the flow tools that it was made inside. */
  flows: string[];
  wasAsked: boolean;
  /** It was left open by a restart. */
  wasTakenOver: boolean;
  outcome?: ToolOutcome;
  /** The position of whatever ended the call, its result or a time limit. */
  settledSeq?: number;
}

/** In the order they ran. */
export function writesOf(pool: Pool, run: RunLog): LoggedWrite[] {
  return [...run.writeIds].map((id) => writeOf(pool, run, id));
}

export function writeOf(pool: Pool, run: RunLog, id: string): LoggedWrite {
  const entry = run.calls.get(id) as EntryOf<"tool-call">;
  const { call, seq } = entry;
  const start = run.toolStarts.get(id)?.at(-1);
  const settled = run.outcomes.get(id);
  const outcome = settled?.outcome.kind === "tool" ? settled.outcome : undefined;
  const isError = outcome && pool.get<ToolMessage>(outcome.message).isError;
  return {
    id,
    call,
    seq,
    edited: editedInput(run, id),
    print: start?.print,
    effect: start?.effect ?? "write",
    get key(): string {
      return keyOf(run, id);
    },
    state: run.doubts.has(id) ? "unknown" : isError ? "failed" : "done",
    threw: outcome?.threw && true,
    // A restart carries a job on, so all the code that restarts have replaced counts as one attempt.
    attempt: `${run.start.runId} ${start?.attempt ?? (isBeforeRestart(run, entry) ? "" : rootOf(id))}`,
    get flows(): string[] {
      return flowNames(run, id);
    },
    wasAsked: run.questionsOf.has(id),
    wasTakenOver: entry.continues !== undefined,
    outcome,
    settledSeq: settled?.seq,
  };
}

/** What was written before the run's own entries: in the thread's earlier turns, and in the original of a fork. */
export function writesBefore({ pool, runs }: Thread, log: RunLog): (Write | LoggedWrite)[] {
  const earlier = runs.slice(0, runs.indexOf(log));
  return [
    ...earlier.flatMap((run) => [...(run.fork?.writes ?? []), ...writesOf(pool, run)]),
    ...(log.fork?.writes ?? []),
  ];
}

/** The writes of the turns that this one replaced. */
export function replacedWrites(thread: Thread, log: RunLog): LoggedWrite[] {
  return replacedBy(thread, log).flatMap((run) => writesOf(thread.pool, run));
}

/** The idempotency key of the call's first start, or the one that it would get. */
export function keyOf(run: RunLog, id: string): string {
  const first = run.toolStarts.get(id)?.[0];
  return first?.key ?? digest(`${run.start.runId} ${first?.id ?? id}`);
}

export function editedInput(run: RunLog, id: string): Json | undefined {
  return run.toolStarts.get(id)?.at(-1)?.edited ?? lastAnswer<Decision>(run, id, "approval")?.input;
}

export function flowNames(run: RunLog, id: string): string[] {
  return flowsAround(id, WHOLE_RUN).flatMap((flow) => {
    const entry = run.calls.get(flow);
    return entry?.type === "tool-call" ? [entry.call.name] : [];
  });
}

/** The writes under `path` that had ended by entry `upTo`. With no bound, those that are still open too. */
export function writesUnder(pool: Pool, run: RunLog, path: string, upTo = Infinity): LoggedWrite[] {
  return writesOf(pool, run).filter(({ id, settledSeq = Infinity }) => isUnder(id, path) && settledSeq <= upTo);
}

/** The same writes, as strategies see them. */
export function writeResults(pool: Pool, run: RunLog, path: string, upTo = Infinity): ToolResult[] {
  return writesUnder(pool, run, path, upTo).map(({ id, call, effect, outcome }) => {
    const seen = visibility(run, id, path);
    if (outcome) return { ...toolResultOf(pool, call, outcome), effect, ...seen };
    const value = `Interrupted while running. ${MAY_HAVE_HAPPENED}`;
    return { call, message: errorMessage(call, value), value, isError: true, effect, uncertain: true, ...seen };
  });
}

export function errorMessage(call: ToolCall, text: string): ToolMessage {
  return { role: "tool", callId: call.id, name: call.name, content: [{ type: "text", text }], isError: true };
}
