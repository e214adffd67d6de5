import { checkOptions, option, type Strategy } from "@kangae/core";
import { defaultPrompts, type PlanExecutePrompts } from "./prompts.js";

type Planning = "planner" | "plannerExamples" | "replanner" | "replannerExamples" | "progress";

export interface PlanExecuteOptions {
  /** Carries out each step that needs a model. Default: one call for a step that names a tool, and else `react()`. */
  executor?: Strategy;
  /** `named`, the default, offers a step only the tool that it names. A step that names none gets them all. */
  stepTools?: "named" | "all";
  /** Checks that a step which is reported done called a tool, if it names one. Default `true`. */
  checkCalls?: boolean;
  /** `true`, the default, asks the replanner after a failure and before the answer; `always`, after every step. */
  replan?: boolean | "always";
  /** Default 3. */
  maxReplans?: number;
  /** The most steps in one plan. Default 100. */
  maxSteps?: number;
  /** Asks the person to approve or edit each plan before it runs. Default `false`. */
  review?: boolean;
  /** Steps say what they need, and independent ones run at once. Otherwise each needs the one before. */
  parallel?: boolean;
  /** About how much of the steps' results one prompt may hold. Default: what the model's window holds. */
  maxResultTokens?: number;
  /** `parallelPlanner` and its like stand for `planner` and its like when `parallel` is set. */
  prompts?: Partial<
    PlanExecutePrompts & { [Name in Planning as `parallel${Capitalize<Name>}`]: PlanExecutePrompts[Name] }
  >;
}

export type Settings = PlanExecuteOptions &
  Required<Omit<PlanExecuteOptions, "executor" | "maxResultTokens" | "prompts">> & { prompts: PlanExecutePrompts };

export function withDefaults(options: PlanExecuteOptions): Settings {
  const defaults = defaultPrompts(false);
  checkOptions("plan-execute", options, {
    executor: option.strategy,
    stepTools: option.oneOf("named", "all"),
    checkCalls: option.boolean,
    replan: option.oneOf(true, false, "always"),
    maxReplans: option.number(0),
    maxSteps: option.integer(1),
    review: option.boolean,
    parallel: option.boolean,
    maxResultTokens: option.number(100),
    prompts: option.like({
      ...defaults,
      parallelPlanner: defaults.planner,
      parallelPlannerExamples: defaults.plannerExamples,
      parallelReplanner: defaults.replanner,
      parallelReplannerExamples: defaults.replannerExamples,
      parallelProgress: defaults.progress,
    }),
  });
  const { replan = true, maxReplans = 3, maxSteps = 100, review = false, parallel = false } = options;
  const { stepTools = "named", checkCalls = true } = options;

  const prompts = { ...defaultPrompts(parallel), ...options.prompts };
  for (const [name, prompt] of Object.entries(parallel ? { ...options.prompts } : {})) {
    Object.assign(prompts, { [name.replace(/^parallel(.)/, (_, initial) => initial.toLowerCase())]: prompt });
  }
  return { ...options, stepTools, checkCalls, replan, maxReplans, maxSteps, review, parallel, prompts };
}
