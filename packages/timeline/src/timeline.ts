import type { ErrorInfo, Json, RecordedEvent, RunResult } from "@kangae/core";
import { type Ask, askOf, editIn } from "./asks.js";
import type { EventOf } from "./events.js";

/** A model or tool call, with its result once there is one. */
export interface Step {
  kind: "step";
  call: EventOf<"model-call" | "tool-call">;
  result?: EventOf<"model-result" | "tool-result">;
  title: string;
  /**
   * - `open`: it has no result yet, and `waiting` if that is because a person has been asked.
   * - `unknown`: a write that started and gave no result, so it may have happened.
   * - `reused`: the tool did not run, and this is the result of an earlier call.
   * - `stopped`: the run ended or started again without a result for it.
   */
  state: "open" | "waiting" | "done" | "failed" | "denied" | "unknown" | "reused" | "stopped";
  /** The arguments that a person put in place of the call's. */
  edited?: Json;
  error?: ErrorInfo;
  /** Leaves out time spent suspended. */
  ms?: number;
  compactions: string[];
  /** What hooks decided about the call. */
  decisions: EventOf<"hook">[];
}

export type Row = Step | Ask | { kind: "event"; event: RecordedEvent };

export interface Totals {
  modelCalls: number;
  toolCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** Left out when a price is unknown, or when the only model calls ended without saying what they used. */
  usd?: number;
  ms: number;
}

/** How the run stopped, if it has. One that is not `isOver` can go on. */
export type Ending = RunResult & { isOver: boolean; actor?: string };

export interface Timeline {
  rows: Row[];
  steps: Step[];
  asks: Ask[];
  totals: Totals;
  ending?: Ending;
}

/** What a run's events say happened. It takes time in proportion to their number. */
export function readTimeline(events: readonly RecordedEvent[]): Timeline {
  const rows: Row[] = [];
  const steps = new Map<string, Step>();
  const asks = new Map<string, Ask>();
  const startedMs = new Map<Step, number>();
  const compactions = new Map<string, string[]>();
  // A hook can decide before its call is recorded.
  const decisions = new Map(events.flatMap((event) => ("step" in event ? [[event.id, [] as Step["decisions"]]] : [])));
  /** By call, its latest question. By scope, the question that nothing has followed yet. */
  const lastAsks = new Map<string, Ask>();
  const unsettled = new Set<Step>();
  const openAsks = new Set<Ask>();
  const compactionsOf = (id: string): string[] => compactions.get(id) ?? compactions.set(id, []).get(id) ?? [];
  let ending: Ending | undefined;
  let runningMs = 0;

  function start(call: Step["call"]): void {
    const notes = { compactions: compactionsOf(call.id), decisions: decisions.get(call.id) ?? [] };
    const step: Step = { kind: "step", call, title: titleOf(call), state: "open", ...notes };
    const inherited = call.type === "tool-call" && call.continues ? lastAsks.get(call.continues) : undefined;
    if (inherited?.answer) lastAsks.set(call.id, inherited);
    lastAsks.delete(`${call.path}/`);
    steps.set(call.id, step);
    startedMs.set(step, runningMs);
    unsettled.add(step);
    rows.push(step);
  }

  function settle(step: Step, outcome: Partial<Step>): void {
    Object.assign(step, outcome, { ms: runningMs - (startedMs.get(step) ?? 0) });
  }

  function ask(event: EventOf<"question">): void {
    const step = steps.get(event.id);
    const key = step ? event.id : `${event.question.path}/`;
    const asked = askOf(event, step?.call.step, lastAsks.get(key));
    if (asked.question.kind === "approval" || !step) lastAsks.set(key, asked);
    asks.set(event.question.id, asked);
    openAsks.add(asked);
    rows.push(asked);
  }

  function abandon(): void {
    for (const step of unsettled) if (step.state === "open") step.state = "stopped";
    for (const asked of openAsks) asked.state = "withdrawn";
    unsettled.clear();
    openAsks.clear();
  }

  function end({ result, actor, final, failedIn }: EventOf<"result">): void {
    ending = { ...result, actor, isOver: final === true || result.status === "completed" };
    const culprit = steps.get(failedIn ?? "") ?? soleOpenModelCall(unsettled, result);
    if (culprit && culprit.state !== "unknown") settle(culprit, { state: "failed", error: result.error });
    if (ending.isOver) abandon();
  }

  for (const [index, event] of events.entries()) {
    const followsPause = ending || event.type === "run-resume" || event.type === "answer";
    if (!followsPause) runningMs += Math.max(0, event.at - (events[index - 1] ?? event).at);
    switch (event.type) {
      case "model-call":
      case "tool-call":
        start(event);
        break;
      case "model-result":
      case "tool-result": {
        const step = steps.get(event.id);
        if (!step) break;
        settle(step, { result: event, state: stateOf(event), error: "error" in event ? event.error : undefined });
        if (event.type === "model-result" || !event.interrupted) unsettled.delete(step);
        break;
      }
      case "question":
        ask(event);
        break;
      case "answer": {
        const asked = asks.get(event.questionId);
        if (!asked) break;
        Object.assign(asked, { state: "answered", answer: { value: event.value, at: event.at, actor: event.actor } });
        openAsks.delete(asked);
        break;
      }
      case "run-resume":
        ending = undefined;
        // What the pause cut short is taken up again. A write stays in doubt until it has a result.
        for (const step of unsettled) if (step.state !== "unknown") Object.assign(step, REOPENED);
        break;
      case "hook":
        if (decisions.has(event.id)) decisions.get(event.id)?.push(event);
        else rows.push({ kind: "event", event });
        break;
      case "result":
        end(event);
        break;
      default:
        if (event.type === "compaction") compactionsOf(event.id).push(event.description);
        if (event.type === "restart") abandon();
        if (event.type === "note") lastAsks.delete(`${event.path}/`);
        rows.push({ kind: "event", event });
    }
  }

  const all = [...steps.values()];
  for (const step of all) {
    const last = lastAsks.get(step.call.id);
    step.edited = last?.isRefused ? undefined : editIn(last);
  }
  for (const asked of openAsks) markWaiting(asked, all, unsettled);
  if (ending && ending.status !== "suspended") {
    for (const step of unsettled) if (step.state === "open") step.state = "stopped";
  }
  return { rows, steps: all, asks: [...asks.values()], totals: totalsOf(all, runningMs), ending };
}

