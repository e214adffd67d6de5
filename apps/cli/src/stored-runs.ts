import { resolve } from "node:path";
import { defaultStore, openProject } from "@kangae/config";
import { kangaeError, type RunTrace, readRun, type Store } from "@kangae/core";
import { usageError } from "./exit.js";

export const STORE_FLAGS = {
  config: { value: "FILE", help: "The config file, if it has moved or its agent has a store of its own" },
  agent: { value: "NAME", help: "The agent, if it has a store of its own" },
} as const;

/** The default store, unless the flags name an agent that has its own. */
export async function withStore<Value>(
  flags: { config?: string; agent?: string },
  work: (store: Store) => Promise<Value>,
): Promise<Value> {
  const store = defaultStore();
  try {
    if (!flags.agent) return await work(store);
    const project = await openProject({ cwd: process.cwd(), config: flags.config, store });
    return await work((await project.select({ agent: flags.agent, tools: [] })).agent.store);
  } finally {
    await store.close();
  }
}

/** The run that the command's one argument names: its id, or `last`. */
export async function findRun(
  store: Store,
  positionals: string[],
  { owner }: { owner?: string } = {},
): Promise<RunTrace> {
  const [name, extra] = positionals;
  if (!name || extra) throw usageError("Name one run: its id from kangae runs, or `last`.");
  const record = name === "last" ? (await store.listRuns({ owner, limit: 1 }))[0] : await store.getRun(name);
  if (!record) throw kangaeError("run_not_found", `There is no run "${name}". kangae runs lists them.`);
  return readRun(store, record.runId, { owner, heldText: true });
}

export function absoluteConfig(flags: { config?: string }): string | undefined {
  return flags.config && resolve(flags.config);
}
