import type { Json } from "./json.js";
import type { ToolCall, ToolMessage } from "./message.js";
import type { Source } from "./result.js";
import type { RunContext } from "./run-context.js";
import type { Schema } from "./schema.js";
import type { Run } from "./strategy.js";

/**
 * - `read`: runs concurrently, and again after a crash.
 * - `idempotent`: runs in call order, and again after a crash or in a retry, with the same `key`.
 * - `write`: runs in call order, and is never repeated unless a person says so.
 */
export type ToolEffect = "read" | "idempotent" | "write";

/** A settled tool call. */
export interface ToolResult {
  call: ToolCall;
  /** What the model is shown, which for an oversized result is a preview. */
  message: ToolMessage;
  /** When `message` is a preview, the text that it stands for. */
  whole?: string;
  /** The whole result: the tool's value as JSON, or the text of its error. */
  value: Json;
  isError: boolean;
  /** The person, or a hook, turned the call down. */
  denied?: boolean;
  /** Left out when the tool never ran. */
  effect?: ToolEffect;
  /** A write that timed out, was interrupted or lost its reply, and so may have happened. */
  uncertain?: boolean;
  /** The tool did not run: this is the result of an earlier, identical write. */
  reused?: boolean;
  /** For a program's call, how the value departs from the tool's `output` schema. */
  misfit?: string;
  /** A flow tool's own call, whose arguments and result that tool may be keeping from the model. */
  hidden?: boolean;
}

export interface ToolContext extends RunContext {
  /** Aborted on timeout and on cancellation. */
  signal: AbortSignal;
  /** The same on every attempt at this call, a retry's included, and on no other: pass it on as an idempotency key. */
  key: string;
  /** The calls of this strategy that had settled when this one was made. State derived from them survives a resume. */
  earlier: readonly ToolResult[];
  /** Adds what this call read to the run's `sources`, unless the call then fails. */
  cite(source: Source): void;
}

interface ToolBase<Input> {
  /** 1 to 64 letters, digits, `_` or `-`. */
  name: string;
  description: string;
  input: Schema<Input>;
  /** The result, as JSON. It is shown to a model that writes programs, and checked when a program calls the tool. */
  output?: Schema;
  needsApproval?: boolean | ((input: Input, context: RunContext) => boolean | Promise<boolean>);
}

export interface ActionTool<Input> extends ToolBase<Input> {
  /** Default `write`. */
  effect?: ToolEffect;
  /** Default 60,000. */
  timeoutMs?: number;
  /** Describes the tool's data, such as a database's tables. Asked for once a run, and added to `description`. */
  overview?(context: RunContext & { signal: AbortSignal }): string | Promise<string>;
  /** For a `read`: the input that looks up a user's message. It is called so before a model that `needsGuidance` replies. */
  lookUp?(message: string): Input;
  /** Whether a reply holds what should have been sent to this tool, such as a query. A model that `needsGuidance` is asked for the call. */
  isWrittenIn?(reply: string): boolean;
  /**
   * May return text, any value that JSON can express, bytes, an image part, or an array of text and image parts.
   * The message of a thrown error goes to the model. Give the error `uncertain: false` if nothing was changed, so that
   * the call can be repeated with no question, or `uncertain: true` if something may have been.
   */
  execute(input: Input, context: ToolContext): unknown;
}

/** What a flow needs to run a program in the same way each time that the run is resumed. */
export interface ProgramContext {
  /** The program's time, in epoch milliseconds, and 32 bits for its random numbers. A correction gets the same. */
  now: number;
  seed: number;
  /** Aborted when the run ends or suspends, or a limit stops the flow. Its calls then never settle. */
  signal: AbortSignal;
  /**
   * Waits for a computation that always gives the same, and that must end. The run delivers nothing meanwhile.
   * Rejects if the run's time limit comes first.
   */
  compute<Value>(work: Promise<Value>): Promise<Value>;
}

/** A tool that works through the run, as a strategy does: it can ask the person, call a model or use other tools. */
export interface FlowTool<Input> extends ToolBase<Input> {
  /**
   * Set by a flow that runs a model's program: the names of the agent's tools that it may call, wherever it is on offer.
   * Their schemas are added to its description, and it is given `program`.
   */
  calls?: readonly string[];
  flow(input: Input, run: Run, program?: ProgramContext): Promise<unknown>;
}

// biome-ignore lint/suspicious/noExplicitAny: a list of tools mixes input types, and `unknown` would reject them all
export type Tool<Input = any> = ActionTool<Input> | FlowTool<Input>;
