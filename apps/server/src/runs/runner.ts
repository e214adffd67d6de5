import { failRun, kangaeError, type RunEvent, readRun, type Store } from "@kangae/core";
import { atMost } from "../at-most.js";
import type { Catalog, Choice } from "../catalog.js";
import { codeOf, errorFields, type Log } from "../log.js";
import type { Newsroom } from "./news.js";
import { originOf } from "./origin.js";
import { createQuarantine, isCulprit } from "./quarantine.js";

/** Executes runs in this process. */
export interface Runner {
  readonly size: number;
  has(runId: string): boolean;
  /** Executes the run if it is `running`, after any execution of it that is still under way here. `lost` hands it over. */
  execute(runId: string, lost?: AbortSignal): Promise<void>;
  /** Makes a run that has been cancelled in the store stop now, rather than when it next looks. */
  interrupt(runId: string): Promise<void>;
  /** Lets runs go on for the first third of the time. After that only writes that have started do. */
  drain(ms: number): Promise<void>;
}

export interface RunnerParts {
  store: Store;
  catalog: Catalog;
  deployment: string;
  publish: Newsroom["publish"];
  log: Log;
}

export function createRunner({ store, catalog, deployment, publish, log }: RunnerParts): Runner {
  const active = new Map<string, { done: Promise<void>; cancel: AbortController }>();
  const handOvers = new Set<AbortController>();
  const quarantine = createQuarantine();
  let isLeaving = false;

  /** Apart from `resume`, so that the trace is not held in memory while the run executes. */
  async function choiceFor(runId: string): Promise<{ choice: Choice; fruitlessStarts: number } | undefined> {
    const trace = await readRun(store, runId);
    if (trace.result) return undefined;
    const origin = originOf(trace, deployment);
    if (!origin) throw kangaeError("run_foreign", `Run ${runId} was not started by this server.`);
    const fruitlessStarts = trace.events.length - 1 - trace.events.findLastIndex(({ type }) => type !== "run-resume");
    if (!isCulprit(fruitlessStarts)) return { choice: origin, fruitlessStarts };
    log("error", "run_abandoned", { runId, resumes: fruitlessStarts });
    const cause = `The process stopped ${fruitlessStarts} times in a row while executing this run, so one of its tools may be crashing it.`;
    await failRun(store, runId, { code: "keeps_crashing", message: `${cause} Mend that, and resume the run.` });
    publish(runId, { type: "recorded" });
    return undefined;
  }

  async function resume(runId: string, signal: AbortSignal, handOver: AbortSignal): Promise<void> {
    const found = await choiceFor(runId);
    if (!found) return;
    const { agent } = await catalog.select(found.choice);
    const leave = await quarantine(found.fruitlessStarts, [signal, handOver]);
    if (signal.aborted || handOver.aborted) return leave();
    function onEvent(event: RunEvent): void {
      if (event.type === "model-result" || event.type === "tool-result") leave();
      publish(runId, "seq" in event ? { type: "recorded" } : event);
    }
    const { status, error, usage } = await agent.resume(runId, undefined, { signal, handOver, onEvent }).finally(leave);
    if (status === "cancelled" && handOver.aborted) log("info", "run_handed_over", { runId });
    else if (error?.code === "conflict") log("warn", "run_taken_over", { runId });
    else log("info", "run_stopped", { runId, status, code: error?.code, ...usage });
  }

  function execute(runId: string, lost?: AbortSignal): Promise<void> {
    const earlier = active.get(runId);
    const cancel = earlier?.cancel ?? new AbortController();
    const handOver = new AbortController();
    handOvers.add(handOver);
    if (isLeaving || lost?.aborted) handOver.abort();
    lost?.addEventListener("abort", () => handOver.abort());
    const attempt = (earlier?.done ?? Promise.resolve()).then(() => resume(runId, cancel.signal, handOver.signal));
    const done = attempt
      .catch((error) => {
        const isOthers = ["run_active", "run_foreign", "run_not_found", "conflict"].includes(codeOf(error));
        if (!isOthers) log("error", "run_not_started", { runId, ...errorFields(error) });
      })
      .then(() => {
        handOvers.delete(handOver);
        if (active.get(runId)?.done === done) active.delete(runId);
      });
    active.set(runId, { done, cancel });
    return attempt;
  }

  async function idle(): Promise<void> {
    while (active.size > 0) await Promise.all([...active.values()].map(({ done }) => done));
  }

  return {
    get size(): number {
      return active.size;
    },
    has: (runId) => active.has(runId),
    execute,
    async interrupt(runId: string): Promise<void> {
      active.get(runId)?.cancel.abort();
      await active.get(runId)?.done;
    },
    async drain(ms: number): Promise<void> {
      await atMost(ms / 3, idle());
      isLeaving = true;
      for (const handOver of handOvers) handOver.abort();
      await atMost((ms * 2) / 3, idle());
      for (const runId of active.keys()) log("warn", "run_cut_off", { runId });
    },
  };
}
