import { isDeepStrictEqual } from "node:util";
import type { ImagePart, Json, JsonObject, Run } from "@kangae/core";
import { referencesIn, renumbered } from "./references.js";

export const NO_TOOL = "none";

/** A step as the planner writes it. Only a parallel plan has `number` and `needs`, and only a revision `again`. */
export type Proposed = {
  number?: number;
  step: string;
  tool: string;
  needs?: number[];
  input?: JsonObject;
  again?: boolean;
};

/** What the planner replies: a `goal` at first, and later a `decision`. */
export type Proposal = {
  goal?: string;
  reason?: string;
  decision?: "finish" | "continue" | "revise";
  plan?: Proposed[];
};

/** A step as the strategy tracks it. Only the strategy sets `status`; a model can only propose what is still to do. */
export interface Step extends Proposed {
  /** From 1, and higher than any that it needs. */
  number: number;
  needs: number[];
  status: "pending" | "running" | "done" | "failed";
  /** The arguments that it really ran with, as JSON. */
  called?: string;
  /** As models read it, with its `images`. References draw on `value`. */
  result?: string;
  images?: ImagePart[];
  value?: Json;
  /** The ids of the calls in it that changed something. */
  wrote?: readonly string[];
}

export const isPending = ({ status }: Step): boolean => status === "pending";

export function writes({ tools }: Run, { tool }: Proposed): boolean {
  return tools.some(({ name, effect }) => name === tool && effect !== "read");
}

export function proposalSchema(
  { tools }: Run,
  { parallel, maxSteps }: { parallel: boolean; maxSteps: number },
  isRevision: boolean,
): JsonObject {
  const [text, integer] = [{ type: "string" }, { type: "integer" }];
  function object(required: JsonObject, optional: JsonObject = {}): JsonObject {
    const properties = { ...required, ...optional };
    return { type: "object", properties, required: Object.keys(required), additionalProperties: false };
  }
  const work = { step: text, tool: { ...text, enum: [...new Set([...tools.map(({ name }) => name), NO_TOOL])] } };
  const items = object(parallel ? { number: integer, ...work, needs: { type: "array", items: integer } } : work, {
    input: { type: "object", additionalProperties: true },
    ...(isRevision && { again: { type: "boolean" } }),
  });
  const plan = { type: "array", maxItems: maxSteps, items };
  const decision = { ...text, enum: ["finish", "continue", "revise"] };
  return isRevision ? object({ reason: text, decision }, { plan }) : object({ goal: text, plan });
}

/** The pending steps as the planner would write them. */
export function proposalOf(steps: readonly Step[], parallel: boolean): Proposed[] {
  return steps
    .filter(isPending)
    .map(({ number, step, tool, needs, input }) =>
      parallel ? { number, step, tool, needs, input } : { step, tool, input },
    );
}

/**
 * The steps that have run, and then the proposed ones, numbered so that each follows what it needs; or why they cannot
 * run. Planners often list finished steps again, so one is left out while its result still stands.
 */
export function link(run: Run, before: readonly Step[], proposed: Proposed[], parallel: boolean): Step[] | string {
  const steps = before.filter((step) => !isPending(step));
  const done = steps.filter(({ status }) => status === "done");
  const problem = parallel && numberingProblem(proposed, done);
  if (problem) return problem;

  const numbers = new Map<number | undefined, number>();
  const renumber = (number: number): number => numbers.get(number) ?? number;
  for (let waiting = proposed.filter(({ step }) => parallel || step.trim()); waiting.length > 0; ) {
    const next = waiting.find((step) => needsOf(step).every((need) => waiting.every(({ number }) => number !== need)));
    if (!next) {
      const stuck = waiting.map((step) => `step ${step.number} needs ${needsOf(step).join(" and ")}`);
      return `Its steps form a cycle, so these can never start: ${stuck.join("; ")}.`;
    }
    waiting = waiting.toSpliced(waiting.indexOf(next), 1);
    const last = steps.at(-1)?.number ?? 0;
    const needs = parallel ? [...new Set(needsOf(next).map(renumber))] : last > 0 ? [last] : [];
    const step: Step = { ...renumbered(next, renumber), number: last + 1, needs, status: "pending" };

    const twin = step.again ? undefined : done.findLast((other) => isRepeat(run, step, other));
    const outdates = (other: Step): boolean =>
      isPending(other)
        ? writes(run, other) || needs.includes(other.number)
        : other.number > (twin?.number ?? 0) &&
          !!other.wrote?.length &&
          !waiting.some((later) => isRepeat(run, later, other));
    const stands = twin && !steps.some(outdates);
    numbers.set(next.number, stands ? twin.number : step.number);
    if (!stands) steps.push(step);
  }
  return steps;
}

/** Using a result is needing it, whether or not the planner said so. */
function needsOf({ needs = [], step, input = {} }: Proposed): number[] {
  return [...new Set([...needs, ...referencesIn([step, input])])];
}

function numberingProblem(proposed: readonly Proposed[], done: readonly Step[]): string {
  const numbers = proposed.map(({ number }) => number);
  const known = [...numbers, ...done.map(({ number }) => number)];
  const problems = proposed.flatMap((step, index) => [
    ...(numbers.indexOf(step.number) < index ? [`Two steps have the number ${step.number}.`] : []),
    ...needsOf(step)
      .filter((need) => !known.includes(need))
      .map((need) => `Step ${step.number} needs step ${need}, which is neither in the plan nor done.`),
  ]);
  return problems.join(" ");
}

/** The same write is a repeat however it is described. The same read in other words may be a check on a write. */
export function isRepeat(run: Run, a: Proposed, b: Proposed): boolean {
  const [first, second] = [a, b].map(({ step }) =>
    step
      .normalize("NFKC")
      .toLowerCase()
      .replace(/^\s*\d+[.)]\s+|[.。\s]+$/g, ""),
  );
  if (a.tool !== b.tool || !a.input || !b.input) return a.tool === b.tool && first === second;
  return (
    isDeepStrictEqual(a.input, b.input) && (first === second || (writes(run, a) && Object.keys(a.input).length > 0))
  );
}
