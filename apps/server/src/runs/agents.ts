import { openProject } from "@kangae/config";
import type { Store } from "@kangae/core";
import { type Catalog, openCatalog } from "../catalog.js";
import type { Log } from "../log.js";
import type { WorkerOptions } from "../settings.js";

export interface Agents {
  catalog: Catalog;
  project: { cwd: string; config: string | false };
  /** Closes the store too. */
  close(): Promise<void>;
}

/** Opens the store and builds every agent now, so that a mistake stops the start and not somebody's request. */
export async function openAgents(
  { agents, cwd = process.cwd(), config, selection = {} }: WorkerOptions,
  store: Store,
  closeStore: () => Promise<void>,
  log: Log,
): Promise<Agents> {
  let project: Awaited<ReturnType<typeof openProject>> | undefined;
  async function close(): Promise<void> {
    await project?.close();
    await closeStore();
  }
  try {
    await store.listRuns({ limit: 1 });
    project = await openProject({
      cwd,
      config: agents ? { agents } : config,
      store,
      onNotice: (message) => log("info", "notice", { message }),
    });
    const catalog = await openCatalog(project, selection);
    for (const { agent, model, strategy, modelReason } of catalog.agents) {
      const modelName = `${model.provider}:${model.id}`;
      log("info", "agent", { name: agent.name, strategy: strategy.name, model: modelName, modelReason });
    }
    return { catalog, project: { cwd, config: project.configFile ?? false }, close };
  } catch (error) {
    await close();
    throw error;
  }
}
