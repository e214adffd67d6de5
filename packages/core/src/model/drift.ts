import { type Engine, recordDrift } from "../engine/engine.js";
import type { EntryOf, StoredRequest } from "../journal/entries.js";
import type { Pool } from "../journal/pool.js";
import { isSameRequest, loadRequest } from "../journal/requests.js";
import type { ToolSpec } from "../types/model.js";

/** How much of a changed text is quoted: what comes before the first difference, and what follows from there. */
const QUOTED = { before: 20, after: 60 };

const PARTS: [description: string, ...keys: (keyof StoredRequest)[]][] = [
  ["The request for written reasoning has changed.", "scratchpad"],
  ["The worked examples have changed.", "examples"],
  ["The messages have changed.", "messages"],
  ["The output schema has changed.", "outputSchema"],
  [
    "The settings of the call have changed.",
    "toolChoice",
    "temperature",
    "maxOutputTokens",
    "reasoning",
    "toolsInText",
  ],
];

/**
 * Whether the recorded call stands for this one: it does if it has the same place, kind and label, whatever its words.
 */
export function matchesRecorded(
  engine: Engine,
  recorded: EntryOf<"model-call" | "tool-call"> | undefined,
  { label, request }: Pick<EntryOf<"model-call">, "label" | "request">,
): boolean {
  const { strict, thread, displaced } = engine;
  // The call was recorded at another place, so it is the path that has changed there and not the words.
  if (
    displaced.has(request.messages) &&
    !(recorded?.type === "model-call" && recorded.request.messages === request.messages)
  )
    return false;
  if (recorded?.type !== "model-call") return !recorded;
  const isSame = isSameRequest(recorded.request, request);
  if (isSame || strict) return isSame;
  if (recorded.label !== label || !recorded.request.outputSchema !== !request.outputSchema) return false;
  // The reply to a request for calls in text was recorded unread by older code, and would be taken for an answer.
  if (!recorded.request.toolsInText && request.toolsInText) return false;
  if (recorded.request.messages !== request.messages) displaced.add(recorded.request.messages);
  for (const description of differences(thread.pool, recorded.request, request))
    recordDrift(engine, recorded.id, description);
  return true;
}

function differences(pool: Pool, was: StoredRequest, now: StoredRequest): string[] {
  const load = (request: StoredRequest): ReturnType<typeof loadRequest> =>
    loadRequest(pool, { ...request, messages: 0 });
  const [before, after] = [load(was), load(now)];
  return [
    ...(was.system === now.system ? [] : [textChange(before.system ?? "", after.system ?? "")]),
    ...(was.tools === now.tools ? [] : [toolChange(before.tools ?? [], after.tools ?? [])]),
    ...PARTS.filter(([, ...keys]) => keys.some((key) => was[key] !== now[key])).map(([description]) => description),
  ];
}

function textChange(before: string, after: string): string {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = Math.max(0, same - QUOTED.before);
  function quote(text: string): string {
    // The paragraph ends the quotation, since what follows the instructions differs from call to call.
    const rest = text.slice(same, same + QUOTED.after).replace(/\n\n[\s\S]*/, "");
    return JSON.stringify(`${start > 0 ? "…" : ""}${text.slice(start, same)}${rest}`.toWellFormed());
  }
  return `The system text has changed from ${quote(before)} to ${quote(after)}.`;
}

function toolChange(before: readonly ToolSpec[], after: readonly ToolSpec[]): string {
  const lacks = (tools: readonly ToolSpec[], { name }: ToolSpec): boolean => tools.every((tool) => tool.name !== name);
  const changes = [
    ...after.filter((tool) => lacks(before, tool)).map(({ name }) => `${name} was added`),
    ...before.filter((tool) => lacks(after, tool)).map(({ name }) => `${name} was removed`),
    // The pool gives one object for equal values.
    ...after.filter((tool) => !lacks(before, tool) && !before.includes(tool)).map(({ name }) => `${name} was altered`),
  ];
  return `The tools have changed: ${changes.join(", ") || "they are in another order"}.`;
}
