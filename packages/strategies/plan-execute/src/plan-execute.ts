import {
  describeCalls,
  type Message,
  type Run,
  reportMessage,
  type ScopeOptions,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
} from "@kangae/core";
import { type PlanExecuteOptions, withDefaults } from "./options.js";
import { isPending, type Step, writes } from "./plan.js";
import { consultPlanner, type Plan } from "./planner.js";
import { carryOut } from "./step.js";

const STOP_REASONS: Strategy["stopReasons"] = {
  planRejected: { message: "The plan was not approved" },
  invalidPlan: { message: "The planner made no plan that could run", cutShort: true },
  replans: { message: "The plan needed too many revisions, so this is a best-effort answer", cutShort: true },
  stepFailed: { message: "A step of the plan failed, so this is a best-effort answer", cutShort: true },
};

/** Plans on the `planner` model, runs each step once those that it needs are done, and reconsiders when none can run. */
export function planExecute(options: PlanExecuteOptions = {}): Strategy {
  const settings = withDefaults(options);
  const { parallel, replan, maxReplans, maxResultTokens, prompts } = settings;

  async function planAndAnswer(run: Run, { messages: thread }: StrategyInput): Promise<StrategyOutput> {
    let { plan, stopReason } = await consultPlanner(run, settings, thread);
    if (stopReason) {
      const cause = stopReason === "planRejected" ? "The plan was not approved" : "No plan that could run was made";
      return { answer: `${cause}, so nothing was done.`, stopReason };
    }
    let guard: ScopeOptions = {};
    for (let revision = 0; plan?.steps.some(isPending); ) {
      await runSteps(run, thread, plan, { revision, guard });
      if (!replan) {
        if (plan.steps.some(({ status }) => status === "failed")) stopReason = "stepFailed";
        break;
      }
      const progress = withReport(run, thread, plan, prompts.progress(plan.goal, plan.steps));
      const next = await consultPlanner(run, settings, progress, { current: plan, mayRevise: revision < maxReplans });
      stopReason = next.stopReason;
      if (!next.plan) break;
      if (next.plan === plan) continue;
      revision++;
      guard = guardFor(run, plan);
      plan = next.plan;
    }

    const { text, truncated } = await run.generate({
      label: "answer",
      final: true,
      examples: plan && prompts.answerExamples(),
      messages: plan ? withReport(run, thread, plan, prompts.answer(plan.steps)) : thread,
    });
    return { answer: text.trim(), stopReason: stopReason ?? (truncated ? "outputLength" : "answered") };
  }

  /** What waits for a failed step stays pending and the rest go on, so it does not matter which finishes first. */
  async function runSteps(
    run: Run,
    thread: readonly Message[],
    { goal, steps }: Plan,
    { revision, guard }: { revision: number; guard: ScopeOptions },
  ): Promise<void> {
    const pending = steps.filter(isPending);
    const ended = new Map<Step, Promise<void>>();
    function show(): void {
      const shown = steps.map(({ number, step, tool, needs, status }) => ({ number, step, tool, needs, status }));
      run.note("plan", { goal, revision, steps: shown });
    }

    async function whenReady(step: Step, scope: Run): Promise<void> {
      // A write keeps its place in the plan, because planners forget that a later read depends on it.
      const follows = (other: Step): boolean =>
        step.needs.includes(other.number) || writes(run, step) || writes(run, other);
      const awaited = pending.filter((other) => other.number < step.number && follows(other));
      if (replan === "always" && awaited.length > 0) return;
      await Promise.all(awaited.map((other) => ended.get(other)));
      if (awaited.some(({ status }) => status !== "done")) return;

      const earlier = steps.filter((other) => other.result !== undefined && (!parallel || follows(other)));
      step.status = "running";
      show();
      const outcome = await carryOut(scope, settings, { thread, goal, step, earlier, hasNews: awaited.length > 0 });
      Object.assign(step, outcome, { wrote: scope.writes().map(({ call }) => call.id) });
      show();
    }

    const start = (step: Step, scope: Run): Promise<void> =>
      ended.set(step, whenReady(step, scope)).get(step) as Promise<void>;
    show();
    await run.map("step", pending, start, { concurrency: Number.POSITIVE_INFINITY, ...guard });
  }

  /** The thread, and then `prompt` after the engine's record of the writes, one of which an executor may leave out. */
  function withReport(run: Run, thread: readonly Message[], { steps }: Plan, prompt: string): Message[] {
    const made = run.writes();
    const text = made.length > 0 ? `${prompts.writes(describeCalls(made))}\n\n${prompt}` : prompt;
    const [images, results] = [
      steps.flatMap(({ images = [] }) => images),
      steps.flatMap(({ called, result }) => [called, result]),
    ];
    return [...thread, reportMessage([text, ...images], [...made, ...results], { maxTokens: maxResultTokens })];
  }

  return { name: parallel ? "plan-execute-parallel" : "plan-execute", stopReasons: STOP_REASONS, run: planAndAnswer };
}

/** The steps of a revised plan build on those that worked, and are another try at those that failed. */
function guardFor(run: Run, { steps }: Plan): ScopeOptions {
  const ofFailedSteps = new Set(steps.flatMap(({ status, wrote = [] }) => (status === "failed" ? wrote : [])));
  const keepWrites = run.writes();
  return { keepWrites, reuseWrites: keepWrites.filter(({ call }) => ofFailedSteps.has(call.id)) };
}
