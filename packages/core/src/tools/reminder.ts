import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import { toolResultOf } from "../journal/tool-results.js";
import { type LoggedWrite, writeOf, writesOf } from "../journal/writes.js";
import type { Ending } from "./ending.js";
import { type KnownCall, sameArguments } from "./pending.js";

// Within one conversation, a model that asks for a write again means a second one. These are the two exceptions.

const FORGOTTEN =
  "That is the result of this same call, which you made earlier and can no longer see, so it was not run now. If it must run a second time, make the call again.";
const ECHOED = "You have just made this call and it is done, so it was not run again. Go on, or give your answer.";

/** The result of the write that this call only seems to ask for again, if there is one. */
export async function remindOfWrite(engine: Engine, task: Task, pending: KnownCall): Promise<Ending | undefined> {
  const { log, thread } = engine;
  if (pending.prepared.spec.effect !== "write") return undefined;
  if (log.questionsOf.has(pending.id) || log.toolStarts.has(pending.id)) return undefined;
  const forgotten = forgottenTwin(engine, pending);
  const twin = forgotten ?? (await echoedTwin(engine, task, pending));
  if (!twin?.outcome) return undefined;
  const { value } = toolResultOf(thread.pool, twin.call, twin.outcome);
  return { value, effect: "write", reused: twin.id, remarks: [forgotten ? FORGOTTEN : ECHOED] };
}

/** A model whose earlier write was compacted away cannot mean a second one until it has been reminded of the first. */
function forgottenTwin({ thread, log }: Engine, pending: KnownCall): LoggedWrite | undefined {
  const { guard } = pending.scope;
  if (!guard.hasForgotten()) return undefined;
  const isSame = sameArguments(pending);
  const twin = writesOf(thread.pool, log).findLast((write) => write.call.name === pending.call.name && isSame(write));
  return twin?.state === "done" && guard.hasForgotten(twin.call.id) ? twin : undefined;
}

/** A small model often answers a call's result by copying that call. */
async function echoedTwin(
  { thread, log, callIds }: Engine,
  task: Task,
  pending: KnownCall,
): Promise<LoggedWrite | undefined> {
  const { id, call, scope, calledAtSeq } = pending;
  // A call that a strategy or a program makes is meant.
  if (!callIds.has(call.id)) return undefined;
  const previous = log.outcomes.get(id.replace(/\d+$/, (count) => String(Number(count) - 1)));
  if (previous?.outcome.kind !== "tool" || previous.seq > calledAtSeq) return undefined;
  const twinId = previous.outcome.reused ?? previous.id;
  const twin = log.writeIds.has(twinId) ? writeOf(thread.pool, log, twinId) : undefined;
  if (twin?.state !== "done" || twin.call.name !== call.name || !sameArguments(pending)(twin)) return undefined;
  const { model } = scope.settings;
  await model.prepare?.(task.signal);
  return model.capabilities.needsExamples ? twin : undefined;
}
