import type { Json, JsonObject } from "./json.js";
import type { AgentInput, Message } from "./message.js";
import type { ModelRequest } from "./model.js";
import type { RunContext } from "./run-context.js";
import type { ToolEffect } from "./tool.js";

export interface HookContext extends RunContext {
  /** The name of the agent at work, which may be one that is used as a tool. */
  agent: string;
  /** Aborted when the run stops, or the hook has taken a minute. */
  signal: AbortSignal;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement must be a hook too
type Hook<Subject, Decision> = (subject: Subject, context: HookContext) => Eventually<Decision | undefined | void>;
type Eventually<Value> = Value | Promise<Value>;
type Verdict<Value> = { replace: Value } | { deny: string };

// biome-ignore lint/suspicious/noExplicitAny: one hook serves every tool, so its arguments have no one type
type ToolInput = any;

/** Each returns nothing, `{ replace }` or `{ deny: reason }`. One that throws, or returns anything else, stops the call. */
export interface Hooks {
  /** Sees a turn's new messages before they are stored. */
  beforeRun?: Hook<{ messages: readonly Message[] }, Verdict<AgentInput>>;
  /** Sees each request as it is about to be sent to `model`, which is `provider:id`. */
  beforeModel?: Hook<{ request: ModelRequest; model: string; label?: string }, Verdict<ModelRequest>>;
  /** Sees valid arguments, before any approval. A replacement is validated too. */
  beforeTool?: Hook<{ name: string; input: ToolInput; effect: ToolEffect }, Verdict<JsonObject> | { ask: string }>;
  /** Sees a result before it is stored: as JSON, as parts if it has images, or as the text of an error. */
  afterTool?: Hook<{ name: string; input: ToolInput; value: Json; isError: boolean }, Verdict<unknown>>;
  /** With this set, events carry no model text. Where there is an `output`, the replacement must fit its schema. */
  beforeAnswer?: Hook<{ answer: string; output?: unknown }, Verdict<Json>>;
}

/** What a hook did, other than let something pass. */
export interface HookDecision {
  hook: keyof Hooks;
  decision: "replace" | "deny" | "ask" | "error";
  /** The reason for a denial, the prompt of a question, or the error. */
  reason?: string;
  /** The arguments that `beforeTool` put in place of the model's. */
  input?: Json;
}
