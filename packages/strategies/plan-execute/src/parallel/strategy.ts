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
import { writeAnswer } from "../answer.js";
import { boundResults } from "../bound-results.js";
import { withoutLoop } from "../loops.js";
import type { Settings } from "../options.js";
import { afterWrites } from "../writes.js";
import { linkPlan } from "./link.js";
import { type LinkedStep, type Proposal, pendingOf, proposalSchema, type Replan, replanSchema } from "./plan.js";
import { reviewSteps } from "./review.js";
import { runSteps } from "./schedule.js";

interface Progress {
  goal: string;
  steps: LinkedStep[];
  stopReason?: string;
}

/** Plans once, runs steps as soon as what they need is done, and reconsiders only when no more can run. */
export function parallelPlanExecute(settings: Settings): Strategy {
  const { replan, maxReplans, maxSteps, maxResultTokens, review, prompts } = settings;

  /** Adds the model's plan to `before`. A plan that cannot run, or that the person turns down, goes back to it. */
  async function settle(
    run: Run,
    before: Progress,
    request: readonly Message[],
    propose: (messages: readonly Message[]) => Promise<Proposal | Replan>,
  ): Promise<Progress> {
    const messages = [...request];
    let stopReason = "invalidPlan";
    for (let attempt = 0; attempt <= maxReplans; attempt++) {
      const output = await propose(messages);
      const goal = "goal" in output ? output.goal : before.goal;
      const isFinished = "decision" in output && output.decision === "finish";
      const proposed = isFinished ? [] : withoutLoop(run, output.plan ?? [], maxSteps);
      const linked = linkPlan(before.steps, proposed, run.tools);
      messages.push(assistantMessage(JSON.stringify(output)));
      if ("problem" in linked) {
        run.note("invalid plan", { text: linked.problem });
        messages.push(userMessage(prompts.invalidPlan(linked.problem)));
        stopReason = "invalidPlan";
        continue;
      }
      if (!review || pendingOf(linked.steps).length === 0) return { goal, steps: linked.steps };
      const verdict = await reviewSteps(run, goal, linked.steps, maxSteps);
      if ("steps" in verdict) return verdict;
      stopReason = "planRejected";
      if (!verdict.rejected) break;
      messages.push(userMessage(prompts.rejection(verdict.rejected)));
    }
    return { ...before, stopReason };
  }

  function makePlan(run: Run, input: StrategyInput): Promise<Progress> {
    return settle(run, { goal: "", steps: [] }, input.messages, async (messages) => {
      const { output } = await run.generate<Proposal>({
        model: "planner",
        label: "plan",
        system: prompts.parallelPlanner(run.tools),
        examples: prompts.parallelPlannerExamples(run.tools),
        messages,
        output: proposalSchema(run.tools, maxSteps),
      });
      return output;
    });
  }

  function reconsider(run: Run, input: StrategyInput, before: Progress): Promise<Progress> {
    const report = prompts.parallelProgress(before.goal, boundResults(before.steps, maxResultTokens));
    return settle(
      run,
      before,
      [...input.messages, userMessage(afterWrites(run, prompts, report))],
      async (messages) => {
        const { output } = await run.generate<Replan>({
          model: "planner",
          label: "replan",
          system: prompts.parallelReplanner(run.tools),
          examples: prompts.parallelReplannerExamples(run.tools),
          messages,
          output: replanSchema(run.tools, maxSteps),
        });
        const { decision, reason } = output;
        run.note("replan", { decision, reason, text: `${decision}. ${reason}` });
        return output;
      },
    );
  }

  async function carryOut(run: Run, input: StrategyInput, first: Progress): Promise<Progress> {
    const request = textOf(input.messages.at(-1));
    let progress = first;
    for (let revision = 0; ; revision++) {
      const { goal, steps } = progress;
      const onChange = (): void =>
        run.note("plan", { goal, revision, steps: steps.map(({ result: _, input: __, wrote: ___, ...step }) => step) });
      onChange();
      await runSteps(run, steps, { ...settings, request, goal, onChange });
      if (!replan) return steps.every(({ status }) => status === "done") ? progress : stopped(progress, "stepFailed");

      const revised = await reconsider(run, input, progress);
      if (revised.stopReason) return revised;
      // The answer is told of the steps that never ran, which a revision leaves out.
      if (pendingOf(revised.steps).length === 0) return progress;
      if (revision >= maxReplans) return stopped(progress, "replans");
      progress = revised;
    }
  }

  async function planAndAnswer(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const plan = await makePlan(run, input);
    if (plan.stopReason) {
      const cause =
        plan.stopReason === "planRejected" ? "The plan was not approved" : "No plan that could run was made";
      return { answer: `${cause}, so nothing was done.`, stopReason: plan.stopReason };
    }
    return writeAnswer(run, input, settings, plan.steps.length > 0 ? await carryOut(run, input, plan) : plan);
  }

  return { name: "plan-execute-parallel", run: planAndAnswer };
}

function stopped(progress: Progress, stopReason: string): Progress {
  return { ...progress, stopReason };
}
