import type { Store } from "@kangae/core";
import { caseFromRun, formatCase } from "@kangae/learn";
import { sharedRuns } from "../marked-runs.js";
import { printLine, printStatus } from "../view/output.js";
import { count } from "../view/text.js";

/** A line of JSON for each marked run, as `kangae eval` reads them. */
export async function printCases(store: Store, agent: string | undefined, owners: string[] | undefined): Promise<void> {
  const runs = await sharedRuns(store, agent, owners);
  const cases = runs.flatMap((trace) => caseFromRun(trace) ?? []);
  for (const marked of cases) printLine(formatCase(marked));
  const left = runs.length - cases.length;
  if (left > 0) printStatus(`Left out ${count(left, "run")} with no right answer, or with an image.`);
}
