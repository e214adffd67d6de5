import {
  type Decision,
  isModelFault,
  type Question,
  type RunEvent,
  type RunResult,
  type RunTrace,
  readRun,
} from "@kangae/core";
import type { Candidate, EvalOptions } from "../types.js";

/** These and the model's faults are the agent's own doing. Any other, such as an outage, says nothing about its answers. */
const STRATEGY_FAULTS = ["strategy_failed", "invalid_strategy"];

/** What the cases of one evaluation share. */
export interface Session extends Pick<EvalOptions, "approve" | "maxCost" | "maxCalls" | "signal"> {
  /** In US dollars, by run. */
  costs: Map<string, number>;
  usd: number;
  /** Model calls, by run. */
  calls: Map<string, number>;
  modelCalls: number;
  /** Some call had no known price, so `usd` is too low. */
  isUnpriced?: boolean;
}

export type Runner = Pick<Candidate, "agent" | "meta"> & Pick<EvalOptions, "limits">;

export interface TurnRequest {
  threadId: string;
  input: string;
  seed?: string | number;
  /** The run that an earlier evaluation began for this turn. */
  savedRunId?: string;
  /** Otherwise only what is saved is read. */
  mayRun: boolean;
}

export function isStopped(session: Session): boolean {
  return Boolean(session.signal?.aborted) || isOverCap(session);
}

function isOverCap({ usd, maxCost, isUnpriced = false, modelCalls, maxCalls = Infinity }: Session): boolean {
  return modelCalls >= maxCalls || (maxCost !== undefined && (isUnpriced || usd >= maxCost));
}

/** Whether the run has shown what the agent does, so that trying it again would be a second chance. */
export function isSettled({ result, questions }: RunTrace): boolean {
  if (result?.status === "suspended") return questions.every(({ kind }) => kind === "input");
  if (result?.status === "failed")
    return isModelFault(result.error) || STRATEGY_FAULTS.includes(result.error?.code ?? "");
  return result?.status === "completed";
}

/** Takes a turn as far as it will go: from the start, from where it stopped, or not at all if it is settled. */
export async function takeTurn(session: Session, runner: Runner, request: TurnRequest): Promise<RunTrace | undefined> {
  const { store } = runner.agent;
  const saved = request.savedRunId ? await readRun(store, request.savedRunId, { heldText: true }) : undefined;
  if (saved) recordCost(session, saved.record.runId, saved.usage.usd);
  if (saved) recordCalls(session, saved.record.runId, repliesIn(saved));
  if ((saved && isSettled(saved)) || !request.mayRun || isStopped(session)) return saved;
  // A call that was left open is sent again with no new event.
  if (saved) recordCalls(session, saved.record.runId, saved.usage.modelCalls);
  const { runId, usage } = await execute(session, runner, request);
  recordCost(session, runId, usage.usd);
  const trace = await readRun(store, runId, { heldText: true });
  recordCalls(session, runId, repliesIn(trace));
  return trace;
}

function repliesIn({ events }: RunTrace): number {
  return events.filter(({ type }) => type === "model-result").length;
}

function recordCalls(session: Session, runId: string, count: number): void {
  session.modelCalls += count - (session.calls.get(runId) ?? 0);
  session.calls.set(runId, count);
}

async function execute(session: Session, { agent, limits, meta }: Runner, request: TurnRequest): Promise<RunResult> {
  const stop = new AbortController();
  let runId = "";
  // The cap pauses a run. A limit of the engine's would force a hasty answer, which would then count as wrong.
  function onEvent(event: RunEvent): void {
    if (event.type === "run-start" || event.type === "run-resume") runId = event.runId;
    if (event.type === "model-call" && isOverCap(session)) stop.abort();
    else if (event.type === "model-call") recordCalls(session, runId, (session.calls.get(runId) ?? 0) + 1);
    if (event.type === "model-result" && event.usage) {
      const { usd } = event.usage;
      recordCost(session, runId, usd === undefined ? undefined : usd + (session.costs.get(runId) ?? 0));
    }
  }
  const signal = session.signal ? AbortSignal.any([session.signal, stop.signal]) : stop.signal;
  // A score must come from one version of the agent, so a saved run may not go on under another.
  const options = { signal, onEvent, limits, meta, strict: true };

  const vars = request.seed === undefined ? undefined : { seed: request.seed };
  let result = request.savedRunId
    ? await agent.resume(request.savedRunId, {}, options)
    : await agent.run(request.input, { ...options, threadId: request.threadId, vars });
  const decide = ({ needsPerson }: Question): Decision =>
    session.approve && !needsPerson ? { approve: true } : { approve: false, reason: "nobody is here to approve it." };
  while (result.status === "suspended" && !signal.aborted) {
    const approvals = result.questions.filter(({ kind }) => kind === "approval");
    if (approvals.length === 0) break;
    result = await agent.resume(
      result.runId,
      Object.fromEntries(approvals.map((asked) => [asked.id, decide(asked)])),
      options,
    );
  }
  return result;
}

function recordCost(session: Session, runId: string, usd: number | undefined): void {
  session.isUnpriced ||= usd === undefined;
  if (usd === undefined) return;
  const total = session.usd + usd - (session.costs.get(runId) ?? 0);
  session.usd = Math.round(total * 1e12) / 1e12;
  session.costs.set(runId, usd);
}
