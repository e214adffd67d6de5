import type { Entry } from "../journal/entries.js";
import { itemsFrom } from "../journal/growing.js";
import { entryText } from "../journal/parse.js";
import type { OwnerOptions } from "../types/run-context.js";
import type { Store } from "../types/store.js";
import { type OpenRun, openRun } from "./open.js";

/** The run as JSON Lines, for `agent.replay` and `readExport`. It holds the conversation that led up to the run. */
export async function exportRun(store: Store, runId: string, { owner }: OwnerOptions = {}): Promise<string> {
  const run = await openRun(store, runId, owner);
  return `${standalone(run).map(entryText).join("\n")}\n`;
}

/** The run's entries, with only the shared values of the turns before it. */
export function standalone({ thread, log }: OpenRun): Entry[] {
  const isShared = ({ type }: Entry): boolean => type === "data" || type === "link" || type === "compaction";
  const end = (log.entries.at(-1)?.seq ?? 0) + 1;
  const isOwn = ({ type, seq }: Entry): boolean => seq >= log.start.seq && type !== "feedback";
  return itemsFrom(thread.entries, 0)
    .slice(0, end)
    .filter((entry) => isOwn(entry) || isShared(entry));
}
