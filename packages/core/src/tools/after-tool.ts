import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import { recordDecision, screen } from "../hooks/chain.js";
import { hasHook } from "../hooks/list.js";
import { valueFromText } from "../journal/tool-results.js";
import { textOf } from "../messages.js";
import type { Json } from "../types/json.js";
import type { Source } from "../types/result.js";
import type { Ending } from "./ending.js";
import { observe } from "./observation.js";
import type { PendingCall } from "./pending.js";

const hook = "afterTool";

/** The ending of a tool that ran on `input`, with only what the hooks let through. */
export async function screenResult(
  engine: Engine,
  task: Task,
  { id, call, prepared, scope }: PendingCall,
  input: unknown,
  ending: Ending,
): Promise<Ending> {
  if (!hasHook(scope.settings.guard, hook)) return ending;
  const { isError = false } = ending;
  const first = { name: call.name, input, value: asStored(ending.value), isError };
  const original = JSON.stringify(first.value);
  const { subject, stop } = await screen(engine, task, {
    hook,
    subject: first,
    replace: (value, current) => ({ ...current, value: asStored(value) }),
  });
  if (stop) {
    recordDecision(engine, id, { hook, ...stop });
    const reason = stop.decision === "deny" ? stop.reason : "a check on it failed.";
    // A write that counted as failed would be made again.
    const mayHaveWritten = ending.effect !== "read" || (prepared && "flow" in prepared.tool);
    return {
      ...ending,
      sources: [],
      value: `The call ran, but its result was withheld: ${reason}`,
      isError: isError || !mayHaveWritten,
    };
  }
  // Compared as text, so that a hook which changes the value in place has its way too.
  const left = JSON.stringify(subject.value);
  if (left === original) return ending;
  recordDecision(engine, id, { hook, decision: "replace" });
  return { ...ending, value: subject.value, sources: sourcesIn(left, ending.sources ?? []) };
}

/** A source may hold the text that a hook removed, so only what the result still says of it is kept. */
function sourcesIn(json: string, sources: readonly Source[]): Source[] {
  return sources.flatMap((source) => {
    const kept = Object.entries(source).filter(([, text]) => json.includes(JSON.stringify(text).slice(1, -1)));
    return kept.some(([field]) => field === "id") ? [Object.fromEntries(kept) as unknown as Source] : [];
  });
}

/** A hook must see just what would be stored, whatever a class, a getter or a buffer holds. */
function asStored(value: unknown): Json {
  const observation = observe(value);
  const hasImages = observation.content.some(({ type }) => type === "image");
  return hasImages ? (observation.content as unknown as Json) : valueFromText(textOf(observation), observation.form);
}
