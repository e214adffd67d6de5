import type { ContextManager } from "./context.js";
import type { RunEvent } from "./event.js";
import type { Hooks } from "./hooks.js";
import type { JsonObject } from "./json.js";
import type { AgentInput } from "./message.js";
import type { Model } from "./model.js";
import type { Playbook } from "./playbook.js";
import type { Answers, Limits, RunResult } from "./result.js";
import type { ActorOptions, Instructions, OwnerOptions } from "./run-context.js";
import type { Schema } from "./schema.js";
import type { Store } from "./store.js";
import type { Strategy } from "./strategy.js";
import type { Tool } from "./tool.js";

export interface RetryOptions {
  /** Tries per model, the first included. Default 4. */
  attempts?: number;
  /** The wait before the second try. It doubles each time. Default 500. */
  baseDelayMs?: number;
  /** A provider that asks for a longer wait than this is given up on. Default 120,000. */
  maxDelayMs?: number;
  /** A stream that is silent for this long counts as cut. Default 300,000. */
  stallMs?: number;
}

export interface AgentOptions<Output = unknown> {
  /** Default `agent`. */
  name?: string;
  instructions?: Instructions;
  /** The keys of `vars` that a client may set in an HTTP or MCP request. Default: none. */
  requestVars?: readonly string[];
  model: Model;
  /** By role: `planner`, `executor`, `judge`, `summariser`, or `fallback` for when a model stays unavailable. */
  models?: Readonly<Record<string, Model>>;
  strategy: Strategy;
  tools?: readonly Tool[];
  output?: Schema<Output>;
  /** Guards that hold under every strategy. A list is applied in order. */
  hooks?: Hooks | readonly Hooks[];
  /** What the agent has learned, from `readPlaybook` in `@kangae/learn`. */
  playbook?: Playbook;
  /** Default: none, so a request that is too long fails. */
  context?: ContextManager;
  /** Default: a memory store of this agent's own. */
  store?: Store;
  /** Turns attached files into text: give it the one of `@kangae/tools/documents`. `parts` are a PDF's pages. */
  readDocument?(
    bytes: Uint8Array,
    name: string,
    options: { signal?: AbortSignal },
  ): Promise<{ text: string; parts?: readonly unknown[]; notes?: readonly string[] }>;
  limits?: Limits;
  retry?: RetryOptions;
  /** How many turns in a row may bring only calls and results seen before. Default 2; `Infinity` turns the guard off. */
  repeatLimit?: number;
}

interface ExecuteOptions extends ActorOptions {
  /** Aborting it ends the run as `cancelled`. It can be resumed. */
  signal?: AbortSignal;
  /**
   * For shutting down. Aborting it starts nothing new, lets running writes finish, and leaves the run `running` in the
   * store for a later `resume`. The result, which is not recorded, is `cancelled`.
   */
  handOver?: AbortSignal;
  onEvent?(event: RunEvent): void;
  /** Laid over the agent's limits, or on a resume over those that the run had. */
  limits?: Limits;
  /** Kept with the run for your own use, and on a resume laid over what it had. Put no secret in it. */
  meta?: JsonObject;
  /** Says yes to each approval without a pause, unless it `needsPerson`. Other questions still suspend the run. */
  approveAll?: boolean;
}

export interface ResumeOptions extends ExecuteOptions {
  /** Ends the run as `diverged` if the code would now ask anything other than what the journal holds. */
  strict?: boolean;
}

export interface RunOptions extends ExecuteOptions {
  /** The conversation to continue or begin. Default: a new one. */
  threadId?: string;
  /** Whose thread this is. Later turns and forks keep it, and another owner's thread is refused. */
  owner?: string;
  /** For tools, hooks and instructions, laid over those of the thread's last turn. They are stored: put no secret in them. */
  vars?: JsonObject;
  /**
   * The input is the whole conversation. Only what is new is added, and turns that it changes or leaves out are
   * replaced. Default: true for an input that has assistant messages and begins with turns of the thread.
   */
  wholeHistory?: boolean;
  /** The id of a run of this thread. The input takes the place of that turn and all after it. Their writes stay known. */
  replaces?: string;
  /** If the last turn is suspended, denies its approvals and cancels it, rather than refuse the new one. */
  denyPending?: boolean;
}

export interface SubmitOptions extends Omit<RunOptions, "signal" | "handOver" | "onEvent" | "approveAll"> {
  /** Submitting again with the same key, in the same thread, gives the first run and stores nothing. */
  key?: string;
}

export interface WatchOptions extends OwnerOptions {
  /** Only the events after the one with this `seq`. */
  after?: number;
  /** Aborting it ends the watch, and not the run. */
  signal?: AbortSignal;
}

export interface Submitted {
  runId: string;
  threadId: string;
  isNew: boolean;
}

/**
 * Whatever happens inside a run comes back as a result. A method rejects only when no run could be started or
 * continued: bad input, an unknown run, a busy thread, a question already answered or a store that cannot be opened.
 */
export interface Agent<Output = unknown> {
  readonly name: string;
  readonly store: Store;
  readonly requestVars: readonly string[];
  run(input: AgentInput, options?: RunOptions): Promise<RunResult<Output>>;
  /** The same loop as `run`. The last event is the result. Leaving the loop early leaves the run going. */
  stream(input: AgentInput, options?: Omit<RunOptions, "onEvent">): AsyncIterable<RunEvent<Output>>;
  /**
   * A run's events from its start until it stops. Where this process executes the run, they include live text, with
   * what an open call has written so far.
   */
  watch(runId: string, options?: WatchOptions): AsyncIterable<RunEvent<Output>>;
  /** Stores a run as `running` without executing it. `resume` executes it, in this process or another. */
  submit(input: AgentInput, options?: SubmitOptions): Promise<Submitted>;
  /**
   * Continues a run that was suspended, interrupted, failed or crashed, even if the agent has changed since.
   * A finished run just gives its result again.
   */
  resume(runId: string, answers?: Answers, options?: ResumeOptions): Promise<RunResult<Output>>;
  /** Runs the strategy against the text from `exportRun`, calling no model and no tool, and storing nothing. */
  replay(exported: string): Promise<RunResult<Output>>;
  /** This agent as a tool for another, inside that agent's journal and limits. */
  asTool(options: { name?: string; description: string }): Tool;
}
