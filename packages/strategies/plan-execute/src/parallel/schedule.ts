import { type JsonObject, type Run, textOf } from "@kangae/core";
import { boundResults } from "../bound-results.js";
import { executeStep } from "../execute-step.js";
import type { Settings } from "../options.js";
import { referencesIn } from "../steps.js";
import { guardFor, notingWrites } from "../writes.js";
import { hasArguments, writes } from "./link.js";
import { type LinkedStep, replaceReferences, wordingOf } from "./plan.js";

export interface Execution extends Settings {
  request: string;
  goal: string;
  onChange(): void;
}

/**
 * Starts each pending step as soon as those that it waits for are done. What waits for a failed step stays pending and
 * the rest go on, so the outcome does not depend on which step finished first.
 */
export async function runSteps(run: Run, steps: readonly LinkedStep[], execution: Execution): Promise<void> {
  const pending = steps.filter(({ status }) => status === "pending");
  const settled = new Map<LinkedStep, Promise<void>>();

  async function whenReady(step: LinkedStep, scope: Run): Promise<void> {
    // A write keeps its place in the plan, because planners forget that a later read depends on it.
    const awaited = pending.filter(
      (other) =>
        other.number < step.number &&
        (step.needs.includes(other.number) || writes(step, run.tools) || writes(other, run.tools)),
    );
    await Promise.all(awaited.map((other) => settled.get(other)));
    if (awaited.some(({ status }) => status !== "done")) return;
    step.status = "running";
    execution.onChange();
    const needed = steps.filter(({ number }) => step.needs.includes(number));
    Object.assign(step, await notingWrites(scope, () => runStep(scope, step, needed, execution)));
    execution.onChange();
  }

  function start(step: LinkedStep, scope: Run): Promise<void> {
    const finished = whenReady(step, scope);
    settled.set(step, finished);
    return finished;
  }

  await run.map("step", pending, start, { concurrency: Number.POSITIVE_INFINITY, ...guardFor(run, steps) });
}

async function runStep(
  run: Run,
  step: LinkedStep,
  needed: readonly LinkedStep[],
  execution: Execution,
): Promise<Pick<LinkedStep, "status" | "result">> {
  const input = hasArguments(step, run.tools) ? filledInput(step.input ?? {}, needed) : undefined;
  if (input) {
    const { isError, message } = await run.callTool({ name: step.tool, input });
    return { status: isError ? "failed" : "done", result: textOf(message) };
  }
  const { request, goal, maxResultTokens } = execution;
  const wording = wordingOf(step);
  const steps = boundResults(needed, maxResultTokens, wording);
  return executeStep(run, execution, { request, goal, step: { ...step, step: wording }, steps });
}

/**
 * Only plain numbers are pasted into arguments. Other text could change the meaning of a query or a command, and a
 * minus sign that of a formula, so a model has to read it.
 */
function filledInput(input: JsonObject, needed: readonly LinkedStep[]): JsonObject | undefined {
  const resultOf = (wanted: number): string => needed.find(({ number }) => number === wanted)?.result?.trim() ?? "";
  const arePlain = referencesIn(JSON.stringify(input)).every((number) => /^\d+(\.\d+)?$/.test(resultOf(number)));
  return arePlain ? replaceReferences(input, resultOf) : undefined;
}
