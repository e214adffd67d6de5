import type { Message, ToolSpec } from "@kangae/core";
import { answerExamples, plannerExamples, replannerExamples } from "./examples.js";
import { NO_TOOL, type Step } from "./steps.js";

export interface PlanExecutePrompts {
  planner(tools: readonly ToolSpec[]): string;
  /** Worked turns, for small models only. */
  plannerExamples(tools: readonly ToolSpec[]): readonly Message[];
  /** The executor's task. `step.step` has its `{result-N}` filled in. A result that starts with `FAILED:` is a failure. */
  step(work: { request: string; goal: string; step: Step; earlier: readonly Step[] }): string;
  /** Asks for the arguments of a call that the executor left out. `task` is what `step` wrote. */
  missedCall(task: string, tool: ToolSpec): string;
  /** The executor's task again, once that call has been made for it. */
  stepWithResult(task: string, call: { tool: string; result: string }): string;
  replanner(tools: readonly ToolSpec[]): string;
  /** Worked turns, for small models only. */
  replannerExamples(tools: readonly ToolSpec[]): readonly Message[];
  progress(goal: string, steps: readonly Step[]): string;
  rejection(reason: string): string;
  /** Goes before `progress` and `answer` once anything has been written. `calls` has a line for each write. */
  writes(calls: string): string;
  answer(steps: readonly Step[]): string;
  /** Worked turns, for small models only. */
  answerExamples(): readonly Message[];
}

function toolList(tools: readonly ToolSpec[]): string {
  const lines = tools.map(({ name, description }) => `- ${name}: ${description}`);
  return ["Tools:", ...lines, `- ${NO_TOOL}: a step that needs only thought.`].join("\n");
}

function report(steps: readonly Step[]): string {
  const line = ({ number, step, status, result }: Step): string =>
    `${number}. [${status}] ${step}${result === undefined ? "" : `\n   Result: ${result}`}`;
  return steps.map(line).join("\n");
}

export const defaultPrompts: PlanExecutePrompts = {
  planner: (tools) =>
    [
      "Plan the user's latest request. State the goal, work back from it to what must be found or done first, and list the steps in the order they will run.",
      "Each step is one action with one tool, and includes the facts it needs. Write {result-1} for the result of step 1. Use as few steps as you can, with none for writing the answer. Write in the language of the request.",
      toolList(tools),
    ].join("\n\n"),
  plannerExamples,
  step: ({ request, goal, step: { step, tool }, earlier }) =>
    [
      `Background: ${request}`,
      `You are doing one step towards this goal: ${goal}`,
      ...(earlier.length > 0 ? [`Earlier steps:\n${report(earlier)}`] : []),
      `Do only this step${tool === NO_TOOL ? "" : `, using ${tool}`}, and state its result briefly. If you cannot, reply "FAILED:" and why; never invent a result.`,
      `Step: ${step}`,
    ].join("\n\n"),
  missedCall: (task, { name, description }) =>
    `${task}\n\nThe tool ${name}: ${description}\nWrite the arguments of the call to ${name} that this step needs.`,
  stepWithResult: (task, { tool, result }) => `${task}\n\nResult of ${tool}: ${result}`,
  replanner: (tools) =>
    [
      "You are checking the progress of a plan. Give a one-sentence reason, in the language of the request, and a decision:",
      '- "finish": the results are enough to answer, or nothing more can help.\n- "continue": the pending steps are still right.\n- "revise": a step failed, or a result changes what is needed. Put only the steps still to do in "plan", each one action with one tool.',
      toolList(tools),
    ].join("\n\n"),
  replannerExamples: (tools) => replannerExamples(tools, defaultPrompts.progress),
  progress: (goal, steps) => {
    const pending = steps.filter(({ status }) => status === "pending");
    const next = steps.length - pending.length + 1;
    const outcome = steps[next - 2]?.status === "failed" ? "failed" : "worked";
    return `Goal: ${goal}\n${report(steps)}\n\nNew steps would start at ${next}. The last step ${outcome}. ${pending.length > 0 ? "More steps are" : "No step is"} pending.`;
  },
  rejection: (reason) => `I do not accept that plan: ${reason}\nWrite a new one.`,
  writes: (calls) => `These calls have changed things, whatever the steps report. Do not make them again:\n${calls}`,
  answer: (steps) =>
    `Work done for my request:\n${report(steps) || "(none)"}\n\nAnswer the request from these results, in the language I first used. Say plainly if something failed or was not done.`,
  answerExamples: () => answerExamples(defaultPrompts.answer),
};
