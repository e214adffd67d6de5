import { setMaxListeners } from "node:events";
import { kangaeError } from "../errors.js";
import { listen, whenReleased } from "../execution/live.js";
import { pathOf } from "../journal/ids.js";
import type { WatchOptions } from "../types/agent.js";
import type { LiveEvent, RecordedEvent, RunEvent } from "../types/event.js";
import type { Store } from "../types/store.js";
import { followRun } from "./follow.js";

/** How often the store is read, for a run that another process executes. */
const POLL_MS = 500;

/** The run's recorded events, with each call's live output between its start and its result, until the run stops. */
export async function* watchRun(
  store: Store,
  runId: string,
  { after = -1, signal, owner }: WatchOptions = {},
): AsyncGenerator<RunEvent> {
  if (!Number.isInteger(after)) throw kangaeError("invalid_option", `"after" must be an event's seq, not ${after}.`);
  const read = await followRun(store, runId, { owner });
  const output = createMerger(after);
  let isStale = true;
  let hasNews = false;
  let wake = (): void => {};
  function notice(event?: LiveEvent): void {
    if (event) output.hold(event);
    else isStale = true;
    hasNews = true;
    wake();
  }
  const look = (): void => notice();
  const stopListening = listen(runId, notice);
  const poll = setInterval(look, POLL_MS);
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener("abort", look);

  try {
    while (!signal?.aborted) {
      const mustRead = isStale;
      isStale = false;
      hasNews = false;
      const released = whenReleased(runId);
      const recorded = mustRead ? await read() : [];
      if (recorded.at(-1)?.type === "result") {
        // So that the reader can answer, or start the next turn, at once.
        await released;
        yield* recorded.flatMap(output.around);
        return;
      }
      yield* [...recorded.flatMap(output.around), ...output.ofOpenCalls()];
      if (!hasNews) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    stopListening();
    clearInterval(poll);
    signal?.removeEventListener("abort", look);
  }
}

interface Merger {
  hold(event: LiveEvent): void;
  /** The event, after the live output that belongs before it. */
  around(event: RecordedEvent): RunEvent[];
  ofOpenCalls(): LiveEvent[];
}

/** Live output can overtake the record of its call's start, so it waits for that. */
function createMerger(after: number): Merger {
  const waiting = new Map<string, LiveEvent[]>();
  /** The calls that have started and not ended, and whether any of their output has been passed on. */
  const open = new Map<string, boolean>();
  function take(id: string): LiveEvent[] {
    const taken = waiting.get(id) ?? [];
    waiting.delete(id);
    if (taken.length > 0) open.set(id, true);
    return taken;
  }
  return {
    hold(event: LiveEvent): void {
      const held = waiting.get(event.id);
      if (held) held.push(event);
      else waiting.set(event.id, [event]);
    },
    around(event: RecordedEvent): RunEvent[] {
      let live: LiveEvent[] = [];
      if (event.type === "model-call") open.set(event.id, false);
      if (event.type === "model-result") {
        live = take(event.id);
        open.delete(event.id);
      }
      // A resume makes the open calls again.
      if (event.type === "run-resume") {
        live = [...open].flatMap(([id, hasOutput]) => (hasOutput ? [{ type: "reset", id, path: pathOf(id) }] : []));
        for (const id of open.keys()) open.set(id, false);
      }
      return event.seq > after ? [...live, event] : [];
    },
    ofOpenCalls: () => [...open.keys()].flatMap(take),
  };
}
