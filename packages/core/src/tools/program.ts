import { randomInt } from "node:crypto";
import { withinDeadlines } from "../engine/deadline.js";
import type { Engine } from "../engine/engine.js";
import { createScope, type Scope } from "../engine/scope.js";
import type { PreparedTool } from "../engine/scope-parts.js";
import { step } from "../engine/step.js";
import { never } from "../engine/task.js";
import { isUnder, pathOf } from "../journal/ids.js";
import { type LoggedProgram, programsOf } from "../journal/programs.js";
import type { RunLog } from "../journal/run-log.js";
import { writesOf } from "../journal/writes.js";
import type { ProgramContext } from "../types/tool.js";
import type { PendingCall } from "./pending.js";
import { programWrites } from "./program-repeats.js";

export const HOW_TO_CORRECT =
  "They stand. If a corrected program makes a call that succeeded here, with the same arguments, it gets the same result and nothing is written twice. A call with other arguments is a new one.";

type Start = Pick<ProgramContext, "now" | "seed">;

/** Runs a flow that runs a model's program, in a scope that has just the tools that the program may call. */
export async function runProgram(
  engine: Engine,
  { id, scope: outer }: PendingCall,
  tools: ReadonlyMap<string, PreparedTool>,
  flow: (scope: Scope, program: ProgramContext) => Promise<unknown>,
): Promise<unknown> {
  const { log, thread, driver } = engine;
  if (await passOver(engine, createScope(id, outer.chain, outer.settings))) return undefined;

  const programs = programsOf(thread.pool, log);
  const writes = writesOf(thread.pool, log);
  const calledAt = log.calls.get(id)?.seq ?? Infinity;
  const program = programWrites(
    programs,
    id,
    writes.filter(({ seq }) => seq < calledAt),
  );
  // A flow that the program calls is kept from repeating those writes in the way that any strategy is.
  const kept = writes.flatMap(({ key, call }) => (program.unfinished.has(key) ? [call.id] : []));
  const scope = createScope(id, outer.chain, {
    ...outer.settings,
    ...(kept.length > 0 && { keepWrites: new Set([...outer.settings.keepWrites, ...kept]), attempt: id }),
  });
  scope.program = { ...program, tools };

  const start = await step(engine, scope, "start", () => startOf(log, programs, program.unfinished));
  const controller = new AbortController();
  const withdraw = driver.whenLeft(scope, () => controller.abort());
  const { signal } = controller;
  const compute: ProgramContext["compute"] = (work) => driver.holdUntimed(withinDeadlines(scope, work));
  const flowing = flow(scope, { ...start, signal, compute }).finally(withdraw);
  await flowing.catch(() => {});
  return signal.aborted ? never() : flowing;
}

/**
 * Takes delivery of the calls of a program that has ended, without running it: that takes time, and one that ran out of
 * time would not stop at the same place again. One that called a flow does run, since the flow's scopes must be rebuilt.
 */
async function passOver({ log, driver }: Engine, scope: Scope): Promise<boolean> {
  if (log.outcomes.get(scope.path)?.outcome.kind !== "tool") return false;
  const ids = [...log.expected].filter((id) => isUnder(id, scope.path));
  if (ids.some((id) => pathOf(id) !== scope.path || !log.outcomes.has(id))) return false;
  await Promise.all(ids.map((id) => driver.perform({ id, scope, live: never })));
  return true;
}

/** With another time or other random numbers, a correction would not make the same calls, and so would write twice. */
function startOf(log: RunLog, programs: readonly LoggedProgram[], unfinished: ReadonlyMap<string, unknown>): Start {
  const corrected = programs.findLast(({ keys }) => [...keys].some((key) => unfinished.has(key)));
  const recorded = corrected && log.outcomes.get(`${corrected.id}/step:start#1`)?.outcome;
  return recorded?.kind === "value" ? (recorded.value as Start) : { now: Date.now(), seed: randomInt(1, 2 ** 32) };
}
