import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import type { Json } from "../types/json.js";
import { approveCall } from "./approval.js";
import { askAboutDoubt } from "./doubt.js";
import type { Ending } from "./ending.js";
import type { KnownCall } from "./pending.js";
import { judgeInProgram } from "./program-repeats.js";
import { remindOfWrite } from "./reminder.js";
import { doubtfulTwin, judgeRepeat, mayRepeat } from "./repeats.js";

/** A call that may run now. */
export interface Cleared {
  input: unknown;
  /** A person's replacement for the model's arguments. */
  edited?: Json;
  /** The key of the earlier call that this one is another attempt at. */
  key?: string;
}

/** Decides whether a valid call runs, from what has been written so far, the tool's policy and the person's answers. */
export async function decide(
  engine: Engine,
  task: Task,
  pending: KnownCall,
  input: unknown,
  awaitTurn: () => Promise<void>,
): Promise<Cleared | Ending> {
  const { program } = pending.scope;
  // Whether an earlier result is still true depends on the writes that are ahead of this one in the queue.
  if (!program && mayRepeat(engine, pending)) await awaitTurn();
  const repeat = program ? await judgeInProgram(engine, pending, program, awaitTurn) : judgeRepeat(engine, pending);
  const reused = repeat.reused ?? remindOfWrite(engine, pending);
  if (reused) return reused;

  // Otherwise approval comes before the wait, so that a person sees all the calls of a turn together.
  const approved = await approveCall(engine, task, pending, input, repeat.concern);
  if (!("input" in approved)) return approved;
  await awaitTurn();

  const twin = doubtfulTwin(engine, pending);
  const resolved = await askAboutDoubt(engine, task, pending, twin);
  return resolved ?? { ...approved, key: twin?.key ?? repeat.key };
}
