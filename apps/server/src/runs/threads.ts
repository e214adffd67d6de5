import { type RunRecord, type Store, searchTerms, type ThreadQuery, type ThreadRecord } from "@kangae/core";

const PAGE = 500;

/** A store need not be able to search, so for one that cannot, its index of runs is read from the newest. */
export async function listThreads(store: Store, query: ThreadQuery & { limit: number }): Promise<ThreadRecord[]> {
  if (store.listThreads) return store.listThreads(query);
  const { owner, status, terms = [], before, limit } = query;
  function fits(run: RunRecord): boolean {
    const words = searchTerms(run.task).join(" ");
    const isNamed = (["agent", "strategy", "mark"] as const).every((key) => (query[key] ?? run[key]) === run[key]);
    return isNamed && terms.every((term) => words.includes(term));
  }

  const seen = new Set<string>();
  const found: ThreadRecord[] = [];
  let page: RunRecord[] = [];
  do {
    page = await store.listRuns({ owner, status, before: page.at(-1)?.runId, limit: PAGE });
    for (const run of page.filter(fits)) {
      if (seen.has(run.threadId) || found.length === limit) continue;
      seen.add(run.threadId);
      if (before !== undefined && run.runId >= before) continue;
      const turns = await store.listRuns({ threadId: run.threadId, limit: Number.MAX_SAFE_INTEGER });
      found.push({ ...run, title: turns.at(-1)?.task ?? run.task, turns: turns.length });
    }
  } while (page.length === PAGE && found.length < limit);
  return found;
}
