import { errorInfo } from "../errors.js";
import type { EntryOf, Outcome, RunEnd, StopOutcome } from "../journal/entries.js";
import { clearanceId } from "../journal/ids.js";
import type { RunLog } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import type { Writer } from "../journal/writer.js";
import { type Scope, stoppedScope } from "./scope.js";
import { createTask, never, type Task } from "./task.js";

const MAX_EFFECTS = 100_000;
/** How long a strategy may wait on something other than the run before it counts as hung. */
const STALL_MS = 10_000;
const HOLD_MS = 60_000;
const NOT_ASKED = "was recorded, but the strategy did not ask for it";

export interface Effect {
  id: string;
  scope: Scope;
  /** False when the log holds a different input under this id. */
  matchesLog?: boolean;
  /** Does the work, unless the log already has its outcome. A rejection fails the run and leaves the effect open. */
  live(task: Task): Promise<Outcome>;
}

/** Answers effects from the log while it can and runs them live after that, in one order on both paths. */
export interface Driver {
  /** Never settles if the run ends or the scope is stopped first: a thrown signal could be caught by a strategy. */
  perform(effect: Effect): Promise<Exclude<Outcome, StopOutcome>>;
  /** Delivers nothing until `work` settles, for the engine's own awaits that also happen on replay. */
  hold<Value>(work: Promise<Value>): Promise<Value>;
  /** The same for work that keeps a time limit of its own. */
  holdUntimed<Value>(work: Promise<Value>): Promise<Value>;
  /** Calls `action` once the scope will hear nothing more. Returns the function that withdraws it. */
  whenLeft(scope: Scope, action: () => void): () => void;
  /** Runs `action` once replay has caught up. */
  whenLive(action: () => void): void;
  /** The first ending wins. Running writes may finish first, so that their outcome is known, unless `now` is set. */
  end(ending: RunEnd, now?: boolean): void;
  diverge(id: string, how: string): void;
  /** Diverges if the journal holds an effect that the strategy has not asked for. */
  checkAllAsked(): void;
  /** Looks for something to deliver on the next macrotask. */
  wake(): void;
  readonly isEnding: boolean;
  readonly tasks: ReadonlySet<Task>;
  /** Where the code left the journal's path, if that is what ended the run. */
  readonly departure: string | undefined;
  /** The position of the last outcome delivered. */
  readonly deliveredSeq: number;
  readonly ended: Promise<RunEnd>;
}

