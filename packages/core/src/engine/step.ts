import { AsyncLocalStorage } from "node:async_hooks";
import { errorInfo, kangaeError } from "../errors.js";
import type { Outcome } from "../journal/entries.js";
import { viaJson } from "../values/json.js";
import { closedToNewWork, type Engine } from "./engine.js";
import { nextId, type Scope } from "./scope.js";
import type { Task } from "./task.js";

const insideStep = new AsyncLocalStorage<Engine>();
let runningSteps = 0;

/** A resume skips a recorded step, and with it any effect inside. One that waits for a person would hang the step. */
export function outsideStep(engine: Engine, method: string): Engine {
  if (insideStep.getStore() !== engine) return engine;
  throw kangaeError(
    "invalid_strategy",
    `run.${method}() cannot be called inside run.step(). Call it outside the step.`,
  );
}

export async function step<Value>(
  engine: Engine,
  scope: Scope,
  name: string,
  fn: (signal: AbortSignal) => Value | Promise<Value>,
): Promise<Value> {
  async function live(task: Task): Promise<Outcome> {
    runningSteps++;
    try {
      return closedToNewWork(task) ?? { kind: "value", value: viaJson(await insideStep.run(engine, fn, task.signal)) };
    } catch (error) {
      return { kind: "error", error: errorInfo(error, "step_failed") };
    } finally {
      // While it is on, Node 20 tracks every promise in the process.
      if (--runningSteps === 0) insideStep.disable();
    }
  }
  const outcome = await engine.driver.perform({ id: nextId(scope, `step:${name}`), scope, live });
  if (outcome.kind === "error") throw kangaeError(outcome.error.code, outcome.error.message);
  return (outcome.kind === "value" ? outcome.value : undefined) as Value;
}
