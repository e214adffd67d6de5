import type { Engine } from "../engine/engine.js";
import type { Write } from "../journal/entries.js";
import { isUnder } from "../journal/ids.js";
import { toolResultOf } from "../journal/tool-results.js";
import { type LoggedWrite, writeOf, writesOf } from "../journal/writes.js";
import { clip } from "../values/json.js";
import { type Ending, editRemark } from "./ending.js";
import { isInOtherAgent, type KnownCall, sameArguments } from "./pending.js";

// A model that has seen a write's result and asks again means a second write. A retry, a revised plan, a restart or a
// fork may well be asking for the first one again, so its calls are held against the journal's record of writes.

const MAX_QUOTED_LENGTH = 300;

export interface Repeat {
  /** The call is answered with an earlier result. */
  reused?: Ending;
  /** Why a person must approve the call, whatever the tool's policy. */
  concern?: string;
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
  const hasPast =
    log.restart || thread.runs[0]?.fork?.writes.length || (log.driftSeq && log.writeIds.size > 0 && displaced.size > 0);
  return Boolean(hasPast) || hasLostTool || settings.reuseWrites.size + settings.keepWrites.size > 0;
}

/** The earlier writes that a call to this tool, in this scope, is held against. */
export interface Precedents {
  logged: LoggedWrite[];
  /** Those that an identical call repeats. */
  earlier: LoggedWrite[];
  /** Those that the original of a fork made. */
  forked: Write[];
  /** Whether a restart has replaced the code that made the write. */
  isReplaced(write: LoggedWrite): boolean;
  /** Whether a different call may be the write in other words. */
  isRisk(write: LoggedWrite): boolean;
}

export function precedentsOf(engine: Engine, pending: KnownCall): Precedents {
  const { thread, log, knownTools } = engine;
  const { reuseWrites, keepWrites } = pending.scope.settings;
  const logged = allWrites(engine).filter(isLogged);
  const isReplaced = (write: LoggedWrite): boolean => write.seq > log.start.seq && write.seq < (log.restart?.seq ?? 0);
  const isRedone = (write: LoggedWrite): boolean => isReplaced(write) || reuseWrites.has(write.call.id);
  const mayBeThis = (write: Write): boolean => write.state !== "failed" && isSameTool(engine, write, pending);
  const isBuiltOn = (write: LoggedWrite): boolean =>
    keepWrites.has(write.call.id) || (write.seq > log.start.seq && !knownTools.has(write.call.name));
  return {
    logged,
    earlier: logged.filter((write) => (isRedone(write) || isBuiltOn(write)) && mayBeThis(write)),
    forked: thread.runs[0]?.fork?.writes.filter(mayBeThis) ?? [],
    isReplaced,
    // In a retry an idempotent tool is there to put things right, but after a change of code nothing is taken on trust.
    isRisk: pending.prepared.spec.effect === "write" ? isRedone : isReplaced,
  };
}

export function judgeRepeat(engine: Engine, pending: KnownCall): Repeat {
  if (!mayRepeat(engine, pending)) return { concern: followsDoubt(engine, pending) };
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
  if (similar) return { concern: mayBeRepeated(similar) };
  return { concern: followsDoubt(engine, pending) };
}

export function isOfThisTool(engine: Engine, write: LoggedWrite, pending: KnownCall): boolean {
  return write.call.name === pending.call.name && !isInOtherAgent(engine, write.flows, pending);
}

/** Once recorded replies stand for other messages, a child may be given the task whose write another has replayed. */
function displacedTwin(
  { log, displaced }: Engine,
  pending: KnownCall,
  logged: readonly LoggedWrite[],
): Write | undefined {
  if (displaced.size === 0) return undefined;
  const isSame = sameArguments(pending);
  return logged.findLast((write) => {
    const isReplayed = write.seq > log.start.seq && write.seq < (log.driftSeq ?? 0) && write.state !== "failed";
    const isOthers = !isUnder(write.id, pending.scope.settings.strategyPath);
    return isReplayed && isOthers && write.call.name === pending.call.name && isSame(write);
  });
}

