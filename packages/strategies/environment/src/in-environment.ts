import {
  type ChildResult,
  checkOptions,
  kangaeError,
  type Message,
  option,
  type Run,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
  type Tool,
  userMessage,
} from "@kangae/core";
import { react } from "@kangae/react";
import { type EnvironmentSource, type Episode, startEpisode } from "./episode.js";
import { defaultPrompts, type EnvironmentPrompts } from "./prompts.js";
import type { Seed } from "./types.js";
import { ACT, withinEpisode } from "./within.js";
import { isEnvironment } from "./world.js";

const STOP_REASONS: Strategy["stopReasons"] = {
  episodeSteps: { message: "The episode reached its limit of steps", cutShort: true },
  episodeLeft: { message: "The agent stopped acting before the episode was done", cutShort: true },
};

export interface EnvironmentOptions {
  /** For a run with no `seed` in its `vars`. Default 0. */
  seed?: Seed;
  /** The most steps of an episode. A refused action takes one too. Default 50. */
  maxSteps?: number;
  /** How many times in a row a child that answers early, with no step taken since, is told to go on. Default 2. */
  reminders?: number;
  prompts?: Partial<EnvironmentPrompts>;
}

/**
 * Has `child` play one episode, with an `act` tool beside the agent's own. A function gives each episode a world of its
 * own. Episodes take turns with a single environment, which is rebuilt whenever the turn passes.
 */
export function inEnvironment(
  env: EnvironmentSource,
  child: Strategy = react(),
  options: EnvironmentOptions = {},
): Strategy {
  checkOptions("environment", options, {
    seed: option.either(option.text, option.number()),
    maxSteps: option.integer(1),
    reminders: option.integer(0),
    prompts: option.like(defaultPrompts),
  });
  const { maxSteps = 50, reminders = 2 } = options;
  if (typeof env !== "function" && !isEnvironment(env))
    throw invalid("the environment must be { reset, step }, or a function that returns one");
  if (typeof child?.run !== "function") throw invalid("the second argument must be a strategy, such as react()");
  if (child.usesTools === false) throw invalid(`${child.name} calls no tools, so it cannot act. Use react()`);
  const prompts = { ...defaultPrompts, ...options.prompts };

  async function play(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const seed = seedFrom(run.vars.seed ?? options.seed ?? 0);
    // Later parts of the message are attachments, or the advice of an outer strategy.
    const [first] = input.messages.at(-1)?.content ?? [];
    const task = first?.type === "text" ? first.text.trim() : "";
    const episode = await startEpisode(run, env, { task, seed, maxSteps, prompts });
    const player = withinEpisode(child, episode);
    const act = actTool(episode, prompts.tool);
    let messages = withOpening(input.messages, prompts.opening(episode.situation()));
    let { state } = input;

    for (let reminded = 0; !episode.isOver(); reminded++) {
      const before = episode.situation().step;
      const tools = [...run.tools.map(({ name }) => name), act];
      const result = await run.child(player, { messages, state }, { tools });
      state = result.state;
      if (episode.situation().step > before) reminded = 0;
      if (reminded >= reminders || wasDeclined(result)) break;
      messages = [...messages, ...result.messages, userMessage(prompts.goOn(episode.situation()))];
    }
    return { ...conclude(run, episode), state };
  }

  return { name: "environment", isRewarded: true, stopReasons: STOP_REASONS, run: play };
}

/** The same at every step, so that a model never has to read the start of its prompt again. */
function actTool(episode: Episode, description: string): Tool<{ action: string }> {
  return {
    name: ACT,
    description,
    input: { type: "object", properties: { action: { type: "string" } }, required: ["action"] },
    flow: ({ action }) => episode.act(action),
  };
}

/** The opening joins the task's own message, because a strategy takes the last message to be its task. */
function withOpening(messages: readonly Message[], text: string): Message[] {
  const task = messages.at(-1);
  if (task?.role !== "user") return [...messages, userMessage(text)];
  return [...messages.slice(0, -1), userMessage([...task.content, { type: "text", text: `\n${text}` }])];
}

/** Going on would only ask the person again. */
function wasDeclined({ stopReason, toolResults }: ChildResult): boolean {
  return stopReason === "planRejected" || toolResults.some(({ denied }) => denied);
}

/** The answer is the environment's word and never the model's, which may claim a success that it did not have. */
function conclude(run: Run, episode: Episode): StrategyOutput {
  const outcome = episode.outcome();
  const { steps, reward, done, listedActions } = outcome;
  const summary = `${done ? "Done" : "Not done"} after ${steps} step${steps === 1 ? "" : "s"}, with reward ${reward}.`;
  run.note("episode", { text: listedActions ? `${summary} Legal actions were listed.` : summary, ...outcome });
  if (done) return { answer: episode.situation().observation.trim() || summary, reward };
  return { answer: summary, reward, stopReason: episode.isOver() ? "episodeSteps" : "episodeLeft" };
}

/** A command line and a CSV file have only text, and their 7 must be the same episode as JSON's. */
function seedFrom(seed: unknown): Seed {
  if (Number.isFinite(seed)) return seed as number;
  if (typeof seed === "string") {
    const digits = seed.normalize("NFKC").trim();
    return /^(0|-?[1-9]\d{0,14})$/.test(digits) ? Number(digits) : seed;
  }
  throw invalid(`the seed must be text or a number, not ${JSON.stringify(seed)}`);
}

function invalid(problem: string): Error {
  return kangaeError("invalid_option", `inEnvironment: ${problem}.`);
}
