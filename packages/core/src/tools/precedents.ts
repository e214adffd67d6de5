import type { Engine } from "../engine/engine.js";
import type { Write } from "../journal/entries.js";
import { type LoggedWrite, writesOf } from "../journal/writes.js";
import { isInOtherAgent, type KnownCall } from "./pending.js";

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

export function isOfThisTool(engine: Engine, write: LoggedWrite, pending: KnownCall): boolean {
  return write.call.name === pending.call.name && !isInOtherAgent(engine, write.flows, pending);
}

export function allWrites({ earlierWrites, thread, log }: Engine): (Write | LoggedWrite)[] {
  return [...earlierWrites(), ...writesOf(thread.pool, log)];
}

export function isLogged(write: Write | LoggedWrite): write is LoggedWrite {
  return "seq" in write;
}

/** A tool that has written and is no longer there may have been renamed to any other. */
export function isSameTool({ knownTools }: Engine, { call: { name } }: Write, { call }: Pick<Write, "call">): boolean {
  return name === call.name || !knownTools.has(name);
}

/** A write's result is true until another attempt writes something new. Idempotent calls that end where they ended before are not new. */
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
