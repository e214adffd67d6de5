import { kangaeError } from "@kangae/core";
import { errorInfo } from "@kangae/core/helpers";
import type { Environment, Seed, StepResult } from "./types.js";

const MAX_ACTIONS = 10_000;

/** A reset or a move as the journal holds it. A reset has no action. */
export interface Move {
  action?: string;
  result: StepResult;
}

/** What has happened in one episode. Its identity tells a world whose episode it is in. */
export interface History {
  seed: Seed;
  moves: Move[];
}

interface World {
  /** Settles when the last move that was asked for has been made. */
  queue: Promise<unknown>;
  history?: History;
  /** How many of that history's moves it has made. */
  made: number;
}

const worlds = new WeakMap<Environment, World>();

export function isEnvironment(value: unknown): value is Environment {
  return typeof Object(value).reset === "function" && typeof Object(value).step === "function";
}

/**
 * Makes the move that follows `history`, which is the reset if that is empty. A world that is anywhere else, because
 * this is a new process or another episode has used it since, is first brought there by making the moves again.
 */
export function advance(env: Environment, history: History, action?: string): Promise<StepResult> {
  const world = worlds.get(env) ?? { queue: Promise.resolve(), made: 0 };
  worlds.set(env, world);

  async function makeMove(): Promise<StepResult> {
    const isThere = world.history === history && world.made === history.moves.length;
    // A move that throws leaves the world in no known state.
    world.history = undefined;
    if (!isThere) await rebuild(env, history);
    const result = await ask(env, history.seed, action);
    Object.assign(world, { history, made: history.moves.length + 1 });
    return result;
  }

  const moved = world.queue.then(makeMove);
  world.queue = moved.catch(() => {});
  return moved;
}

/** Wording may change in a deploy. What a move earned may not, or the episode's reward would be no world's. */
async function rebuild(env: Environment, { seed, moves }: History): Promise<void> {
  for (const { action, result: was } of moves) {
    const now = await ask(env, seed, action);
    if (now.reward === was.reward && now.done === was.done) continue;
    const outcome = ({ reward, done }: StepResult): string => `reward ${reward} and done ${done}`;
    throw kangaeError(
      "environment_changed",
      `The episode cannot be rebuilt: ${callOf(seed, action)} gave ${outcome(was)}, and now gives ${outcome(now)}. The same seed and actions must give the same results.`,
    );
  }
}

async function ask(env: Environment, seed: Seed, action: string | undefined): Promise<StepResult> {
  let given: unknown;
  try {
    given = await (action === undefined ? env.reset(seed) : env.step(action));
  } catch (error) {
    const cause = errorInfo(error, "").message;
    throw kangaeError("environment_failed", `The environment's ${callOf(seed, action)} failed: ${cause}`, error);
  }
  const defaults = action === undefined ? { reward: 0, done: false } : {};
  const { observation, reward = defaults.reward, done = defaults.done, actions } = Object(given);
  const problem = problemWith({ observation, reward, done, actions });
  if (problem)
    throw kangaeError("environment_failed", `The environment's ${callOf(seed, action)} must give ${problem}.`);
  return { observation, reward, done, actions: actions && [...new Set<string>(actions)] };
}

function problemWith({ observation, reward, done, actions = [] }: Record<string, unknown>): string | undefined {
  if (typeof observation !== "string") return 'an object whose "observation" is text';
  if (!Number.isFinite(reward)) return 'a "reward" that is a finite number';
  if (typeof done !== "boolean") return 'a "done" that is true or false';
  if (!Array.isArray(actions) || actions.some((action) => typeof action !== "string"))
    return '"actions" as a list of strings, or leave that out';
  return actions.length > MAX_ACTIONS ? `at most ${MAX_ACTIONS} "actions", not ${actions.length}` : undefined;
}

function callOf(seed: Seed, action: string | undefined): string {
  return action === undefined ? `reset(${JSON.stringify(seed)})` : `step(${JSON.stringify(action)})`;
}
