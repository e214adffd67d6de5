import { mergeLimits } from "../engine/limits.js";
import { kangaeError } from "../errors.js";
import { execute } from "../execution/execute.js";
import { screenTurn } from "../hooks/input.js";
import { readInput } from "../input.js";
import { FORMAT, type StoredLimits } from "../journal/entries.js";
import { INPUT_ID, newId } from "../journal/ids.js";
import { type RunLog, runContextOf } from "../journal/run-log.js";
import { createThread, type Thread } from "../journal/thread.js";
import { createWriter, type Writer } from "../journal/writer.js";
import { modelName } from "../model/catalogue.js";
import type { Definition } from "../options.js";
import type { RunOptions, SubmitOptions, Submitted } from "../types/agent.js";
import type { AgentInput } from "../types/message.js";
import type { RunResult } from "../types/result.js";
import { checkNames, checkThreadOwner, mergeVars } from "./identity.js";
import { loadThread } from "./load.js";
import { retryConflicts, withClaim } from "./open.js";
import { openTurn, type TurnOptions } from "./turn.js";

/** A turn that has been checked and not yet stored. */
interface Turn extends Pick<SubmitOptions, "meta" | "owner" | "key" | "vars">, TurnOptions {
  threadId: string;
  limits: StoredLimits;
}

export async function startRun(agent: Definition, input: AgentInput, options: RunOptions = {}): Promise<RunResult> {
  const { store } = agent;
  const { signal, handOver, onEvent, approveAll, actor } = options;
  const turn = await checkTurn(agent, input, options);
  // Before the claim, which would tell a stranger that the thread is busy, or keep its owner out for a moment.
  if (turn.owner !== undefined && options.threadId) {
    checkThreadOwner(turn.owner, (await store.listRuns({ threadId: turn.threadId, limit: 1 }))[0]);
  }
  return withClaim(store, turn.threadId, async (released) => {
    const thread = options.threadId ? await loadThread(store, turn.threadId) : createThread([]);
    checkThreadOwner(turn.owner, thread.runs[0]?.start);
    const writer = createWriter(store, turn.threadId, thread);
    const log = await recordStart(agent, thread, writer, turn);
    return execute({ agent, store, thread, writer, log, released, signal, handOver, onEvent, approveAll, actor });
  });
}

export async function submitRun(agent: Definition, input: AgentInput, options: SubmitOptions = {}): Promise<Submitted> {
  const { store } = agent;
  const { owner, key } = options;
  const turn = { ...(await checkTurn(agent, input, options)), key };
  const { threadId } = turn;
  return retryConflicts(async () => {
    const thread = options.threadId ? await loadThread(store, threadId) : createThread([]);
    checkThreadOwner(owner, thread.runs[0]?.start);
    const earlier = key === undefined ? undefined : thread.startWith(key);
    if (earlier) return { runId: earlier.runId, threadId, isNew: false };
    const writer = createWriter(store, threadId, thread);
    const { start } = await recordStart(agent, thread, writer, turn);
    await writer.flush();
    return { runId: start.runId, threadId, isNew: true };
  });
}

async function checkTurn(agent: Definition, input: AgentInput, options: RunOptions): Promise<Turn> {
  const { threadId = newId("thread"), meta, owner, vars, actor, wholeHistory, replaces, denyPending } = options;
  checkNames(options);
  if (typeof threadId !== "string" || !/^[^\p{Cc}\p{Cs}]{1,200}$/u.test(threadId)) {
    throw kangaeError("invalid_input", "A thread id must be 1 to 200 characters, with no control characters.");
  }
  const limits = mergeLimits(agent.limits, options.limits);
  const added = await readInput(agent, input, options.signal);
  return { threadId, meta, owner, vars, actor, wholeHistory, replaces, denyPending, added, limits };
}

async function recordStart(agent: Definition, thread: Thread, writer: Writer, turn: Turn): Promise<RunLog> {
  const previous = thread.runs.at(-1);
  const vars = mergeVars(previous?.start.vars, turn.vars);
  const owner = previous ? previous.start.owner : turn.owner;
  const { decided, messages, state, ...opening } = await openTurn(thread, writer, turn, (added) =>
    screenTurn(agent.guard, runContextOf({ vars, owner }), added),
  );
  // With no await from here on, the run and its messages are saved by one append.
  thread.record({
    type: "run-start",
    format: FORMAT,
    runId: newId("run"),
    threadId: turn.threadId,
    agent: agent.name,
    strategy: agent.strategy.name,
    model: modelName(agent.model),
    messages: thread.pool.putList(messages),
    state: state ?? thread.pool.put({}),
    ...opening,
    limits: turn.limits,
    meta: turn.meta,
    owner,
    vars,
    key: turn.key,
  });
  if (decided) thread.record({ type: "hook", id: INPUT_ID, ...decided });
  return thread.runs.at(-1) as RunLog;
}