/** The latest identical write of the thread, if nobody knows how it ended. */
export function doubtfulTwin(engine: Engine, pending: KnownCall): Write | undefined {
  if (!mayFollowDoubt(engine, pending)) return undefined;
  const isSame = sameArguments(pending);
  const isTwin = (write: Write): boolean => isSameTool(engine, write, pending) && isSame(write);
  // Doubts are few and writes may be thousands, so the whole record is read only for a call that matches a doubt.
  const twin = doubtsOf(engine).some(isTwin) ? allWrites(engine).findLast(isTwin) : undefined;
  return twin?.state === "unknown" ? twin : undefined;
}

/**
 * A model that was told of a timeout may try again in other words, which no comparison would catch. So the tool needs
 * approval until a person, asked after the timeout, has let it write.
 */
export function followsDoubt(engine: Engine, pending: KnownCall): string | undefined {
  if (!mayFollowDoubt(engine, pending) || pending.prepared.spec.effect !== "write") return undefined;
  const { log, heededDoubts } = engine;
  const isSame = sameArguments(pending);
  const doubt = doubtsOf(engine).findLast((write) => {
    if (heededDoubts.has(write.call.id) || !isSameTool(engine, write, pending) || isSame(write)) return false;
    const since = isLogged(write) ? (write.settledSeq ?? write.seq) : -1;
    const wasHeard =
      !isLogged(write) ||
      write.seq < (log.restart ?? log.start).seq ||
      (write.settledSeq ?? Infinity) <= pending.calledAtSeq;
    if (!wasHeard) return false;
    const heeds = (later: LoggedWrite): boolean =>
      later.wasAsked && later.seq > since && isSameTool(engine, write, later);
    if (allWrites(engine).filter(isLogged).some(heeds)) heededDoubts.add(write.call.id);
    return !heededDoubts.has(write.call.id);
  });
  return doubt && mayBeRepeated(doubt);
}

function doubtsOf({ log, thread, hasEarlierDoubt, earlierWrites }: Engine): (Write | LoggedWrite)[] {
  return [
    ...(hasEarlierDoubt ? earlierWrites().filter(({ state }) => state === "unknown") : []),
    ...[...log.doubts].map((id) => writeOf(thread.pool, log, id)),
  ];
}

function mayFollowDoubt({ log, hasEarlierDoubt }: Engine, { id, prepared }: KnownCall): boolean {
  return (hasEarlierDoubt || log.doubts.size > 0) && prepared.spec.effect !== "read" && !log.toolStarts.has(id);
}

function allWrites({ earlierWrites, thread, log }: Engine): (Write | LoggedWrite)[] {
  return [...earlierWrites(), ...writesOf(thread.pool, log)];
}

function isLogged(write: Write | LoggedWrite): write is LoggedWrite {
  return "seq" in write;
}

/** A tool that has written and is no longer there may have been renamed to any other. */
function isSameTool({ knownTools }: Engine, { call: { name } }: Write, { call }: Pick<Write, "call">): boolean {
  return name === call.name || !knownTools.has(name);
}

/** It is, until another attempt writes something new. Idempotent calls that end where they ended before are not new. */
export function isStillTrue(write: LoggedWrite, logged: readonly LoggedWrite[]): boolean {
  const position = logged.indexOf(write);
  const firstOther = logged.findIndex(({ attempt }, index) => index > position && attempt !== write.attempt);
  if (firstOther < 0) return true;
  const [before, since] = [logged.slice(0, firstOther), logged.slice(firstOther)];
  const keysBefore = new Set(before.map(({ key }) => key));
  const lastKeys = (writes: LoggedWrite[]): Map<string, string> =>
    new Map(writes.map(({ call, key }) => [call.name, key]));
  const endedAt = lastKeys(before);
  return (
    since.every(({ key }) => keysBefore.has(key)) &&
    [...lastKeys(since)].every(([name, key]) => endedAt.get(name) === key)
  );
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

export function wouldRunAgain({ call }: Write): string {
  return `${call.name} has already run with these arguments, and would run again.`;
}

export function ranInOriginal(write: Write): string {
  return `${described(write)} in the run that this one was forked from.`;
}

export function mayBeRepeated(write: Write): string {
  return `${described(write)}, and this call may repeat it.`;
}

function described({ call, edited, state }: Write): string {
  const input = clip(JSON.stringify(edited ?? call.input), MAX_QUOTED_LENGTH);
  return `${call.name} ${input} ${state === "unknown" ? "may have" : "has"} already run`;
}
