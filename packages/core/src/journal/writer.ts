import { textOf } from "../messages.js";
import { searchTerms } from "../search-terms.js";
import type { RunRecord, Store } from "../types/store.js";
import { clip } from "../values/text.js";
import type { Entry } from "./entries.js";
import { itemsFrom, lengthOf } from "./growing.js";
import type { RunLog } from "./run-log.js";
import type { Thread } from "./thread.js";

/** Saves a thread's new entries, in batches and in order. After one failure it saves nothing more. */
export interface Writer {
  /** How many of the thread's entries are in the store. */
  readonly saved: number;
  /** Resolves once everything recorded so far is saved. */
  flush(): Promise<void>;
  onSaved?(entries: Entry[]): void;
  onFailure?(error: unknown): void;
}

/** A power cut must not lose these: the one guards against a repeated write, the other is a person's decision. */
const DURABLE: readonly Entry["type"][] = ["tool-start", "answer"];
const CHANGES_STATUS: readonly Entry["type"][] = ["run-start", "run-resume", "restart", "run-end"];
/** Of the task, and again of the answer. A search reads every run's words, so this bounds its time. */
const SEARCHED_LENGTH = 500;

export function createWriter(store: Store, threadId: string, thread: Thread): Writer {
  let saved = lengthOf(thread.entries);
  let batch: string[] = [];
  let isDue = false;
  let tail = Promise.resolve();

  async function save(): Promise<void> {
    const texts = batch;
    batch = [];
    isDue = false;
    const entries = itemsFrom(thread.entries, saved).slice(0, texts.length);
    const run = changedRun(thread, entries);
    await store.append(threadId, saved, texts, {
      ...(run && indexed(thread, run)),
      durable: entries.some(({ type }) => DURABLE.includes(type)),
    });
    saved += texts.length;
    writer.onSaved?.(entries);
  }

  function flush(): Promise<void> {
    if (isDue || batch.length === 0) return tail;
    isDue = true;
    tail = tail.then(save);
    tail.catch((error) => writer.onFailure?.(error));
    return tail;
  }

  thread.onRecord = ({ type }, text) => {
    batch.push(text);
    // A value means nothing until an entry names it, and saving it by itself would double the appends.
    if (type !== "data" && type !== "link") flush();
  };

  const writer: Writer = {
    get saved(): number {
      return saved;
    },
    flush,
  };
  return writer;
}

function changedRun({ runs }: Thread, entries: readonly Entry[]): RunLog | undefined {
  if (entries.some(({ type }) => CHANGES_STATUS.includes(type))) return runs.at(-1);
  const feedback = entries.find((entry) => entry.type === "feedback");
  return feedback && runs.findLast(({ start }) => start.runId === feedback.runId);
}

/** What a store's index keeps of the run. */
export function indexed(thread: Thread, run: RunLog): { run: RunRecord; words: string } {
  const texts = [textOf(thread.pool.getList(run.start.messages, 1).at(-1)), run.end?.answer ?? ""];
  const terms = texts.flatMap((text) => searchTerms(text.slice(0, SEARCHED_LENGTH)));
  return { run: indexRecord(thread, run), words: [...new Set(terms)].join(" ") };
}

export function indexRecord(thread: Thread, run: RunLog): RunRecord {
  const { runId, threadId, owner, agent, strategy, messages, at } = run.start;
  return {
    runId,
    threadId,
    status: run.end?.status ?? "running",
    ...(owner === undefined ? {} : { owner }),
    agent,
    strategy: run.restart?.strategy ?? strategy,
    model: run.model,
    task: clip(textOf(thread.pool.getList(messages, 1).at(-1)), 200),
    ...(run.fork && { forkOf: run.fork.runId }),
    ...(run.feedback && { mark: run.feedback.good ? "good" : "bad" }),
    createdAt: at,
    updatedAt: run.entries.at(-1)?.at ?? at,
  };
}
