import type { Message } from "../types/message.js";
import type { RunLog } from "./run-log.js";
import type { Thread } from "./thread.js";

// An edit or a regeneration adds a turn that replaces an earlier one and all that followed it. Nothing is removed.

/** The turns that the conversation now consists of. */
export function standingTurns({ runs }: Thread): RunLog[] {
  const standing: RunLog[] = [];
  for (const run of runs) {
    const { replaces } = run.start;
    const from = replaces === undefined ? -1 : standing.findLastIndex(({ start }) => start.runId === replaces);
    if (from >= 0) standing.length = from;
    standing.push(run);
  }
  return standing;
}

/** The turns that this one is another try at: those it replaced, and those that they had replaced. */
export function replacedBy({ runs }: Thread, log: RunLog): RunLog[] {
  const end = runs.lastIndexOf(log);
  let from = end;
  for (let index = end - 1; index >= 0 && runs[from]?.start.replaces !== undefined; index--) {
    if (runs[index]?.start.runId === runs[from]?.start.replaces) from = index;
  }
  return runs.slice(from, end);
}

/** The end of the turn's first messages that did not come from the turn before. */
export function ownMessages({ pool, runs }: Thread, run: RunLog): Message[] {
  return pool.getList(run.start.messages, run === runs[0] ? Infinity : (run.start.added ?? 1));
}
