import { lengthOf } from "../journal/growing.js";
import { parseEntries } from "../journal/parse.js";
import { createThread, type Thread } from "../journal/thread.js";
import type { Store } from "../types/store.js";

// A long thread is kept in memory between turns, so that a turn reads and parses only what is new. What is kept takes
// entries from the store alone. Each caller gets a branch of it, and so sees nothing that another has not saved.

/** In characters. A shorter thread is quick to read again. */
const MIN_KEPT = 50_000;
const MAX_KEPT = 32_000_000;
const IDLE_MS = 300_000;

interface Kept {
  thread: Thread;
  /** It holds its time, so it tells this thread from a later one with the same id. */
  lastText: string;
  length: number;
  expiry: NodeJS.Timeout;
}

interface Shelf {
  /** Least recently used first. */
  kept: Map<string, Kept>;
  /** A thread is read by one caller at a time, so that a crowd of readers parses it once. */
  reading: Map<string, Promise<unknown>>;
}

const shelves = new WeakMap<Store, Shelf>();

/** The thread as the store has it now, for the caller alone. */
export async function loadThread(store: Store, threadId: string): Promise<Thread> {
  const shelf = shelves.get(store) ?? { kept: new Map(), reading: new Map() };
  shelves.set(store, shelf);
  const read = (): Promise<Thread> => catchUp(store, shelf.kept, threadId);
  const own = shelf.reading.get(threadId)?.then(read, read) ?? read();
  shelf.reading.set(threadId, own);
  try {
    return await own;
  } finally {
    if (shelf.reading.get(threadId) === own) shelf.reading.delete(threadId);
  }
}

async function catchUp(store: Store, kept: Shelf["kept"], threadId: string): Promise<Thread> {
  const old = take(kept, threadId);
  const known = old ? lengthOf(old.thread.entries) : 0;
  const texts = await store.read(threadId, Math.max(0, known - 1));
  if (old && texts[0] !== old.lastText) return catchUp(store, kept, threadId);

  const added = old ? texts.slice(1) : texts;
  const thread = old?.thread ?? createThread([]);
  for (const entry of parseEntries(added, known)) thread.load(entry);
  const length = added.reduce((sum, text) => sum + text.length, old?.length ?? 0);
  if (length < MIN_KEPT) return thread;

  let total = length;
  for (const other of kept.values()) total += other.length;
  for (const id of kept.keys()) if (total > MAX_KEPT) total -= take(kept, id)?.length ?? 0;
  const expiry = setTimeout(() => kept.delete(threadId), IDLE_MS).unref();
  kept.set(threadId, { thread, lastText: texts.at(-1) ?? "", length, expiry });
  return thread.branch();
}

function take(kept: Shelf["kept"], threadId: string): Kept | undefined {
  const found = kept.get(threadId);
  clearTimeout(found?.expiry);
  kept.delete(threadId);
  return found;
}
