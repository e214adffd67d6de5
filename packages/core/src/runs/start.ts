import { execute } from "../engine/execute.js";
import { mergeLimits } from "../engine/limits.js";
import { kangaeError } from "../errors.js";
import { FORMAT, type StoredLimits } from "../journal/entries.js";
import { newId, WHOLE_RUN } from "../journal/ids.js";
import type { RunLog } from "../journal/run-log.js";
import { createThread, type Thread } from "../journal/thread.js";
import { toolTranscript } from "../journal/transcript.js";
import { createWriter } from "../journal/writer.js";
import { assistantMessage } from "../messages.js";
import { modelName } from "../model/catalogue.js";
import type { Definition } from "../options.js";
import type { AgentInput, RunOptions, SubmitOptions, Submitted } from "../types/agent.js";
import type { Message } from "../types/message.js";
import type { RunResult } from "../types/result.js";
import type { RunRecord } from "../types/store.js";
import { checkNames, checkThreadOwner, mergeVars } from "./identity.js";
import { messagesFrom } from "./input.js";
import { retryConflicts, withClaim } from "./open.js";

/** A new turn would leave such a run behind for good, with whatever a person had approved in it. */
const UNFINISHED: Partial<Record<RunRecord["status"], string>> = {
  running: "is still running, or was interrupted",
  suspended: "is waiting for an answer",
  diverged: "has diverged from its journal",
};

/** A turn that has been checked and not yet stored. */
interface Turn extends Pick<SubmitOptions, "meta" | "owner" | "key" | "vars"> {
  threadId: string;
  added: Message[];
  limits: StoredLimits;
}

export async function startRun(agent: Definition, input: AgentInput, options: RunOptions = {}): Promise<RunResult> {
  const { store } = agent;
  const { signal, handOver, onEvent, approveAll, actor } = options;
  const turn = checkTurn(agent, input, options);
  // Before the claim, which would tell a stranger that the thread is busy, or keep its owner out for a moment.
  if (turn.owner !== undefined && options.threadId) {
    checkThreadOwner(turn.owner, (await store.listRuns({ threadId: turn.threadId, limit: 1 }))[0]);
  }
  return withClaim(store, turn.threadId, async (released) => {
    const thread = createThread(options.threadId ? await store.read(turn.threadId) : []);
    checkThreadOwner(turn.owner, thread.runs[0]?.start);
    const writer = createWriter(store, turn.threadId, thread);
    const log = recordStart(agent, thread, turn);
    return execute({ agent, store, thread, writer, log, released, signal, handOver, onEvent, approveAll, actor });
  });
}

export async function submitRun(agent: Definition, input: AgentInput, options: SubmitOptions = {}): Promise<Submitted> {
  const { store } = agent;
  const { owner, key } = options;
  const turn = { ...checkTurn(agent, input, options), key };
  const { threadId } = turn;
  return retryConflicts(async () => {
    const thread = createThread(options.threadId ? await store.read(threadId) : []);
    checkThreadOwner(owner, thread.runs[0]?.start);
    const earlier = key === undefined ? undefined : thread.runs.find(({ start }) => start.key === key);
    if (earlier) return { runId: earlier.start.runId, threadId, isNew: false };
    const writer = createWriter(store, threadId, thread);
    const { start } = recordStart(agent, thread, turn);
    await writer.flush();
    return { runId: start.runId, threadId, isNew: true };
  });
}

function checkTurn(agent: Definition, input: AgentInput, options: RunOptions): Turn {
  const { threadId = newId("thread"), meta, owner, vars } = options;
  checkNames(options);
  if (typeof threadId !== "string" || !/^[^\p{Cc}\p{Cs}]{1,200}$/u.test(threadId)) {
    throw kangaeError("invalid_input", "A thread id must be 1 to 200 characters, with no control characters.");
  }
  return { threadId, meta, owner, vars, added: messagesFrom(input), limits: mergeLimits(agent.limits, options.limits) };
}

function recordStart(agent: Definition, thread: Thread, turn: Turn): RunLog {
  const previous = thread.runs.at(-1);
  const history = previous ? historyAfter(thread, previous) : [];
  const vars = mergeVars(previous?.start.vars, turn.vars);
  thread.record({
    type: "run-start",
    format: FORMAT,
    runId: newId("run"),
    threadId: turn.threadId,
    agent: agent.name,
    strategy: agent.strategy.name,
    model: modelName(agent.model),
    messages: thread.pool.putList([...history, ...turn.added]),
    state: previous?.end?.state ?? previous?.start.state ?? thread.pool.put({}),
    limits: turn.limits,
    meta: turn.meta,
    owner: previous ? previous.start.owner : turn.owner,
    vars,
    key: turn.key,
  });
  return thread.runs.at(-1) as RunLog;
}

/** A turn that did not complete still leaves its task and its tool calls, so that the model knows what was done. */
function historyAfter({ pool }: Thread, run: RunLog): Message[] {
  const { start, end } = run;
  const state = UNFINISHED[end?.status ?? "running"];
  if (!end || state) {
    throw kangaeError("thread_unfinished", `Run ${start.runId} of this thread ${state}. Resume or cancel it first.`);
  }
  if (end.messages !== undefined) return pool.getList(end.messages);
  return [
    ...pool.getList(start.messages),
    ...toolTranscript(pool, run, WHOLE_RUN),
    assistantMessage("(This turn was stopped before it was answered.)"),
  ];
}
