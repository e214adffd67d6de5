import { eventOf } from "../journal/events.js";
import { lengthOf } from "../journal/growing.js";
import { parseEntries } from "../journal/parse.js";
import type { Thread } from "../journal/thread.js";
import type { RecordedEvent } from "../types/event.js";
import type { OwnerOptions } from "../types/run-context.js";
import type { Store } from "../types/store.js";
import { openRun, threadIdOf } from "./open.js";
import { eventsOf } from "./read.js";

/**
 * Follows a run from any process. Each call of the function that it returns gives the events recorded since the call
 * before, and reads only those from the store. Let one call finish before making the next. It rejects with
 * `run_not_found` once the run has been deleted.
 */
export async function followRun(
  store: Store,
  runId: string,
  { owner }: OwnerOptions = {},
): Promise<() => Promise<RecordedEvent[]>> {
  const threadId = await threadIdOf(store, runId, owner);
  let followed: Thread | undefined;
  return async () => {
    if (!followed) {
      const { thread, log } = await openRun(store, runId);
      followed = thread;
      return eventsOf(thread, log);
    }
    const thread = followed;
    const known = lengthOf(thread.entries);
    const added = await store.read(threadId, known);
    // Once a thread is deleted its id can be used again, and these entries would be another conversation's.
    await threadIdOf(store, runId);
    return parseEntries(added, known).flatMap((entry) => {
      thread.load(entry);
      const log = thread.runs.at(-1);
      return log?.start.runId === runId ? (eventOf(thread.pool, log, entry) ?? []) : [];
    });
  };
}