const REOPENED: Partial<Step> = { state: "open", result: undefined, error: undefined, ms: undefined };

function titleOf(call: Step["call"]): string {
  return call.type === "model-call" ? (call.label ?? "model") : call.name;
}

function stateOf(result: NonNullable<Step["result"]>): Step["state"] {
  if (result.type === "model-result") return result.error ? "failed" : "done";
  if (result.uncertain) return "unknown";
  if (result.denied) return "denied";
  if (result.interrupted) return "stopped";
  if (result.reused) return "reused";
  return result.message.isError ? "failed" : "done";
}

/** A journal of format 1 does not name the call that failed its run. With one in flight, it was that one. */
function soleOpenModelCall(unsettled: ReadonlySet<Step>, { status, error }: RunResult): Step | undefined {
  const open =
    status === "failed" && error?.code !== "strategy_failed"
      ? [...unsettled].filter(({ call }) => call.type === "model-call")
      : [];
  return open.length === 1 ? open[0] : undefined;
}

function markWaiting(asked: Ask, steps: readonly Step[], unsettled: ReadonlySet<Step>): void {
  const step = steps[(asked.step ?? 0) - 1];
  if (!step) return;
  if (!unsettled.has(step)) asked.state = "withdrawn";
  else if (asked.question.kind === "unknown-outcome") step.state = "unknown";
  else step.state = "waiting";
}

function totalsOf(steps: readonly Step[], ms: number): Totals {
  const models = steps.filter(({ call }) => call.type === "model-call");
  const usages = steps.flatMap(({ result }) => (result?.type === "model-result" && result.usage) || []);
  const sum = (key: "inputTokens" | "outputTokens" | "usd"): number =>
    usages.reduce((total, usage) => total + (usage[key] ?? 0), 0);
  const isPriced = usages.length > 0 ? usages.every(({ usd }) => usd !== undefined) : models.length === 0;
  return {
    modelCalls: models.length,
    toolCalls: steps.length - models.length,
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    usd: isPriced ? sum("usd") : undefined,
    ms,
  };
}
