import type { RunRecord } from "@kangae/core";
import { useCallback, useRef } from "react";
import { getQuestions, listRuns, type Questions } from "./client.js";
import { usePolled } from "./use-polled.js";

/** How many of the newest runs are read for what has been answered. */
const RECENT = 30;
const BATCH = 50;

/** The questions of up to `most` waiting runs, of the newest runs, and of any that were listed before. */
export function useInbox(most: number): { value?: { runs: Questions[]; hasMore: boolean }; problem?: string } {
  const known = useRef(new Map<string, Questions>());
  const load = useCallback(async () => {
    const waiting: RunRecord[] = [];
    let before: string | undefined;
    do {
      const page = await listRuns({ status: "suspended", limit: BATCH, before });
      waiting.push(...page.runs);
      before = page.next;
    } while (before && waiting.length < most);

    const listed = new Map([...waiting, ...(await listRuns({ limit: RECENT })).runs].map((run) => [run.runId, run]));
    function isStale(runId: string): boolean {
      const [held, now] = [known.current.get(runId), listed.get(runId)];
      if (!held || held.status === "running") return true;
      return now ? now.updatedAt !== held.updatedAt : held.status === "suspended";
    }
    const stale = [...new Set([...listed.keys(), ...known.current.keys()])].filter(isStale);
    for (let from = 0; from < stale.length; from += BATCH) {
      const ids = stale.slice(from, from + BATCH);
      const { runs } = await getQuestions(ids);
      for (const id of ids) known.current.delete(id);
      for (const run of runs) known.current.set(run.runId, run);
    }
    return { runs: [...known.current.values()], hasMore: before !== undefined };
  }, [most]);
  return usePolled(load);
}
