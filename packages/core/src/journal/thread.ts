import type { Entry, EntryBody, ListId } from "./entries.js";
import { parseEntries, parseEntry, storedForm } from "./parse.js";
import { createPool, type Pool } from "./pool.js";
import { applyFeedback, applyToRun, type RunLog, startRunLog } from "./run-log.js";

/** A thread's log in memory. */
export interface Thread {
  entries: Entry[];
  runs: RunLog[];
  pool: Pool;
  compactions: Map<ListId, ListId>;
  /** Adds an entry that is already in the store. */
  load(entry: Entry): void;
  /** Adds a new entry. It passes through JSON first, so that a live run sees exactly what a resumed one will. */
  record<Body extends EntryBody>(body: Body): Entry & Body;
  /** A copy that grows by itself, and shares the values and the earlier runs. */
  branch(): Thread;
  /** Called with each new entry and its text. */
  onRecord?(entry: Entry, text: string): void;
}

export function createThread(texts: readonly string[]): Thread {
  const thread = threadAfter(undefined);
  for (const entry of parseEntries(texts)) thread.load(entry);
  return thread;
}

function threadAfter(base: Thread | undefined): Thread {
  const record = (body: EntryBody): unknown => thread.record(body);
  const latest = base?.runs.at(-1);
  const thread: Thread = {
    entries: base?.entries.slice() ?? [],
    runs: base && latest ? base.runs.with(-1, copyOf(latest)) : [],
    pool: base?.pool.branch(record) ?? createPool(record),
    compactions: new Map(base?.compactions),
    branch: () => threadAfter(thread),
    load(entry: Entry): void {
      thread.entries.push(entry);
      const run = thread.runs.at(-1);
      if (entry.type === "data" || entry.type === "link") thread.pool.load(entry);
      else if (entry.type === "run-start") thread.runs.push(startRunLog(entry));
      else if (entry.type === "feedback") applyFeedback(thread.runs, entry);
      else if (run) applyToRun(run, entry);
      if (entry.type === "compaction") thread.compactions.set(entry.from, entry.to);
    },
    record<Body extends EntryBody>(body: Body): Entry & Body {
      const text = JSON.stringify({ ...storedForm(body), at: Date.now() });
      const entry = parseEntry(text, thread.entries.length) as Entry & Body;
      thread.load(entry);
      thread.onRecord?.(entry, text);
      return entry;
    },
  };
  return thread;
}

function copyOf({ start, entries, feedback }: RunLog): RunLog {
  const copy = startRunLog(start);
  for (const entry of entries.slice(1)) applyToRun(copy, entry);
  return Object.assign(copy, { feedback });
}
