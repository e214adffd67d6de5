import { type Asking, askPerson, questionOn } from "../engine/ask.js";
import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import type { EntryOf, Write } from "../journal/entries.js";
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
 * Asks about each write that started and has no result. It needs only the journal, so no change of code can get past
 * it. Returns whether every one has an answer.
 */
export function askAboutStartedWrites(thread: Thread, log: RunLog): boolean {
  const questions = startedWrites(log).map(({ id, call }) =>
    questionOn(thread, log, id, topicOf(log, id), askingFor(log, id, call)),
  );
  return questions.every(({ id }) => log.answers.has(id));
}

/** How a started write ended, by the person's word. Nothing if it was never started, or is to be tried again. */
export function reportedEnding(log: RunLog, id: string): Ending | undefined {
  const asked = log.toolStarts.has(id) && log.questionsOf.get(id)?.findLast(({ topic }) => topic === topicOf(log, id));
  const resolution = asked && (log.answers.get(asked.question.id) as Resolution | undefined);
  return resolution ? endingFrom(log, id, resolution) : undefined;
}

/** Records what the person said of the started writes that the code no longer asks for. */
export function settleStartedWrites(thread: Thread, log: RunLog): void {
  for (const { id, call } of startedWrites(log)) {
    const ending = reportedEnding(log, id);
    if (!ending) continue;
    thread.record({ type: "outcome", id, outcome: outcomeOf(thread.pool, call, ending, observe(ending.value)) });
  }
}

/** One from before a restart has had its answer. If a fork left that out, a repeat is asked about when it comes. */
function startedWrites(log: RunLog): EntryOf<"tool-call">[] {
  return [...log.doubts].flatMap((id) => {
    const entry = log.calls.get(id);
    const isOpen = entry?.type === "tool-call" && !log.outcomes.has(id) && !isBeforeRestart(log, entry);
    return isOpen && startedAsWrite(log, id) ? [entry] : [];
  });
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
  const resolution = await askPerson(
    engine,
    task,
    id,
    topicOf(log, id),
    twin ? askingAbout(twin) : askingFor(log, id, call),
  );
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
  const prompt = `${name} was started, but its result was never recorded. Did it take effect?`;
  const ranWith = log.toolStarts.get(id)?.at(-1)?.replaced ?? editedInput(log, id) ?? input;
  return { kind: "unknown-outcome", prompt, tool: name, input: ranWith };
}

function askingAbout({ call: { name, input }, edited }: Write): Asking {
  const prompt = `This ${name} call timed out or was interrupted earlier, and is now to be repeated. Did it take effect?`;
  return { kind: "unknown-outcome", prompt, tool: name, input: edited ?? input };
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
