import { type Run, type StrategyInput, type StrategyOutput, userMessage } from "@kangae/core";
import { boundResults } from "./bound-results.js";
import type { Settings } from "./options.js";
import type { Step } from "./steps.js";
import { afterWrites } from "./writes.js";

/** Answers the request from the steps' results, or directly when the plan had no steps. */
export async function writeAnswer(
  run: Run,
  { messages }: StrategyInput,
  { prompts, maxResultTokens }: Settings,
  { steps, stopReason }: { steps: readonly Step[]; stopReason?: string },
): Promise<StrategyOutput> {
  const request =
    steps.length > 0
      ? {
          examples: prompts.answerExamples(),
          messages: [
            ...messages,
            userMessage(afterWrites(run, prompts, prompts.answer(boundResults(steps, maxResultTokens)))),
          ],
        }
      : { messages };
  const { text, truncated } = await run.generate({ label: "answer", ...request });
  return { answer: text.trim(), stopReason: stopReason ?? (truncated ? "outputLength" : "answered") };
}
