import { setMaxListeners } from "node:events";
import type { Driver } from "../engine/driver.js";
import { errorInfo, hasCode, kangaeError } from "../errors.js";
import type { Entry, RunEnd } from "../journal/entries.js";
import { eventOf } from "../journal/events.js";
import { lengthOf } from "../journal/growing.js";
import { resultOf } from "../journal/run-log.js";
import { createThread } from "../journal/thread.js";
import { openToolCallIds } from "../journal/tool-results.js";
import { askAboutStartedWrites } from "../tools/doubt.js";
import type { ResumeOptions } from "../types/agent.js";
import type { RunEvent } from "../types/event.js";
import type { RunResult } from "../types/result.js";
import type { Store } from "../types/store.js";
import { createEngine, type EngineParts } from "./create-engine.js";
import { broadcast } from "./live.js";
import { recordRestart } from "./restart.js";
import { runRoot } from "./root.js";

/** How often a run looks for entries from elsewhere, which is how it hears of `cancelRun`. */
const WATCH_MS = 1000;
/** Recognised by identity: it is the one ending that is not recorded. */
const HANDED_OVER: RunEnd = { status: "cancelled" };

export interface Execution extends EngineParts, Pick<ResumeOptions, "signal" | "handOver" | "onEvent"> {
  store: Store;
  /** Resolves when the thread's claim is given up. A replay has none, and nobody can watch it. */
  released?: Promise<void>;
}

/** Executes the thread's last run until it ends. Rejects only if the entries that open it cannot be saved. */
export async function execute(execution: Execution): Promise<RunResult> {
  const { agent, thread, writer, log, strict, offline } = execution;
  const watchers = execution.released && broadcast(log.start.runId, execution.released);
  const listener = safeListener(execution.onEvent);
  function emit(event: RunEvent): void {
    listener(event);
    if (!("seq" in event)) watchers?.send(event);
  }
  let driver: Driver | undefined;
  writer.onSaved = (entries) => {
    if (execution.onEvent) emitRecorded(entries, execution, emit);
    watchers?.saved(entries.flatMap((entry) => (entry.type === "outcome" ? entry.id : [])));
    driver?.wake();
  };
  await writer.flush();

  let storeError: unknown;
  function onStoreError(error: unknown): void {
    storeError ??= error;
    driver?.end({ status: "failed" }, true);
  }
  writer.onFailure = onStoreError;

  let output: unknown;
  async function runToEnd(): Promise<RunEnd> {
    const engine = createEngine(execution, emit);
    driver = engine.driver;
    const stopWatching = watchOutside(execution, driver, onStoreError);
    runRoot(engine, agent).then((root) => {
      output = root.output;
      engine.driver.end(root.end);
    });
    driver.wake();
    const end = await driver.ended;
    stopWatching();
    for (const lift of engine.timers) lift();
    return end;
  }

  // A write that may have happened is asked about first, whatever tools and code there are now.
  let ending: RunEnd = offline || askAboutStartedWrites(thread, log) ? await runToEnd() : { status: "suspended" };
  if (driver?.departure && !strict && !storeError) {
    recordRestart(thread, log, agent, driver.departure);
    ending = await runToEnd();
  }

  try {
    if (storeError) throw storeError;
    if (ending === HANDED_OVER) {
      await writer.flush();
      return resultOf(log, ending);
    }
    if (ending.status !== "suspended")
      for (const id of openToolCallIds(log)) thread.record({ type: "interrupted", id });
    const result = resultOf(log, thread.record({ type: "run-end", ...ending }));
    await writer.flush();
    return output === undefined || result.status !== "completed" ? result : { ...result, output };
  } catch (error) {
    const result = await resultAfterStoreError(execution, error, ending);
    emit({ type: "result", result, seq: writer.saved, at: Date.now() });
    return result;
  } finally {
    // Whatever a stray promise of the strategy does from here on, the log is closed.
    thread.onRecord = undefined;
  }
}

/** Ends the run on a signal, or on another process's entries. Returns the function that stops watching. */
function watchOutside(execution: Execution, driver: Driver, onStoreError: (error: unknown) => void): () => void {
  const { signal, handOver } = execution;
  // One signal may serve any number of runs, and Node 20 warns of a leak at the eleventh.
  for (const shared of [signal, handOver]) if (shared) setMaxListeners(0, shared);
  const cancel = (): void => driver.end({ status: "cancelled" }, true);
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) cancel();
  const leave = (): void => driver.end(HANDED_OVER);
  handOver?.addEventListener("abort", leave);
  if (handOver?.aborted) leave();
  // The interval also keeps the process alive while a run waits on something that would not.
  const watch = setInterval(() => watchForOthers(execution).catch(onStoreError), WATCH_MS);
  return () => {
    clearInterval(watch);
    signal?.removeEventListener("abort", cancel);
    handOver?.removeEventListener("abort", leave);
  };
}

function emitRecorded(entries: Entry[], { thread, log }: Execution, emit: (event: RunEvent) => void): void {
  for (const entry of entries) {
    const event = eventOf(thread.pool, log, entry);
    if (event) emit(event);
  }
}

/** A listener's bug must not damage the run, nor pass unnoticed. */
function safeListener(listener: ResumeOptions["onEvent"]): (event: RunEvent) => void {
  let hasWarned = false;
  return (event) => {
    try {
      listener?.(event);
    } catch (error) {
      if (!hasWarned) process.emitWarning(`An onEvent listener threw: ${errorInfo(error, "").message}`);
      hasWarned = true;
    }
  };
}

async function watchForOthers({ store, thread, writer, log }: Execution): Promise<void> {
  const known = lengthOf(thread.entries);
  // The append then finds any other entries.
  if (writer.saved < known) return writer.flush();
  // A read that fails is no news: if the store is really gone, the next append says so.
  const added = await store.read(log.start.threadId, known).catch(() => []);
  if (added.length > 0 && lengthOf(thread.entries) === known) {
    throw kangaeError("conflict", "Another process has written to this thread, so this one has stopped.");
  }
}

/** Nothing more can be recorded. If that is because the run was cancelled from elsewhere, that is the result. */
async function resultAfterStoreError({ store, log }: Execution, error: unknown, ending: RunEnd): Promise<RunResult> {
  const { runId, threadId } = log.start;
  if (hasCode(error, "conflict")) {
    const stored = createThread(await store.read(threadId).catch(() => [])).runs.find(
      (run) => run.start.runId === runId,
    );
    if (stored?.end?.final) return resultOf(stored, stored.end);
  }
  return resultOf(log, { status: "failed", answer: ending.answer, error: errorInfo(error, "store_failed") });
}
