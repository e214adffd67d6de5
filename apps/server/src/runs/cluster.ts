import { setTimeout as sleep } from "node:timers/promises";
import type { PostgresStore, RunQueue } from "@kangae/postgres";
import { errorFields, type Log } from "../log.js";
import type { Settings, WorkerOptions } from "../settings.js";
import { type Agents, openAgents } from "./agents.js";
import type { Backend } from "./backend.js";
import { createNewsroom, type Newsroom } from "./news.js";
import { createRelay, receiveRelayed } from "./relay.js";
import { sweepRunning } from "./sweep.js";

/** What servers and workers on one database have in common. */
export interface Cluster extends Agents {
  store: PostgresStore;
  queue: RunQueue;
  deployment: string;
  publish: Newsroom["publish"];
}

/** An outage fails every poll and heartbeat, and one line now and then says as much as all of them. */
const QUIET_MS = 5_000;
const NOTICE_MS = 3_000;

export async function joinCluster(url: string, options: WorkerOptions, settings: Settings, log: Log): Promise<Cluster> {
  const { postgresQueue, postgresStore } = await import("@kangae/postgres");
  const schema = settings.databaseSchema;
  const store = postgresStore(url, { schema });
  const agents = await openAgents(options, store, () => store.close(), log);
  let loggedAt = 0;
  function onError(error: unknown): void {
    if (Date.now() - loggedAt < QUIET_MS) return;
    loggedAt = Date.now();
    log("warn", "queue_error", errorFields(error));
  }
  const queue = await postgresQueue(url, { schema, onError }).catch(async (error) => {
    await agents.close();
    throw error;
  });
  return {
    ...agents,
    store,
    queue,
    deployment: "cluster",
    publish: createRelay(queue.broadcast),
    close: () => queue.close().finally(agents.close),
  };
}

/** A server that executes nothing itself. */
export async function clusterBackend(cluster: Cluster, log: Log): Promise<Backend> {
  const { store, queue, catalog, project, deployment, publish, close } = cluster;
  const local = createNewsroom();
  await queue
    .onBroadcast((message) => receiveRelayed(message, local))
    .catch(async (error) => {
      await close();
      throw error;
    });
  let stopSweeping = (): void => {};
  return {
    store,
    catalog,
    newsroom: { publish, subscribe: local.subscribe },
    deployment,
    project,
    // A server can die between storing a run and queueing it. Sending one that is queued already does nothing.
    recover(): void {
      stopSweeping = sweepRunning(store, log, ({ runId }) => queue.send(runId));
    },
    dispatch: (runId) =>
      queue.send(runId).catch((error) => log("warn", "queue_error", { runId, ...errorFields(error) })),
    // The worker looks at the journal every second. Waiting for that makes it safe to delete the thread next.
    async interrupt(runId: string): Promise<void> {
      const deadline = performance.now() + NOTICE_MS;
      while (performance.now() < deadline && (await queue.isActive(runId))) await sleep(100);
    },
    countRunning: store.countRunning,
    drain: async () => stopSweeping(),
    close,
  };
}
