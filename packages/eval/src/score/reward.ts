import { kangaeError, type RunResult } from "@kangae/core";
import type { Case } from "../types.js";
import { checksBehaviour } from "./behaviour.js";
import type { Verdict } from "./rules.js";

/** The run's reward as a score. Nothing, when there is none and the case does not rest on one. */
export function rewardVerdict({ reward, stopReason }: RunResult, { seed, turns }: Case): Verdict | undefined {
  if (reward !== undefined) return { score: Math.max(0, Math.min(1, reward)), reason: `The reward was ${reward}.` };
  if (seed === undefined || turns.some(({ expect }) => expect?.answer?.length)) return undefined;
  if (stopReason !== "answered") return { score: 0, reason: `The run stopped (${stopReason}) before it had a reward.` };
  if (turns.some(({ expect }) => checksBehaviour(expect))) return undefined;
  throw kangaeError(
    "no_reward",
    "The case has a seed and no answer, but the agent gave no reward. Give the agent an environment, as with --env FILE.",
  );
}
