export { extractAnswer } from "@kangae/formats/answers";
export { type CotOptions, cot, direct, type Example, type PlanAndSolveOptions, planAndSolve } from "./cot.js";
export { extractNumber } from "./extract.js";
export type { CotPrompts, SelfConsistencyPrompts } from "./prompts.js";
export { type SelfConsistencyOptions, selfConsistency } from "./self-consistency.js";
