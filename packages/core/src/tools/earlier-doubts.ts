import type { Engine } from "../engine/engine.js";
import type { Write } from "../journal/entries.js";
import { type LoggedWrite, writeOf } from "../journal/writes.js";
import { mayBeRepeated } from "./concerns.js";
import { type KnownCall, sameArguments } from "./pending.js";
import { allWrites, isLogged, isSameTool } from "./precedents.js";

// How a new call stands to the thread's earlier writes that timed out or were interrupted.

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

function doubtsOf({ log, thread, earlierWrites }: Engine): (Write | LoggedWrite)[] {
  return [
    ...(thread.hasEarlierDoubt ? earlierWrites().filter(({ state }) => state === "unknown") : []),
    ...[...log.doubts].map((id) => writeOf(thread.pool, log, id)),
  ];
}

function mayFollowDoubt({ log, thread }: Engine, { id, prepared }: KnownCall): boolean {
  return (thread.hasEarlierDoubt || log.doubts.size > 0) && prepared.spec.effect !== "read" && !log.toolStarts.has(id);
}
