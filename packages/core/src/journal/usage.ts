import type { Usage } from "../types/result.js";
import type { Entry } from "./entries.js";

export function emptyUsage(): Usage {
  return {
    modelCalls: 0,
    toolCalls: 0,
    inputTokens: 0,
    outputTokens: 0,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    usd: 0,
  };
}

/** A call that was cut off has a cost that nobody reported, and with no other to go by, zero would mislead. */
export function reportedUsage({ usd, ...counts }: Usage): Usage {
  const isUnknown = usd === undefined || (counts.modelCalls > 0 && counts.inputTokens === 0);
  return isUnknown ? counts : { ...counts, usd };
}

/** A call counts when it starts, and once however often it is attempted. Its tokens count when it settles. */
export function addUsage(total: Usage, entry: Entry): void {
  if (entry.type === "model-call") total.modelCalls++;
  if (entry.type === "tool-call" && !entry.continues) total.toolCalls++;
  if (entry.type !== "outcome" || entry.outcome.kind !== "reply") return;
  const { usage } = entry.outcome;
  total.inputTokens += usage.inputTokens;
  total.outputTokens += usage.outputTokens;
  total.cacheReadTokens += usage.cacheReadTokens ?? 0;
  total.cacheWriteTokens += usage.cacheWriteTokens ?? 0;
  if (total.usd === undefined || usage.usd === undefined) delete total.usd;
  // Rounded so that the sum does not depend on the order in which branches finished.
  else total.usd = Math.round((total.usd + usage.usd) * 1e12) / 1e12;
}
