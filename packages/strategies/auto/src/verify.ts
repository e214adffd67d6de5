import {
  checkOptions,
  kangaeError,
  option,
  type Run,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
} from "@kangae/core";
import { react } from "@kangae/react";
import { ATTEMPT_STOP_REASONS, createAttempts } from "@kangae/reflexion/attempts";
import { checkAnswer, checkedOutput, feedbackFor } from "./check.js";
import { type VerifyPrompts, verifyPrompts } from "./prompts.js";

export interface VerifyOptions {
  /** How many times a failed check is fed back. Default 1; 0 only reports it. */
  retries?: number;
  prompts?: Partial<VerifyPrompts>;
}

/** Has the `judge` model check that the child's answer addresses the task, and that the tool results support it. */
export function verify(child: Strategy = react(), options: VerifyOptions = {}): Strategy {
  checkOptions("verify", options, { retries: option.integer(0), prompts: option.like(verifyPrompts) });
  const { retries = 1 } = options;
  if (typeof child?.run !== "function") {
    throw kangaeError("invalid_option", "verify: the first argument must be a strategy, such as react().");
  }
  const prompts = { ...verifyPrompts, ...options.prompts };

  async function answerAndCheck(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const attempts = createAttempts(run, input);
    let feedback = "";
    for (let retry = 0; ; retry++) {
      const { answer } = await attempts.make(child, feedback);
      const check = await checkAnswer(run, attempts, prompts, answer);
      if (check.pass !== false || retry === retries || attempts.wasDeclined()) return checkedOutput(attempts, check);
      feedback = feedbackFor(attempts, prompts, answer, check.reason);
    }
  }

  return {
    name: "verify",
    usesTools: child.usesTools,
    isRewarded: child.isRewarded,
    stopReasons: ATTEMPT_STOP_REASONS,
    run: answerAndCheck,
  };
}
