import { exportRun } from "@kangae/core";
import { EXIT, usageError } from "../exit.js";
import { defineCommand } from "../flags.js";
import { OWNER_FLAG } from "../marked-runs.js";
import { findRun, STORE_FLAGS, withStore } from "../stored-runs.js";
import { printLine } from "../view/output.js";
import { listFrom } from "./eval-flags.js";
import { printCases } from "./export-cases.js";

export const command = defineCommand({
  arguments: "RUN > FILE.jsonl",
  flags: {
    cases: { help: "Writes every run that has feedback as a case for kangae eval" },
    ...OWNER_FLAG,
    ...STORE_FLAGS,
  },
  run: (flags, positionals) =>
    withStore(flags, async (store) => {
      if (flags.cases) {
        if (positionals.length > 0) throw usageError("--cases takes every run that has feedback, so name none.");
        await printCases(store, flags.agent, listFrom("owners", flags.owners));
        return EXIT.completed;
      }
      const { record } = await findRun(store, positionals);
      // What `printLine` escapes can occur only inside JSON strings, where the escape means the same.
      printLine((await exportRun(store, record.runId)).trimEnd());
      return EXIT.completed;
    }),
});
