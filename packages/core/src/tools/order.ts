import type { Engine } from "../engine/engine.js";
import type { Scope } from "../engine/scope.js";
import type { PreparedTool } from "../engine/scope-parts.js";
import type { Task } from "../engine/task.js";

/**
 * A flow may write at any point, so a later write of the same scope waits for it, and later calls wait behind that.
 * They wait before they become effects: inside the run's queue of writes, they would block the flow's own.
 */
export function afterFlows<Result>(
  scope: Scope,
  prepared: PreparedTool | undefined,
  perform: () => Promise<Result>,
): Promise<Result> {
  const flows = prepared && prepared.spec.effect !== "read" ? scope.flowsSinceWrite.splice(0) : [];
  if (flows.length > 0) scope.heldBack = Promise.allSettled([scope.heldBack, ...flows]);
  const result = scope.heldBack ? scope.heldBack.then(perform) : perform();
  if (prepared && "flow" in prepared.tool) scope.flowsSinceWrite.push(result);
  return result;
}

/**
 * A write waits for every earlier write of the run, and neither it nor a read overtakes the other within a scope.
 * Calls must join in the order they were made. Returns the function that waits for this one's turn.
 */
export function joinQueue(engine: Engine, task: Task, prepared: PreparedTool | undefined): () => Promise<void> {
  const { scope } = task;
  const ahead: Promise<unknown>[] = [];
  if (prepared && prepared.spec.effect !== "read") {
    ahead.push(...scope.readsSinceWrite.splice(0), ...(engine.lastWrite ? [engine.lastWrite] : []));
    // A write that is refused ends early, so the next one waits for this one's predecessors as well.
    engine.lastWrite = scope.lastWrite = Promise.all([...ahead, task.done]).then(() => {});
  } else {
    scope.readsSinceWrite.push(task.done);
    if (scope.lastWrite) ahead.push(scope.lastWrite);
  }
  return async () => {
    if (ahead.length > 0) await task.queueBehind(Promise.all(ahead.splice(0)));
  };
}
