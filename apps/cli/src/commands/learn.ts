import { type Learned, type LearnOptions, learn, readPlaybookData, type Stage } from "@kangae/learn";
import { AGENT_FLAGS } from "../agent-flags.js";
import { EXIT, usageError } from "../exit.js";
import { defineCommand, type Flags, numberFlag } from "../flags.js";
import { OWNER_FLAG, sharedRuns } from "../marked-runs.js";
import { learnedLines } from "../view/learned.js";
import { printJson, printLine, printProblem, printStatus } from "../view/output.js";
import { chosenCases, withEvaluation } from "./eval.js";
import { selectionWith } from "./eval-candidates.js";
import { EVAL_FLAGS, type EvalFlags, listFrom } from "./eval-flags.js";
import { checkOut, writePlaybook } from "./learn-file.js";

const { csv: _csv, html: _html, "min-accuracy": _minAccuracy, ...SHARED_FLAGS } = EVAL_FLAGS;

const OWN_FLAGS = {
  out: { value: "FILE", help: "The playbook to write. Default playbook.json" },
  "from-runs": { help: "Learns from the runs that have feedback" },
  ...OWNER_FLAG,
  teacher: { value: "PROVIDER:ID", help: "A stronger model, which solves rows and writes lessons" },
  stages: { value: "A,B", multiple: true, help: "Default labels,runs. With a teacher, also lessons,instructions" },
  validation: { value: "N", help: "Rows to set aside for scoring. Default: a fifth, up to 40" },
  attempts: { value: "N", help: "Rows to run, for right runs and again for failures. Default 40" },
} as const;

const FLAGS = {
  ...OWN_FLAGS,
  ...SHARED_FLAGS,
  strategy: AGENT_FLAGS.strategy,
  model: AGENT_FLAGS.model,
  playbook: { value: "FILE", help: "A playbook to add to. Default: an empty one" },
  limit: { value: "N", help: "Reads at most N cases" },
  resume: { help: "Reuses saved runs even if that learning finished" },
} as const;

export const command = defineCommand({
  arguments: "FILE",
  flags: FLAGS,
  async run(flags, [file, extra]): Promise<number> {
    if (extra || !(file || flags["from-runs"]))
      throw usageError("Name one file of cases, or give --from-runs: kangae learn FILE.");
    if (flags.owners && !flags["from-runs"]) throw usageError("--owners goes with --from-runs.");
    if (/[,、，]/.test(`${flags.strategy}${flags.model}`))
      throw usageError("A playbook is learned with one strategy and one model.");
    const { out = "playbook.json", strategy, model } = flags;
    // The agent's own playbook may be the very file that is yet to be written.
    const shared: EvalFlags = {
      ...flags,
      playbook: "none",
      strategy: strategy ? [strategy] : undefined,
      model: model ? [model] : undefined,
    };
    const options = await optionsFrom(flags);
    const cases = file ? await chosenCases(file, shared) : [];
    await checkOut(out);

    const learned = await withEvaluation(shared, async (project, { candidates: [candidate], ...evaluation }) => {
      const { agent, options: given } = await project.select(selectionWith(shared, model, strategy));
      const runs = flags["from-runs"]
        ? await sharedRuns(agent.store, agent.name, listFrom("owners", flags.owners))
        : [];
      const teacher = flags.teacher
        ? await project.select({ ...selectionWith(shared, flags.teacher), tools: [] })
        : undefined;
      const { settings, meta } = candidate ?? {};
      return learn({ ...evaluation, ...options, agent: given, cases, runs, teacher: teacher?.model, settings, meta });
    });
    if (!learned) return EXIT.cancelled;
    // After an interruption the file stays as it was. A cap is a wish for the best playbook within it.
    const mayWrite = learned.status === "complete" || learned.status === "cost-limit";
    const written =
      mayWrite && learned.stages.some(({ kept }) => kept) ? writePlaybook(out, learned.playbook) : undefined;
    if (flags.json) printJson({ ...learned, playbook: written ? out : null });
    else printLine([...learnedLines(learned), written ?? "No playbook was written."].join("\n"));
    return exitStatus(learned);
  },
});

async function optionsFrom(flags: Flags<typeof FLAGS>): Promise<Partial<LearnOptions>> {
  return {
    start: flags.playbook && flags.playbook !== "none" ? await readPlaybookData(flags.playbook) : undefined,
    stages: listFrom("stages", flags.stages) as Stage[] | undefined,
    validation: numberFlag("validation", flags.validation, { min: 0 }),
    attempts: numberFlag("attempts", flags.attempts),
  };
}

function exitStatus({ status, error }: Learned): number {
  if (status === "complete") return EXIT.completed;
  if (status === "errors") printProblem(`Some cases could not be run: ${error}`);
  printStatus(`To go on from here, run the same command again${status === "cost-limit" ? " with a higher cap" : ""}.`);
  return status === "interrupted" ? EXIT.cancelled : EXIT.failed;
}
