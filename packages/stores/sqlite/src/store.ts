import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  kangaeError,
  type RunQuery,
  type RunRecord,
  type Store,
  type ThreadQuery,
  type ThreadRecord,
} from "@kangae/core";
import { type Claims, claimsBeside } from "./claims.js";
import { type Connect, type Connection, loadDriver } from "./connection.js";
import { explain, isBusy } from "./errors.js";
import { openDatabase } from "./open.js";
import { appendEntries, emptyWriteAheadLog, findRun, findRuns, readEntries, removeThread, saveRun } from "./queries.js";
import { paced, rewriteFile } from "./scrub.js";
import { findThreads } from "./search.js";

export interface SqliteStore extends Store {
  /** Releases this store's claims and moves the write-ahead log into the main file. Later calls are refused. */
  close(): Promise<void>;
}

export interface SqliteOptions {
  /**
   * When to rewrite the file so that no copy of a deleted thread's text is left in it. That holds up writes for
   * seconds on a large store. Default `delete`.
   */
  scrubOn?: "delete" | "close";
}

type Release = () => Promise<void>;
type Work<Value> = (db: Connection, connect: Connect) => Value | Promise<Value>;

const longestWaitMs = 60_000;

/** A store in one SQLite file, which is created on first use. Processes on one machine can share it. */
export function sqliteStore(path: string, { scrubOn = "delete" }: SqliteOptions = {}): SqliteStore {
  if (typeof path !== "string" || path === "" || path === ":memory:") {
    throw kangaeError("invalid_argument", "sqliteStore needs the path of a file. For no file, use memoryStore().");
  }
  const file = resolve(path);
  const releases = new Set<Release>();
  let driver: Promise<Connect> | undefined;
  let connection: Connection | undefined;
  let claims: Claims | undefined;
  let needsScrub = false;
  const deletions = new Set<Promise<void>>();
  /** Set while this store holds the write lock from another thread. It never rejects. */
  let rewriting: Promise<void> | undefined;
  let heldUpWrites = false;
  let closed = false;

  /** `work` runs again while another process holds a lock. Only a rewrite is not synchronous, so no others interleave. */
  async function use<Value>(work: Work<Value>, { writes = false } = {}): Promise<Value> {
    driver ??= loadDriver();
    const connect = await driver;
    const deadline = performance.now() + longestWaitMs;
    while (!closed) {
      // Waiting in SQLite would block the process.
      if (writes && rewriting) {
        heldUpWrites = true;
        await rewriting;
        continue;
      }
      try {
        connection ??= openDatabase(connect, file);
        return await work(connection, connect);
      } catch (error) {
        if (!isBusy(error) || performance.now() > deadline) throw explain(error, file);
      }
      await sleep(5 + Math.random() * 20);
    }
    throw kangaeError("store_closed", `The store at ${file} has been closed. Call sqliteStore again to reopen it.`);
  }

  function write(work: Work<void>): Promise<void> {
    return use(work, { writes: true });
  }

  async function claim(threadId: string): Promise<Release | undefined> {
    let isTaken = false;
    async function release(): Promise<void> {
      if (!releases.delete(release)) return;
      claims?.release(threadId);
      // A row that cannot be removed now stops counting when this store's last claim ends.
      await write(() => claims?.removeRow(threadId)).catch(() => {});
    }
    await write((db, connect) => {
      try {
        db.locked(() => {
          claims ??= claimsBeside(db, connect, file);
          isTaken = claims.take(threadId);
        });
      } catch (error) {
        if (isTaken) claims?.release(threadId);
        isTaken = false;
        throw error;
      }
    });
    if (!isTaken) return undefined;
    releases.add(release);
    return release;
  }

  function append(
    threadId: string,
    expected: number,
    entries: readonly string[],
    { run, words, durable }: Parameters<Store["append"]>[3] = {},
  ): Promise<void> {
    return write((db) => {
      if (durable) db.exec("PRAGMA synchronous = FULL");
      try {
        db.locked(() => {
          appendEntries(db, threadId, expected, entries);
          if (run) saveRun(db, run, words);
        });
      } finally {
        if (durable) db.exec("PRAGMA synchronous = NORMAL");
      }
    });
  }

  function deleteThread(threadId: string): Promise<void> {
    const deletion = remove(threadId).finally(() => deletions.delete(deletion));
    deletions.add(deletion);
    return deletion;
  }

  async function remove(threadId: string): Promise<void> {
    await write((db) => db.locked(() => removeThread(db, threadId)));
    if (scrubOn === "delete") await scrub();
    else needsScrub = true;
  }

  const scrub = paced(async () => {
    needsScrub = false;
    heldUpWrites = false;
    await use(async () => {
      const done = rewriteFile(file).finally(() => {
        rewriting = undefined;
      });
      rewriting = done.catch(() => {});
      await done;
    });
    await use(emptyWriteAheadLog);
    return heldUpWrites;
  });

  async function close(): Promise<void> {
    // Lets operations that were called before this one go first.
    await driver?.catch(() => {});
    await Promise.allSettled(deletions);
    await Promise.all([...releases].map((release) => release()));
    try {
      if (needsScrub) await scrub();
    } finally {
      disconnect();
    }
  }

  function disconnect(): void {
    closed = true;
    try {
      if (connection) emptyWriteAheadLog(connection);
    } catch {
      // The log is in use or the disk is full. Its entries are safe where they are.
    }
    connection?.close();
    connection = undefined;
  }

  return {
    append,
    read: (threadId: string, from = 0): Promise<string[]> => use((db) => readEntries(db, threadId, from)),
    getRun: (runId: string): Promise<RunRecord | undefined> => use((db) => findRun(db, runId)),
    listRuns: (query: RunQuery = {}): Promise<RunRecord[]> => use((db) => findRuns(db, query)),
    listThreads: (query: ThreadQuery = {}): Promise<ThreadRecord[]> => use((db) => findThreads(db, query)),
    deleteThread,
    claim,
    close,
  };
}
