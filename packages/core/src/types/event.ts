import type { HookDecision } from "./hooks.js";
import type { Json, JsonObject } from "./json.js";
import type { AssistantMessage, ToolMessage } from "./message.js";
import type { TokenUsage } from "./model.js";
import type { ErrorInfo, Question, RunResult, Source, StopReason } from "./result.js";

/**
 * Output as it arrives. It is not recorded. `reset` withdraws what call `id` has streamed, because it starts again.
 * `final` marks text that is the run's answer, unless its reply goes on to call a tool.
 */
export type LiveEvent =
  | { type: "text" | "reasoning"; id: string; path: string; text: string; final?: boolean }
  | { type: "reset"; id: string; path: string };

interface ResultMarks {
  denied?: boolean;
  /** A write that started and gave no result, so it may have happened. */
  uncertain?: boolean;
  /** The run stopped first. A resume may give the call a real result. */
  interrupted?: boolean;
  /** The tool did not run: this is an earlier call's result. */
  reused?: boolean;
  /** The message holds only the start of a long result. */
  isPreview?: boolean;
}

/**
 * `id` names an effect and pairs a call with its result. `path` is its scope, such as `plan-execute/react#2`.
 * `step` numbers the run's model and tool calls from 1, and is what `forkRun` takes.
 */
export type RecordedEventBody<Output = unknown> =
  | { type: "run-start" | "run-resume"; runId: string; threadId: string }
  | { type: "model-call"; id: string; path: string; step: number; model: string; label?: string; final?: boolean }
  | {
      type: "model-result";
      id: string;
      path: string;
      message?: AssistantMessage;
      usage?: TokenUsage & { usd?: number };
      error?: ErrorInfo;
    }
  /** `isProgram` marks a call that runs a program, and `inProgram` its calls, whose `path` is the program's `id`. */
  | {
      type: "tool-call";
      id: string;
      path: string;
      step: number;
      /** The model's id for the call, which its result and its questions carry too. */
      callId: string;
      name: string;
      input: JsonObject;
      isProgram?: boolean;
      inProgram?: boolean;
      /** The same call, which a restart left open. */
      continues?: string;
    }
  /** `value` is what the tool returned, if that is not text and is at most a million characters as JSON. */
  | ({ type: "tool-result"; id: string; path: string; message: ToolMessage; value?: Json } & ResultMarks)
  /** Tool call `id` is the run's first to cite this. It comes just before that call's result. */
  | { type: "source"; id: string; path: string; source: Source }
  | { type: "note"; path: string; name: string; data: Json }
  /** `schema` is that of the arguments to approve. */
  | { type: "question"; id: string; question: Question; schema?: JsonObject }
  | { type: "answer"; questionId: string; value: Json; actor?: string }
  | { type: "compaction"; id: string; path: string; description: string }
  /** A resume found that this recorded call would be asked differently now. Its reply stands. */
  | { type: "drift"; id: string; path: string; description: string }
  /** The code took another path than the journal holds, so the strategy starts again in the scope `path`. */
  | { type: "restart"; path: string; reason: string }
  /** `id` is that of the call that the hook judged. For a run's own input, `path` is empty. */
  | ({ type: "hook"; id: string; path: string } & HookDecision)
  | { type: "limit"; path: string; reason: StopReason }
  | { type: "warning"; path: string; code: string; message: string }
  /** `actor` is who cancelled the run, `final` that it was for good, and `failedIn` the effect that failed it. */
  | { type: "result"; result: RunResult<Output>; actor?: string; final?: boolean; failedIn?: string };

/** A view of one journal entry: `seq` is its position in the thread and `at` its time, in epoch milliseconds. */
export type RecordedEvent<Output = unknown> = RecordedEventBody<Output> & { seq: number; at: number };

export type RunEvent<Output = unknown> = LiveEvent | RecordedEvent<Output>;
