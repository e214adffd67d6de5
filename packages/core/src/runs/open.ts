import { hasCode, kangaeError } from "../errors.js";
import type { RunLog } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import type { Store } from "../types/store.js";
import { checkNames, isOpenTo } from "./identity.js";
import { loadThread } from "./load.js";

const MAX_ATTEMPTS = 50;

export interface OpenRun {
  thread: Thread;
  log: RunLog;
}

export async function threadIdOf(store: Store, runId: string, owner?: string): Promise<string> {
  checkNames({ owner });
  const record = typeof runId === "string" ? await store.getRun(runId) : undefined;
  if (!record || !isOpenTo(owner, record)) throw notFound(runId);
  return record.threadId;
}

export async function openRun(store: Store, runId: string, owner?: string): Promise<OpenRun> {
  const thread = await loadThread(store, await threadIdOf(store, runId, owner));
  const log = thread.runs.findLast(({ start }) => start.runId === runId);
  if (!log) throw notFound(runId);
  return { thread, log };
}

export function checkIsLatest({ thread, log }: OpenRun): void {
  if (log === thread.runs.at(-1)) return;
  const message = `The thread has moved on since run ${log.start.runId}. Fork the run to continue it.`;
  throw kangaeError("run_superseded", message);
}

/** For a change made without the thread's claim: `work` reads the log, decides, and appends. */
export async function retryConflicts<Value>(work: () => Promise<Value>): Promise<Value> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!hasCode(error, "conflict") || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

export async function withClaim<Value>(
  store: Store,
  threadId: string,
  work: (released: Promise<void>) => Promise<Value>,
): Promise<Value> {
  const release = await store.claim(threadId);
  if (!release) {
    throw kangaeError(
      "run_active",
      `Thread ${threadId} is being run right now. Wait for that run to end, or cancel it.`,
    );
  }
  let markReleased = (): void => {};
  const released = new Promise<void>((resolve) => {
    markReleased = resolve;
  });
  try {
    return await work(released);
  } finally {
    // The work's own result matters more, and a claim that cannot be released dies with the process.
    await release().catch(() => {});
    markReleased();
  }
}

function notFound(runId: string): Error {
  return kangaeError("run_not_found", `There is no run ${JSON.stringify(runId)} in this store.`);
}
