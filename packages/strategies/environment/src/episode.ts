import { kangaeError, type Run } from "@kangae/core";
import { findLegal, nearestLegal } from "./legal.js";
import type { EnvironmentPrompts, Situation } from "./prompts.js";
import type { Environment, Seed } from "./types.js";
import { advance, type History, isEnvironment, type Move } from "./world.js";

export type EnvironmentSource = Environment | (() => Environment | Promise<Environment>);

export interface Episode {
  /** Takes a step, once those asked for earlier are taken. Gives what the model is told, or rejects with why not. */
  act(action: string): Promise<string>;
  situation(): Situation;
  /** No further step can be taken. */
  isOver(): boolean;
  /** Throws if the environment has failed, which is no mistake of the model's. */
  outcome(): { seed: Seed; steps: number; reward: number; done: boolean; listedActions: boolean };
}

interface Rules {
  task: string;
  seed: Seed;
  maxSteps: number;
  prompts: EnvironmentPrompts;
}

/**
 * Each move is a step of `run`, not a write: it needs no approval, no earlier result stands in for it, and one that a
 * crash cut off is simply made again, in a rebuilt world.
 */
export async function startEpisode(run: Run, source: EnvironmentSource, rules: Rules): Promise<Episode> {
  const { task, maxSteps, prompts } = rules;
  let env: Environment | undefined;
  let steps = 0;
  let failure: unknown;
  let queue: Promise<unknown> = Promise.resolve();

  /** Made on first use, so that a replay needs no world. */
  async function world(): Promise<Environment> {
    env ??= typeof source === "function" ? await source() : source;
    if (isEnvironment(env)) return env;
    throw kangaeError("environment_failed", "The function that makes the environment must return { reset, step }.");
  }

  const history: History = { seed: rules.seed, moves: [] };
  const opening = await run.step("reset", async () => ({
    seed: history.seed,
    result: await advance(await world(), history),
  }));
  // The recorded seed holds, even if a deploy has changed the option.
  history.seed = opening.seed;
  history.moves.push({ result: opening.result });
  let latest = opening.result;

  let repeat: Situation["repeat"];
  const tried = new Set<string | undefined>();
  /** The step at which each move, with its result, was first made. */
  const firstMade = new Map<string, number>();

  function situation(): Situation {
    const { observation, actions } = latest;
    return { task, observation, actions, firstActions: opening.result.actions, repeat, step: steps, maxSteps };
  }

  function noteRepeat({ action, result }: Move): void {
    const key = JSON.stringify([action, result.observation]);
    const step = firstMade.get(key);
    if (step === undefined) firstMade.set(key, steps);
    tried.add(action);
    const untried = result.actions?.filter((other) => !tried.has(other)) ?? [];
    repeat = step === undefined || result.reward > 0 ? undefined : { step, untried };
  }

  function isDone(): boolean {
    return latest.done || latest.actions?.length === 0;
  }

  function isOver(): boolean {
    return isDone() || steps >= maxSteps || failure !== undefined;
  }

  /** Nothing, if the action is refused. */
  async function move(asked: string): Promise<Move | undefined> {
    const action = latest.actions ? findLegal(asked, latest.actions) : asked;
    return action === undefined ? undefined : { action, result: await advance(await world(), history, action) };
  }

  async function takeStep(asked: string): Promise<string> {
    if (isOver()) throw new Error("The episode is over.");
    const made = await run
      .step("move", () => move(asked))
      .catch((error) => {
        failure = error;
        throw error;
      });
    steps++;
    if (!made) throw new Error(prompts.refused(asked, nearestLegal(asked, latest.actions ?? []), situation()));
    history.moves.push(made);
    latest = made.result;
    noteRepeat(made);
    return prompts.moved(isOver() ? { ...situation(), actions: undefined } : situation());
  }

  function act(action: string): Promise<string> {
    const taken = queue.then(() => takeStep(action));
    queue = taken.catch(() => {});
    return taken;
  }

  function outcome(): ReturnType<Episode["outcome"]> {
    if (failure !== undefined) throw failure;
    const { seed, moves } = history;
    const sum = moves.reduce((total, { result }) => total + result.reward, 0);
    const listedActions = moves.some(({ result }) => result.actions?.length);
    // Ten rewards of 0.1 must come to 1.
    return { seed, steps, reward: Number(sum.toFixed(12)), done: isDone(), listedActions };
  }

  return { act, situation, isOver, outcome };
}
