import { textOf } from "../messages.js";
import type { Json } from "../types/json.js";
import type { ToolCall, ToolMessage } from "../types/message.js";
import type { ToolResult } from "../types/tool.js";
import { isObject } from "../values/object.js";
import type { DataId, ToolOutcome } from "./entries.js";
import { flowsAround, isUnder } from "./ids.js";
import type { Pool } from "./pool.js";
import type { RunLog } from "./run-log.js";

export function setAside(pool: Pool, text: string): DataId {
  return pool.put({ setAside: text });
}

/** Finds only what `setAside` stored: the id comes from a model, and must not open the rest of the journal. */
export function readSetAside(pool: Pool, id: DataId): string | undefined {
  const value = pool.has(id) ? pool.get(id) : undefined;
  return isObject(value) && typeof value.setAside === "string" ? value.setAside : undefined;
}

export function valueFromText(text: string, form: ToolOutcome["form"]): Json {
  if (form === "empty") return "";
  return form === "json" ? JSON.parse(text) : text;
}

/** The whole of what the tool gave, without the engine's remarks. */
export function resultText(pool: Pool, outcome: ToolOutcome): string {
  const { content } = pool.get<ToolMessage>(outcome.message);
  const whole = outcome.setAside && readSetAside(pool, outcome.setAside);
  return whole || textOf({ content: outcome.remarked ? content.slice(0, -1) : content });
}

export function toolResultOf(pool: Pool, call: ToolCall, outcome: ToolOutcome): ToolResult {
  const message = pool.get<ToolMessage>(outcome.message);
  const text = resultText(pool, outcome);
  const remark = outcome.remarked ? `\n${textOf({ content: message.content.slice(-1) })}` : "";
  return {
    call,
    message,
    ...(outcome.setAside ? { whole: text + remark } : {}),
    value: valueFromText(text, outcome.form),
    isError: message.isError === true,
    effect: outcome.effect,
    denied: outcome.denied,
    uncertain: outcome.uncertain,
    ...(outcome.reused && { reused: true }),
    ...(outcome.misfit && { misfit: outcome.misfit }),
  };
}

/** The calls under `path` that had settled by entry `upTo`, in call order. */
export function settledToolResults(pool: Pool, run: RunLog, path: string, upTo: number): ToolResult[] {
  return [...run.calls.values()].flatMap((entry) => {
    const settled = run.outcomes.get(entry.id);
    if (entry.type !== "tool-call" || !isUnder(entry.id, path)) return [];
    return settled?.outcome.kind === "tool" && settled.seq <= upTo
      ? [{ ...toolResultOf(pool, entry.call, settled.outcome), ...visibility(run, entry.id, path) }]
      : [];
  });
}

/** An agent's or a program's calls are a model's own. Any other flow may bind arguments and filter results, as Agent Script does. */
export function visibility(run: RunLog, id: string, path: string): Pick<ToolResult, "hidden"> {
  const isHidden = flowsAround(id, path).some((flow) => {
    const entry = run.calls.get(flow);
    return entry?.type === "tool-call" && !entry.isAgent && !entry.isProgram;
  });
  return isHidden ? { hidden: true } : {};
}

/** The tool calls that have no result and are not yet marked as interrupted. */
export function openToolCallIds(run: RunLog): string[] {
  const reported = new Set(run.entries.flatMap((entry) => (entry.type === "interrupted" ? [entry.id] : [])));
  return [...run.calls.values()]
    .filter(({ type, id }) => type === "tool-call" && !run.outcomes.has(id) && !reported.has(id))
    .map(({ id }) => id);
}
