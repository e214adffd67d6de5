import type { Decision, RecordedEvent, Resolution } from "@kangae/core";
import { type Ask, isDrawnWhole, noteText, type Row, type Step } from "@kangae/timeline";
import { t } from "../language/index.js";
import { gist, shortLine, textOf, valueText } from "./format.js";

/** A line between the steps. */
export interface Mark {
  kind: "mark";
  label: string;
  text: string;
  isWarning?: boolean;
}

export const STATES: Record<Step["state"], { label: string; tone?: string }> = {
  open: { label: "" },
  done: { label: "" },
  waiting: { label: t("waiting"), tone: "warn" },
  failed: { label: t("failed"), tone: "bad" },
  denied: { label: t("denied"), tone: "muted" },
  unknown: { label: t("may have happened"), tone: "warn" },
  reused: { label: t("not run again"), tone: "muted" },
  stopped: { label: t("stopped"), tone: "muted" },
};

const HOOK_DECISIONS = {
  replace: t("replaced"),
  deny: t("denied"),
  ask: t("asked"),
  error: t("failed"),
};

export function titleOf({ call, title }: Step): string {
  return call.type === "tool-call" && call.inProgram ? `${t("program")} › ${title}` : title;
}

/** The arguments that the tool ran with. */
export function inputOf({ call, edited }: Step): unknown {
  return edited ?? (call.type === "tool-call" ? call.input : undefined);
}

/** Apart from the timeline, which is built again as events arrive, because only the steps in view need one. */
export function summaryOf(step: Step): string {
  const { result, error } = step;
  if (error) return gist(error.message);
  if (!result) return gist(JSON.stringify(inputOf(step)) ?? "");
  const calls = result.message?.content.flatMap((part) => (part.type === "tool-call" ? [part] : [])) ?? [];
  const called = calls.map(({ name, input }) => `${name}(${gist(JSON.stringify(input))})`);
  return gist(textOf(result.message) || called.join(", "));
}

export function verdictOf({ question, answer, isRefused }: Ask): string {
  if (!answer) return t("No longer asked");
  if (question.kind !== "approval") return t("Answered");
  const { approve, input } = answer.value as Decision;
  if (!approve) return t("Denied");
  return isRefused ? t("Edit refused") : input === undefined ? t("Approved") : t("Approved with changes");
}

/** The verdict, who gave it, and what they said. */
export function answerText(ask: Ask): string {
  const verdict = verdictOf(ask);
  const said = saidIn(ask);
  const actor = ask.answer?.actor;
  return (actor ? t("{verdict} by {actor}", { verdict, actor }) : verdict) + (said ? `: ${said}` : "");
}

function saidIn({ question, answer }: Ask): string {
  if (!answer || question.kind === "input") return valueText(answer?.value);
  if (question.kind === "approval") {
    const { approve, reason, input } = answer.value as Decision;
    return valueText(approve ? input : reason);
  }
  const resolution = answer.value as Resolution;
  if (resolution.action === "result") return `${t("It happened")} (${valueText(resolution.result)})`;
  return resolution.action === "retry" ? t("It did not: run it again") : t("Tell the model it failed");
}

export function decisionText({ hook, decision, reason, input }: Step["decisions"][number]): string {
  const detail = reason ?? valueText(input);
  return `${hook} · ${HOOK_DECISIONS[decision]}${detail && `: ${detail}`}`;
}

/** A row as the list draws it: a step is followed by what hooks decided about it. */
export function listed(row: Row): (Step | Mark)[] {
  const marked = row.kind === "step" ? row.decisions.map((event) => ({ kind: "event" as const, event })) : [row];
  return [...(row.kind === "step" ? [row] : []), ...marked.flatMap((each) => markOf(each) ?? [])];
}

function markOf(row: Exclude<Row, Step>): Mark | undefined {
  const mark = row.kind === "ask" ? askMark(row) : eventMark(row.event);
  return mark && { kind: "mark", ...mark, text: shortLine(mark.text, 400) };
}

function askMark(ask: Ask): Omit<Mark, "kind"> {
  if (ask.answer) return { label: t("answered"), text: answerText(ask) };
  return { label: t("asked"), text: ask.question.prompt, isWarning: ask.state === "open" };
}

function eventMark(event: RecordedEvent): Omit<Mark, "kind"> | undefined {
  switch (event.type) {
    case "note":
      return isDrawnWhole(event) ? undefined : { label: event.name, text: noteText(event) };
    case "compaction":
      return { label: t("compacted"), text: event.description };
    case "drift":
      return { label: t("changed"), text: event.description, isWarning: true };
    case "restart":
      return { label: t("restarted"), text: event.reason, isWarning: true };
    case "hook":
      return { label: t("hook"), text: decisionText(event), isWarning: event.decision !== "replace" };
    case "limit":
      return { label: t("limit"), text: event.reason, isWarning: true };
    case "warning":
      return { label: t("warning"), text: event.message, isWarning: true };
    default:
      return undefined;
  }
}
