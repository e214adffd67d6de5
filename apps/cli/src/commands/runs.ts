import type { RunRecord } from "@kangae/core";
import { EXIT, usageError } from "../exit.js";
import { defineCommand, numberFlag } from "../flags.js";
import { OWNER_FLAG } from "../identity-flags.js";
import { STORE_FLAGS, withStore } from "../stored-runs.js";
import { printJson, printLine, printStatus } from "../view/output.js";
import { table } from "../view/table.js";
import { safeLine } from "../view/text.js";

const STATUSES: RunRecord["status"][] = ["running", "completed", "suspended", "failed", "cancelled", "diverged"];

export const command = defineCommand({
  flags: {
    status: { value: "STATUS", help: STATUSES.join(", ") },
    thread: { value: "ID", help: "Only this conversation" },
    owner: { ...OWNER_FLAG.owner, help: "Only this owner's" },
    before: { value: "RUN", help: "Only runs older than this one" },
    limit: { value: "N", help: "Default 20" },
    json: { help: "Prints { runs }" },
    ...STORE_FLAGS,
  },
  run: (flags) =>
    withStore(flags, async (store) => {
      const status = STATUSES.find((known) => known === flags.status);
      if (flags.status && !status) throw usageError(`--status must be one of ${STATUSES.join(", ")}.`);
      const limit = numberFlag("limit", flags.limit) ?? 20;
      const runs = await store.listRuns({
        status,
        threadId: flags.thread,
        owner: flags.owner,
        before: flags.before,
        limit,
      });
      if (flags.json) printJson({ runs });
      else if (runs.length === 0) printStatus("No runs.");
      else printLine(table([["RUN", "STARTED", "STATUS", "STRATEGY", "TASK"], ...runs.map(row)]));
      return EXIT.completed;
    }),
});

function row({ runId, createdAt, status, strategy, task }: RunRecord): string[] {
  // Swedish writes local time as 2026-01-31 09:30.
  const started = new Date(createdAt).toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" });
  return [runId, started, status, safeLine(strategy, 30), safeLine(task, 48)];
}
