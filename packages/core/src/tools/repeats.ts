import type { Engine } from "../engine/engine.js";
import type { Write } from "../journal/entries.js";
import { isUnder } from "../journal/ids.js";
import { toolResultOf } from "../journal/tool-results.js";
import { type LoggedWrite, writesOf } from "../journal/writes.js";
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
  if (prepared.spec.effect === "read" || log.toolStarts.has(id)) return false;
  const hasLostTool = [...log.writtenWith].some((name) => !knownTools.has(name));
  return Boolean(log.restart || log.fork) || hasLostTool || settings.reuseWrites.size + settings.keepWrites.size > 0;
}

export function judgeRepeat(engine: Engine, pending: KnownCall): Repeat {
  if (!mayRepeat(engine, pending)) return { concern: followsDoubt(engine, pending) };
  // That is a question of its own, which the call comes to later.
  if (doubtfulTwin(engine, pending)) return {};

  const { log, knownTools } = engine;
  const { call, prepared, scope } = pending;
  const { reuseWrites, keepWrites } = scope.settings;
  const logged = allWrites(engine).filter(isLogged);
  const isReplaced = (write: LoggedWrite): boolean => write.seq > log.start.seq && write.seq < (log.restart?.seq ?? 0);
  const isRedone = (write: LoggedWrite): boolean => isReplaced(write) || reuseWrites.has(write.call.id);
  const mayBeThis = (write: Write): boolean => write.state !== "failed" && isSameTool(engine, write, pending);
  const isBuiltOn = (write: LoggedWrite): boolean =>
    keepWrites.has(write.call.id) || (write.seq > log.start.seq && !knownTools.has(write.call.name));
  const earlier = logged.filter((write) => (isRedone(write) || isBuiltOn(write)) && mayBeThis(write));
  const identical = earlier.filter(sameArguments(pending));

  const twins = identical.filter((write) => write.call.name === call.name && write.state === "done");
  const twin = twins.at(-1);
  if (twin && prepared.spec.effect === "idempotent") return { key: twin.key };
  // Code that made a call once before a restart, and makes it twice now, has one result to take and one write to make.
  const isUsedUp = twin && isReplaced(twin) && timesReused(engine, pending, twins) >= twins.length;
  const wasAsked = log.questionsOf.has(pending.id);
  if (twin && !isUsedUp && !wasAsked && isStillTrue(twin, logged)) return { reused: reuse(engine, twin, logged) };
  if (twin) return { concern: `${call.name} has already run with these arguments, and would run again.` };

  const forked = log.fork?.writes.filter(mayBeThis) ?? [];
  const inOriginal = forked.findLast(sameArguments(pending)) ?? forked.at(-1);
  if (inOriginal) return { concern: `${described(inOriginal)} in the run that this one was forked from.` };

  // In a retry an idempotent tool is there to put things right, but after a change of code nothing is taken on trust.
  const isRisk = prepared.spec.effect === "write" ? isRedone : isReplaced;
  const similar = identical.at(-1) ?? earlier.findLast(isRisk);
  if (similar) return { concern: `${described(similar)}, and this call may repeat it.` };
  return { concern: followsDoubt(engine, pending) };
}

/** The latest identical write of the thread, if nobody knows how it ended. */
export function doubtfulTwin(engine: Engine, pending: KnownCall): Write | undefined {
  if (!mayFollowDoubt(engine, pending)) return undefined;
  const isSame = sameArguments(pending);
  const ofTool = allWrites(engine).filter((write) => isSameTool(engine, write, pending));
  const twin = ofTool.some((write) => write.state === "unknown" && isSame(write)) ? ofTool.findLast(isSame) : undefined;
  return twin?.state === "unknown" ? twin : undefined;
}

/** A model that was told of a timeout may try again in other words, which no comparison would catch. */
function followsDoubt(engine: Engine, pending: KnownCall): string | undefined {
  if (!mayFollowDoubt(engine, pending) || pending.prepared.spec.effect !== "write") return undefined;
  const last = allWrites(engine).findLast(({ call }) => call.name === pending.call.name);
  if (last?.state !== "unknown" || sameArguments(pending)(last)) return undefined;
  const wasHeard =
    !isLogged(last) || last.seq < engine.log.start.seq || (last.settledSeq ?? Infinity) <= pending.calledAtSeq;
  return wasHeard ? `${described(last)}, and this call may repeat it.` : undefined;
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
function isStillTrue(write: LoggedWrite, logged: readonly LoggedWrite[]): boolean {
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

function reuse({ thread }: Engine, write: LoggedWrite, logged: readonly LoggedWrite[]): Ending {
  const { value } = toolResultOf(thread.pool, write.call, write.outcome as NonNullable<LoggedWrite["outcome"]>);
  const followers = new Set(logged.slice(logged.indexOf(write) + 1).map(({ call }) => call.name));
  const remarks = [
    "This was already done, so it was not done again.",
    editRemark(write.edited),
    followers.size > 0 && `Later calls to ${[...followers].join(", ")} may have changed things since.`,
  ];
  return { value, effect: write.effect, reused: write.id, remarks };
}

function described({ call, edited, state }: Write): string {
  const input = clip(JSON.stringify(edited ?? call.input), MAX_QUOTED_LENGTH);
  return `${call.name} ${input} ${state === "unknown" ? "may have" : "has"} already run`;
}
