import type { RunTrace, Store } from "@kangae/core";
import { markedRuns } from "@kangae/learn";
import { usageError } from "./exit.js";
import { printStatus } from "./view/output.js";
import { count, safeLine } from "./view/text.js";

const OWNERS_NAMED = 20;

export const OWNER_FLAG = {
  owners: {
    value: "A,B",
    multiple: true,
    help: "Whose marked runs may be used: owners, `all`, or `none` for runs with no owner",
  },
} as const;

/** The text of these runs is about to go into a file that others read, so anybody's own are taken only by name. */
export async function sharedRuns(
  store: Store,
  agent: string | undefined,
  owners: string[] | undefined,
): Promise<RunTrace[]> {
  const marked = await markedRuns(store, { agent });
  if (marked.length === 0) {
    throw usageError(
      `No run${agent ? ` of the agent "${agent}"` : ""} has feedback. Mark one with kangae feedback last --good.`,
    );
  }
  if (!owners && marked.some(({ record }) => record.owner !== undefined)) {
    const mend = "Name whose to use with --owners A,B, or give --owners all.";
    throw usageError(`The marked runs are ${whose(marked)}. Their text would be shown to other people. ${mend}`);
  }
  const runs = marked.filter(
    ({ record }) => !owners || owners.includes("all") || owners.includes(record.owner ?? "none"),
  );
  if (runs.length === 0) throw usageError(`No marked run is of ${owners?.join(" or ")}. They are ${whose(marked)}.`);
  printStatus(`Using ${count(runs.length, "marked run")}: ${whose(runs)}.`);
  return runs;
}

function whose(runs: RunTrace[]): string {
  const counts = new Map<string | undefined, number>();
  for (const { record } of runs) counts.set(record.owner, (counts.get(record.owner) ?? 0) + 1);
  const parts = [...counts].map(
    ([owner, runs]) => `${runs} ${owner === undefined ? "with no owner" : `of ${safeLine(owner)}`}`,
  );
  const more = parts.length > OWNERS_NAMED ? `, and those of ${count(parts.length - OWNERS_NAMED, "other owner")}` : "";
  return parts.slice(0, OWNERS_NAMED).join(", ") + more;
}
