import { kangaeError, type RunRecord, type Store } from "@kangae/core";
import { EXIT, usageError } from "../exit.js";
import { defineCommand } from "../flags.js";
import { OWNER_FLAG } from "../identity-flags.js";
import { findRun, STORE_FLAGS, withStore } from "../stored-runs.js";
import { printStatus } from "../view/output.js";

export const command = defineCommand({
  arguments: "RUN",
  flags: { "whole-thread": { help: "Also deletes the other runs of its conversation" }, ...OWNER_FLAG, ...STORE_FLAGS },
  run: (flags, positionals) =>
    withStore(flags, async (store) => {
      const { runId, threadId } = (await findRun(store, positionals, flags)).record;
      const release = await store.claim(threadId);
      if (!release)
        throw kangaeError("run_active", `The thread of ${runId} is being run right now. Cancel that run first.`);
      try {
        const hasOthers = (await store.listRuns({ threadId, limit: 2 })).length > 1;
        if (hasOthers && !flags["whole-thread"]) {
          throw usageError(
            `${runId} is one turn of a conversation, whose turns share one log. Add --whole-thread to delete them all.`,
          );
        }
        const forks = await forksOf(store, threadId, flags.owner);
        await store.deleteThread(threadId);
        printStatus(hasOthers ? `Deleted thread ${threadId}.` : `Deleted ${runId}.`);
        if (forks.length > 0) printStatus(`These forks still hold a copy of its text: ${forks.join(", ")}.`);
      } finally {
        await release();
      }
      return EXIT.completed;
    }),
});

/** Forks of forks too. */
async function forksOf(store: Store, threadId: string, owner: string | undefined): Promise<string[]> {
  const related: RunRecord[] = [];
  let page: RunRecord[] = [];
  do {
    page = await store.listRuns({ owner, before: page.at(-1)?.runId, limit: 1000 });
    related.push(...page.filter((run) => run.forkOf || run.threadId === threadId));
  } while (page.length > 0);
  const sources = new Set<string | undefined>();
  return related.reverse().flatMap(({ runId, forkOf, threadId: own }) => {
    if (own !== threadId && !sources.has(forkOf)) return [];
    sources.add(runId);
    return own === threadId ? [] : runId;
  });
}
