import type { RunOptions } from "../types/agent.js";
import type { RunEvent } from "../types/event.js";
import type { RunResult } from "../types/result.js";

/** Turns a run's callbacks into an iteration. The run does not wait for a slow reader, and goes on if the reader leaves. */
export async function* streamEvents(
  start: (options: RunOptions) => Promise<RunResult>,
  options: RunOptions = {},
): AsyncGenerator<RunEvent> {
  let hasLeft = false;
  let waiting: RunEvent[] = [];
  let ending: (RunEvent & { type: "result" }) | undefined;
  let isOver = false;
  let wake = (): void => {};

  const result = start({
    ...options,
    onEvent(event: RunEvent): void {
      if (hasLeft) return;
      // Held back until the thread is released, so that the reader can start the next turn at once.
      if (event.type === "result") ending = event;
      else waiting.push(event);
      wake();
    },
  });
  Promise.allSettled([result]).then(() => {
    isOver = true;
    wake();
  });

  try {
    while (!isOver || waiting.length > 0) {
      if (waiting.length === 0) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      const ready = waiting;
      waiting = [];
      for (const event of ready) yield event;
    }
    const final = await result;
    if (ending) yield { ...ending, result: final };
  } finally {
    hasLeft = true;
  }
}
