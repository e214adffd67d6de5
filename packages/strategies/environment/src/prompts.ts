/** Where an episode stands. */
export interface Situation {
  /** What the episode was asked to do. */
  task: string;
  observation: string;
  actions?: readonly string[];
  /** Those that were legal when the episode began. */
  firstActions?: readonly string[];
  /** Set when the last action has given this very result before, and earned nothing. */
  repeat?: { step: number; untried: readonly string[] };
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

const SHORT_LIST = 10;
const SHORT_TASK = 200;

function view({ observation, actions }: Situation): string {
  return actions?.length ? `${observation}\nLegal actions: ${actions.join(" | ")}` : observation;
}

/** Most of a long list stays the same from step to step, and all of it would be sent again with every later call. */
function changedView(situation: Situation): string {
  const { observation, actions = [], firstActions = [] } = situation;
  const [now, first] = [new Set(actions), new Set(firstActions)];
  const added = actions.filter((action) => !first.has(action));
  const gone = firstActions.filter((action) => !now.has(action));
  if (actions.length < SHORT_LIST || 2 * gone.length >= actions.length - added.length) return view(situation);
  const rest = `those listed at the start${gone.length > 0 ? `, except ${gone.join(" | ")}` : ""}`;
  return `${observation}\nLegal actions: ${[...added, rest].join(" | ")}`;
}

function reminder({ repeat, actions }: Situation): string {
  if (!repeat) return "";
  const untried = actions ? repeat.untried.slice(0, SHORT_LIST) : [];
  return `\nThat action gave the same result at step ${repeat.step}.${untried.length > 0 ? ` Not tried yet: ${untried.join(" | ")}` : ""}`;
}

/** Many steps after it was set, a small model has lost sight of the task. A long one would cost too much to repeat. */
function goal({ task }: Situation): string {
  return task && task.length <= SHORT_TASK ? `\nYour task: ${task}` : "";
}

function count({ step, maxSteps }: Situation): string {
  return `(Step ${step} of ${maxSteps})`;
}

export const defaultPrompts: EnvironmentPrompts = {
  tool: "Takes one action in the environment, and returns what you then observe.",
  opening: (situation) =>
    `A new episode begins. Do the task by calling act, one action at a time, and read each result before you choose the next. You have ${situation.maxSteps} steps. The episode ends by itself when the task is done.\n\n${view(situation)}`,
  moved: (situation) => `${count(situation)} ${changedView(situation)}${reminder(situation)}${goal(situation)}`,
  refused: (action, nearest, situation) =>
    `${count(situation)} ${JSON.stringify(action)} is not a legal action now, so nothing happened. The nearest legal actions: ${nearest.join(" | ")}`,
  goOn: (situation) =>
    `The task is not done yet, and only actions can do it. Go on: call act with your next action. You last observed:\n${view(situation)}`,
};
