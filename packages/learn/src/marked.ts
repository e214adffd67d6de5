import { type RunTrace, readThread, type Store, textOf } from "@kangae/core";
import type { Case, Turn } from "@kangae/eval";

const PAGE = 500;

/** The runs that a person has given feedback on, oldest first. It reads every thread of that agent and owner. */
export async function markedRuns(
  store: Store,
  { agent, owner }: { agent?: string; owner?: string } = {},
): Promise<RunTrace[]> {
  const isWanted = (name: string): boolean => name === (agent ?? name);
  const threadIds = new Set<string>();
  let page = await store.listRuns({ owner, status: "completed", limit: PAGE });
  for (
    ;
    page.length > 0;
    page = await store.listRuns({ owner, status: "completed", limit: PAGE, before: page.at(-1)?.runId })
  ) {
    for (const record of page) if (isWanted(record.agent)) threadIds.add(record.threadId);
  }
  const marked: RunTrace[] = [];
  for (const threadId of threadIds) {
    marked.push(
      ...(await readThread(store, threadId)).filter(({ record, feedback }) => feedback && isWanted(record.agent)),
    );
  }
  return marked.sort((a, b) => (a.record.runId < b.record.runId ? -1 : 1));
}

/**
 * A case that expects the answer which a person approved or gave, after the same earlier turns. Nothing for a run
 * with no such answer, or with an image, which a case cannot hold.
 */
export function caseFromRun({ record, messages, result, feedback, vars }: RunTrace): Case | undefined {
  const answer = feedback?.good ? result?.answer : feedback?.correct;
  const asked = messages.filter(({ role }) => role === "user");
  if (!answer || asked.some(({ content }) => content.some(({ type }) => type === "image"))) return undefined;
  const turns: Turn[] = asked.map((message) => ({ input: textOf(message) }));
  const seed = result?.reward === undefined ? undefined : (vars?.seed as Case["seed"]);
  return { id: record.runId, seed, turns: turns.with(-1, { ...(turns.at(-1) as Turn), expect: { answer } }) };
}

/** A line of the JSONL that `kangae eval` and `kangae learn` read. */
export function formatCase({ id, seed, turns }: Case): string {
  const [only, ...later] = turns;
  return JSON.stringify({ id, seed, ...(later.length > 0 ? { turns } : { question: only?.input, ...only?.expect }) });
}
