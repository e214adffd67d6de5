import { exportRun, type RunTrace } from "@kangae/core";
import { EXIT, usageError } from "../exit.js";
import { defineCommand, numberFlag } from "../flags.js";
import { commandLine } from "../invocation.js";
import { findRun, STORE_FLAGS, withStore } from "../stored-runs.js";
import { printJson, printLine } from "../view/output.js";
import { questionLines } from "../view/summary.js";
import { requestLines, traceLines } from "../view/trace.js";

export const command = defineCommand({
  arguments: "RUN",
  flags: {
    step: { value: "N", help: "Shows exactly what the model was sent at this step" },
    json: { help: "Prints the journal's entries, or with --step the request" },
    ...STORE_FLAGS,
  },
  run: (flags, positionals) =>
    withStore(flags, async (store) => {
      const trace = await findRun(store, positionals);
      const { runId } = trace.record;
      const step = numberFlag("step", flags.step);
      if (step !== undefined) {
        const sent = sentAt(trace, step);
        if (flags.json) printJson(sent);
        else printLine([`Sent to ${sent.model}`, ...requestLines(sent.request)].join("\n"));
      } else if (flags.json) {
        const lines = (await exportRun(store, runId)).trimEnd().split("\n");
        printJson({
          ...trace.record,
          result: trace.result,
          feedback: trace.feedback,
          entries: lines.map((line) => JSON.parse(line)),
        });
      } else {
        const resume = (...args: string[]): string => commandLine("resume", runId, ...args);
        printLine([...traceLines(trace), ...trace.questions.flatMap((open) => questionLines(open, resume))].join("\n"));
      }
      return EXIT.completed;
    }),
});

function sentAt(trace: RunTrace, step: number): NonNullable<ReturnType<RunTrace["sent"]>> {
  const call = trace.events.find((event) => event.type === "model-call" && event.step === step);
  const sent = call?.type === "model-call" ? trace.sent(call.id) : undefined;
  if (!sent) throw usageError(`Step ${step} is not a model call. Leave out --step to see the steps.`);
  return sent;
}
