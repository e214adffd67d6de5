import { existsSync } from "node:fs";
import { homeDir, loadEnvFile, openProject, type Project, type Selected, type Selection } from "@kangae/config";
import { type JsonObject, kangaeError, type RunTrace, type Store } from "@kangae/core";
import type { Progress } from "./view/events.js";
import { printStatus } from "./view/output.js";
import { createProgress } from "./view/progress.js";

/** What a run keeps so that another process can build its agent again. */
type Origin = { cwd: string; config: string | false; selection: Selection };

/** An agent that is ready to run, and the view of its progress. */
export interface Session extends Selected {
  project: Project;
  progress: Progress;
  meta: JsonObject;
}

export interface SessionOptions {
  cwd?: string;
  config?: string | false;
  selection: Selection;
  store?: Store;
  offline?: boolean;
  isResuming?: boolean;
  quiet?: boolean;
}

export async function withSession<Value>(
  options: SessionOptions,
  work: (session: Session) => Promise<Value>,
): Promise<Value> {
  const { cwd = process.cwd(), config, store, offline, isResuming } = options;
  const progress = await createProgress(options);
  const project = await openProject({ cwd, config, store, offline, isResuming, onNotice: progress.notice });
  try {
    const selected = await project.select(options.selection);
    const { model, modelReason, selection } = selected;
    if (modelReason && !offline) progress.notice(`Model: ${model.provider}:${model.id} (${modelReason})`);
    return await work({ ...selected, project, progress, meta: metaOf(cwd, project, selection) });
  } finally {
    await project.close();
  }
}

export function metaOf(cwd: string, project: Project, selection: Selection): JsonObject {
  const origin: Origin = { cwd, config: project.configFile ?? false, selection };
  return { cli: origin };
}

export function originOf({ meta }: RunTrace): Origin | undefined {
  return meta?.cli as Origin | undefined;
}

/** Moves to the run's folder, and gives the options that built its agent with `changes` laid over them. */
export function sessionOf(trace: RunTrace, changes: Selection, config: string | undefined): SessionOptions {
  const origin = originOf(trace);
  if (!origin) return { config, selection: changes };
  if (!existsSync(origin.cwd)) {
    throw kangaeError("folder_missing", `The run was started in ${origin.cwd}, which is gone. Restore that folder.`);
  }
  // Tools must act where the run began and with that folder's variables, while its journal stays where it was found.
  const home = homeDir();
  const isElsewhere = origin.cwd !== process.cwd();
  process.chdir(origin.cwd);
  loadEnvFile(origin.cwd, isElsewhere ? printStatus : undefined);
  process.env.KANGAE_HOME = home;
  // The old model's server and window say nothing about another model.
  const { baseURL, contextWindow, ...rest } = origin.selection;
  const kept = changes.model ? rest : origin.selection;
  return { cwd: origin.cwd, config: config ?? origin.config, selection: { ...kept, ...changes } };
}
