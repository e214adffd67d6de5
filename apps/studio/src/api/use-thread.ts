import { useCallback, useRef } from "react";
import { getThread, listRuns, type Run } from "./client.js";
import { usePolled } from "./use-polled.js";

/** A thread's turns. Its index is polled, and the turns are read again only when that has changed. */
export function useThread(threadId: string): { turns?: Run[]; problem?: string } {
  const held = useRef<{ index: string; turns: Run[] }>(undefined);
  const load = useCallback(async (): Promise<Run[]> => {
    const { runs } = await listRuns({ threadId, limit: 200 });
    const index = JSON.stringify(runs);
    if (held.current?.index === index) return held.current.turns;
    held.current = { index, turns: runs.length > 0 ? (await getThread(threadId)).runs : [] };
    return held.current.turns;
  }, [threadId]);
  const { value, problem } = usePolled(load);
  return { turns: value, problem };
}
