import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import type { Write } from "../journal/entries.js";
import type { Json, JsonObject } from "../types/json.js";
import { approveCall, shownInput } from "./approval.js";
import { threwBefore } from "./concerns.js";
import { askAboutDoubt } from "./doubt.js";
import { doubtfulTwin, followsDoubt } from "./earlier-doubts.js";
import { type Ending, failure } from "./ending.js";
import { type Cleared, type KnownCall, meaningOf } from "./pending.js";
import { judgeInProgram } from "./program-repeats.js";
import { remindOfWrite } from "./reminder.js";
import { judgeRepeat, mayRepeat } from "./repeats.js";
import { thrownTwin } from "./thrown.js";
import { validateCall } from "./validate.js";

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
  const reused = repeat.reused ?? (await remindOfWrite(engine, task, pending));
  if (reused) return reused;

  const thrown = thrownTwin(engine, pending);
  const doubt = thrown ? threwBefore(thrown) : followsDoubt(engine, pending);
  // Otherwise approval comes before the wait, so that a person sees all the calls of a turn together.
  const approved = await approveCall(
    engine,
    task,
    pending,
    input,
    doubt ? { concern: doubt, needsPerson: true } : repeat,
  );
  if (!("input" in approved)) return approved;
  await awaitTurn();

  const twin = doubtfulTwin(engine, pending);
  const resolved = await askAboutDoubt(engine, task, pending, twin);
  if (resolved) return resolved;
  const cleared = (twin && (await asEditedBefore(engine, task, pending, twin))) ?? approved;
  return "input" in cleared
    ? { ...cleared, key: keyFrom(twin ?? thrown ?? repeat.runsAgain, pending, cleared) }
    : cleared;
}

/** Leave to try a write again is leave for what was tried, unless the person has approved these arguments since. */
async function asEditedBefore(
  { log }: Engine,
  task: Task,
  { id, call, prepared }: KnownCall,
  { edited }: Write,
): Promise<Cleared | Ending | undefined> {
  if (edited === undefined || shownInput(log, id) !== undefined) return undefined;
  const valid = await validateCall(task, { ...call, input: edited as JsonObject }, prepared);
  return valid.problem === undefined ? { input: valid.value, edited } : failure(valid.problem);
}

/** A service takes two calls under one key for one, so a key passes only to the same tool with the same arguments. */
function keyFrom(earlier: Write | undefined, pending: KnownCall, { edited }: Cleared): string | undefined {
  if (earlier?.call.name !== pending.call.name) return undefined;
  const meaning = (input: Json): string => meaningOf(input, pending.prepared);
  const wasEdited = earlier.edited !== undefined || edited !== undefined;
  return wasEdited && meaning(earlier.edited ?? earlier.call.input) !== meaning(edited ?? pending.call.input)
    ? undefined
    : earlier.key;
}
