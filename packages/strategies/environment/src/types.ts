export type Seed = string | number;

export interface StepResult {
  /** What the model is shown. */
  observation: string;
  /** What this step earned. An episode's reward is the sum, and 1 is success. */
  reward: number;
  done: boolean;
  /** Every action that is legal now; none ends the episode. Leave it out where any text may be tried. */
  actions?: readonly string[];
}

/** The same seed and the same actions must give the same results: that is how a world is rebuilt after a crash. */
export interface Environment {
  /** Starts an episode afresh. */
  reset(seed: Seed): Opening | Promise<Opening>;
  step(action: string): StepResult | Promise<StepResult>;
}

type Opening = Pick<StepResult, "observation"> & Partial<StepResult>;
