import { type RecordedEvent, type RunTrace, textOf } from "@kangae/core";
import type { Spending, TraceStep, TurnResult } from "../types.js";
import { shorten, sum } from "../values.js";

const MAX_STEPS = 200;
const MAX_STEP_LENGTH = 4000;
const MAX_ANSWER_LENGTH = 20_000;

export function turnResult({ record, result, events }: RunTrace): TurnResult {
  const calls = new Map(
    events.flatMap((event) => (event.type.endsWith("-call") && "id" in event ? [[event.id, event]] : [])),
  );
  const steps = events.flatMap((event) => stepOf(event, "id" in event ? calls.get(event.id) : undefined) ?? []);
  const trace = steps.slice(0, MAX_STEPS).map((step) => ({ ...step, text: shorten(step.text, MAX_STEP_LENGTH) }));
  if (steps.length > MAX_STEPS) {
    trace.push({
      kind: "warning",
      title: "cut short",
      text: `${steps.length - MAX_STEPS} more steps are in the journal.`,
    });
  }
  const inPlaybook = events.some(
    (event) => event.type === "note" && event.name === "playbook" && Object(event.data).holdsTask,
  );
  const answer = shorten(result?.answer ?? "", MAX_ANSWER_LENGTH);
  const listedActions = events.some(
    (event) => event.type === "note" && event.name === "episode" && Object(event.data).listedActions,
  );
  const episode = {
    ...(result?.reward !== undefined && { reward: result.reward }),
    ...(listedActions && { listedActions }),
  };
  return {
    runId: record.runId,
    answer,
    stopReason: result?.stopReason,
    ...(inPlaybook && { inPlaybook }),
    ...episode,
    trace,
  };
}

function stepOf(event: RecordedEvent, call?: RecordedEvent): TraceStep | undefined {
  switch (event.type) {
    case "model-result": {
      if (!event.message) return event.error && { kind: "warning", title: event.error.code, text: event.error.message };
      const parts = event.message.content.map((part) =>
        part.type === "tool-call" ? `→ ${part.name}` : part.text.trim(),
      );
      const label = call?.type === "model-call" && call.label ? ` · ${call.label}` : "";
      return { kind: "model", title: event.path + label, text: parts.filter(Boolean).join("\n") };
    }
    case "tool-result": {
      const input = call?.type === "tool-call" ? `${JSON.stringify(call.input)}\n` : "";
      const title = event.message.name + (event.message.isError ? " (error)" : "");
      return { kind: "tool", title, text: `${input}→ ${textOf(event.message)}` };
    }
    case "note":
      return { kind: "note", title: event.name, text: JSON.stringify(event.data) };
    case "question":
      return { kind: "note", title: event.question.kind, text: event.question.prompt };
    case "limit":
      return { kind: "warning", title: "limit", text: event.reason };
    case "warning":
      return { kind: "warning", title: event.code, text: event.message };
    default:
      return undefined;
  }
}

/** The sum, or with `count` the mean. */
export function totalSpending(parts: readonly Spending[], count = 1): Spending {
  const total = (key: keyof Spending): number => sum(parts.map((part) => part[key] ?? 0)) / count;
  return {
    modelCalls: total("modelCalls"),
    toolCalls: total("toolCalls"),
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    usd: parts.every(({ usd }) => usd !== undefined) ? Math.round(total("usd") * 1e12) / 1e12 : undefined,
    seconds: total("seconds"),
  };
}
