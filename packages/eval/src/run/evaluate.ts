import { kangaeError, type Model } from "@kangae/core";
import { compareAll, summarise } from "../report/statistics.js";
import type { CaseResult, EvalOptions, Report, Scorer } from "../types.js";
import { type Job, runCase } from "./case.js";
import { checkOptions } from "./check.js";
import { hasWorkLeft, openRound, type Round } from "./saved.js";
import { isStopped, type Session } from "./turn.js";

const DEFAULT_CONCURRENCY = 4;
/** A candidate whose service is down is left for later, rather than made to wait out its retries on every case. */
const MAX_ERRORS_IN_A_ROW = 3;
/** These belong to one case, and would return on every resume, so they must not hold up the others. */
const CASE_ERRORS = ["bad_request", "unknown_outcome"];

/** Runs every candidate on every case, and scores and compares them. */
export async function evaluate(options: EvalOptions): Promise<Report> {
  checkOptions(options);
  const { cases, candidates, scorer = "auto", limits, approve, maxCost, maxCalls, signal } = options;
  const session: Session = {
    approve,
    maxCost,
    maxCalls,
    signal,
    costs: new Map(),
    usd: 0,
    calls: new Map(),
    modelCalls: 0,
  };
  const rounds = new Map<string, Round>();
  let undone = new Set(candidates.map(({ name }) => name));
  try {
    const entrants: Omit<Job, "item">[] = [];
    // Loading a model is no part of the first case's time, and it can settle the model's id.
    for (const { model } of candidates) await model.prepare?.(signal ?? new AbortController().signal);
    const isResuming = await hasWorkLeft(options);
    for (const candidate of candidates) {
      const round = await openRound(candidate, options, isResuming);
      rounds.set(candidate.name, round);
      const runner = { agent: candidate.agent, meta: candidate.meta, limits };
      entrants.push({ candidate: candidate.name, runner, round: round.id, scorer });
    }
    // Case by case, so that an evaluation that stops early still has pairs to compare.
    const jobs = cases.flatMap((item) => entrants.map((entrant) => ({ ...entrant, item })));
    const results = await runJobs(session, jobs, options);
    undone = new Set(results.filter((result) => !isFinal(result)).map(({ candidate }) => candidate));
    const status = statusOf(session, results);
    if (status === "cost-limit" && maxCost !== undefined && session.isUnpriced) {
      const mend = "Give the model a price, or go on without the cap.";
      throw kangaeError("price_unknown", `A model's price is unknown, so the spending cap cannot be kept. ${mend}`);
    }
    const summaries = candidates.map(({ name, model }) => ({
      name,
      model: nameOf(model),
      ...summarise(results.filter(({ candidate }) => candidate === name)),
    }));
    const usd = session.isUnpriced ? undefined : session.usd;
    const comparisons = compareAll(
      candidates.map(({ name }) => name),
      results,
    );
    return {
      status,
      scorer: scorerName(scorer),
      usd,
      modelCalls: session.modelCalls,
      candidates: summaries,
      comparisons,
      cases,
      results,
    };
  } finally {
    await Promise.all(
      [...rounds].map(([name, round]) => round.close({ finished: undone.size === 0, done: !undone.has(name) })),
    );
  }
}

async function runJobs(session: Session, jobs: Job[], options: EvalOptions): Promise<CaseResult[]> {
  // All that is saved is read first, so that the cap knows what has been spent.
  const results: CaseResult[] = [];
  for (const job of jobs) results.push(await runCase(session, job, false));
  const waiting = [...jobs.entries()].filter(([index]) => results[index]?.status !== "scored").reverse();
  const reused = jobs.length - waiting.length;
  let done = reused;
  const report = (latest?: CaseResult): void =>
    options.onProgress?.({ done, total: jobs.length, reused, usd: session.usd, latest });
  report();

  const errorsInARow = new Map<string, number>();
  async function work(): Promise<void> {
    for (let next = waiting.pop(); next && !isStopped(session); next = waiting.pop()) {
      const [index, job] = next;
      if ((errorsInARow.get(job.candidate) ?? 0) >= MAX_ERRORS_IN_A_ROW) continue;
      const result = await runCase(session, job, true);
      results[index] = result;
      if (result.status === "pending") continue;
      const mayRecur = result.error && !CASE_ERRORS.includes(result.error.code);
      errorsInARow.set(job.candidate, mayRecur ? (errorsInARow.get(job.candidate) ?? 0) + 1 : 0);
      done++;
      report(result);
    }
  }
  // Local calls queue for the processor, and the wait would be counted as the case's time.
  const hasLocalModel = options.candidates.some(({ model }) => model.provider === "local");
  const { concurrency = hasLocalModel ? 1 : DEFAULT_CONCURRENCY } = options;
  await Promise.all(Array.from({ length: concurrency }, work));
  return results;
}

/** A request that the server refuses would be refused again, and must not keep the other results in use for ever. */
function isFinal({ status, error }: CaseResult): boolean {
  return status === "scored" || error?.code === "bad_request";
}

function statusOf(session: Session, results: CaseResult[]): Report["status"] {
  if (results.every(({ status }) => status === "scored")) return "complete";
  if (session.signal?.aborted) return "interrupted";
  return isStopped(session) ? "cost-limit" : "errors";
}

function nameOf({ provider, id }: Model): string {
  return `${provider}:${id}`;
}

function scorerName(scorer: Scorer): string {
  if (typeof scorer === "string") return scorer;
  return typeof scorer === "function" ? "custom" : `judge (${nameOf(scorer.judge)})`;
}
