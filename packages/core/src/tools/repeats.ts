import type { Engine } from "../engine/engine.js";
import type { Write } from "../journal/entries.js";
import { isUnder } from "../journal/ids.js";
import { toolResultOf } from "../journal/tool-results.js";
import { type LoggedWrite, writeOf, writesOf } from "../journal/writes.js";
import { clip } from "../values/json.js";
import { type Ending, editRemark } from "./ending.js";
import { type KnownCall, sameArguments } from "./pending.js";

// A model that has seen a write's result and asks again means a second write. A retry, a revised plan, a restart or a
// fork may well be asking for the first one again, so its calls are held against the journal's record of writes.

const MAX_QUOTED_LENGTH = 300;

export interface Repeat {
  /** The call is answered with an earlier result. */
  reused?: Ending;
  /** Why a person must approve the call, whatever the tool's policy. */
  concern?: string;
  /** The call runs with an earlier call's key. */
  key?: string;
}

export function mayRepeat({ log, knownTools }: Engine, { id, prepared, scope: { settings } }: KnownCall): boolean {
  // A program writes only through its calls, and those are judged.
  if (prepared.spec.effect === "read" || prepared.callable || log.toolStarts.has(id)) return false;
  const hasLostTool = [...log.lastWriteWith.keys()].some((name) => !knownTools.has(name));
  return Boolean(log.restart || log.fork) || hasLostTool || settings.reuseWrites.size + settings.keepWrites.size > 0;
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
  const { log, knownTools } = engine;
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
    forked: log.fork?.writes.filter(mayBeThis) ?? [],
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
  const { call, prepared } = pending;
  const { logged, earlier, forked, isReplaced, isRisk } = precedentsOf(engine, pending);
  const identical = earlier.filter(sameArguments(pending));

  const twins = identical.filter((write) => write.call.name === call.name && write.state === "done");
  const twin = twins.at(-1);
  if (twin && prepared.spec.effect === "idempotent") return { key: twin.key };
  // Code that made a call once before a restart, and makes it twice now, has one result to take and one write to make.
  const isUsedUp = twin && isReplaced(twin) && timesReused(engine, pending, twins) >= twins.length;
  const wasAsked = log.questionsOf.has(pending.id);
  if (twin && !isUsedUp && !wasAsked && isStillTrue(twin, logged)) return { reused: reuse(engine, twin, logged) };
  if (twin) return { concern: wouldRunAgain(twin) };

  const inOriginal = forked.findLast(sameArguments(pending)) ?? forked.at(-1);
  if (inOriginal) return { concern: ranInOriginal(inOriginal) };

  const similar = identical.at(-1) ?? earlier.findLast(isRisk);
  if (similar) return { concern: mayBeRepeated(similar) };
  return { concern: followsDoubt(engine, pending) };
}

/** The latest identical write of the thread, if nobody knows how it ended. */
export function doubtfulTwin(engine: Engine, pending: KnownCall): Write | undefined {
  if (!mayFollowDoubt(engine, pending)) return undefined;
  const isSame = sameArguments(pending);
  const isTwin = (write: Write): boolean => isSameTool(engine, write, pending) && isSame(write);
  // Doubts are few and writes may be thousands, so the whole record is read only for a call that matches a doubt.
  const { log, thread, hasEarlierDoubt, earlierWrites } = engine;
  const doubts = [
    ...(hasEarlierDoubt ? earlierWrites().filter(({ state }) => state === "unknown") : []),
    ...[...log.doubts].map((id) => writeOf(thread.pool, log, id)),
  ];
  const twin = doubts.some(isTwin) ? allWrites(engine).findLast(isTwin) : undefined;
  return twin?.state === "unknown" ? twin : undefined;
}

/** A model that was told of a timeout may try again in other words, which no comparison would catch. */
export function followsDoubt(engine: Engine, pending: KnownCall): string | undefined {
  if (!mayFollowDoubt(engine, pending) || pending.prepared.spec.effect !== "write") return undefined;
  const lastId = engine.log.lastWriteWith.get(pending.call.name);
  const last = lastId
    ? writeOf(engine.thread.pool, engine.log, lastId)
    : engine.earlierWrites().findLast(({ call }) => call.name === pending.call.name);
  if (last?.state !== "unknown" || sameArguments(pending)(last)) return undefined;
  const wasHeard =
    !isLogged(last) || last.seq < engine.log.start.seq || (last.settledSeq ?? Infinity) <= pending.calledAtSeq;
  return wasHeard ? mayBeRepeated(last) : undefined;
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
function isSameTool({ knownTools }: Engine, { call: { name } }: Write, { call }: KnownCall): boolean {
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
      isUnder(id, scope.settings.attempt) &&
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
