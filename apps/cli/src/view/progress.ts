import type { RunEvent } from "@kangae/core";
import { createEventWriter } from "./events.js";
import { printStatus } from "./output.js";
import { withProgramsFolded } from "./programs.js";

/** What the person sees on stderr while a run goes on. */
export interface Progress {
  onEvent(event: RunEvent): void;
  notice(message: string): void;
  /** Leaves the terminal to whatever is printed or asked next. */
  pause(): void;
}

export async function createProgress({ quiet }: { quiet?: boolean }): Promise<Progress> {
  if (quiet) return { onEvent() {}, notice: printStatus, pause() {} };
  if (process.stderr.isTTY && process.env.TERM !== "dumb") return (await import("./live.js")).createLiveProgress();
  const linesOf = withProgramsFolded(createEventWriter());
  return {
    onEvent(event: RunEvent): void {
      if ("seq" in event) linesOf(event).forEach(printStatus);
    },
    notice: printStatus,
    pause() {},
  };
}
