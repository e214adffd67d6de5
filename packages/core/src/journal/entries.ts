import type { Feedback } from "../types/feedback.js";
import type { HookDecision } from "../types/hooks.js";
import type { Json, JsonObject } from "../types/json.js";
import type { ToolCall } from "../types/message.js";
import type { ModelReply, ModelRequest, TokenUsage } from "../types/model.js";
import type { ErrorInfo, Limits, Question, RunStatus, Source, StopDetails, StopReason } from "../types/result.js";
import type { ToolEffect } from "../types/tool.js";

/** The version of everything in this file. Raise it for any change. Format 2 only adds entries and fields to 1. */
export const FORMAT = 2;

/** The id of a `data` entry. */
export type DataId = number;
/** A list of messages, named by the link of its last one. 0 is the empty list. */
export type ListId = number;

export interface StoredRequest
  extends Pick<ModelRequest, "toolChoice" | "temperature" | "maxOutputTokens" | "reasoning"> {
  messages: ListId;
  system?: DataId;
  tools?: DataId;
  outputSchema?: DataId;
  scratchpad?: DataId;
  examples?: ListId;
  toolsInText?: true | "explained";
}

export type PricedUsage = TokenUsage & { usd?: number };

export interface ReplyOutcome {
  kind: "reply";
  message: DataId;
  finish: ModelReply["finish"];
  usage: PricedUsage;
  /** The limit whose remainder cut the reply off. */
  cutBy?: "tokens" | "usd";
  /** The reply wrote out a call and made none, so the model is asked once more. */
  missedCall?: "require" | "ask" | "answer";
  /** A `beforeAnswer` hook was in force, so events leave out its text. */
  isHeld?: boolean;
}

export interface ToolOutcome {
  kind: "tool";
  message: DataId;
  /** The whole text, when the message holds a preview. */
  setAside?: DataId;
  /** How to turn the text back into the tool's value. Left out for plain text. */
  form?: "json" | "empty";
  effect?: ToolEffect;
  /** The message's last part is the engine's own remark, such as the repeat guard's warning. */
  remarked?: boolean;
  /** A write that timed out or lost its reply, and so may have happened. */
  uncertain?: boolean;
  /** A write threw, and did not say whether it had taken effect. These are the fingerprints of its arguments. */
  threw?: string[];
  denied?: boolean;
  /** The tool did not run: this is the result of the write with that id. */
  reused?: string;
  /** How the value departs from the tool's `output` schema. */
  misfit?: string;
}

export interface ValueOutcome {
  kind: "value";
  value?: Json;
  /** The id of the question from before a restart whose answer this is. */
  continues?: string;
  /** For a flow's clearance, the arguments that a hook put in place of the call's. */
  replaced?: Json;
}

interface ErrorOutcome {
  kind: "error";
  error: ErrorInfo;
}

/** The effect was refused or interrupted, and the scope at `path` must close with a best-effort answer. */
export interface StopOutcome {
  kind: "stop";
  path: string;
  reason: StopReason;
}

export type Outcome = ReplyOutcome | ToolOutcome | ValueOutcome | ErrorOutcome | StopOutcome;

/** A call that changed something, or may have. */
export interface Write {
  call: Pick<ToolCall, "id" | "name" | "input">;
  /** The arguments that a person put in place of the call's. */
  edited?: Json;
  /** The fingerprint of what the schema made of the arguments, if it changed them. That may hold a secret. */
  print?: string;
  effect: ToolEffect;
  key: string;
  state: "done" | "failed" | "unknown";
  /** It failed with an error that does not rule out its having taken effect. */
  threw?: boolean;
}

/** JSON has no Infinity, so a limit that is not listed here is lifted. */
export type StoredLimits = Limits;

export interface RunEnd {
  status: RunStatus;
  stopReason?: StopReason;
  /** As the strategy declared them. */
  stopDetails?: StopDetails;
  answer?: string;
  output?: Json;
  unread?: string[];
  reward?: number;
  error?: ErrorInfo;
  /** The conversation and state that the next turn starts from. Only a completed run has them. */
  messages?: ListId;
  state?: DataId;
  /** The effect whose failure, such as an outage, ended the run. */
  failedIn?: string;
  /** Cancelled on purpose rather than interrupted, so not to be resumed. */
  final?: boolean;
  /** Who cancelled it. */
  actor?: string;
}

