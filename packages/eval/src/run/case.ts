import { kangaeError, type RunTrace } from "@kangae/core";
import { errorInfo } from "@kangae/core/helpers";
import { behaviourFaults } from "../score/behaviour.js";
import { callsOf } from "../score/calls.js";
import { rewardVerdict } from "../score/reward.js";
import type { Verdict } from "../score/rules.js";
import type { Case, CaseResult, Scorer } from "../types.js";
import { quote } from "../values.js";
import { markAnswer } from "./mark.js";
import { runIdsOf, threadIdFor } from "./saved.js";
import { totalSpending, turnResult } from "./trace.js";
import { isSettled, type Runner, type Session, takeTurn } from "./turn.js";

/** How the engine's report begins when a run ends with no answer. The tool results in it are not the agent's words. */
const NO_ANSWER = /^Stopped \(.+\) before an answer was ready\./;

/** One case for one candidate. */
export interface Job {
  item: Case;
  candidate: string;
  runner: Runner;
  round: string;
  scorer: Scorer;
}

/** Unless it `mayRun`, this only reads and scores what an earlier evaluation saved. */
export async function runCase(session: Session, job: Job, mayRun: boolean): Promise<CaseResult> {
  const traces: RunTrace[] = [];
  let outcome: Pick<CaseResult, "status" | "score" | "reasons" | "error">;
  try {
    const verdicts = await converse(session, job, mayRun, traces);
    outcome = verdicts ? scored(verdicts) : { status: "pending", reasons: [] };
  } catch (error) {
    outcome = { status: "error", reasons: [], error: errorInfo(error, "eval_failed") };
  }
  const spent = totalSpending(traces.map(({ usage, seconds }) => ({ ...usage, seconds })));
  return { candidate: job.candidate, caseId: job.item.id, ...outcome, turns: traces.map(turnResult), spent };
}

/** A case is as good as its worst check. */
function scored(verdicts: Verdict[]): Pick<CaseResult, "status" | "score" | "reasons"> {
  const reasons = verdicts.flatMap(({ score, reason }) => (score < 1 && reason ? [reason] : []));
  return { status: "scored", score: Math.min(1, ...verdicts.map(({ score }) => score)), reasons };
}

/** Adds each turn's run to `traces`. Gives nothing if the case is unfinished, and throws what kept it from a score. */
async function converse(
  session: Session,
  job: Job,
  mayRun: boolean,
  traces: RunTrace[],
): Promise<Verdict[] | undefined> {
  const { item, runner, scorer } = job;
  const { store } = runner.agent;
  const threadId = threadIdFor(job.round, item.id);
  const saved = await runIdsOf(store, threadId);
  const verdicts: Verdict[] = [];
  for (const [index, { input, choices, expect = {} }] of item.turns.entries()) {
    const add = ({ score, reason }: Verdict): number =>
      verdicts.push({ score, reason: item.turns.length > 1 ? `Turn ${index + 1}: ${reason}` : reason });
    const trace = await takeTurn(session, runner, {
      threadId,
      input,
      seed: item.seed,
      savedRunId: saved[index],
      mayRun,
    });
    if (trace) traces.push(trace);
    if (!trace?.result || !isSettled(trace)) return trace && mayRun ? throwIfBlocked(trace) : undefined;

    const { runId, status, answer, output, reward, error, questions } = trace.result;
    if (status !== "completed") {
      add({
        score: 0,
        reason: error ? `The run failed: ${error.message}` : `The agent asked ${quote(questions[0]?.prompt)}.`,
      });
      break;
    }
    const calls = callsOf(trace);
    for (const reason of behaviourFaults(expect, trace, calls)) add({ score: 0, reason });
    const [unanswered] = NO_ANSWER.exec(answer) ?? [];
    if (unanswered) {
      add({ score: 0, reason: unanswered });
      continue;
    }
    const expected = [expect.answer ?? []].flat();
    const isLast = index === item.turns.length - 1;
    const earned = isLast && typeof scorer === "function" ? undefined : rewardVerdict(trace.result, item);
    if (earned) add(earned);
    if (expected.length === 0 && !(isLast && typeof scorer === "function")) continue;
    const sample = { question: input, expected, answer, output, reward, calls, fields: item.fields ?? {} };
    const verdict = await markAnswer(sample, { session, store, scorer, choices, runId, mayRun });
    if (!verdict) return undefined;
    add(verdict);
  }
  return verdicts;
}

function throwIfBlocked({ result, questions, record }: RunTrace): undefined {
  if (result?.error) throw kangaeError(result.error.code, result.error.message);
  const unknown = questions.find(({ kind }) => kind === "unknown-outcome");
  if (!unknown) return undefined;
  const mend = `Resume run ${record.runId} to say whether it did, or start the evaluation afresh.`;
  throw kangaeError("unknown_outcome", `A call to ${unknown.tool} was interrupted, and may have taken effect. ${mend}`);
}
