import { exportRun } from "@kangae/core";
import { EXIT } from "../exit.js";
import { defineCommand } from "../flags.js";
import { OWNER_FLAG } from "../identity-flags.js";
import { findRun, STORE_FLAGS, withStore } from "../stored-runs.js";
import { printLine } from "../view/output.js";

export const command = defineCommand({
  arguments: "RUN > FILE.jsonl",
  flags: { ...OWNER_FLAG, ...STORE_FLAGS },
  run: (flags, positionals) =>
    withStore(flags, async (store) => {
      const { record } = await findRun(store, positionals, flags);
      // What `printLine` escapes can occur only inside JSON strings, where the escape means the same.
      printLine((await exportRun(store, record.runId)).trimEnd());
      return EXIT.completed;
    }),
});
