import type { AgentOptions, JsonObject, Model, PlaybookExample, RunTrace } from "@kangae/core";
import type { Case, Comparison, EvalOptions, Progress, Report } from "@kangae/eval";

export interface Example extends Omit<PlaybookExample, "id"> {
  /** What `kangae show` calls it. Default: its position, as `#3`. */
  id?: string;
  /** The episode that it was solved in, for an agent in an environment. */
  seed?: string | number;
}

/** A playbook as its file holds it. */
export interface PlaybookData {
  format: 1;
  /** The most that it adds to a model call. Default 800. */
  maxTokens?: number;
  /** The most examples that a run is given. Default 16. */
  maxExamples?: number;
  /** Added to the agent's own. */
  instructions?: string;
  lessons?: readonly string[];
  examples?: readonly Example[];
}

/** From cheap to dear. The last two need a teacher, which writes them. */
export type Stage = "labels" | "runs" | "lessons" | "instructions";

type Shared = "scorer" | "limits" | "resume" | "concurrency" | "maxCost" | "maxCalls" | "approve" | "signal";

export interface LearnOptions extends Pick<EvalOptions, Shared> {
  /** As for `createAgent`. Its store keeps the runs, so going on in another process needs one that lasts. */
  agent: Omit<AgentOptions, "playbook">;
  cases?: readonly Case[];
  /** From `markedRuns`. */
  runs?: readonly RunTrace[];
  /** The playbook to add to. Default: an empty one. */
  start?: PlaybookData;
  /** Default: `labels` and `runs`, and with a teacher all four. */
  stages?: readonly Stage[];
  /** How many cases are set aside to score each stage. Default: a fifth, up to 40, and none if there are under 20. */
  validation?: number;
  /** How many cases are run to find right runs, and again to find failures. Default 40. */
  attempts?: number;
  /** Solves those cases in place of the agent's model, and writes the lessons and instructions. */
  teacher?: Model;
  /** As for a candidate of `evaluate`. */
  settings?: unknown;
  meta?: JsonObject;
  onProgress?(progress: Progress & { step: string }): void;
}

export interface StageResult {
  /** `answers` is the labelled rows that show no call. An agent with tools has them tried apart, after `runs`. */
  stage: Stage | "answers";
  /** How many entries it proposed. */
  entries: number;
  kept: boolean;
  /** The sum of the scores on the cases set aside, with this stage and those kept before it. */
  correct?: number;
  /** Why it was not kept, or not scored. */
  reason?: string;
}

export interface Learned {
  /** Anything but `complete` can be continued, and `playbook` holds what was kept until then. */
  status: Report["status"];
  playbook: PlaybookData;
  /** The ids of the cases that were set aside. */
  validation: string[];
  /** The sum of their scores with the playbook that it started from, and with the one that it made. */
  before?: number;
  after?: number;
  /** Between the candidates `before` and `after`. */
  comparison?: Comparison;
  stages: StageResult[];
  /** What kept a case from being run, when `status` is `errors`. */
  error?: string;
  modelCalls: number;
  /** Left out when a price is unknown. */
  usd?: number;
}
