import { type Agent, type AgentOptions, createAgent, type RunEvent, readRun, type Strategy } from "@kangae/core";
import { inEnvironment } from "@kangae/environment";
import { learn, type PlaybookData } from "@kangae/learn";
import { react } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { figuresByTrial } from "./figures.js";
import type { Game } from "./games.js";
import type { Row } from "./results.js";
import { household } from "./world.js";

export const MAX_STEPS = 30;

/** The limit of steps ends an episode, so the default limit of calls must not end it sooner. */
const limits = { modelCalls: 1000 };

type Options = Omit<AgentOptions, "strategy">;

function episodeOf(games: readonly Game[]): Strategy {
  return inEnvironment(() => household(games), react(), { maxSteps: MAX_STEPS });
}

/** Plays each game once, and keeps the wins as examples. A later command reuses the games that were played. */
export async function learnFrom(games: readonly Game[], options: Options): Promise<PlaybookData> {
  const cases = games.map(({ id, question }) => ({ id, seed: id, turns: [{ input: question }] }));
  const agent = { ...options, strategy: episodeOf(games) };
  const learned = await learn({ agent, cases, stages: ["runs"], validation: 0, limits, concurrency: 1, resume: true });
  if (learned.status !== "complete") throw new Error(`Learning stopped: ${learned.error ?? learned.status}`);
  return learned.playbook;
}

/** Reflexion's first trial sends exactly the requests that `react` alone would, so one run measures both. */
export function householdAgent(games: readonly Game[], trials: number, options: Options): Agent {
  return createAgent({ ...options, strategy: reflexion(episodeOf(games), { trials }), limits });
}

export interface Playing {
  trials: number;
  onEvent(event: RunEvent): void;
}

/** Runs a submitted game, or goes on with it. Gives nothing if the code has changed since it began. */
export async function play(agent: Agent, row: Row, { trials: most, onEvent }: Playing): Promise<Row | undefined> {
  // After its last trial reflexion writes a lesson for a later turn, which would cost minutes and decide nothing.
  const stop = new AbortController();
  function watch(event: RunEvent): void {
    onEvent(event);
    if (event.type === "note" && event.name === "evaluation" && Object(event.data).trial === most) stop.abort();
  }
  const { status, error } = await agent.resume(row.runId, {}, { strict: true, signal: stop.signal, onEvent: watch });
  if (status === "diverged") return undefined;
  const trials = figuresByTrial((await readRun(agent.store, row.runId)).events);
  const last = trials.at(-1);
  if (!last?.won && trials.length < most) {
    throw new Error(`${row.runId} stopped early: ${error?.message ?? status}\nRun the command again to go on.`);
  }
  return { ...row, react: trials[0], reflexion: most > 1 ? last : undefined };
}
