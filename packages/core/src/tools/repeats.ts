import type { Engine } from "../engine/engine.js";
import type { Write } from "../journal/entries.js";
import { isUnder } from "../journal/ids.js";
import { toolResultOf } from "../journal/tool-results.js";
import { flowNames, type LoggedWrite } from "../journal/writes.js";
import { mayBeRepeated, ranInOriginal, wouldRunAgain } from "./concerns.js";
import { doubtfulTwin } from "./earlier-doubts.js";
import { type Ending, editRemark } from "./ending.js";
import { type KnownCall, sameArguments } from "./pending.js";
import { isOfThisTool, isStillTrue, precedentsOf } from "./precedents.js";

// A model that has seen a write's result and asks again means a second write. A retry, a revised plan, a restart or a
// fork may well be asking for the first one again, so its calls are held against the journal's record of writes.

export interface Repeat {
  /** The call is answered with an earlier result. */
  reused?: Ending;
  /** Why a person must approve the call, whatever the tool's policy. */
  concern?: string;
  /** A wrong yes would repeat a write, so `approveAll` does not give one. */
  needsPerson?: boolean;
  /** The idempotent write that the call makes again, under its key. */
  runsAgain?: Write;
}

export function mayRepeat(
  { thread, log, knownTools, displaced }: Engine,
  { id, prepared, scope: { settings } }: KnownCall,
): boolean {
  // A program writes only through its calls, and those are judged.
  if (prepared.spec.effect === "read" || prepared.callable || log.toolStarts.has(id)) return false;
  const hasLostTool = [...log.lastWriteWith.keys()].some((name) => !knownTools.has(name));
  const mayHaveMoved = log.driftSeq && log.writeIds.size > 0 && (displaced.size > 0 || flowNames(log, id).length > 0);
  const hasPast = log.restart || thread.runs[0]?.fork?.writes.length || mayHaveMoved;
  return Boolean(hasPast) || hasLostTool || settings.reuseWrites.size + settings.keepWrites.size > 0;
}

export function judgeRepeat(engine: Engine, pending: KnownCall): Repeat {
  if (!mayRepeat(engine, pending)) return {};
  // That is a question of its own, which the call comes to later.
  if (doubtfulTwin(engine, pending)) return {};

  const { log } = engine;
  const { prepared } = pending;
  const { logged, earlier, forked, isRisk } = precedentsOf(engine, pending);
  const isSame = sameArguments(pending);
  const identical = earlier.filter(isSame);

  const ofThisTool = identical.filter((write) => isOfThisTool(engine, write, pending) && write.state === "done");
  const twins = ofThisTool.filter(({ attempt }) => attempt === ofThisTool.at(-1)?.attempt);
  const [first] = twins;
  if (first && prepared.spec.effect === "idempotent") return { runsAgain: twins.at(-1) };
  if (first) {
    // Each recorded write answers one call of an attempt. A further one would be a write of its own.
    const twin = log.questionsOf.has(pending.id) ? undefined : twins[timesReused(engine, pending, twins)];
    // An identical call that was approved before a restart is one of the same series, and nothing new.
    const others = logged.filter((write) => !write.wasTakenOver || !isSame(write) || twins.includes(write));
    return twin && isStillTrue(twin, others)
      ? { reused: reuse(engine, twin, logged) }
      : { concern: wouldRunAgain(first) };
  }

  // A later turn of a fork has a task of its own, so only an identical call is suspect there.
  const inOriginal = forked.findLast(isSame) ?? (log.fork && forked.at(-1));
  if (inOriginal) return { concern: ranInOriginal(inOriginal) };

  const similar = identical.at(-1) ?? earlier.findLast(isRisk) ?? displacedTwin(engine, pending, logged);
  return { concern: similar && mayBeRepeated(similar) };
}

/**
 * After a change of code, a child may be given the task whose write another has replayed: recorded replies now stand
 * for other messages, or the tool has moved into an agent whose model never saw that write.
 */
function displacedTwin(
  { log, displaced }: Engine,
  pending: KnownCall,
  logged: readonly LoggedWrite[],
): Write | undefined {
  const flows = flowNames(log, pending.id).join();
  const isSame = sameArguments(pending);
  return logged.findLast((write) => {
    const isReplayed = write.seq > log.start.seq && write.seq < (log.driftSeq ?? 0) && write.state !== "failed";
    const isOthers = !isUnder(write.id, pending.scope.settings.strategyPath);
    const hasMoved = displaced.size > 0 || (flows !== "" && write.flows.join() !== flows);
    return isReplayed && isOthers && hasMoved && write.call.name === pending.call.name && isSame(write);
  });
}

function timesReused({ log }: Engine, { scope }: KnownCall, twins: readonly LoggedWrite[]): number {
  return log.deliveries.filter(
    ({ id, outcome }) =>
      outcome.kind === "tool" &&
      (isUnder(id, scope.settings.attempt) || id.startsWith(`${scope.settings.attempt}[`)) &&
      twins.some((twin) => twin.id === outcome.reused),
  ).length;
}

export function reuse({ thread }: Engine, write: LoggedWrite, logged: readonly LoggedWrite[]): Ending {
  const { value } = toolResultOf(thread.pool, write.call, write.outcome as NonNullable<LoggedWrite["outcome"]>);
  const followers = new Set(logged.slice(logged.indexOf(write) + 1).map(({ call }) => call.name));
  const remarks = [
    "This was already done, so it was not done again.",
    editRemark(write.edited),
    followers.size > 0 && `Later calls to ${[...followers].join(", ")} may have changed things since.`,
  ];
  return { value, effect: write.effect, reused: write.id, remarks };
}
