import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { defaultStore, type Selection } from "@kangae/config";
import type { Store } from "@kangae/core";
import { codeOf, type Log } from "../log.js";
import type { Settings, WorkerOptions } from "../settings.js";
import { type Agents, openAgents } from "./agents.js";
import type { Backend } from "./backend.js";
import { createNewsroom } from "./news.js";
import { createRunner } from "./runner.js";
import { sweepRunning } from "./sweep.js";

/** One process, by default on the SQLite file that the command line also uses. */
export async function singleBackend(
  options: WorkerOptions & { store?: Store },
  settings: Settings,
  log: Log,
): Promise<Backend> {
  const own = options.store ? undefined : defaultStore();
  const store = (options.store ?? own) as Store;
  const { catalog, project, close } = await openAgents(options, store, async () => own?.close(), log);
  // An app's folder may change with each release, and its agents are still the same ones.
  const deployment = options.agents ? "app" : deploymentOf(project, options.selection ?? {});
  const newsroom = createNewsroom();
  const runner = createRunner({ store, catalog, deployment, publish: newsroom.publish, log });
  const foreign = new Set<string>();
  let stopSweeping = (): void => {};

  async function dispatch(runId: string): Promise<void> {
    runner.execute(runId).catch((error) => {
      if (!["run_foreign", "unknown_agent"].includes(codeOf(error))) return;
      foreign.add(runId);
      // Otherwise a restart with other flags would strand its runs without a word.
      log("info", "run_foreign", { runId });
    });
  }

  return {
    store,
    catalog,
    newsroom,
    deployment,
    project,
    recover(): void {
      stopSweeping = sweepRunning(
        store,
        log,
        ({ runId }) => runner.has(runId) || foreign.has(runId) || dispatch(runId),
      );
    },
    dispatch,
    interrupt: runner.interrupt,
    countRunning: () => runner.size,
    drain(): Promise<void> {
      stopSweeping();
      return runner.drain(settings.drainMs);
    },
    close,
  };
}

/** The model is left out, because a run can go on with another. */
function deploymentOf(
  { cwd, config }: Agents["project"],
  { agent, tools, docs, verify, reviewPlan }: Selection,
): string {
  // A flag's paths are relative to the folder, so the same words can name other files, and other words the same ones.
  const identity = [
    config || cwd,
    agent && /\.agent$/i.test(agent) ? resolve(cwd, agent) : agent,
    tools && [cwd, tools],
    docs && resolve(cwd, docs),
    verify,
    reviewPlan,
  ];
  return createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 16);
}
