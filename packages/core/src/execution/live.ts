import type { LiveEvent } from "../types/event.js";

// Live text is not stored, so a watcher can get it only from the process that executes the run.

/** Called with live output, or with nothing when the journal has grown. */
type Listener = (event?: LiveEvent) => void;

interface Broadcast {
  /** The output so far of each model call that is open, for a watcher who comes late. */
  open: Map<string, LiveEvent[]>;
  released: Promise<void>;
}

const broadcasts = new Map<string, Broadcast>();
const listeners = new Map<string, Set<Listener>>();

export interface Broadcaster {
  send(event: LiveEvent): void;
  /** Entries were saved, which settle these effects. */
  saved(settledIds: readonly string[]): void;
}

/** Makes the run's output available to watchers until `released`, when its thread is free again. */
export function broadcast(runId: string, released: Promise<void>): Broadcaster {
  const own: Broadcast = { open: new Map(), released };
  broadcasts.set(runId, own);
  released.then(() => broadcasts.get(runId) === own && broadcasts.delete(runId));
  function tell(event?: LiveEvent): void {
    for (const listener of listeners.get(runId) ?? []) listener(event);
  }
  return {
    send(event: LiveEvent): void {
      const soFar = own.open.get(event.id) ?? [];
      soFar.push(event);
      own.open.set(event.id, event.type === "reset" ? [] : soFar);
      tell(event);
    },
    saved(settledIds: readonly string[]): void {
      for (const id of settledIds) own.open.delete(id);
      tell();
    },
  };
}

/** Gives the listener the output so far, and then the rest. Returns the function that stops that. */
export function listen(runId: string, listener: Listener): () => void {
  for (const events of broadcasts.get(runId)?.open.values() ?? []) for (const event of events) listener(event);
  const all = (listeners.get(runId) ?? new Set()).add(listener);
  listeners.set(runId, all);
  return () => {
    all.delete(listener);
    if (all.size === 0) listeners.delete(runId);
  };
}

/** Resolves once this process has let go of the run's thread. */
export function whenReleased(runId: string): Promise<void> | undefined {
  return broadcasts.get(runId)?.released;
}
