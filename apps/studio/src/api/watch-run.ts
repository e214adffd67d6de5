import type { RecordedEvent, RunEvent } from "@kangae/core";
import { type Detail, followEvents, getRun, isNotFound } from "./client.js";

const REDRAW_MS = 80;
const RETRY_MS = 2000;

/** What a model call has streamed so far. */
export interface Draft {
  id: string;
  text: string;
  reasoning: string;
}

export interface Watched {
  run?: Detail;
  events: readonly RecordedEvent[];
  drafts: readonly Draft[];
  problem?: string;
  isMissing?: boolean;
}

/** Reports the run until it stops or `signal` aborts, reconnecting as needed. It goes on after the events in `known`. */
export async function watchRun(
  runId: string,
  known: readonly RecordedEvent[],
  signal: AbortSignal,
  onChange: (change: Partial<Watched>) => void,
): Promise<void> {
  let events = known;
  let arrived: RecordedEvent[] = [];
  let timer: number | undefined;
  const drafts = new Map<string, Draft>();

  function publish(change: Partial<Watched> = {}): void {
    clearTimeout(timer);
    timer = undefined;
    if (arrived.length > 0) events = [...events, ...arrived];
    arrived = [];
    if (!signal.aborted) onChange({ events, drafts: [...drafts.values()], ...change });
  }

  function onEvent(event: RunEvent): void {
    if ("seq" in event) arrived.push(event);
    if (event.type === "reset" || event.type === "model-result") drafts.delete(event.id);
    if (event.type === "text" || event.type === "reasoning") {
      const draft = drafts.get(event.id) ?? { id: event.id, text: "", reasoning: "" };
      drafts.set(event.id, { ...draft, [event.type]: draft[event.type] + event.text });
    }
    timer ??= window.setTimeout(publish, REDRAW_MS);
  }

  while (!signal.aborted) {
    try {
      const run = await getRun(runId);
      if (run.status === "running") publish({ run, problem: undefined });
      await followEvents(runId, { after: events.at(-1)?.seq, signal, onEvent });
      drafts.clear();
      publish({ run, problem: undefined });
      if (run.status !== "running") return;
      // A stream that ends without a result is a server that is going away.
      if (events.at(-1)?.type !== "result") await pause(RETRY_MS);
    } catch (error) {
      drafts.clear();
      publish({ problem: (error as Error).message, isMissing: isNotFound(error) });
      if (isNotFound(error)) return;
      await pause(RETRY_MS);
    }
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
