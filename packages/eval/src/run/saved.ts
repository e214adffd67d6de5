import { createHash, randomUUID } from "node:crypto";
import { type Agent, exportRun, kangaeError, type Model, type Store } from "@kangae/core";
import type { Candidate, Case, EvalOptions } from "../types.js";

// The journal is the only record of an evaluation. Each case has a thread whose id follows from a `round`, and one
// further log for each candidate says which round is the latest and whether it finished.

export interface Round {
  id: string;
  /** Ends the claim, and records how far the round got. */
  close(ending: Ending): Promise<void>;
}

export interface Ending {
  /** The whole evaluation came to its end, so the next begins a new round. */
  finished?: boolean;
  /** This candidate did, though another may not have. */
  done?: boolean;
}

type RoundEntry = Ending & { id?: string };

export function threadIdFor(...parts: unknown[]): string {
  const text = JSON.stringify(parts, (_key, value) => (typeof value === "function" ? String(value) : value));
  return `eval-${createHash("sha256").update(text).digest("hex").slice(0, 24)}`;
}

/** The runs of a thread, oldest first. */
export async function runIdsOf(store: Store, threadId: string): Promise<string[]> {
  const records = await store.listRuns({ threadId, limit: 1000 });
  return records.map(({ runId }) => runId).reverse();
}

function logIdOf({ name, model, settings }: Candidate, { cases, limits, approve = false }: EvalOptions): string {
  const content = cases.map(({ id, turns, seed }) => (seed === undefined ? [id, turns] : [id, turns, seed]));
  return threadIdFor(name, describeModel(model), settings, limits ?? {}, approve, content);
}

function latestOf(entries: readonly string[]): RoundEntry {
  return JSON.parse(entries.at(-1) ?? "{}");
}

/** Whether an earlier evaluation left cases undone for one of these candidates. If not, there is nothing to resume. */
export async function hasWorkLeft(options: EvalOptions): Promise<boolean> {
  const logs = await Promise.all(options.candidates.map((each) => each.agent.store.read(logIdOf(each, options))));
  return logs.map(latestOf).some(({ id, finished, done }) => id && !finished && !done);
}

export async function openRound(candidate: Candidate, options: EvalOptions, isResuming: boolean): Promise<Round> {
  const { name, agent } = candidate;
  const { store } = agent;
  const { cases, resume } = options;
  const logId = logIdOf(candidate, options);
  const release = await store.claim(logId);
  if (!release) {
    throw kangaeError("run_active", `${name} is being evaluated on these cases right now. Wait for that to end.`);
  }
  try {
    const entries = await store.read(logId);
    const last = latestOf(entries);
    const wanted = (resume ?? (isResuming && !last.finished)) ? last.id : undefined;
    const id = wanted && (await stillReplays(agent, wanted, cases)) ? wanted : randomUUID();
    // Looking at a finished round again does not make it unfinished.
    const opened = id === last.id ? last : { id };
    await store.append(logId, entries.length, [JSON.stringify(opened)]);
    async function close({ finished, done }: Ending): Promise<void> {
      try {
        const entry = { id, finished: finished || opened.finished, done };
        if (done) await store.append(logId, entries.length + 1, [JSON.stringify(entry)]);
      } finally {
        await release?.();
      }
    }
    return { id, close };
  } catch (error) {
    await release();
    throw error;
  }
}

export function describeModel({ provider, id, catalogueUrl, price }: Model): unknown {
  return [provider, id, catalogueUrl, price];
}

/** An agent's instructions, tools, prompts and strategy cannot be seen from outside, but a replay diverges when they have changed. */
async function stillReplays(agent: Agent, round: string, cases: readonly Case[]): Promise<boolean> {
  for (const { id } of cases) {
    for (const runId of await runIdsOf(agent.store, threadIdFor(round, id))) {
      const { status } = await agent.replay(await exportRun(agent.store, runId));
      if (status === "diverged") return false;
    }
  }
  return true;
}
