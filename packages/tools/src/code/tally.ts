import type { ToolResult } from "@kangae/core";
import { clipResult } from "../shared/text.js";
import type { Settlement } from "./bridge.js";

const MAX_ERROR_CHARACTERS = 300;
const REUSED =
  '"Already done" calls were made earlier with the same arguments, so they got that result and did not run again. To repeat one on purpose, call its tool directly.';

export interface Tally {
  add(result: ToolResult, settlement: Settlement): void;
  summary(): string;
}

/** Counts a program's calls for the model, since a program may catch a failure, or never look at the result. */
export function createTally(): Tally {
  const byTool = new Map<string, Map<string, number>>();
  let firstError: string | undefined;
  let hasReused = false;
  return {
    add(result: ToolResult, settlement: Settlement): void {
      const counts = byTool.get(result.call.name) ?? new Map<string, number>();
      const ending = endingOf(result, settlement);
      byTool.set(result.call.name, counts.set(ending, (counts.get(ending) ?? 0) + 1));
      if ("error" in settlement) firstError ??= clipResult(settlement.error.message, MAX_ERROR_CHARACTERS);
      hasReused ||= result.reused === true;
    },
    summary(): string {
      const tools = [...byTool].map(
        ([name, counts]) => `${name}: ${[...counts].map(([ending, count]) => `${count} ${ending}`).join(", ")}`,
      );
      return [
        tools.length > 0 && `Calls to ${tools.join("; ")}.`,
        firstError && `First error: ${firstError}`,
        hasReused && REUSED,
      ]
        .filter(Boolean)
        .join("\n");
    },
  };
}

function endingOf({ isError, denied, uncertain, reused }: ToolResult, settlement: Settlement): string {
  if (denied) return "denied";
  if (uncertain) return "with an unknown outcome";
  if (isError) return "failed";
  if (reused) return "already done";
  return "error" in settlement ? "ran but gave an unusable result" : "succeeded";
}
