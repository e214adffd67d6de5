import { isFinished, resultOf } from "../journal/run-log.js";
import { openToolCallIds } from "../journal/tool-results.js";
import { createWriter } from "../journal/writer.js";
import type { RunResult } from "../types/result.js";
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
  return retryConflicts(async () => {
    const { thread, log } = await openRun(store, runId, owner);
    if (log.end && (isFinished(log) || log !== thread.runs.at(-1))) return resultOf(log, log.end);
    const writer = createWriter(store, log.start.threadId, thread);
    for (const id of openToolCallIds(log)) thread.record({ type: "interrupted", id });
    const end = thread.record({ type: "run-end", status: "cancelled", final: true, actor });
    await writer.flush();
    return resultOf(log, end);
  });
}
