import type { RunStatus } from "./result.js";

/** A row of the index of runs. The engine writes it; a store only keeps it. */
export interface RunRecord {
  runId: string;
  threadId: string;
  /** `running` is also what a crash leaves behind. */
  status: RunStatus | "running";
  owner?: string;
  agent: string;
  strategy: string;
  model: string;
  /** The first 200 characters of the task. */
  task: string;
  /** The run that this is a fork of. */
  forkOf?: string;
  /** What its latest feedback says. */
  mark?: "good" | "bad";
  /** Epoch milliseconds. */
  createdAt: number;
  updatedAt: number;
}

export interface RunQuery {
  threadId?: string;
  status?: RunRecord["status"];
  owner?: string;
  /** Only runs whose id sorts before this one. Ids sort by time of creation, so this pages. */
  before?: string;
  /** Default 50. */
  limit?: number;
}

export interface ThreadQuery
  extends Omit<RunQuery, "threadId">,
    Partial<Pick<RunRecord, "agent" | "strategy" | "mark">> {
  /** From `searchTerms`. Each must occur somewhere in the run's `words`. */
  terms?: readonly string[];
}

/** A thread's newest run that fits a query, with the task of its first run and the number of them all. */
export type ThreadRecord = RunRecord & { title: string; turns: number };

/** One append-only log of text entries per thread, and an index of runs. `checkStore` tests an implementation. */
export interface Store {
  /**
   * Adds all the entries, and saves `run`, or does nothing at all.
   * Rejects with code `conflict` unless the log holds exactly `expected` entries.
   * With `durable`, resolves only once the entries would survive a power cut.
   * `words` is what `listThreads` searches the run by.
   */
  append(
    threadId: string,
    expected: number,
    entries: readonly string[],
    options?: { run?: RunRecord; words?: string; durable?: boolean },
  ): Promise<void>;
  /** The entries from position `from` (default 0), exactly as they were given. An unknown thread has none. */
  read(threadId: string, from?: number): Promise<string[]>;
  getRun(runId: string): Promise<RunRecord | undefined>;
  /** By descending id, which is newest first. */
  listRuns(query?: RunQuery): Promise<RunRecord[]>;
  /** Newest first, each thread once. Without it a server reads through `listRuns`, and searches only `task`. */
  listThreads?(query?: ThreadQuery): Promise<ThreadRecord[]>;
  /** Removes the log and its runs. */
  deleteThread(threadId: string): Promise<void>;
  /**
   * Marks the thread as being worked on, and returns the function that releases it.
   * Returns `undefined` while another claim is held. A claim dies with its process.
   */
  claim(threadId: string): Promise<(() => Promise<void>) | undefined>;
}
