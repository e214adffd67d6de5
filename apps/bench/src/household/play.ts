import { type Agent, type AgentOptions, createAgent, type RunEvent, readRun } from "@kangae/core";
import { inEnvironment } from "@kangae/environment";
import { react } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { figuresByTrial } from "./figures.js";
import type { Game } from "./games.js";
import type { Row } from "./results.js";
import { household } from "./world.js";

export const MAX_STEPS = 30;
const TRIALS = 2;

/** Reflexion's first trial sends exactly the requests that `react` alone would, so one run measures both. */
export function householdAgent(games: readonly Game[], options: Omit<AgentOptions, "strategy">): Agent {
  const episode = inEnvironment(() => household(games), react(), { maxSteps: MAX_STEPS });
  // The limit of steps ends an episode, so the default limit of calls must not end it sooner.
  return createAgent({ ...options, strategy: reflexion(episode, { trials: TRIALS }), limits: { modelCalls: 1000 } });
}

/** Runs a submitted game, or goes on with it. Gives nothing if the code has changed since it began. */
export async function play(agent: Agent, row: Row, onEvent: (event: RunEvent) => void): Promise<Row | undefined> {
  // After its last trial reflexion writes a lesson for a later turn, which would cost minutes and decide nothing.
  const stop = new AbortController();
  function watch(event: RunEvent): void {
    onEvent(event);
    if (event.type === "note" && event.name === "evaluation" && Object(event.data).trial === TRIALS) stop.abort();
  }
  const { status, error } = await agent.resume(row.runId, {}, { strict: true, signal: stop.signal, onEvent: watch });
  if (status === "diverged") return undefined;
  const trials = figuresByTrial((await readRun(agent.store, row.runId)).events);
  const last = trials.at(-1);
  if (!last?.won && trials.length < TRIALS) {
    throw new Error(`${row.runId} stopped early: ${error?.message ?? status}\nRun the command again to go on.`);
  }
  return { ...row, react: trials[0], reflexion: last };
}
