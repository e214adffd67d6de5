import type { StopDetails } from "../types/result.js";
import type { RunEnd } from "./entries.js";

const EARLY = "The run stopped early, so this is a best-effort answer";
const GUARDS = ["modelCalls", "toolCalls", "tokens", "usd", "seconds", "repeatedCall", "emptyAnswer"];

/** The engine explains its own reasons. Any other was explained by the strategy that gave it, or by nobody. */
export function stopDetailsOf({ stopReason = "answered", stopDetails }: RunEnd): StopDetails | undefined {
  if (stopReason === "answered") return undefined;
  if (GUARDS.includes(stopReason)) return { message: EARLY, cutShort: true };
  if (stopReason === "outputLength")
    return { message: "The answer was cut off by the model's output limit", cutShort: true };
  return stopDetails ?? { message: EARLY };
}
