import { kangaeError } from "../errors.js";
import { describeEnds } from "../journal/describe-calls.js";
import type { DataId, EntryOf } from "../journal/entries.js";
import { WHOLE_RUN } from "../journal/ids.js";
import { withKept } from "../journal/kept.js";
import { openQuestions, type RunLog } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import { openToolCallIds } from "../journal/tool-results.js";
import { toolTranscript } from "../journal/transcript.js";
import { ownMessages, standingTurns } from "../journal/turns.js";
import type { Writer } from "../journal/writer.js";
import { writeResults } from "../journal/writes.js";
import { assistantMessage, isPinned, textOf } from "../messages.js";
import { reportMessage } from "../report.js";
import type { RunOptions } from "../types/agent.js";
import type { HookDecision } from "../types/hooks.js";
import type { Message } from "../types/message.js";
import type { RunRecord } from "../types/store.js";
import { unusualIn } from "../values/unusual.js";
import { isNotice, isSaid, type Join, joinHistory, joinInPlaceOf } from "./history.js";

/** A new turn would leave such a run behind for good, with whatever a person had approved in it. */
const UNFINISHED: Partial<Record<RunRecord["status"], string>> = {
  running: "is still running, or was interrupted. Resume or cancel it first",
  suspended: "is waiting for an answer. Resume or cancel it first, or set denyPending",
  diverged: "has diverged from its journal. Resume or cancel it first",
};
const WITHDRAWN =
  "[The user has withdrawn what followed here. It had already made these calls that change things, and they have not been undone.]";

export interface TurnOptions extends Pick<RunOptions, "wholeHistory" | "replaces" | "denyPending" | "actor"> {
  added: Message[];
}

interface Opening extends Pick<EntryOf<"run-start">, "added" | "given" | "replaces"> {
  messages: Message[];
  state?: DataId;
  decided?: HookDecision;
}

/** What the next turn starts from. `screen` sees only the messages that are new. A paused turn that it overtakes is closed first. */
export async function openTurn(
  thread: Thread,
  writer: Writer,
  turn: TurnOptions,
  screen: (added: readonly Message[]) => Promise<{ messages: readonly Message[]; decided?: HookDecision }>,
): Promise<Opening> {
  const previous = thread.runs.at(-1);
  const { added: given, replaced } = joinOf(thread, turn);
  const overtakes = previous?.end?.status === "suspended" && (turn.denyPending || replaced);
  const unfinished = previous && !overtakes && UNFINISHED[previous.end?.status ?? "running"];
  if (unfinished) throw kangaeError("thread_unfinished", `Run ${previous.start.runId} of this thread ${unfinished}.`);
  const { messages: added, decided } = await screen(given);
  if (overtakes) {
    closePaused(thread, previous, turn.actor);
    // An append updates one row of the index of runs.
    await writer.flush();
  }

  const { history, inherited } = replaced ? historyUpTo(thread, replaced) : historyAfter(thread, previous);
  const pinned = unusualIn(history).findLast(isPinned);
  const messages = [...history, ...added.filter((message) => !isPinned(message) || textOf(message) !== textOf(pinned))];
  const own = messages.length - inherited;
  return {
    messages,
    added: own === 1 ? undefined : own,
    given: decided && [...history.slice(inherited), ...given].filter(isSaid).length,
    decided,
    state: replaced?.run.start.state ?? (previous && stateAfter(thread, previous)),
    replaces: replaced?.run.start.runId,
  };
}

function stateAfter({ pool }: Thread, run: RunLog): DataId {
  return run.end?.state ?? pool.put(withKept(pool, run, WHOLE_RUN, pool.get(run.start.state)));
}

function joinOf(thread: Thread, { added, replaces, wholeHistory }: TurnOptions): Join {
  if (replaces !== undefined) {
    if (wholeHistory) throw kangaeError("invalid_option", 'Give "replaces" or "wholeHistory", not both.');
    const run = standingTurns(thread).find(({ start }) => start.runId === replaces);
    if (run) return joinInPlaceOf(thread, run, added);
    throw thread.runs.some(({ start }) => start.runId === replaces)
      ? kangaeError("run_superseded", `Run ${replaces} has been replaced already.`)
      : kangaeError("run_not_found", `There is no run ${JSON.stringify(replaces)} in this thread. Give its threadId.`);
  }
  const mayBeWhole = thread.runs.length > 0 && (wholeHistory ?? added.some(({ role }) => role === "assistant"));
  return (mayBeWhole && joinHistory(thread, added, wholeHistory === true)) || { added };
}

function closePaused(thread: Thread, run: RunLog, actor: string | undefined): void {
  const value = { approve: false, reason: "they wrote another message instead." };
  for (const { question } of openQuestions(run)) {
    if (question.kind === "approval") thread.record({ type: "answer", questionId: question.id, value, actor });
  }
  for (const id of openToolCallIds(run)) thread.record({ type: "interrupted", id });
  thread.record({ type: "run-end", status: "cancelled", final: true, actor });
}

/** `inherited` counts the messages at its start that belong to turns which still stand. */
interface History {
  history: Message[];
  inherited: number;
}

/** A turn that did not complete still leaves its task and its tool calls, so that the model knows what was done. */
function historyAfter({ pool }: Thread, run: RunLog | undefined): History {
  if (!run) return { history: [], inherited: 0 };
  const history =
    run.end?.messages !== undefined
      ? pool.getList(run.end.messages)
      : [
          ...pool.getList(run.start.messages),
          ...toolTranscript(pool, run, WHOLE_RUN),
          assistantMessage("(This turn was stopped before it was answered.)"),
        ];
  return { history, inherited: history.length };
}

/** What was said after that point is gone, but the model is told of what was written. */
function historyUpTo(thread: Thread, { run, dropped }: NonNullable<Join["replaced"]>): History {
  const { pool, runs } = thread;
  const before = pool.getList(run.start.messages);
  const cut = before.length - dropped;
  const writes = runs.slice(runs.indexOf(run)).flatMap((later) => writeResults(pool, later, WHOLE_RUN));
  const notice = writes.length > 0 ? [reportMessage(`${WITHDRAWN}\n${describeEnds(writes)}`, writes)] : [];
  return {
    history: [...before.filter((message, index) => index < cut || isNotice(message)), ...notice],
    inherited: before.length - ownMessages(thread, run).length,
  };
}