/** `offline` is how a replay ends when it needs an effect that the log lacks. */
export function createDriver(thread: Thread, log: RunLog, writer: Writer, offline?: (id: string) => RunEnd): Driver {
  const awaited = new Map<string, { scope: Scope; resolve(outcome: Exclude<Outcome, StopOutcome>): void }>();
  const requested = new Set<string>();
  const tasks = new Set<Task>();
  const watchers = new Set<{ scope: Scope; action(): void }>();
  let deferred: (() => void)[] | undefined = log.expected.size > 0 ? [] : undefined;
  let delivered = 0;
  let holds = 0;
  let isAwake = false;
  let stallTimer: NodeJS.Timeout | undefined;
  let ending: RunEnd | undefined;
  let departure: string | undefined;
  let finish: (ending: RunEnd) => void;
  const ended = new Promise<RunEnd>((resolve) => {
    finish = resolve;
  });

  function perform(effect: Effect): Promise<Exclude<Outcome, StopOutcome>> {
    const { id, scope } = effect;
    if (effect.matchesLog === false) diverge(id, "has a different input from the recorded one");
    if (requested.add(id).size > MAX_EFFECTS)
      fail("too_many_effects", `A run may have ${MAX_EFFECTS} effects at most.`);
    if (ending || stoppedScope(scope)) return never();
    for (const outer of scope.chain) outer.pending++;
    if (!log.outcomes.has(id)) whenLive(() => start(effect));
    wake();
    return new Promise((resolve) => awaited.set(id, { scope, resolve }));
  }

  function start({ id, scope, live }: Effect): void {
    if (ending) return;
    if (offline) {
      end(offline(id));
      return;
    }
    const task = createTask(id, scope, wake, (outcome) => {
      tasks.delete(task);
      if (outcome) thread.record({ type: "outcome", id, outcome });
      wake();
    });
    tasks.add(task);
    live(task)
      .then(task.settle)
      .catch((error) => {
        if (task.signal.aborted) return;
        task.abandon();
        end({ status: "failed", error: errorInfo(error, "internal_error"), failedIn: id });
      });
  }

  function whenLive(action: () => void): void {
    if (deferred) deferred.push(action);
    else action();
  }

  function wake(): void {
    clearTimeout(stallTimer);
    if (isAwake) return;
    isAwake = true;
    // One outcome per macrotask: whatever a strategy does about it, in any chain of promises, happens before the next.
    setImmediate(tick);
  }

  function tick(): void {
    isAwake = false;
    const next = log.deliveries[delivered];
    if (ending) {
      if (tasks.size === 0) finish(ending);
    } else if (holds > 0) {
      // Releasing the hold wakes the driver.
    } else if (next) {
      if (next.seq < writer.saved) deliver(next);
    } else if (deferred) {
      // Before anything goes live: a call that was left open may be a write that the code now makes elsewhere.
      checkAllAsked();
      const actions = deferred;
      deferred = undefined;
      for (const action of actions) action();
      wake();
    } else {
      settleIfQuiet();
    }
  }

  function deliver({ id, outcome }: EntryOf<"outcome">): void {
    const waiter = awaited.get(id);
    if (!waiter) {
      diverge(id, NOT_ASKED);
      return;
    }
    awaited.delete(id);
    delivered++;
    const { scope } = waiter;
    if (outcome.kind === "stop") {
      const target = scope.chain.find(({ path }) => path === outcome.path);
      if (!target) {
        diverge(id, `stopped ${outcome.path}, which no longer encloses it`);
        return;
      }
      target.stopReason ??= outcome.reason;
      tellWatchers();
    } else if (!stoppedScope(scope)) {
      waiter.resolve(outcome);
    }
    for (const outer of scope.chain) {
      if (--outer.pending === 0 && outer.stopReason) outer.onStopped?.(outer.stopReason);
    }
    wake();
  }

  function settleIfQuiet(): void {
    let isAsking = false;
    for (const { state } of tasks) {
      if (state === "working" || state === "writing") return;
      isAsking ||= state === "asking";
    }
    if (isAsking) {
      end({ status: "suspended" });
      return;
    }
    stallTimer = setTimeout(
      () =>
        fail("strategy_stalled", "The strategy is waiting for something other than the run. Wrap that in run.step()."),
      STALL_MS,
    );
  }

  function end(result: RunEnd, now = false): void {
    ending ??= result;
    for (const task of tasks) if (now || task.state !== "writing") task.abandon();
    tellWatchers();
    wake();
  }

  function whenLeft(scope: Scope, action: () => void): () => void {
    const watcher = { scope, action };
    watchers.add(watcher);
    tellWatchers();
    return () => watchers.delete(watcher);
  }

  function tellWatchers(): void {
    for (const watcher of watchers) {
      if (!ending && !stoppedScope(watcher.scope)) continue;
      watchers.delete(watcher);
      watcher.action();
    }
  }

  function fail(code: string, message: string): void {
    end({ status: "failed", error: { code, message } });
  }

  function diverge(id: string, how: string): void {
    if (!ending) departure = `${id} ${how}.`;
    end(divergence(id, how));
  }

  function checkAllAsked(): void {
    for (const id of log.expected) {
      if (requested.has(id) || requested.has(clearanceId(id))) continue;
      diverge(id, NOT_ASKED);
      return;
    }
  }

  function hold<Value>(work: Promise<Value>): Promise<Value> {
    const timer = setTimeout(
      () => fail("schema_stalled", `A schema gave no verdict in ${HOLD_MS / 1000} s.`),
      HOLD_MS,
    ).unref();
    return holdUntimed(work).finally(() => clearTimeout(timer));
  }

  async function holdUntimed<Value>(work: Promise<Value>): Promise<Value> {
    holds++;
    try {
      return await work;
    } finally {
      holds--;
      wake();
    }
  }

  return {
    perform,
    hold,
    holdUntimed,
    whenLeft,
    whenLive,
    end,
    diverge,
    checkAllAsked,
    wake,
    tasks,
    ended,
    get departure(): string | undefined {
      return departure;
    },
    get isEnding(): boolean {
      return ending !== undefined;
    },
    get deliveredSeq(): number {
      return log.deliveries[delivered - 1]?.seq ?? -1;
    },
  };
}

export function divergence(id: string, how: string): RunEnd {
  const message = `${id} ${how}. The strategy, instructions or tools have changed since it was recorded.`;
  return { status: "diverged", error: { code: "diverged", message } };
}
