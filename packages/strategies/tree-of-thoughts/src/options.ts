import { checkOptions, type OptionRules, option } from "@kangae/core";
import { game24 } from "./game24.js";
import { anyTask, type Problem } from "./problem.js";
import { defaultPrompts, type TreePrompts } from "./prompts.js";

export type Verdict = "sure" | "likely" | "impossible";

export interface TreeOptions<State> {
  /** Default: any task, as a list of steps in words. A JSON config can name the built-in `game24`. */
  problem?: Problem<State> | "game24";
  /** Default `breadth-first`. */
  search?: "breadth-first" | "depth-first";
  /** The most thoughts in a path. Default 3. */
  depth?: number;
  /** How many states are kept at each depth, or depth-first, how many children of each state are tried. Default 2. */
  breadth?: number;
  /** `propose`, the default, asks for all of a state's thoughts in one call. `sample` makes a call for each. */
  expand?: "propose" | "sample";
  /** The most thoughts from one state. Default 3. */
  thoughts?: number;
  /** `value`, the default, judges each state alone. `vote` compares them. */
  evaluate?: "value" | "vote";
  /** Verdicts for each state (default 1), or votes for each comparison (default 3). */
  judgements?: number;
  /** A state's value is the mean of these. Default 1, 0.5 and 0. */
  verdicts?: Record<Verdict, number>;
  /** A state whose value is below this is a dead end. Default 0.1. */
  minValue?: number;
  /** `merge`, the default, keeps one of the new states that share a key. `keep` keeps all, and scores an exact repeat 0. */
  repeats?: "merge" | "keep";
  /** Tests each complete answer in place of the judge. It is recorded, so it may do I/O. */
  check?(answer: string, task: string): boolean | Promise<boolean>;
  /** Default 0.7. A lone verdict or vote is asked for at 0. */
  temperature?: number;
  /** How many states are expanded or judged at once. Default 8. */
  concurrency?: number;
  prompts?: Partial<TreePrompts>;
}

export interface Settings<State>
  extends Required<Omit<TreeOptions<State>, "problem" | "check" | "prompts">>,
    Pick<TreeOptions<State>, "check"> {
  problem: Problem<State>;
  prompts: TreePrompts;
}

const WORTH = option.required(option.number());
const RULES: OptionRules<TreeOptions<unknown>> = {
  problem: {
    wanted: 'an object with the functions start, next, describe and answer, or "game24"',
    accepts: (value) =>
      value === "game24" ||
      ["start", "next", "describe", "answer"].every((name) => typeof Object(value)[name] === "function"),
    mayQuote: true,
  },
  search: option.oneOf("breadth-first", "depth-first"),
  depth: option.integer(1),
  breadth: option.integer(1),
  expand: option.oneOf("propose", "sample"),
  thoughts: option.integer(1),
  evaluate: option.oneOf("value", "vote"),
  judgements: option.integer(1),
  verdicts: option.fields({ sure: WORTH, likely: WORTH, impossible: WORTH }),
  minValue: option.number(),
  repeats: option.oneOf("merge", "keep"),
  check: option.function,
  temperature: option.number(0),
  concurrency: option.integer(1),
  prompts: option.like(defaultPrompts),
};

export function settingsFrom<State>(options: TreeOptions<State>): Settings<State> {
  checkOptions("tree-of-thoughts", options, RULES);
  const problem = options.problem === "game24" ? game24 : (options.problem ?? anyTask);
  return {
    problem: problem as Problem<unknown> as Problem<State>,
    search: options.search ?? "breadth-first",
    depth: options.depth ?? 3,
    breadth: options.breadth ?? 2,
    expand: options.expand ?? "propose",
    thoughts: options.thoughts ?? 3,
    evaluate: options.evaluate ?? "value",
    judgements: options.judgements ?? (options.evaluate === "vote" ? 3 : 1),
    verdicts: options.verdicts ?? { sure: 1, likely: 0.5, impossible: 0 },
    minValue: options.minValue ?? 0.1,
    repeats: options.repeats ?? "merge",
    check: options.check,
    temperature: options.temperature ?? 0.7,
    concurrency: options.concurrency ?? 8,
    prompts: { ...defaultPrompts, ...options.prompts },
  };
}
