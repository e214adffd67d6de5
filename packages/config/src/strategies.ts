import type { Strategy } from "@kangae/core";
import type { Options } from "./named.js";

export interface BuiltinStrategy {
  description: string;
  /** Whether it takes another strategy, as in `reflexion/plan-execute`. */
  nests?: boolean;
  /** It runs that strategy afresh for each try, so an environment goes inside it. */
  retries?: boolean;
  /** The names of the options that a config file may give. */
  options: readonly string[];
  create(options: Options, child: Strategy | undefined): Promise<Strategy>;
}

/** Each is imported only when it is chosen. */
export const STRATEGIES: Record<string, BuiltinStrategy> = {
  direct: {
    description: "Answers at once, in one call with no tools",
    options: ["examples", "prompts"],
    create: async (options) => (await import("@kangae/cot")).direct(options),
  },
  cot: {
    description: "Works step by step and then answers, in one call with no tools",
    options: ["examples", "prompts"],
    create: async (options) => (await import("@kangae/cot")).cot(options),
  },
  "plan-and-solve": {
    description: "Writes a plan and follows it, in one call with no tools",
    options: ["variant", "examples", "prompts"],
    create: async (options) => (await import("@kangae/cot")).planAndSolve(options),
  },
  "self-consistency": {
    description: "Runs cot, or another strategy, several times and takes a vote",
    nests: true,
    retries: true,
    options: ["samples", "temperature", "concurrency", "earlyStop", "key", "prompts"],
    create: async (options, child) => (await import("@kangae/cot")).selfConsistency(child, options),
  },
  react: {
    description: "Thinks, calls tools and reads their results until it can answer",
    options: ["prompts"],
    create: async (options) => (await import("@kangae/react")).react(options),
  },
  "react-text": {
    description: "ReAct in the paper's lines of Thought, Action and Observation",
    options: ["examples", "prompts"],
    create: async (options) => (await import("@kangae/react")).reactText(options),
  },
  "plan-execute": {
    description: "Plans, carries out each step, and replans as results come in",
    nests: true,
    options: [
      "stepTools",
      "checkCalls",
      "replan",
      "maxReplans",
      "maxSteps",
      "maxResultTokens",
      "review",
      "parallel",
      "prompts",
    ],
    create: async (options, executor) => (await import("@kangae/plan-execute")).planExecute({ ...options, executor }),
  },
  "plan-execute-parallel": {
    description: "Plans with dependencies, and runs independent steps at the same time",
    nests: true,
    options: ["stepTools", "checkCalls", "replan", "maxReplans", "maxSteps", "maxResultTokens", "review", "prompts"],
    create: async (options, executor) =>
      (await import("@kangae/plan-execute")).planExecute({ ...options, executor, parallel: true }),
  },
  "tree-of-thoughts": {
    description: "Proposes and judges alternative steps, and follows the best, with no tools",
    options: [
      ...["problem", "search", "depth", "breadth", "expand", "thoughts", "evaluate", "judgements", "verdicts"],
      ...["minValue", "repeats", "check", "temperature", "concurrency", "prompts"],
    ],
    async create(options: Options): Promise<Strategy> {
      const { game24, treeOfThoughts } = await import("@kangae/tree-of-thoughts");
      return treeOfThoughts(options.problem === "game24" ? { ...options, problem: game24 } : options);
    },
  },
  reflexion: {
    description: "Runs react, or another strategy, and tries again with a lesson from each failure",
    nests: true,
    retries: true,
    options: ["evaluate", "trials", "memory", "limits", "mode", "prompts"],
    create: async (options, child) => (await import("@kangae/reflexion")).reflexion(child, options),
  },
  verify: {
    description: "Checks the answer of react, or another strategy, and feeds a failure back",
    nests: true,
    retries: true,
    options: ["retries", "prompts"],
    create: async (options, child) => (await import("@kangae/auto")).verify(child, options),
  },
  auto: {
    description: "Picks a strategy for the task, and escalates when its answer fails a check",
    options: ["start", "attempts", "routes", "prompts"],
    create: async (options) => (await import("@kangae/auto")).auto(options),
  },
};

export function listStrategies(): { name: string; description: string; nests: boolean; plans: boolean }[] {
  return Object.entries(STRATEGIES).map(([name, { description, nests = false, options }]) => ({
    name,
    description,
    nests,
    plans: options.includes("review"),
  }));
}
