import { hash, randomUUID } from "node:crypto";
import { type AgentOptions, createAgent, memoryStore, type Store } from "@kangae/core";
import { type Candidate, type Case, evaluate, type Report, type Scorer } from "@kangae/eval";
import { playbookFrom } from "./playbook/create.js";
import type { Learned, LearnOptions, PlaybookData } from "./types.js";

/** One evaluation. */
export interface Trial {
  /** What it is for, as progress shows it. */
  step: string;
  cases: readonly Case[];
  agent: Omit<AgentOptions, "playbook">;
  playbook?: PlaybookData;
  scorer?: Scorer;
}

/** Every model call of `learn` goes through `evaluate`, which saves it, scores it and keeps to the caps. */
export interface Trials {
  store: Store;
  /** What has been spent, and whether learning may go on. */
  state: Pick<Learned, "status" | "error" | "modelCalls" | "usd">;
  /** Gives nothing once learning has stopped. The trial that stopped it gives its report so far. */
  run(trial: Trial): Promise<Report | undefined>;
  /** After this, the same options begin afresh. */
  finish(): Promise<void>;
}

export async function openTrials(options: LearnOptions): Promise<Trials> {
  const { limits, concurrency, approve, signal, maxCalls, maxCost, meta, settings } = options;
  const store = options.agent.store ?? memoryStore({ maxThreads: Infinity });
  const round = await openRound(store, options);
  const state: Trials["state"] = { status: "complete", modelCalls: 0, usd: 0 };
  const reports = new Map<string, Report>();

  function candidateFor({ agent, playbook: data }: Trial): Candidate {
    const isEmpty = !data?.instructions && !data?.lessons?.length && !data?.examples?.length;
    const playbook = data && !isEmpty ? playbookFrom(data, { hidesOwn: true }) : undefined;
    return {
      name: `${agent.name ?? "agent"} with ${playbook ? `playbook ${playbook.version}` : "no playbook"}`,
      agent: createAgent({ ...agent, store, playbook }),
      model: agent.model,
      settings: [settings, round.id, agent.model === options.teacher],
      meta,
    };
  }

  async function run(trial: Trial): Promise<Report | undefined> {
    const { step, cases, scorer = options.scorer } = trial;
    const candidate = candidateFor(trial);
    const key = digest([candidate.name, candidate.settings, cases]);
    const left = { maxCalls: maxCalls && maxCalls - state.modelCalls, maxCost: maxCost && maxCost - (state.usd ?? 0) };
    if (state.status !== "complete") return undefined;
    if (reports.has(key)) return reports.get(key);
    if (Object.values(left).some((amount) => amount !== undefined && amount <= 0)) {
      state.status = "cost-limit";
      return undefined;
    }
    const report = await evaluate({
      cases,
      candidates: [candidate],
      scorer,
      limits,
      concurrency,
      approve,
      signal,
      ...left,
      resume: true,
      onProgress: (progress) => options.onProgress?.({ ...progress, step }),
    });
    state.modelCalls += report.modelCalls;
    state.usd = state.usd === undefined || report.usd === undefined ? undefined : state.usd + report.usd;
    // A request that the server refuses would be refused again, so that case counts as wrong.
    const unscored = report.results.filter(({ status, error }) => status !== "scored" && error?.code !== "bad_request");
    if (unscored.length > 0 || report.candidates[0]?.scored === 0) {
      state.status = report.status;
      state.error = [...unscored, ...report.results].find(({ error }) => error)?.error?.message;
    }
    reports.set(key, report);
    return report;
  }

  return { store, state, run, finish: round.finish };
}

/** Saved runs are reused until learning has finished once, as those of an evaluation are. */
async function openRound(store: Store, options: LearnOptions): Promise<{ id: string; finish(): Promise<void> }> {
  const { cases = [], runs = [], agent, resume } = options;
  const logId = `learn-${digest([agent.name, cases.map(({ turns, seed }) => [turns, seed]), runs.map(({ record }) => record.runId), options.settings])}`;
  const entries = await store.read(logId);
  const last: { id?: string; finished?: boolean } = JSON.parse(entries.at(-1) ?? "{}");
  const id = ((resume ?? !last.finished) && last.id) || randomUUID();
  await store.append(logId, entries.length, [JSON.stringify({ id })]);
  return { id, finish: () => store.append(logId, entries.length + 1, [JSON.stringify({ id, finished: true })]) };
}

export function digest(value: unknown): string {
  return hash("sha256", JSON.stringify(value), "hex").slice(0, 24);
}
