import { useEffect, useState } from "react";

const POLL_MS = 2500;
const CHANGED = "kangae-changed";

/** Has everything that is polled look again now, because this page has just changed something. */
export function announceChange(): void {
  dispatchEvent(new Event(CHANGED));
}

/**
 * Keeps a value fresh while the tab is in view, so that what other tabs and people do shows up. `load` must be stable.
 * The last value stays through an outage, and while a new `load` is on its way.
 */
export function usePolled<Value>(load: () => Promise<Value>): { value?: Value; problem?: string } {
  const [state, setState] = useState<{ value?: Value; problem?: string }>({});
  useEffect(() => {
    let timer: number | undefined;
    let latest = 0;
    async function poll(): Promise<void> {
      clearTimeout(timer);
      const turn = ++latest;
      const outcome = await load().then(
        (value) => ({ value, problem: undefined }),
        (error: Error) => ({ problem: error.message }),
      );
      if (turn !== latest) return;
      setState((old) => ({ ...old, ...outcome }));
      timer = window.setTimeout(pollIfSeen, POLL_MS);
    }
    const pollIfSeen = (): unknown => document.hidden || poll();
    poll();
    addEventListener(CHANGED, poll);
    document.addEventListener("visibilitychange", pollIfSeen);
    return () => {
      latest++;
      clearTimeout(timer);
      removeEventListener(CHANGED, poll);
      document.removeEventListener("visibilitychange", pollIfSeen);
    };
  }, [load]);
  return state;
}
