import type { RecordedEvent } from "@kangae/core";

export interface Figures {
  won: boolean;
  trials: number;
  steps: number;
  calls: number;
  inputTokens: number;
  /** The part of the input that the model did not have to read again. */
  cachedTokens: number;
  outputTokens: number;
  seconds: number;
}

/** The run's totals at the end of each of its episodes. The time between an interruption and its resume is left out. */
export function figuresByTrial(events: readonly RecordedEvent[]): Figures[] {
  const sums = { trials: 0, steps: 0, calls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0 };
  const trials: Figures[] = [];
  let ms = 0;
  for (const [index, event] of events.entries()) {
    if (event.type !== "run-resume") ms += event.at - (events[index - 1] ?? event).at;
    if (event.type === "model-result") {
      sums.calls++;
      sums.inputTokens += event.usage?.inputTokens ?? 0;
      sums.cachedTokens += event.usage?.cacheReadTokens ?? 0;
      sums.outputTokens += event.usage?.outputTokens ?? 0;
    }
    if (event.type === "note" && event.name === "episode") {
      const { steps, reward } = event.data as { steps: number; reward: number };
      sums.trials++;
      sums.steps += steps;
      trials.push({ won: reward >= 1, ...sums, seconds: Math.round(ms / 1000) });
    }
  }
  return trials;
}

export function describeFigures({ won, steps, calls, inputTokens, outputTokens, seconds }: Figures): string {
  return `${won ? "won" : "lost"}, ${steps} steps, ${calls} calls, ${inputTokens} tokens in, ${outputTokens} out, ${seconds} s`;
}
