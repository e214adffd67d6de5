import type { ListId, StopOutcome, Write } from "../journal/entries.js";
import type { RunLog } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import type { Writer } from "../journal/writer.js";
import type { LoggedWrite } from "../journal/writes.js";
import type { AgentOptions, RetryOptions } from "../types/agent.js";
import type { ContextSession } from "../types/context.js";
import type { LiveEvent } from "../types/event.js";
import type { StopDetails } from "../types/result.js";
import type { RunContext } from "../types/run-context.js";
import { isOutOfTime, stopFor } from "./budget.js";
import type { Driver } from "./driver.js";
import { stoppedScope } from "./scope.js";
import type { PreparedTool } from "./scope-parts.js";
import type { Task } from "./task.js";

/** Everything that the effects of one run share while it executes. */
export interface Engine {
  thread: Thread;
  log: RunLog;
  writer: Writer;
  driver: Driver;
  emit(event: LiveEvent): void;
  retry: RetryOptions;
  repeatLimit: number;
  /** Any difference from the journal is a divergence. */
  strict: boolean;
  approveAll: boolean;
  /** Who gives the approvals of `approveAll`. */
  actor?: string;
  runContext: RunContext;
  /** Every tool but flows that the code has shown so far. One that has written and is not here may have been renamed. */
  knownTools: Set<string>;
  /** The names of the agents that are used as tools, however deeply. */
  agentNames: ReadonlySet<string>;
  /** The message lists of recorded model calls that now have other messages. */
  displaced: Set<ListId>;
  /** The call ids of doubtful writes whose tool a person has been asked about since. */
  heededDoubts: Set<string>;
  /** The writes of earlier turns, and of the run that this one was forked from. */
  earlierWrites(): readonly (Write | LoggedWrite)[];
  readDocument?: AgentOptions["readDocument"];
  context?: ContextSession;
  contextTools: ReadonlyMap<string, PreparedTool>;
  /** Whether a result that was set aside has been delivered in this thread, so that the context's tools are on offer. */
  hasSetAside: boolean;
  /** By stop reason, as declared by the last strategy that returned it. Its parents may pass the reason on. */
  stopDetails: Map<string, StopDetails>;
  /** Every tool call id in the thread. */
  callIds: Set<string>;
  /** Settles when the run's last write has. */
  lastWrite?: Promise<void>;
  /** Cancels the timers of time limits. */
  timers: Set<() => void>;
}

export function warn(engine: Engine, task: Task, code: string, message: string): void {
  if (!task.signal.aborted) engine.thread.record({ type: "warning", id: task.id, code, message });
}

/** Each difference is recorded once for the run, not once for each call that it touches. */
export function recordDrift({ thread, log, driver }: Engine, id: string, description: string): void {
  if (!driver.isEnding && !log.drifts.has(description)) thread.record({ type: "drift", id, description });
}

/** Why new work may not start in the task's scope, if it may not. */
export function closedToNewWork({ scope }: Task): StopOutcome | undefined {
  const stopped = stoppedScope(scope);
  if (stopped?.stopReason) return { kind: "stop", path: stopped.path, reason: stopped.stopReason };
  const expired = scope.settings.budgets.find((budget) => isOutOfTime(scope, budget));
  return expired && stopFor(scope, expired, "seconds");
}
