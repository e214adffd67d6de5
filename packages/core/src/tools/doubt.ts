import { type Asking, askPerson, questionOn } from "../engine/ask.js";
import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import type { Write } from "../journal/entries.js";
import { isBeforeRestart, type RunLog } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import { editedInput } from "../journal/writes.js";
import type { ToolCall } from "../types/message.js";
import type { Resolution } from "../types/result.js";
import { type Ending, editRemark, failure } from "./ending.js";
import { observe } from "./observation.js";
import { outcomeOf } from "./outcome.js";
import type { KnownCall } from "./pending.js";

// Repeating a write whose outcome is unknown is always a person's decision.

/**
 * Asks about each write that started and has no result, and records what the person says of it. It needs only the
 * journal, so no change of code can get past it. Returns whether every one has an answer.
 */
export function settleStartedWrites(thread: Thread, log: RunLog): boolean {
  let isSettled = true;
  for (const id of [...log.doubts]) {
    const entry = log.calls.get(id);
    if (entry?.type !== "tool-call" || log.outcomes.has(id) || !startedAsWrite(log, id)) continue;
    // A restart comes only after the answer. If a fork has left that out, a repeat is asked about when it comes.
    if (isBeforeRestart(log, entry)) continue;
    const question = questionOn(thread, log, id, topicOf(log, id), askingFor(log, id, entry.call));
    const resolution = log.answers.get(question.id) as Resolution | undefined;
    if (!resolution) isSettled = false;
    const ending = resolution && endingFrom(log, id, resolution);
    if (!ending) continue;
    thread.record({ type: "outcome", id, outcome: outcomeOf(thread.pool, entry.call, ending, observe(ending.value)) });
  }
  return isSettled;
}

/** `twin` is an identical call whose outcome is unknown. Returns nothing when the tool should run. */
export async function askAboutDoubt(
  engine: Engine,
  task: Task,
  { id, call, prepared }: KnownCall,
  twin: Write | undefined,
): Promise<Ending | undefined> {
  const { log } = engine;
  if (!twin && !log.toolStarts.has(id)) return undefined;
  if (prepared.spec.effect !== "write" && twin?.effect !== "write" && !startedAsWrite(log, id)) return undefined;
  const resolution = await askPerson(engine, task, id, topicOf(log, id), askingFor(log, id, call));
  return endingFrom(log, id, resolution as Resolution);
}

function startedAsWrite({ toolStarts }: RunLog, id: string): boolean {
  return toolStarts.get(id)?.some(({ effect }) => effect === "write") ?? false;
}

/** A person's leave to try again is for one start. */
function topicOf({ toolStarts }: RunLog, id: string): string {
  return `outcome ${toolStarts.get(id)?.length ?? 0}`;
}

function askingFor(log: RunLog, id: string, { name, input }: ToolCall): Asking {
  const prompt = log.toolStarts.has(id)
    ? `${name} was started, but its result was never recorded. Did it take effect?`
    : `The same ${name} call timed out or was interrupted earlier, and is now to be repeated. Did it take effect?`;
  return { kind: "unknown-outcome", prompt, tool: name, input: editedInput(log, id) ?? input };
}

function endingFrom(log: RunLog, id: string, resolution: Resolution): Ending | undefined {
  if (resolution.action === "retry") return undefined;
  const reason = resolution.action === "fail" && resolution.reason ? `: ${resolution.reason}` : ".";
  const ending =
    resolution.action === "result"
      ? { value: resolution.result }
      : failure(`The call was interrupted, and the person marked it as failed${reason}`);
  return { ...ending, effect: "write", remarks: [editRemark(editedInput(log, id))] };
}
