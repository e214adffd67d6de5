import type { Run, StrategyOutput } from "@kangae/core";
import { oneLine } from "@kangae/core/helpers";
import type { Attempts } from "@kangae/reflexion/attempts";
import type { VerifyPrompts } from "./prompts.js";

export interface Check {
  /** Null when the judge gave no usable verdict. */
  pass: boolean | null;
  reason: string;
}

export async function checkAnswer(
  run: Run,
  attempts: Attempts,
  prompts: VerifyPrompts,
  answer: string,
): Promise<Check> {
  const judged = answer.trim()
    ? await attempts.judge(prompts.check, answer, ["pass", "fail"])
    : { verdict: "fail", reason: "There was no answer." };
  const pass = judged ? judged.verdict === "pass" : null;
  const reason = oneLine(judged?.reason ?? "The judge gave no usable verdict.");
  run.note("check", { text: `${pass === null ? "Not checked" : pass ? "Passed" : "Failed"}: ${reason}`, pass });
  return { pass, reason };
}

export function feedbackFor(attempts: Attempts, prompts: VerifyPrompts, answer: string, reason: string): string {
  return prompts.feedback({ answer, reason, reads: attempts.report("reads"), writes: attempts.report("writes") });
}

/** The latest answer, with a stop reason that says if its check did not pass. */
export function checkedOutput(attempts: Attempts, { pass }: Check): StrategyOutput {
  const best = attempts.best();
  return pass ? best : { ...best, stopReason: pass === null ? "unchecked" : "checkFailed" };
}
