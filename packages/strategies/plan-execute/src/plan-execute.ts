import {
  assistantMessage,
  type Message,
  type Run,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
  textOf,
  userMessage,
} from "@kangae/core";
import { writeAnswer } from "./answer.js";
import { boundResults } from "./bound-results.js";
import { executeStep } from "./execute-step.js";
import { withoutLoop } from "./loops.js";
import { type PlanExecuteOptions, withDefaults } from "./options.js";
import { parallelPlanExecute } from "./parallel/strategy.js";
import { reviewPlan } from "./review.js";
import { isSamePlan, type Plan, planSchema, type Revision, revisionSchema, type Step, withRemaining } from "./steps.js";
import { afterWrites, guardFor, notingWrites, type WriteGuard } from "./writes.js";

/** Plans on the `planner` model, carries the steps out one by one, and reconsiders the plan after each. */
export function planExecute(options: PlanExecuteOptions = {}): Strategy {
  const settings = withDefaults(options);
  if (settings.parallel) return parallelPlanExecute(settings);
  const { replan, maxReplans, maxSteps, maxResultTokens, review, prompts } = settings;

  /** Nothing, when the person turns the plan down without saying what to change, or keeps turning it down. */
  async function makePlan(run: Run, input: StrategyInput): Promise<Plan | undefined> {
    const messages = [...input.messages];
    for (let attempt = 0; attempt <= maxReplans; attempt++) {
      const { output } = await run.generate<Plan>({
        model: "planner",
        label: "plan",
        system: prompts.planner(run.tools),
        examples: prompts.plannerExamples(run.tools),
        messages,
        output: planSchema(run.tools, maxSteps),
      });
      const plan = { ...output, plan: withoutLoop(run, output.plan, maxSteps) };
      const verdict = review && plan.plan.length > 0 ? await reviewPlan(run, plan, maxSteps) : { plan };
      if ("plan" in verdict) return verdict.plan;
      if (!verdict.rejected) break;
      messages.push(assistantMessage(JSON.stringify(plan)), userMessage(prompts.rejection(verdict.rejected)));
    }
    return undefined;
  }

  async function askReplanner(run: Run, messages: readonly Message[]): Promise<Revision> {
    const { output } = await run.generate<Revision>({
      model: "planner",
      label: "replan",
      system: prompts.replanner(run.tools),
      examples: prompts.replannerExamples(run.tools),
      messages,
      output: revisionSchema(run.tools, maxSteps),
    });
    run.note("replan", {
      decision: output.decision,
      reason: output.reason,
      text: `${output.decision}. ${output.reason}`,
    });
    return output;
  }

  /** The plan to go on with, which is `steps` itself if it stands, or how the work ends. */
  async function reconsider(
    run: Run,
    input: StrategyInput,
    { goal, steps, mayRevise }: { goal: string; steps: Step[]; mayRevise: boolean },
  ): Promise<Step[] | { stopReason?: string }> {
    const progress = prompts.progress(goal, boundResults(steps, maxResultTokens));
    const messages = [...input.messages, userMessage(afterWrites(run, prompts, progress))];
    for (let attempt = 0; attempt <= maxReplans; attempt++) {
      const output = await askReplanner(run, messages);
      if (output.decision === "finish") return {};
      const revised =
        output.decision === "revise" ? withRemaining(steps, withoutLoop(run, output.plan ?? [], maxSteps)) : steps;
      if (isSamePlan(steps, revised)) return steps;
      if (!mayRevise) return { stopReason: "replans" };
      const plan = revised.filter(({ status }) => status === "pending").map(({ step, tool }) => ({ step, tool }));
      if (!review || plan.length === 0) return revised;
      const verdict = await reviewPlan(run, { goal, plan }, maxSteps);
      if ("plan" in verdict) return withRemaining(steps, verdict.plan.plan);
      if (!verdict.rejected) break;
      messages.push(assistantMessage(JSON.stringify(output)), userMessage(prompts.rejection(verdict.rejected)));
    }
    return { stopReason: "planRejected" };
  }

  async function carryOut(
    run: Run,
    input: StrategyInput,
    { goal, plan }: Plan,
  ): Promise<{ steps: Step[]; stopReason?: string }> {
    const request = textOf(input.messages.at(-1));
    let steps = withRemaining([], plan);
    let revision = 0;
    let guard: WriteGuard = {};
    const show = (): void =>
      run.note("plan", { goal, revision, steps: steps.map(({ result: _, wrote: __, ...step }) => step) });
    const nextStep = (): Step | undefined => steps.find(({ status }) => status === "pending");

    for (let step = nextStep(); step; step = nextStep()) {
      step.status = "running";
      show();
      const shown = boundResults(steps, maxResultTokens, step.step);
      const work = { request, goal, step, steps: shown };
      const outcome = await notingWrites(run, () => executeStep(run, { ...settings, ...guard }, work));
      Object.assign(step, outcome);
      show();
      if (!replan) {
        if (outcome.status === "failed") return { steps, stopReason: "stepFailed" };
        continue;
      }

      const revised = await reconsider(run, input, { goal, steps, mayRevise: revision < maxReplans });
      if (!Array.isArray(revised)) return { steps, ...revised };
      if (revised === steps) continue;
      revision++;
      guard = guardFor(run, steps);
      steps = revised;
      show();
    }
    return { steps };
  }

  async function planAndAnswer(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const plan = await makePlan(run, input);
    if (!plan) return { answer: "The plan was not approved, so nothing was done.", stopReason: "planRejected" };
    return writeAnswer(run, input, settings, await carryOut(run, input, plan));
  }

  return { name: "plan-execute", run: planAndAnswer };
}
