import type { JsonObject, ToolSpec } from "@kangae/core";

export const NO_TOOL = "none";

/** A step as the planner writes it. */
export type PlannedStep = { step: string; tool: string };

export type Plan = { goal: string; plan: PlannedStep[] };

export interface Revision {
  reason: string;
  decision: "finish" | "continue" | "revise";
  plan?: PlannedStep[];
}

/** A step as the strategy tracks it. Only the strategy sets `status`; a model can only propose what is still to do. */
export interface Step extends PlannedStep {
  /** From 1, and never reused, so `{result-2}` always means the same step. */
  number: number;
  status: "pending" | "running" | "done" | "failed";
  result?: string;
  /** The ids of the calls in it that changed something. */
  wrote?: readonly string[];
}

function stepsSchema(tools: readonly ToolSpec[], maxSteps: number): JsonObject {
  const tool = { type: "string", enum: [...new Set([...tools.map(({ name }) => name), NO_TOOL])] };
  return {
    type: "array",
    maxItems: maxSteps,
    items: objectSchema({ step: { type: "string" }, tool }),
  };
}

export function objectSchema(properties: JsonObject, required = Object.keys(properties)): JsonObject {
  return { type: "object", properties, required, additionalProperties: false };
}

export function planSchema(tools: readonly ToolSpec[], maxSteps: number): JsonObject {
  return objectSchema({ goal: { type: "string" }, plan: stepsSchema(tools, maxSteps) });
}

export function revisionSchema(tools: readonly ToolSpec[], maxSteps: number): JsonObject {
  const decision = { type: "string", enum: ["finish", "continue", "revise"] };
  return objectSchema({ reason: { type: "string" }, decision, plan: stepsSchema(tools, maxSteps) }, [
    "reason",
    "decision",
  ]);
}

/**
 * Keeps the steps that have run and replaces the rest. Planners often list finished steps again before the new ones, so
 * those are left out. One that comes after new work is meant to run again, as tests do after a fix.
 */
export function withRemaining(steps: readonly Step[], proposed: readonly PlannedStep[]): Step[] {
  const past = steps.filter(({ status }) => status !== "pending");
  const isSame = (a: PlannedStep, b: PlannedStep): boolean => meaning(a, past) === meaning(b, past);
  const listed = proposed.filter(({ step }) => step.trim());
  const firstNew = listed.findIndex((step, index) => {
    const done = past.findLast((other) => other.status === "done" && isSame(other, step));
    return !done || !isStillTrue(done, past, (later) => listed.slice(index + 1).some((next) => isSame(next, later)));
  });
  const fresh = firstNew < 0 ? [] : listed.slice(firstNew);
  return [
    ...past,
    ...fresh.map(({ step, tool }, index): Step => ({ number: past.length + index + 1, step, tool, status: "pending" })),
  ];
}

/** A step's result is out of date once a later one has written, unless the planner is only listing both again. */
export function isStillTrue<Kind extends Step>(
  done: Kind,
  past: readonly Kind[],
  isListed: (step: Kind) => boolean,
): boolean {
  return past.filter(({ number, wrote = [] }) => number > done.number && wrote.length > 0).every(isListed);
}

export function isSamePlan(a: readonly Step[], b: readonly Step[]): boolean {
  return a.map((step) => meaning(step, a)).join("\n") === b.map((step) => meaning(step, b)).join("\n");
}

/** Equal for steps that differ only in case, spacing, numbering or a final stop. Signs and decimal points count. */
export function meaning({ step }: PlannedStep, steps: readonly Step[]): string {
  return withResults(step, steps)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^\s*\d+[.)]\s+|[.。\s]+$/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export const REFERENCE = /\{result[-_ ]?(\d+)\}/gi;

export function referencesIn(text: string): number[] {
  return [...text.matchAll(REFERENCE)].map(([, number]) => Number(number));
}

/** Fills in each `{result-N}` that names a step which succeeded. */
export function withResults(text: string, steps: readonly Step[]): string {
  return text.replace(REFERENCE, (placeholder, number) => {
    const source = steps.find((step) => step.number === Number(number) && step.status === "done");
    return source?.result ?? placeholder;
  });
}
