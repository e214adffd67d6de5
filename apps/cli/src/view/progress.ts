import type { RunEvent } from "@kangae/core";
import { createEventWriter, type Progress } from "./events.js";
import { printStatus } from "./output.js";
import { withProgramsFolded } from "./programs.js";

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
