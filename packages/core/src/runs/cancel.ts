import type { RunEnd } from "../journal/entries.js";
import { isFinished, resultOf } from "../journal/run-log.js";
import { openToolCallIds } from "../journal/tool-results.js";
import { createWriter } from "../journal/writer.js";
import type { ErrorInfo, RunResult } from "../types/result.js";
import type { ActorOptions } from "../types/run-context.js";
import type { Store } from "../types/store.js";
import { checkNames } from "./identity.js";
import { openRun, retryConflicts } from "./open.js";

/**
 * Ends a run for good, from any process. One that is executing it notices within a second, and can start no write
 * in between, because its next append is refused. A run that is already over just gives its result.
 */
export async function cancelRun(store: Store, runId: string, { owner, actor }: ActorOptions = {}): Promise<RunResult> {
  checkNames({ actor });
  return endRun(store, runId, owner, { status: "cancelled", final: true, actor });
}

/** Fails a `running` run that nothing is executing, with the reason. It can be resumed, like any run that failed. */
export function failRun(store: Store, runId: string, error: ErrorInfo): Promise<RunResult> {
  return endRun(store, runId, undefined, { status: "failed", error });
}

function endRun(store: Store, runId: string, owner: string | undefined, ending: RunEnd): Promise<RunResult> {
  return retryConflicts(async () => {
    const { thread, log } = await openRun(store, runId, owner);
    if (log.end && (!ending.final || isFinished(log) || log !== thread.runs.at(-1))) return resultOf(log, log.end);
    const writer = createWriter(store, log.start.threadId, thread);
    for (const id of openToolCallIds(log)) thread.record({ type: "interrupted", id });
    const end = thread.record({ type: "run-end", ...ending });
    await writer.flush();
    return resultOf(log, end);
  });
}
