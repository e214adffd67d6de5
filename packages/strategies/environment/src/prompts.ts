/** Where an episode stands. */
export interface Situation {
  observation: string;
  actions?: readonly string[];
  /** The steps taken so far. */
  step: number;
  maxSteps: number;
}

export interface EnvironmentPrompts {
  /** The description of the `act` tool. */
  tool: string;
  /** Added to the task. */
  opening(situation: Situation): string;
  /** The result of a move. It should name the step, or the engine takes a move that is made again for a loop. */
  moved(situation: Situation): string;
  refused(action: string, nearest: readonly string[], situation: Situation): string;
  /** Sent when the child answers before the episode is over. */
  goOn(situation: Situation): string;
}

function view({ observation, actions }: Situation): string {
  return actions?.length ? `${observation}\nLegal actions: ${actions.join(" | ")}` : observation;
}

function count({ step, maxSteps }: Situation): string {
  return `(Step ${step} of ${maxSteps})`;
}

export const defaultPrompts: EnvironmentPrompts = {
  tool: "Takes one action in the environment, and returns what you then observe.",
  opening: (situation) =>
    `A new episode begins. Do the task by calling act, one action at a time, and read each result before you choose the next. You have ${situation.maxSteps} steps. The episode ends by itself when the task is done.\n\n${view(situation)}`,
  moved: (situation) => `${count(situation)} ${view(situation)}`,
  refused: (action, nearest, situation) =>
    `${count(situation)} ${JSON.stringify(action)} is not a legal action now, so nothing happened. The nearest legal actions: ${nearest.join(" | ")}`,
  goOn: (situation) =>
    `The task is not done yet, and only actions can do it. Go on: call act with your next action. You last observed:\n${view(situation)}`,
};
