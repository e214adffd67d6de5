export { type EnvironmentOptions, inEnvironment } from "./in-environment.js";
export type { EnvironmentPrompts } from "./prompts.js";
export type { Environment, Seed, StepResult } from "./types.js";
