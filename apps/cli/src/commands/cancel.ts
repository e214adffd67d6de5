import { cancelRun } from "@kangae/core";
import { EXIT } from "../exit.js";
import { defineCommand } from "../flags.js";
import { ACTOR_FLAG, OWNER_FLAG } from "../identity-flags.js";
import { findRun, STORE_FLAGS, withStore } from "../stored-runs.js";
import { printJson, printStatus } from "../view/output.js";

export const command = defineCommand({
  arguments: "RUN",
  flags: { json: { help: "Prints the run's result" }, ...OWNER_FLAG, ...ACTOR_FLAG, ...STORE_FLAGS },
  run: (flags, positionals) =>
    withStore(flags, async (store) => {
      const { record } = await findRun(store, positionals, flags);
      const result = await cancelRun(store, record.runId, { actor: flags.actor });
      const isCancelled = result.status === "cancelled";
      if (flags.json) printJson(result);
      printStatus(
        isCancelled ? `Cancelled ${record.runId}.` : `${record.runId} had already ended as ${result.status}.`,
      );
      return isCancelled ? EXIT.completed : EXIT.failed;
    }),
});
