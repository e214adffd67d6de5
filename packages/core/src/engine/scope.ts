import { kangaeError } from "../errors.js";
import type { Message } from "../types/message.js";
import type { Model } from "../types/model.js";
import type { StopReason } from "../types/result.js";
import type { Schema } from "../types/schema.js";
import type { Budget } from "./budget.js";
import { createRepeatGuard, type RepeatGuard } from "./repeat-guard.js";
import type { Guard, Guide, PreparedTool, ProgramWrites } from "./scope-parts.js";

const MAX_DEPTH = 32;

/** What a scope hands down to the scopes inside it, unless they replace it. */
export interface Settings {
  model: Model;
  models: Readonly<Record<string, Model>>;
  instructions?: string;
  /** Left out in a judge's scope. */
  guide?: Guide;
  tools: ReadonlyMap<string, PreparedTool>;
  guard: Guard;
  readOnly?: boolean;
  /** The schema of the run's typed answer. */
  answerSchema?: Schema;
  /** What is written here is not the run's answer, whatever its strategy takes it for. */
  isDraft?: boolean;
  /** The ids of the calls that this scope is another try at, and of those that it builds on. */
  reuseWrites: ReadonlySet<string>;
  keepWrites: ReadonlySet<string>;
  /** The path of the nearest scope that was given either, or else of the root. */
  attempt: string;
  /** Outermost first. */
  budgets: readonly Budget[];
  /** The task of each enclosing strategy. */
  tasks: readonly Message[];
  /** The path of the nearest strategy. */
  strategyPath: string;
  /** The budget whose reserve this scope may spend, because it writes that budget's last answer. */
  closes?: Budget;
}

export interface Scope {
  path: string;
  /** This scope, then each one around it. */
  chain: readonly Scope[];
  settings: Settings;
  counts: Map<string, number>;
  guard: RepeatGuard;
  /** Effects in and under this scope that have not been delivered. */
  pending: number;
  /** Once set, the strategy hears nothing more, and `onStopped` is called when `pending` reaches zero. */
  stopReason?: StopReason;
  onStopped?(reason: StopReason): void;
  /** Settles when this scope's last write has. */
  lastWrite?: Promise<void>;
  readsSinceWrite: Promise<void>[];
  flowsSinceWrite: Promise<unknown>[];
  /** Settles when the flows that a write is waiting for have. */
  heldBack?: Promise<unknown>;
  /** Set when this scope's calls are made by a program. A flow that it calls has the tools of `settings`, as ever. */
  program?: ProgramWrites & { tools: ReadonlyMap<string, PreparedTool> };
}

export function createScope(path: string, outer: readonly Scope[], settings: Settings): Scope {
  if (outer.length >= MAX_DEPTH) {
    throw kangaeError(
      "too_deep",
      `Scopes are nested more than ${MAX_DEPTH} deep. Does a strategy or agent call itself?`,
    );
  }
  const chain: Scope[] = [];
  const scope = {
    path,
    chain,
    settings,
    counts: new Map(),
    guard: createRepeatGuard(),
    pending: 0,
    readsSinceWrite: [],
    flowsSinceWrite: [],
  };
  chain.push(scope, ...outer);
  return scope;
}

export function pathSegment(name: string): string {
  return String(name).slice(0, 80).replace(/[/#+]/g, "_");
}

/** Allocated at the call and before any await, so the same code asks for the same ids when it runs again. */
export function nextId(scope: Scope, name: string): string {
  const segment = pathSegment(name);
  const count = (scope.counts.get(segment) ?? 0) + 1;
  scope.counts.set(segment, count);
  return `${scope.path}/${segment}#${count}`;
}

export function stoppedScope(scope: Scope): Scope | undefined {
  return scope.chain.find(({ stopReason }) => stopReason !== undefined);
}

/** The result of `work`, unless the scope is stopped first. `work` is then left waiting for good. */
export function untilStopped<Value>(
  scope: Scope,
  work: () => Promise<Value>,
): Promise<Value | { stopped: StopReason }> {
  return new Promise((resolve, reject) => {
    scope.onStopped = (reason) => resolve({ stopped: reason });
    work().then(resolve, reject);
  });
}
