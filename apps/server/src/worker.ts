import { kangaeError } from "@kangae/core";
import { atMost } from "./at-most.js";
import { createLog } from "./log.js";
import { joinCluster } from "./runs/cluster.js";
import { createRunner } from "./runs/runner.js";
import { readDatabaseUrl, readSettings, type WorkerOptions } from "./settings.js";

const GIVE_BACK_MS = 2_000;

/** Executes the runs that servers on the same `DATABASE_URL` accept. `close` drains. */
export async function startWorker(options: WorkerOptions = {}): Promise<{ close(): Promise<void> }> {
  const settings = readSettings(options.env);
  const databaseUrl = readDatabaseUrl(options.env);
  if (!databaseUrl) {
    const otherwise = "Without PostgreSQL, kangae serve executes its own runs.";
    throw kangaeError("invalid_setting", `A worker needs DATABASE_URL, the same as its servers'. ${otherwise}`);
  }
  const log = createLog(options.onLog);
  const cluster = await joinCluster(databaseUrl, options, settings, log);
  const runner = createRunner({ ...cluster, log });
  const work = cluster.queue.work({
    concurrency: settings.workerRuns,
    execute: runner.execute,
    isStillWanted: async (runId) => (await cluster.store.getRun(runId))?.status === "running",
  });
  log("info", "working", { concurrency: settings.workerRuns });

  async function drain(): Promise<void> {
    log("info", "draining", { runs: runner.size });
    const stopped = work.stop();
    await runner.drain(settings.drainMs);
    await atMost(GIVE_BACK_MS, stopped);
    await cluster.close();
    log("info", "stopped");
  }
  let closed: Promise<void> | undefined;
  return {
    close(): Promise<void> {
      closed ??= drain();
      return closed;
    },
  };
}
