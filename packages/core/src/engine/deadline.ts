import { type Budget, isOutOfTime, stopFor } from "./budget.js";
import { type Engine, warn } from "./engine.js";
import type { Scope } from "./scope.js";
import { startTimer } from "./timers.js";

const RESERVE_SHARE = 0.2;
const MAX_RESERVE_MS = 30_000;

/** Enforces the budget's time limit, keeping the end of it for a last answer. Returns the function that lifts it. */
export function watchDeadline(engine: Engine, budget: Budget, elapsedMs: number): () => void {
  const limitMs = (budget.limits.seconds ?? Infinity) * 1000;
  const timers: NodeJS.Timeout[] = [];
  const cancel = (): void => {
    engine.timers.delete(cancel);
    timers.forEach(clearTimeout);
  };
  if (limitMs === Infinity) return cancel;

  engine.timers.add(cancel);
  engine.driver.whenLive(() => {
    if (!engine.timers.has(cancel)) return;
    const leftMs = limitMs - elapsedMs;
    const reserveMs = Math.min(limitMs * RESERVE_SHARE, MAX_RESERVE_MS);
    if (leftMs <= reserveMs) budget.time = leftMs <= 0 ? "none" : "reserve";
    else timers.push(startTimer(leftMs - reserveMs, () => expire(engine, budget, "reserve")));
    timers.push(startTimer(leftMs, () => expire(engine, budget, "none")));
  });
  return cancel;
}

/** Gives up on `work` if one of the scope's time limits runs out meanwhile. */
export function withinDeadlines<Value>({ settings: { budgets } }: Scope, work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Error("The run's time limit stopped it."));
    for (const { onExpiry } of budgets) onExpiry.add(giveUp);
    work.then(resolve, reject).finally(() => {
      for (const { onExpiry } of budgets) onExpiry.delete(giveUp);
    });
  });
}

function expire(engine: Engine, budget: Budget, time: Budget["time"]): void {
  budget.time = time;
  for (const listener of budget.onExpiry) listener();
  for (const task of [...engine.driver.tasks]) {
    if (!task.scope.settings.budgets.includes(budget) || !isOutOfTime(task.scope, budget)) continue;
    // A question is a person's to close, and a write gets every moment there is to make its outcome known.
    if (task.state === "asking" || (task.state === "writing" && time === "reserve")) continue;
    if (task.state === "writing") {
      warn(engine, task, "unknown_outcome", "The time limit interrupted a write. It may or may not have taken effect.");
    }
    if (engine.log.calls.get(task.id)?.type === "tool-call") engine.thread.record({ type: "interrupted", id: task.id });
    task.interrupt(stopFor(task.scope, budget, "seconds"));
  }
}
