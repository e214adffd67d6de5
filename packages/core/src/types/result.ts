import type { Json } from "./json.js";

/** Shared by all branches of a run, and carried across resumes. `Infinity` lifts a default. */
export interface Limits {
  /** Default 100. The last one is kept for a best-effort answer. */
  modelCalls?: number;
  /** Default 500, or 10,000 for an agent whose programs can call tools. A program's calls count. */
  toolCalls?: number;
  /** Input and output together. */
  tokens?: number;
  usd?: number;
  /** Time spent running; time spent suspended does not count. */
  seconds?: number;
}

/** `answered`, the limit that was reached, or the guard that fired. A strategy may name a guard of its own. */
export type StopReason = "answered" | keyof Limits | "repeatedCall" | "emptyAnswer" | "outputLength" | (string & {});

/** What a stop reason means, for an app that shows it. */
export interface StopDetails {
  /** One sentence for a person, without its full stop. At most 300 characters are kept. */
  message: string;
  /** The work was left unfinished, as at a limit. Otherwise the answer is whole, though it may be in doubt. */
  cutShort?: boolean;
}

export interface Usage {
  modelCalls: number;
  toolCalls: number;
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** Left out when the price of any call is unknown. */
  usd?: number;
}

export interface ErrorInfo {
  code: string;
  message: string;
}

export interface Question {
  id: string;
  /**
   * - `input`: answer with any JSON value, or one of `choices`.
   * - `approval`: answer with `true`, `false` or a `Decision`.
   * - `unknown-outcome`: a write may or may not have happened. Answer with a `Resolution`.
   */
  kind: "input" | "approval" | "unknown-outcome";
  prompt: string;
  path: string;
  tool?: string;
  /** The tool call that the question is about, or that asked it. */
  callId?: string;
  /** The tool's validated arguments, or the value under review. */
  input?: Json;
  choices?: readonly string[];
  /** An approval that `approveAll` leaves open, because the call may repeat a write. */
  needsPerson?: boolean;
}

/** `input` replaces the arguments, or the value under review. */
export type Decision = { approve: boolean; reason?: string; input?: Json };

export type Resolution = { action: "retry" } | { action: "result"; result: Json } | { action: "fail"; reason?: string };

/** By question id. */
export type Answers = Record<string, Json | Decision | Resolution>;

/** Something that a tool read. */
export interface Source {
  /** What tells it from any other, such as its path or address. */
  id: string;
  title?: string;
  /** An `http` or `https` address. Any other is left out. */
  url?: string;
}

export type RunStatus = "completed" | "suspended" | "failed" | "cancelled" | "diverged";

export interface RunResult<Output = unknown> {
  runId: string;
  threadId: string;
  status: RunStatus;
  /** Set when the run completed. */
  stopReason?: StopReason;
  /** Set for any `stopReason` but `answered`. */
  stopDetails?: StopDetails;
  /** Empty unless the run got as far as an answer. */
  answer: string;
  /** The typed answer, for an agent with an `output` schema. A run cut short by a limit may have none. */
  output?: Output;
  /** What the run's tools cited, once each, in the order they were read. Left out when there is none. */
  sources?: Source[];
  /** For an agent with tools: documents and addresses that the answer names, though nothing in the thread showed them. */
  unread?: string[];
  /** The strategy's `reward`, such as that of an episode in an environment. */
  reward?: number;
  questions: Question[];
  usage: Usage;
  error?: ErrorInfo;
}
