import { describeCalls, type Run, type ScopeOptions } from "@kangae/core";
import type { PlanExecutePrompts } from "./prompts.js";
import type { Step } from "./steps.js";

export type WriteGuard = Pick<ScopeOptions, "reuseWrites" | "keepWrites">;

/** `prompt`, after the engine's record of what has been written. An executor's report may leave a write out. */
export function afterWrites(run: Run, prompts: PlanExecutePrompts, prompt: string): string {
  const writes = run.writes();
  return writes.length > 0 ? `${prompts.writes(describeCalls(writes))}\n\n${prompt}` : prompt;
}

/** For the steps of a revised plan, which build on the steps that worked and are another try at those that failed. */
export function guardFor(run: Run, steps: readonly Step[]): WriteGuard {
  const ofFailedSteps = new Set(steps.flatMap(({ status, wrote = [] }) => (status === "failed" ? wrote : [])));
  const keepWrites = run.writes();
  return { keepWrites, reuseWrites: keepWrites.filter(({ call }) => ofFailedSteps.has(call.id)) };
}

/** The outcome of a step, with the ids of the writes that it made in `run`. */
export async function notingWrites<Outcome>(
  run: Run,
  work: () => Promise<Outcome>,
): Promise<Outcome & Pick<Step, "wrote">> {
  const before = run.writes().length;
  const outcome = await work();
  const made = run.writes().slice(before);
  return { ...outcome, wrote: made.map(({ call }) => call.id) };
}
