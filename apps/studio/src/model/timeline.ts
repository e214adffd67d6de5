import type { AssistantMessage, RecordedEvent } from "@kangae/core";
import { gist, oneLine, textOf, valueText } from "./format.js";
import { isDrawnWhole, noteText } from "./notes.js";

export type EventOf<Type> = Extract<RecordedEvent, { type: Type }>;

/** A model or tool call, with its result once there is one. */
export interface Step {
  call: EventOf<"model-call" | "tool-call">;
  result?: EventOf<"model-result" | "tool-result">;
  title: string;
  hasFailed: boolean;
  /** Leaves out time spent suspended. */
  ms?: number;
  compactions: string[];
}

/** Anything else that is worth a line between the steps. */
export interface Mark {
  label: string;
  text: string;
  isWarning?: boolean;
}

export type Row = Step | Mark;

export interface Totals {
  modelCalls: number;
  toolCalls: number;
  inputTokens: number;
  outputTokens: number;
  usd?: number;
  ms: number;
}

export interface Timeline {
  rows: Row[];
  steps: Step[];
  totals: Totals;
}

export function isStep(row: Row | undefined): row is Step {
  return row !== undefined && "call" in row;
}

export function buildTimeline(events: readonly RecordedEvent[]): Timeline {
  const rows: Row[] = [];
  const started = new Map<string, { step: Step; atMs: number }>();
  const compactions = new Map<string, string[]>();
  const compactionsOf = (id: string): string[] => compactions.get(id) ?? compactions.set(id, []).get(id) ?? [];
  let runningMs = 0;

  for (const [index, event] of events.entries()) {
    if (event.type !== "run-resume") runningMs += Math.max(0, event.at - (events[index - 1] ?? event).at);
    if (event.type === "model-call" || event.type === "tool-call") {
      const name = event.type === "tool-call" ? event.name : (event.label ?? "model");
      const title = event.type === "tool-call" && event.inProgram ? `program › ${name}` : name;
      const step = { call: event, title, hasFailed: false, compactions: compactionsOf(event.id) };
      started.set(event.id, { step, atMs: runningMs });
      rows.push(step);
    } else if (event.type === "model-result" || event.type === "tool-result") {
      const start = started.get(event.id);
      const hasFailed = Boolean(event.type === "tool-result" ? event.message.isError : event.error);
      if (start) Object.assign(start.step, { result: event, ms: runningMs - start.atMs, hasFailed });
    } else {
      if (event.type === "compaction") compactionsOf(event.id).push(event.description);
      const mark = markOf(event);
      if (mark) rows.push(mark);
    }
  }
  const steps = rows.filter(isStep);
  return { rows, steps, totals: totalsOf(steps, runningMs) };
}

/** Apart from the timeline, which is built again as events arrive, because only the steps in view need one. */
export function summaryOf({ call, result }: Step): string {
  if (!result) return call.type === "tool-call" ? gist(JSON.stringify(call.input)) : "";
  if (result.type === "tool-result") return gist(textOf(result.message));
  return gist(result.error?.message ?? replyText(result.message));
}

function replyText(message: AssistantMessage | undefined): string {
  const calls = message?.content.flatMap((part) => (part.type === "tool-call" ? [part] : [])) ?? [];
  return textOf(message) || calls.map(({ name, input }) => `${name}(${gist(JSON.stringify(input))})`).join(", ");
}

function markOf(event: RecordedEvent): Mark | undefined {
  switch (event.type) {
    case "note":
      return isDrawnWhole(event) ? undefined : { label: event.name, text: oneLine(noteText(event)) };
    case "question":
      return { label: "asked", text: oneLine(event.question.prompt), isWarning: true };
    case "answer":
      return { label: "answered", text: oneLine(answerText(event)) };
    case "compaction":
      return { label: "compacted", text: event.description };
    case "drift":
      return { label: "changed", text: event.description, isWarning: true };
    case "restart":
      return { label: "restarted", text: event.reason, isWarning: true };
    case "limit":
      return { label: "limit", text: event.reason, isWarning: true };
    case "warning":
      return { label: "warning", text: event.message, isWarning: true };
    default:
      return undefined;
  }
}

function answerText({ value }: EventOf<"answer">): string {
  const { approve, reason, input } = Object(value);
  if (typeof approve !== "boolean") return valueText(value);
  if (approve) return input === undefined ? "Approved" : "Approved with changes";
  return reason ? `Denied: ${reason}` : "Denied";
}

function totalsOf(steps: readonly Step[], ms: number): Totals {
  const modelCalls = steps.filter(({ call }) => call.type === "model-call").length;
  const usages = steps.flatMap(({ result }) => (result?.type === "model-result" && result.usage) || []);
  const sum = (key: "inputTokens" | "outputTokens" | "usd"): number =>
    usages.reduce((total, usage) => total + (usage[key] ?? 0), 0);
  return {
    modelCalls,
    toolCalls: steps.length - modelCalls,
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    usd: usages.every(({ usd }) => usd !== undefined) ? sum("usd") : undefined,
    ms,
  };
}

/** The number of the first step at which two runs did or got something different. Nothing if they never do. */
export function firstDifference(left: readonly Step[], right: readonly Step[]): number | undefined {
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    if (substanceOf(left[index]) !== substanceOf(right[index])) return index + 1;
  }
  return undefined;
}

/** Without ids and times, which differ between any two runs. */
function substanceOf(step: Step | undefined): string {
  const input = step?.call.type === "tool-call" ? step.call.input : undefined;
  const parts = step?.result?.message?.content.map((part) =>
    part.type === "tool-call" ? [part.name, part.input] : part.type === "image" ? part.data : part.text,
  );
  return JSON.stringify([step?.title, input, parts]);
}