/** `id` is an effect's id, except on `data` and `link`. A run's entries are those from its `run-start` to the next. */
export type EntryBody =
  | { type: "data"; id: DataId; value: Json }
  /** Links `id`, `id + 1`, ... each add one of `messages` to the list before, starting from `parent`. */
  | { type: "link"; id: ListId; parent: ListId; messages: DataId[] }
  /** From here on, a request that starts with list `from` is sent with `to` in its place. */
  | { type: "compaction"; id: string; from: ListId; to: ListId; description: string }
  | {
      type: "run-start";
      format: number;
      runId: string;
      threadId: string;
      agent: string;
      strategy: string;
      model: string;
      messages: ListId;
      /** How many of `messages` are this turn's own, if not 1. */
      added?: number;
      /** How many messages the user sent, if a hook then changed them. */
      given?: number;
      /** The earlier run that this one takes the place of, with all that followed it. */
      replaces?: string;
      state: DataId;
      limits: StoredLimits;
      meta?: JsonObject;
      owner?: string;
      vars?: JsonObject;
      key?: string;
    }
  | { type: "run-resume"; model: string; limits: StoredLimits; meta?: JsonObject }
  /** A run that began in an older format goes on in this one. */
  | { type: "upgrade"; format: number }
  /** The strategy starts again from `messages`, in the scope `path`. Nothing recorded before is replayed to it. */
  | { type: "restart"; path: string; strategy: string; messages: ListId; reason: string }
  /** The request of this recorded call would differ now. */
  | { type: "drift"; id: string; description: string }
  /** This run is a copy of the start of another. `writes` are those that the copy's entries leave out. */
  | { type: "fork"; runId: string; step: number; writes: Write[] }
  | { type: "model-call"; id: string; model: string; label?: string; final?: boolean; request: StoredRequest }
  /** What was really sent, when that is not what the strategy asked for. */
  | { type: "model-sent"; id: string; model: string; request: StoredRequest }
  /** `continues` is the same call, left open by a restart: this one takes over its questions and starts. */
  | { type: "tool-call"; id: string; call: ToolCall; isAgent?: boolean; isProgram?: boolean; continues?: string }
  /** `key` is left out when it follows from the id, and `attempt` when it is the root scope. */
  | ({ type: "tool-start"; id: string; key?: string; attempt?: string; replaced?: Json } & Pick<
      Write,
      "effect" | "edited" | "print"
    >)
  /** `topic` tells apart the questions of one effect. */
  | { type: "question"; id: string; topic: string; question: Question; schema?: DataId }
  | { type: "answer"; questionId: string; value: Json; actor?: string }
  | { type: "outcome"; id: string; outcome: Outcome }
  /** A call that was open when the run stopped. Unlike an outcome, it leaves the call to be settled by a resume. */
  | { type: "interrupted"; id: string }
  | { type: "note"; id: string; name: string; data: Json; isHeld?: boolean }
  /** Part of the thread's state, in case the strategy never returns. */
  | { type: "kept"; id: string; key: string; value: DataId }
  /** `given` is what the schema made of the arguments that were replaced, if it changed them. */
  | ({ type: "hook"; id: string; given?: Json } & HookDecision)
  | { type: "source"; id: string; source: Source }
  /** What the agent at `path` was given from its playbook. `holdsTask` says that an example has its very task. */
  | { type: "playbook"; id: string; path: string; version: string; choice: DataId; holdsTask?: boolean }
  /** About any earlier run of the thread, and no part of the run that it follows. */
  | ({ type: "feedback"; runId: string } & Omit<Feedback, "at">)
  | { type: "warning"; id: string; code: string; message: string }
  | ({ type: "run-end" } & RunEnd);

/** `seq` is the entry's position in the log, and is not stored. */
export type Entry = EntryBody & { at: number; seq: number };

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;
