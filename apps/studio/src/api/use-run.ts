import { readTimeline, type Timeline } from "@kangae/timeline";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { type Watched, watchRun } from "./watch-run.js";

export interface RunView extends Watched {
  timeline: Timeline;
  /** The run is going, and this server is the one that executes it. */
  isExecuting: boolean;
  /** Looks again at once, after something was done to the run. */
  refresh(): void;
}

/** Follows one run. Give the component `key={runId}`. */
export function useRun(runId: string): RunView {
  const [watched, setWatched] = useState<Watched>({ events: [], drafts: [] });
  const known = useRef(watched.events);
  const watching = useRef<AbortController>(undefined);

  const refresh = useCallback((): void => {
    watching.current?.abort();
    watching.current = new AbortController();
    watchRun(runId, known.current, watching.current.signal, (change) => {
      known.current = change.events ?? known.current;
      setWatched((old) => ({ ...old, ...change }));
    });
  }, [runId]);

  useEffect(() => {
    refresh();
    return () => watching.current?.abort();
  }, [refresh]);

  const timeline = useMemo(() => readTimeline(watched.events), [watched.events]);
  return { ...watched, timeline, isExecuting: watched.run?.status === "running" && watched.run.isOwn, refresh };
}
