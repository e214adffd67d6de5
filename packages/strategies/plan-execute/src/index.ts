export type { PlanExecuteOptions } from "./options.js";
export type { Step } from "./plan.js";
export { planExecute } from "./plan-execute.js";
export type { PlanExecutePrompts } from "./prompts.js";
