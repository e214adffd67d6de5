import type { Strategy } from "@kangae/core";
import type { Options } from "./named.js";

export const DEFAULT_STRATEGY = "react";

export interface BuiltinStrategy {
  description: string;
  /** The description by language, for Studio. */
  translations?: Record<string, string>;
  /** Whether it takes another strategy, as in `reflexion/plan-execute`. */
  nests?: boolean;
  /** It runs that strategy afresh for each try, so an environment goes inside it. */
  retries?: boolean;
  /** It has a person review its plans when given `review: true`, as `--review-plan` does. */
  plans?: boolean;
  create(options: Options, child: Strategy | undefined): Promise<Strategy>;
}

/** Each is imported only when it is chosen, and checks its own options. */
export const STRATEGIES: Record<string, BuiltinStrategy> = {
  direct: {
    description: "Answers at once, in one call with no tools",
    translations: { ja: "ツールを使わず、1回の呼び出しですぐに答えます" },
    create: async (options) => (await import("@kangae/cot")).direct(options),
  },
  cot: {
    description: "Works step by step and then answers, in one call with no tools",
    translations: { ja: "ツールを使わず、1回の呼び出しで順に考えてから答えます" },
    create: async (options) => (await import("@kangae/cot")).cot(options),
  },
  "plan-and-solve": {
    description: "Writes a plan and follows it, in one call with no tools",
    translations: { ja: "ツールを使わず、1回の呼び出しで計画を立てて解きます" },
    create: async (options) => (await import("@kangae/cot")).planAndSolve(options),
  },
  "self-consistency": {
    description: "Runs cot, or another strategy, several times and takes a vote",
    translations: { ja: "cot などの戦略を何度か実行し、多数決で答えを決めます" },
    nests: true,
    retries: true,
    create: async (options, child) => (await import("@kangae/cot")).selfConsistency(child, options),
  },
  react: {
    description: "Thinks, calls tools and reads their results until it can answer",
    translations: { ja: "考え、ツールを呼び、結果を読むことを、答えが出るまで繰り返します" },
    create: async (options) => (await import("@kangae/react")).react(options),
  },
  "react-text": {
    description: "ReAct in the paper's lines of Thought, Action and Observation",
    translations: { ja: "論文と同じ Thought・Action・Observation の形式で ReAct を行います" },
    create: async (options) => (await import("@kangae/react")).reactText(options),
  },
  "plan-execute": {
    description: "Plans, carries out each step, and replans as results come in",
    translations: { ja: "計画を立てて順に実行し、結果に応じて計画を見直します" },
    nests: true,
    plans: true,
    create: async (options, executor) => (await import("@kangae/plan-execute")).planExecute({ executor, ...options }),
  },
  "plan-execute-parallel": {
    description: "Plans with dependencies, and runs independent steps at the same time",
    translations: { ja: "依存関係のある計画を立て、独立した手順を同時に実行します" },
    nests: true,
    plans: true,
    create: async (options, executor) =>
      (await import("@kangae/plan-execute")).planExecute({ executor, parallel: true, ...options }),
  },
  "tree-of-thoughts": {
    description: "Proposes and judges alternative steps, and follows the best, with no tools",
    translations: { ja: "ツールを使わず、複数の案を評価して最も良いものをたどります" },
    create: async (options) => (await import("@kangae/tree-of-thoughts")).treeOfThoughts(options),
  },
  reflexion: {
    description: "Runs react, or another strategy, and tries again with a lesson from each failure",
    translations: { ja: "react などの戦略を実行し、失敗から学んでやり直します" },
    nests: true,
    retries: true,
    create: async (options, child) => (await import("@kangae/reflexion")).reflexion(child, options),
  },
  verify: {
    description: "Checks the answer of react, or another strategy, and feeds a failure back",
    translations: { ja: "react などの戦略の答えを検証し、誤りがあれば差し戻します" },
    nests: true,
    retries: true,
    create: async (options, child) => (await import("@kangae/auto")).verify(child, options),
  },
  auto: {
    description: "Picks a strategy for the task, and escalates when its answer fails a check",
    translations: { ja: "タスクに合う戦略を選び、検証に通らなければ切り替えます" },
    create: async (options) => (await import("@kangae/auto")).auto(options),
  },
};

interface ListedStrategy extends Required<Pick<BuiltinStrategy, "description" | "translations" | "nests" | "plans">> {
  name: string;
}

export function listStrategies(): ListedStrategy[] {
  return Object.entries(STRATEGIES).map(([name, { description, translations = {}, nests = false, plans = false }]) => ({
    name,
    description,
    translations,
    nests,
    plans,
  }));
}
