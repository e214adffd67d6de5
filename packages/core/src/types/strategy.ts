import type { Json, JsonObject } from "./json.js";
import type { AssistantMessage, Message, ToolCall } from "./message.js";
import type { Model, ModelRequest, ToolSpec } from "./model.js";
import type { Playbook } from "./playbook.js";
import type { Decision, Limits, StopDetails, StopReason } from "./result.js";
import type { Instructions } from "./run-context.js";
import type { Schema } from "./schema.js";
import type { Tool, ToolEffect, ToolResult } from "./tool.js";

export interface StrategyInput {
  /** The conversation so far. The last message is the task. */
  messages: readonly Message[];
  /** Carried from turn to turn of a thread. A strategy keeps its own under one key and passes the rest through. */
  state: JsonObject;
}

export interface StrategyOutput {
  answer: string;
  /** What to add to the conversation. Default: the answer, as one assistant message. The engine adds missing writes. */
  messages?: readonly Message[];
  /** Default: the input's state. */
  state?: JsonObject;
  /** Default `answered`. */
  stopReason?: StopReason;
  /** What an environment gave for the work. 1 or more is success. */
  reward?: number;
}

/** The one rule: await only the run. All other I/O, clocks and randomness go through `run.step`. */
export interface Strategy {
  name: string;
  /** `false` if it never calls a tool, so that an agent which gives it some is warned. */
  usesTools?: boolean;
  /** Its output has a `reward`, so no judge is needed. An invocation that a limit cuts short has earned none. */
  isRewarded?: boolean;
  /** What its own stop reasons mean. Those that it passes on from a child need not be listed. */
  stopReasons?: Readonly<Record<string, StopDetails>>;
  /** Its first `final` call is always its answer, so a protocol that cannot take text back may stream that call. */
  streamsAnswer?: boolean;
  run(run: Run, input: StrategyInput): Promise<StrategyOutput>;
}

export interface ChildResult extends Required<Omit<StrategyOutput, "reward">>, Pick<StrategyOutput, "reward"> {
  /** Every tool call that settled in the child, however deeply nested, in call order. */
  toolResults: readonly ToolResult[];
}

export interface GenerateRequest extends Omit<ModelRequest, "outputSchema"> {
  /** A role from the agent's `models`, such as `planner`. A role that is not set uses the scope's model. */
  model?: string;
  /** What the call is for, such as `plan`: shown in traces. */
  label?: string;
  /** The reply's text is this strategy's answer, unless the reply calls a tool. A chat may show it as it arrives. */
  final?: boolean;
  /** System text that asks for written reasoning. Left out for a model that reasons natively. */
  scratchpad?: string;
  /** Worked turns that go before `messages`. Left out unless the model `needsExamples`. */
  examples?: readonly Message[];
  /**
   * Has tools called in lines of text even by a model with tool calling, as they always are by one without. The reply
   * holds ordinary calls either way. With `"explained"`, `system` already lists the tools and says how to call them.
   */
  toolsInText?: boolean | "explained";
  /** Given the text so far, returns where it should end, once that is known. The rest is neither awaited nor kept. */
  cut?(text: string): number | undefined;
}

export interface Generated {
  message: AssistantMessage;
  text: string;
  calls: ToolCall[];
  /** The reply was cut off by the output limit. */
  truncated: boolean;
}

export interface ScopeOptions {
  /** Replaces the tools. A name picks one of the current tools. */
  tools?: readonly (string | Tool)[];
  /** Withholds every tool that is not a `read`, here and in every scope and agent inside. */
  readOnly?: boolean;
  /** A role from the agent's `models`, or a model. */
  model?: string | Model;
  /** Adds or replaces models by role. */
  models?: Readonly<Record<string, Model>>;
  /** The child's answer is this strategy's answer. Without it, no text from inside is marked `final`. */
  final?: boolean;
  /** Replaces the agent's instructions. */
  instructions?: Instructions;
  /** Replaces the agent's playbook, whose entries are then chosen for the child's task. `false` gives it none. */
  playbook?: Playbook | false;
  /** Apply as well as the enclosing limits. Reaching one ends the child with a best-effort answer. */
  limits?: Limits;
  /**
   * This scope is another try at the work that made these writes. An identical call returns the recorded result until
   * something new has been written, and needs approval after that. So does a different call to the same tool.
   */
  reuseWrites?: readonly ToolResult[];
  /** This scope builds on these writes. An identical call is treated as in `reuseWrites`, and any other is new work. */
  keepWrites?: readonly ToolResult[];
}

export interface Run {
  /** The run's `vars`. */
  readonly vars: Readonly<JsonObject>;

  /** The tools on offer. Read it for each request: a paging tool joins once a result has been set aside. */
  readonly tools: readonly (ToolSpec & { effect: ToolEffect })[];

  /**
   * One model call. With `output`, up to two more to repair an invalid value, and then an `invalid_output` error.
   * Other errors that a strategy can catch: `model_refused` and `context_overflow`.
   * An outage or a limit is the engine's business, and the promise then never settles.
   */
  generate<Value>(request: GenerateRequest & { output: Schema<Value> }): Promise<Generated & { output: Value }>;
  generate(request: GenerateRequest): Promise<Generated>;

  /**
   * Never rejects: an unknown tool, bad input, a denial, a timeout and a failure are all error results.
   * With `ask`, the call needs approval, and that is the reason which the person is given.
   */
  callTool(call: (ToolCall | Pick<ToolCall, "name" | "input" | "problem">) & { ask?: string }): Promise<ToolResult>;

  /** Whether a call to this tool may change something. An agent or another flow may, though it is listed as a `read`. */
  mayWrite(tool: string): boolean;

  /** Asks the person to approve, reject or edit a value, such as a plan. */
  ask(question: { prompt: string; review: Json }): Promise<Decision>;
  /** Asks the person for a value. With `choices`, the answer is one of them. */
  ask(question: { prompt: string; choices?: readonly string[] }): Promise<Json>;

  /**
   * Records the outcome of `fn`, as JSON. It runs again if the process died before that, so it must be safe to repeat.
   * It may not call a model or a tool, or ask, through the run.
   */
  step<Value>(name: string, fn: (signal: AbortSignal) => Value | Promise<Value>): Promise<Value>;

  child(strategy: Strategy, input: StrategyInput, options?: ScopeOptions): Promise<ChildResult>;

  /** Runs `fn` for each item in a scope of its own, 8 at a time by default. Results keep the items' order. */
  map<Item, Value>(
    name: string,
    items: readonly Item[],
    fn: (item: Item, run: Run, index: number) => Promise<Value>,
    options?: Omit<ScopeOptions, "limits" | "playbook"> & { concurrency?: number },
  ): Promise<Value[]>;

  /**
   * The calls that changed something, or may have, in this scope and every one inside it, in the order they ran.
   * They come from the journal, so those of a child that threw or was stopped are among them.
   */
  writes(): ToolResult[];

  /** Sets one key of the thread's state, for when a limit, a failure or a cancellation keeps the strategy from returning. */
  keep(key: string, value: Json): void;

  /** Something for viewers to show, such as a plan. It never affects the run. `data` must be expressible as JSON. */
  note(type: string, data: unknown): void;
}
