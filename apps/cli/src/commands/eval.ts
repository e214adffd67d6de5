import { basename } from "node:path";
import { openProject, type Project } from "@kangae/config";
import {
  type Case,
  type EvalOptions,
  evaluate,
  formatTable,
  type ReadOptions,
  type Report,
  readCases,
} from "@kangae/eval";
import { limitsFrom } from "../agent-flags.js";
import { EXIT, usageError } from "../exit.js";
import { defineCommand, numberFlag } from "../flags.js";
import { printJson, printLine, printProblem, printStatus } from "../view/output.js";
import { openCache } from "./eval-cache.js";
import { candidatesFrom, scorerFrom } from "./eval-candidates.js";
import { checkOutputs, writeOutputs } from "./eval-files.js";
import { columnsFrom, EVAL_FLAGS, type EvalFlags, minAccuracyFrom } from "./eval-flags.js";
import { showProgress } from "./eval-progress.js";

/** A wrapper such as npm passes Ctrl-C on, so one key press can arrive twice. */
const SECOND_INTERRUPT_MS = 1000;

export const command = defineCommand({
  arguments: "FILE",
  flags: EVAL_FLAGS,
  async run(flags, [file, extra]): Promise<number> {
    if (!file || extra) throw usageError("Name one file of cases: kangae eval FILE -s cot,react.");
    const minAccuracy = minAccuracyFrom(flags["min-accuracy"]);
    const cases = await chosenCases(file, flags);
    checkOutputs(file, flags);

    const report = await withEvaluation(flags, (_project, options) => evaluate({ ...options, cases }));
    if (!report) return EXIT.cancelled;
    if (flags.json) printJson(withoutTraces(report));
    else printLine(formatTable(report).trimEnd());
    writeOutputs(report, basename(file), flags);
    return exitStatus(report, minAccuracy);
  },
});

export async function chosenCases(file: string, flags: EvalFlags): Promise<Case[]> {
  const { decimal } = flags;
  if (decimal !== undefined && decimal !== "point" && decimal !== "comma") {
    throw usageError(`--decimal must be point or comma, not "${decimal}".`);
  }
  const offset = numberFlag("offset", flags.offset, { min: 0 }) ?? 0;
  const limit = numberFlag("limit", flags.limit) ?? Infinity;
  const options: ReadOptions = {
    questionColumn: flags["question-column"],
    answerColumn: flags["answer-column"],
    contextColumns: columnsFrom("context-column", flags),
    choicesColumns: columnsFrom("choices-column", flags),
    answerIs: flags["answer-is"],
    decimal,
    onNotice: flags.quiet ? undefined : printStatus,
  };
  const cases = await readCases(file, options);
  if (offset >= cases.length)
    throw usageError(`--offset ${offset} leaves nothing: ${file} ends at case ${cases.length}.`);
  return cases.slice(offset, offset + limit);
}

/** Gives nothing when it is interrupted before the first case, as during a download. */
export async function withEvaluation<Value>(
  flags: EvalFlags,
  work: (project: Project, options: Omit<EvalOptions, "cases">) => Promise<Value>,
): Promise<Value | undefined> {
  if (flags.resume && flags.fresh) throw usageError("Choose one of --resume and --fresh.");
  const maxCalls = numberFlag("max-calls", flags["max-calls"]);
  const { usd: maxCost, ...limits } = limitsFrom(flags);
  const concurrency = numberFlag("concurrency", flags.concurrency);
  const notice = flags.quiet ? (): void => {} : printStatus;
  const cache = flags.cache ? openCache() : undefined;
  const project = await openProject({
    cwd: process.cwd(),
    config: flags.config,
    wrapModel: cache?.wrapModel,
    onNotice: notice,
  });
  const progress = flags.quiet ? undefined : showProgress();
  const stop = new AbortController();
  function interrupt(): void {
    if (stop.signal.aborted && Date.now() - stop.signal.reason.at > SECOND_INTERRUPT_MS) process.exit(EXIT.cancelled);
    stop.abort(Object.assign(new Error("Interrupted."), { name: "AbortError", at: Date.now() }));
  }
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    const candidates = await candidatesFrom(project, flags, notice);
    const scorer = await scorerFrom(project, flags, candidates);
    const resume = flags.fresh ? false : flags.resume;
    const options = { candidates, scorer, limits, maxCost, maxCalls, concurrency, resume, approve: flags.yes };
    return await work(project, { ...options, signal: stop.signal, onProgress: progress?.update });
  } catch (error) {
    if (stop.signal.aborted) return undefined;
    throw error;
  } finally {
    progress?.clear();
    if (cache) notice(cache.summary());
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    await project.close();
  }
}

/** Each result names its runs, whose whole traces `kangae show` prints. */
function withoutTraces(report: Report): unknown {
  const results = report.results.map((result) => ({
    ...result,
    turns: result.turns.map(({ trace, ...turn }) => turn),
  }));
  return { ...report, results };
}

function exitStatus({ status, candidates, results }: Report, minAccuracy = 0): number {
  if (status !== "complete") {
    const areOnlyRefused = results.every(({ status, error }) => status === "scored" || error?.code === "bad_request");
    const change = status === "cost-limit" ? " with a higher cap" : areOnlyRefused ? " with --resume" : "";
    printStatus(`To go on from here, run the same command again${change}.`);
    return status === "interrupted" ? EXIT.cancelled : EXIT.failed;
  }
  // A sum of partial scores can fall a rounding error short.
  const below = candidates.filter(({ accuracy = 0 }) => accuracy < minAccuracy - 1e-9).map(({ name }) => name);
  if (below.length === 0) return EXIT.completed;
  printProblem(`Below the minimum accuracy of ${Number((minAccuracy * 100).toFixed(2))}%: ${below.join(", ")}.`);
  return EXIT.failed;
}
