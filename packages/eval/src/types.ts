import type { Agent, ErrorInfo, JsonObject, Limits, Model } from "@kangae/core";

export interface ExpectedCall {
  name: string;
  /** Some of the arguments: the call's objects may have more keys. Default: any. */
  input?: JsonObject;
}

export interface MadeCall {
  name: string;
  /** As the model wrote it. */
  input: JsonObject;
  /** What the model was told. */
  result: string;
  /** The call was invalid or denied, or it failed. */
  isError: boolean;
}

/** What should be true after a turn. Whatever is left out is not checked. */
export interface Expectation {
  /** The right answer, or several of which any will do. */
  answer?: string | readonly string[];
  /** The tools that the turn calls: all of these and no other, in any order. */
  tools?: readonly string[];
  /** Calls that the turn makes, in any order, with no other call to the same tools. An empty list allows no call. */
  calls?: readonly ExpectedCall[];
  /** As `tools`, for an Agent Script agent's actions. */
  actions?: readonly string[];
  /** The topic that an Agent Script agent ends the turn in. */
  topic?: string;
  /** Some of an Agent Script agent's variables, compared as `state` is. */
  variables?: JsonObject;
  /** A part of the thread's state. Objects may have more keys; lists and other values must be equal. */
  state?: JsonObject;
}

export interface Turn {
  input: string;
  /** The choices that `input` lists as A, B and so on. A reply that gives a letter is scored as that choice. */
  choices?: readonly string[];
  expect?: Expectation;
}

export interface Case {
  id: string;
  /** One for a plain question. Several are sent in order, on one thread. */
  turns: readonly Turn[];
  /** Given to the run as `vars.seed`, which picks an environment's episode. Such a case needs no answer. */
  seed?: string | number;
  /** Where the case starts in its file. */
  line?: number;
  /** The whole row, for a scorer of your own. */
  fields?: JsonObject;
}

export interface Sample {
  question: string;
  /** The right answers. Empty when the case gives none. */
  expected: readonly string[];
  answer: string;
  /** The typed answer, for an agent with an `output` schema. */
  output?: unknown;
  /** The reward of an agent in an environment. */
  reward?: number;
  /** The turn's tool calls, in order. */
  calls: readonly MadeCall[];
  fields: JsonObject;
}

/** From 0 to 1; `true` is 1. */
export type Score = boolean | number | { score: boolean | number; reason?: string };

/** `auto` is `numeric` where the right answer is a number, and `exact` elsewhere. */
export type Scorer =
  "auto" | "exact" | "contains" | "f1" | "numeric" | { judge: Model } | ((sample: Sample) => Score | Promise<Score>);

export interface Candidate {
  name: string;
  /** Its store keeps the runs, so resuming in another process needs one that lasts. */
  agent: Agent;
  /** The agent's model. */
  model: Model;
  /**
   * What else decides its answers and is in no request: a base URL, other models, limits, a tool's code or data.
   * Saved runs are not reused once it changes. Only its hash is stored.
   */
  settings?: unknown;
  /** Kept with each of its runs. */
  meta?: JsonObject;
}

export interface EvalOptions {
  cases: readonly Case[];
  candidates: readonly Candidate[];
  /** Default `auto`. */
  scorer?: Scorer;
  /** For each run, laid over the agent's own. */
  limits?: Limits;
  /** `true` also reuses the runs of an evaluation that finished, and `false` reuses none. Default: continue an unfinished one. */
  resume?: boolean;
  /** Cases in progress at once, up to 64. Default 4, or 1 when a model is local. */
  concurrency?: number;
  /** In US dollars, for everything: reused runs and the judge count too. No model call starts once it is reached. */
  maxCost?: number;
  /** The same, in model calls. */
  maxCalls?: number;
  /** Approve whatever asks for approval, unless it `needsPerson`. Default: deny it. */
  approve?: boolean;
  /** Aborting it gives the report so far. */
  signal?: AbortSignal;
  /** Called once the saved runs have been read, and after each case. */
  onProgress?(progress: Progress): void;
}

export interface Progress {
  done: number;
  total: number;
  /** How many of `done` were saved earlier. */
  reused: number;
  usd: number;
  latest?: CaseResult;
}

export interface Spending {
  modelCalls: number;
  toolCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** Left out when a price is unknown. */
  usd?: number;
  seconds: number;
}

export interface TraceStep {
  kind: "model" | "tool" | "note" | "warning";
  title: string;
  text: string;
}

export interface TurnResult {
  runId: string;
  answer: string;
  stopReason?: string;
  reward?: number;
  /** An environment listed its legal actions, which makes its task easier. */
  listedActions?: boolean;
  /** The agent's playbook holds the solution of this very task. */
  inPlaybook?: boolean;
  trace: TraceStep[];
}

export interface CaseResult {
  candidate: string;
  caseId: string;
  /** `error` is a failure that says nothing about the agent, such as an outage. It and `pending` have no score. */
  status: "scored" | "error" | "pending";
  score?: number;
  /** Why the score is below 1. */
  reasons: string[];
  error?: ErrorInfo;
  turns: TurnResult[];
  spent: Spending;
}

export interface Summary {
  name: string;
  model: string;
  scored: number;
  errors: number;
  pending: number;
  /** The sum of the scores. */
  correct: number;
  /** This and what follows cover the scored cases, and are left out when there are none. */
  accuracy?: number;
  /** The 95% Wilson interval. */
  interval?: [number, number];
  /** The mean for a case, without the judge's calls. */
  mean?: Spending;
  medianSeconds?: number;
}

/** Two candidates, on the cases for which both have a score. `first` won at least as many as `second`. */
export interface Comparison {
  first: string;
  second: string;
  cases: number;
  wins: number;
  losses: number;
  /** The mean of `first`'s score less `second`'s. */
  difference: number;
  /** From the exact two-sided sign test, with Holm's correction for the number of pairs. */
  p: number;
  withinNoise: boolean;
}

export interface Report {
  /** `errors`: some cases could not be run or scored. Anything but `complete` can be resumed. */
  status: "complete" | "errors" | "interrupted" | "cost-limit";
  scorer: string;
  /** All that was spent, on unscored cases and the judge too. Left out when a price is unknown. */
  usd?: number;
  modelCalls: number;
  candidates: Summary[];
  comparisons: Comparison[];
  cases: readonly Case[];
  results: CaseResult[];
}
