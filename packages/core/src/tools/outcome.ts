import type { Engine } from "../engine/engine.js";
import { repeatKey } from "../engine/repeat-guard.js";
import type { Task } from "../engine/task.js";
import type { ToolOutcome } from "../journal/entries.js";
import type { Pool } from "../journal/pool.js";
import { recordSources } from "../journal/sources.js";
import { setAside, valueFromText } from "../journal/tool-results.js";
import { MAY_HAVE_HAPPENED } from "../journal/writes.js";
import { textOf } from "../messages.js";
import { factsOf } from "../model/catalogue.js";
import type { ContentPart, ToolCall, ToolMessage } from "../types/message.js";
import type { Ending } from "./ending.js";
import { type Observation, observe } from "./observation.js";
import type { PendingCall } from "./pending.js";
import { guarded } from "./validate.js";

const REPEAT_WARNING =
  "You have already made this exact call and got this result. Do not repeat it: use the result, try something different, or give your answer.";

/** The ending as it is recorded: with a preview if it is too long for the model, and a warning if it is nothing new. */
export async function toolOutcome(
  engine: Engine,
  task: Task,
  { call, prepared, scope }: PendingCall,
  ending: Ending,
): Promise<ToolOutcome> {
  const { pool } = engine.thread;
  const observation = observe(ending.value);
  const { content, form } = observation;
  const text = textOf(observation);

  let preview: ContentPart[] | undefined;
  if (engine.context && !scope.program && !engine.contextTools.has(call.name)) {
    // The tool has run, so a model that cannot be prepared must not cost us its result.
    const facts = await factsOf(task.scope.settings.model, task.signal).catch(() => undefined);
    task.signal.throwIfAborted();
    const target = { model: facts?.model ?? "", contextWindow: facts?.contextWindow };
    preview = engine.context.preview(content, { ...target, setAside: () => setAside(pool, text) });
  }
  const schema = scope.program && !ending.isError ? prepared?.output : undefined;
  const checked = schema && (await guarded(task, () => schema.checkExactly(valueFromText(text, form))));
  task.signal.throwIfAborted();

  const key = (): string => repeatKey({ call, value: valueFromText(text, form), message: observation });
  const isRepeat = engine.repeatLimit < Infinity && !scope.program && scope.guard.hasSeen(key());
  // It was started before a resume, and could not be run again: its tool has gone, or no longer takes the arguments.
  const isLeftOpen = !ending.effect && engine.log.doubts.has(task.id);
  const remarks = [
    ...(ending.remarks ?? []),
    isLeftOpen && `It had been started. ${MAY_HAVE_HAPPENED}`,
    isRepeat && REPEAT_WARNING,
  ];
  const remarked = { ...ending, remarks, ...(isLeftOpen && { uncertain: true }) };
  recordSources(engine.thread, engine.log, task.id, ending.sources ?? []);
  // A misfit is no failure of the call: a write that counted as failed would be made again.
  return { ...outcomeOf(pool, call, remarked, observation, preview), misfit: checked?.problem };
}

export function outcomeOf(
  pool: Pool,
  call: ToolCall,
  { remarks = [], isError, effect, uncertain, threw, denied, reused }: Ending,
  observation: Observation,
  preview?: ContentPart[],
): ToolOutcome {
  const remark = remarks.filter(Boolean).join("\n");
  const message: ToolMessage = {
    role: "tool",
    callId: call.id,
    name: call.name,
    content: [...(preview ?? observation.content), ...(remark ? [{ type: "text" as const, text: remark }] : [])],
    ...(isError ? { isError } : {}),
  };
  return {
    kind: "tool",
    message: pool.put(message),
    setAside: preview && setAside(pool, textOf(observation)),
    form: observation.form,
    effect,
    remarked: remark ? true : undefined,
    uncertain,
    threw,
    denied,
    reused,
  };
}
