import type { Message } from "../types/message.js";
import type { Entry, EntryBody, EntryOf, ListId } from "./entries.js";
import { branchOf, type Growing, growing, lengthOf } from "./growing.js";
import { parseEntries, parseEntry, storedForm } from "./parse.js";
import { createPool, type Pool } from "./pool.js";
import { applyFeedback, applyToRun, type RunLog, startRunLog } from "./run-log.js";
import { readSetAside } from "./tool-results.js";

/** A thread's log in memory. */
export interface Thread {
  entries: Growing<Entry>;
  runs: RunLog[];
  pool: Pool;
  compactions: Map<ListId, ListId>;
  /** The ids of the tool calls in its messages. */
  callIds: Set<string>;
  /** The position of the first text that was set aside. */
  firstSetAside?: number;
  /** Whether the outcome is unknown of a write before the last run's own, in an earlier turn or a fork's original. */
  hasEarlierDoubt: boolean;
  /** The start of the run that was submitted with this key. */
  startWith(key: string): EntryOf<"run-start"> | undefined;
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
  const byKey = new Map<string, EntryOf<"run-start">>();
  const thread: Thread = {
    entries: base ? branchOf(base.entries) : growing([]),
    runs: base && latest ? base.runs.with(-1, copyOf(latest)) : [],
    pool: base?.pool.branch(record) ?? createPool(record),
    compactions: new Map(base?.compactions),
    callIds: new Set(base?.callIds),
    firstSetAside: base?.firstSetAside,
    hasEarlierDoubt: base?.hasEarlierDoubt ?? false,
    startWith(key: string): EntryOf<"run-start"> | undefined {
      const inBase = base?.startWith(key);
      return inBase && inBase.seq < thread.entries.shared ? inBase : byKey.get(key);
    },
    branch: () => threadAfter(thread),
    load(entry: Entry): void {
      thread.entries.own.push(entry);
      const run = thread.runs.at(-1);
      if (entry.type === "data" || entry.type === "link") thread.pool.load(entry);
      else if (entry.type === "run-start") thread.runs.push(startRunLog(entry));
      else if (entry.type === "feedback") applyFeedback(thread.runs, entry);
      else if (run) applyToRun(run, entry);
      index(entry, run);
    },
    record<Body extends EntryBody>(body: Body): Entry & Body {
      const text = JSON.stringify({ ...storedForm(body), at: Date.now() });
      const entry = parseEntry(text, lengthOf(thread.entries)) as Entry & Body;
      thread.load(entry);
      thread.onRecord?.(entry, text);
      return entry;
    },
  };

  /** Keeps what each turn would otherwise read the whole thread for. `run` was the last one before this entry. */
  function index(entry: Entry, run: RunLog | undefined): void {
    if (entry.type === "data") {
      if (readSetAside(thread.pool, entry.id) !== undefined) thread.firstSetAside ??= entry.seq;
      for (const id of callIdsIn(entry.value)) thread.callIds.add(id);
    } else if (entry.type === "run-start") {
      thread.hasEarlierDoubt ||= Boolean(run?.doubts.size);
      if (entry.key !== undefined && !byKey.has(entry.key)) byKey.set(entry.key, entry);
    } else if (entry.type === "fork") {
      thread.hasEarlierDoubt ||= entry.writes.some(({ state }) => state === "unknown");
    } else if (entry.type === "compaction") {
      thread.compactions.set(entry.from, entry.to);
    }
  }
  return thread;
}

function copyOf({ start, entries, feedback }: RunLog): RunLog {
  const copy = startRunLog(start);
  for (const entry of entries.slice(1)) applyToRun(copy, entry);
  return Object.assign(copy, { feedback });
}

function callIdsIn(value: unknown): string[] {
  const { role, content } = Object(value) as Partial<Message>;
  if (role !== "assistant" || !Array.isArray(content)) return [];
  return content.flatMap((part) => (part?.type === "tool-call" ? [part.id] : []));
}
