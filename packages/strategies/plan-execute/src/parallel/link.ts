import { isDeepStrictEqual } from "node:util";
import type { Run } from "@kangae/core";
import { isStillTrue, meaning, referencesIn } from "../steps.js";
import { type LinkedStep, type ProposedStep, replaceReferences, wordingOf } from "./plan.js";

export type Linked = { steps: LinkedStep[] } | { problem: string };

/**
 * Keeps the steps that have run, and adds the proposed ones, renumbered so that each follows what it needs.
 * A proposal that has already succeeded is left out while its result is still true, and what needed it gets that result.
 */
export function linkPlan(
  before: readonly LinkedStep[],
  proposed: readonly ProposedStep[],
  tools: Run["tools"],
): Linked {
  const steps = before.filter(({ status }) => status !== "pending");
  const done = steps.filter(({ status }) => status === "done");
  const problem = numberingProblem(proposed, done);
  if (problem) return { problem };

  const numbers = new Map<number, number>();
  const renumber = (number: number): number => numbers.get(number) ?? number;
  let nextNumber = Math.max(0, ...steps.map(({ number }) => number)) + 1;
  let waiting = [...proposed];
  while (waiting.length > 0) {
    const next = waiting.find((step) => !waiting.some(({ number }) => needsOf(step).includes(number)));
    if (!next) {
      const stuck = waiting.map((step) => `step ${step.number} needs ${needsOf(step).join(" and ")}`);
      return { problem: `Its steps form a cycle, so these can never start: ${stuck.join("; ")}.` };
    }
    waiting = waiting.filter((step) => step !== next);
    const step: LinkedStep = {
      ...replaceReferences(next, (number) => `{result-${renumber(number)}}`),
      number: nextNumber,
      needs: [...new Set(needsOf(next).map(renumber))],
      status: "pending",
    };
    const followsNewWork = steps.some(
      (other) => other.status === "pending" && (writes(other, tools) || step.needs.includes(other.number)),
    );
    const isListed = (later: LinkedStep): boolean => waiting.some((other) => isRepeat(other, later, tools));
    const twin = followsNewWork ? undefined : done.findLast((other) => isRepeat(step, other, tools));
    const earlier = twin && isStillTrue(twin, steps, isListed) ? twin : undefined;
    numbers.set(next.number, earlier?.number ?? nextNumber++);
    if (!earlier) steps.push(step);
  }
  return { steps };
}

/** Using a result is needing it, whether or not the planner said so. */
function needsOf(step: ProposedStep): number[] {
  return [...new Set([...step.needs, ...referencesIn(wordingOf(step))])];
}

function numberingProblem(proposed: readonly ProposedStep[], done: readonly LinkedStep[]): string | undefined {
  const numbers = proposed.map(({ number }) => number);
  const twice = numbers.find((number, index) => numbers.indexOf(number) !== index);
  if (twice !== undefined) return `Two steps have the number ${twice}.`;
  const known = [...numbers, ...done.map(({ number }) => number)];
  const dangling = proposed.flatMap((step) =>
    needsOf(step)
      .filter((number) => !known.includes(number))
      .map((number) => `Step ${step.number} needs step ${number}, which is neither in the plan nor done.`),
  );
  return dangling.join(" ") || undefined;
}

/** The same write is a repeat however it is described. The same read in other words may be a check on a write. */
function isRepeat(step: ProposedStep, earlier: LinkedStep, tools: Run["tools"]): boolean {
  const sameWords = meaning(step, []) === meaning(earlier, []);
  if (!step.input || !earlier.input) return sameWords;
  const sameCall = step.tool === earlier.tool && isDeepStrictEqual(step.input, earlier.input);
  return sameCall && (sameWords || (writes(step, tools) && hasArguments(step, tools)));
}

export function writes({ tool }: ProposedStep, tools: Run["tools"]): boolean {
  return tools.some(({ name, effect }) => name === tool && effect !== "read");
}

/** A planner that does not know the arguments often writes `{}`, which is not a call to make. */
export function hasArguments({ tool, input }: ProposedStep, tools: Run["tools"]): boolean {
  const schema = tools.find(({ name }) => name === tool)?.inputSchema;
  if (!schema || !input) return false;
  return [schema.required ?? []].flat().every((key) => Object.hasOwn(input, String(key)));
}
