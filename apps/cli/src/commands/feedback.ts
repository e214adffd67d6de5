import { giveFeedback } from "@kangae/core";
import { EXIT, usageError } from "../exit.js";
import { defineCommand } from "../flags.js";
import { findRun, STORE_FLAGS, withStore } from "../stored-runs.js";
import { printLine } from "../view/output.js";
import { feedbackLine } from "../view/summary.js";
import { safeLine } from "../view/text.js";

export const command = defineCommand({
  arguments: "RUN",
  flags: {
    good: { help: "The answer was right" },
    bad: { help: "The answer was wrong" },
    correct: { value: "TEXT", help: "The answer that it should have given" },
    comment: { value: "TEXT", help: "Why" },
    actor: { value: "NAME", help: "Who says so" },
    ...STORE_FLAGS,
  },
  run: (flags, positionals) =>
    withStore(flags, async (store) => {
      const { good = false, bad = false, correct, comment, actor } = flags;
      if (good === (bad || correct !== undefined)) throw usageError("Give one of --good, --bad and --correct TEXT.");
      const { record } = await findRun(store, positionals);
      const feedback = await giveFeedback(store, record.runId, { good, correct, comment }, { actor });
      printLine(`${record.runId}: ${safeLine(record.task, 80)}\n${feedbackLine(feedback)}`);
      return EXIT.completed;
    }),
});
