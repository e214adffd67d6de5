import { kangaeError } from "./errors.js";
import type { RunQuery, RunRecord, Store } from "./types/store.js";

interface StoredThread {
  entries: string[];
  runIds: Set<string>;
  status?: RunRecord["status"];
}

const MAX_DROPPED = 100_000;

/**
 * A store that lasts as long as the process. Beyond `maxThreads` it forgets the threads that have been idle longest,
 * but never one that is running or waiting for an answer. A turn on a thread that it forgot is refused.
 */
export function memoryStore({ maxThreads = 1000 }: { maxThreads?: number } = {}): Store {
  /** In order of last write. */
  const threads = new Map<string, StoredThread>();
  const runs = new Map<string, RunRecord>();
  const claims = new Set<string>();
  /** The threads that were dropped to make room, oldest first. */
  const dropped = new Set<string>();

  function forget(threadId: string): void {
    for (const runId of threads.get(threadId)?.runIds ?? []) runs.delete(runId);
    threads.delete(threadId);
  }

  function makeRoom(): void {
    for (const [threadId, { status }] of threads) {
      if (threads.size < maxThreads) return;
      if (claims.has(threadId) || status === "suspended" || status === "running") continue;
      forget(threadId);
      dropped.add(threadId);
      if (dropped.size > MAX_DROPPED) dropped.delete(dropped.values().next().value as string);
    }
  }

  return {
    async append(threadId, expected, entries, { run } = {}): Promise<void> {
      const thread = threads.get(threadId) ?? { entries: [], runIds: new Set() };
      if (thread.entries.length !== expected) {
        throw kangaeError("conflict", `Thread ${threadId} was changed by another writer.`);
      }
      if (!threads.delete(threadId)) makeRoom();
      threads.set(threadId, thread);
      for (const entry of entries) thread.entries.push(entry);
      if (!run) return;
      thread.runIds.add(run.runId);
      thread.status = run.status;
      runs.set(run.runId, { ...run });
    },
    async read(threadId, from = 0): Promise<string[]> {
      if (!dropped.has(threadId)) return threads.get(threadId)?.entries.slice(from) ?? [];
      const mend = "Raise maxThreads or use a store on disk. Delete the thread to use its id again.";
      throw kangaeError("thread_dropped", `The memory store has dropped thread ${threadId} to make room. ${mend}`);
    },
    getRun: async (runId) => structuredClone(runs.get(runId)),
    async listRuns({ threadId, status, owner, before, limit = 50 }: RunQuery = {}): Promise<RunRecord[]> {
      return [...runs.values()]
        .filter((run) => (threadId ?? run.threadId) === run.threadId && (status ?? run.status) === run.status)
        .filter((run) => (owner ?? run.owner) === run.owner)
        .filter((run) => before === undefined || run.runId < before)
        .sort((a, b) => (a.runId < b.runId ? 1 : -1))
        .slice(0, limit)
        .map((run) => ({ ...run }));
    },
    async deleteThread(threadId): Promise<void> {
      forget(threadId);
      dropped.delete(threadId);
    },
    async claim(threadId): ReturnType<Store["claim"]> {
      if (claims.has(threadId)) return undefined;
      claims.add(threadId);
      let isHeld = true;
      return async () => {
        if (isHeld) claims.delete(threadId);
        isHeld = false;
      };
    },
  };
}
