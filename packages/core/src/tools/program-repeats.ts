import type { Engine } from "../engine/engine.js";
import type { Ledger, ProgramWrites } from "../engine/scope-parts.js";
import type { ToolOutcome, Write } from "../journal/entries.js";
import type { LoggedProgram } from "../journal/programs.js";
import { lastAnswer, type RunLog } from "../journal/run-log.js";
import { keyOf, type LoggedWrite } from "../journal/writes.js";
import type { Decision } from "../types/result.js";
import { mayBeOutOfDate, mayBeRepeated, ranInOriginal, wouldRunAgain } from "./concerns.js";
import { doubtfulTwin } from "./earlier-doubts.js";
import { type KnownCall, meaningOf } from "./pending.js";
import { isOfThisTool, isStillTrue, precedentsOf } from "./precedents.js";
import { type Repeat, reuse } from "./repeats.js";

// A program makes its writes by the thousand, so the earlier ones are sorted once, and each answers one call.

export function programWrites(
  programs: readonly LoggedProgram[],
  ownId: string,
  earlier: readonly LoggedWrite[],
): ProgramWrites {
  const unfinished: ProgramWrites["unfinished"] = new Map();
  for (const { id, state, keys } of programs) {
    if (id === ownId) break;
    if (state === "done") for (const key of keys) unfinished.delete(key);
    else if (state !== "open") for (const key of keys) unfinished.set(key, state);
  }
  const made = earlier.filter(({ state }) => state !== "failed");
  const positions = new Map(made.toReversed().map(({ key, seq }) => [key, seq]));
  // It builds on an unfinished program's write only once it has come to that call itself.
  const newest = made.findLast(({ key }) => !unfinished.has(key))?.seq ?? -1;
  const taken = programs.find(({ id }) => id === ownId)?.keys ?? new Set();
  return { unfinished, taken, positions, newest, ledgers: new Map(), keepsResults: new Set() };
}

/** Notes a result that the program has heard, if it is a write's. */
export function buildOn(log: RunLog, program: ProgramWrites, id: string, { reused }: ToolOutcome): void {
  const write = reused ?? id;
  if (!log.writeIds.has(write)) return;
  const position = program.positions.get(keyOf(log, write)) ?? log.calls.get(write)?.seq ?? -1;
  program.newest = Math.max(program.newest, position);
  const entry = log.calls.get(id);
  if (reused && entry?.type === "tool-call" && isDenied(log, id)) program.keepsResults.add(entry.call.name);
}

function isDenied(log: RunLog, id: string): boolean {
  return lastAnswer<Decision>(log, id, "approval")?.approve === false;
}

export async function judgeInProgram(
  engine: Engine,
  pending: KnownCall,
  program: ProgramWrites,
  awaitTurn: () => Promise<void>,
): Promise<Repeat> {
  const { id, call, prepared } = pending;
  if (prepared.spec.effect === "read" || engine.log.toolStarts.has(id)) return {};
  const ledger = program.ledgers.get(call.name) ?? ledgerFor(engine, pending, program);
  program.ledgers.set(call.name, ledger);
  const meaning = meaningOf(call.input, prepared);
  const twins = ledger.identical.get(meaning) ?? [];
  const isStale = (write: LoggedWrite | undefined): boolean =>
    write !== undefined && program.unfinished.has(write.key) && write.seq < (pending.buildsOn ?? -1);
  const isIdempotent = prepared.spec.effect === "idempotent";
  // One at a time, so that one answer can stand for the rest.
  if (!isIdempotent && isStale(lastUntaken(twins, program))) await awaitTurn();
  const twin = lastUntaken(twins, program);

  // That is a question of its own, which the call comes to later.
  const doubt = doubtfulTwin(engine, pending);
  if (doubt) {
    program.taken.add(doubt.key);
    return {};
  }
  if (twin && !isOfThisTool(engine, twin, pending)) return { concern: mayBeRepeated(twin) };
  if (twin && !isIdempotent && isStale(twin)) {
    // It may be a payment that must not be made again, or a test that must. Only a person can tell.
    if (isDenied(engine.log, id)) program.keepsResults.add(call.name);
    if (!program.keepsResults.has(call.name)) return { concern: mayBeOutOfDate(twin), needsPerson: true };
    program.taken.add(twin.key);
    return { reused: reuse(engine, twin, []) };
  }
  const wasAsked = engine.log.questionsOf.has(id);
  if (twin && (isIdempotent || !wasAsked)) {
    program.taken.add(twin.key);
    if (isIdempotent) return { runsAgain: twin };
    if (program.unfinished.has(twin.key)) return { reused: reuse(engine, twin, []) };
    await awaitTurn();
    return isCurrent(engine, pending, ledger, twin)
      ? { reused: reuse(engine, twin, []) }
      : { concern: wouldRunAgain(twin) };
  }
  if (twin) return { concern: wouldRunAgain(twin) };

  const inOriginal = ledger.forked.get(meaning) ?? ledger.lastForked;
  if (inOriginal) return { concern: ranInOriginal(inOriginal) };
  const similar = lastUntaken(ledger.risks, program);
  return { concern: similar && mayBeRepeated(similar) };
}

function ledgerFor(engine: Engine, pending: KnownCall, { unfinished }: ProgramWrites): Ledger {
  const { earlier, forked, isReplaced, isRisk } = precedentsOf(engine, pending);
  const meanings = ({ call, edited }: Write): string[] =>
    [call.input, ...(edited === undefined ? [] : [edited])].map((input) => meaningOf(input, pending.prepared));
  const identical: Ledger["identical"] = new Map();
  // A doubt is either asked about or has been settled by a later call, and tries under one key are one write.
  const settled = earlier.filter(({ state, call }) => state === "done" || call.name !== pending.call.name);
  const byKey = new Map(settled.map((write) => [write.key, write]));
  for (const write of [...byKey.values()].reverse()) {
    for (const meaning of meanings(write)) {
      if (!identical.get(meaning)?.push(write)) identical.set(meaning, [write]);
    }
  }
  return {
    identical,
    // The model was told what a program that threw had written, and a correction is there to do the rest.
    risks: earlier.filter((write) => isRisk(write) && (isReplaced(write) || unfinished.get(write.key) !== "threw")),
    forked: new Map(forked.flatMap((write) => meanings(write).map((meaning) => [meaning, write] as const))),
    lastForked: engine.log.fork && forked.at(-1),
    verdicts: new Map(),
  };
}

/** Drops the taken ones from the end on the way, so that no write is looked at twice. */
function lastUntaken(writes: LoggedWrite[], { taken }: ProgramWrites): LoggedWrite | undefined {
  while (taken.has(writes.at(-1)?.key ?? "")) writes.pop();
  return writes.at(-1);
}

function isCurrent(engine: Engine, pending: KnownCall, { verdicts }: Ledger, twin: LoggedWrite): boolean {
  const writes = engine.log.writeIds.size;
  const known = verdicts.get(twin.attempt);
  if (known && (known.writes === writes || !known.isTrue)) return known.isTrue;
  const { logged } = precedentsOf(engine, pending);
  const isTrue = isStillTrue(logged.find(({ seq }) => seq === twin.seq) ?? twin, logged);
  verdicts.set(twin.attempt, { writes, isTrue });
  return isTrue;
}
