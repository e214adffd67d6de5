import type { Step, Timeline } from "./timeline.js";

/** The number of the first step at which two runs did or got something different, or `end` if only their endings differ. */
export function firstDifference(left: Timeline, right: Timeline): number | "end" | undefined {
  for (let index = 0; index < Math.max(left.steps.length, right.steps.length); index++) {
    if (substanceOf(left.steps[index]) !== substanceOf(right.steps[index])) return index + 1;
  }
  return endingOf(left) === endingOf(right) ? undefined : "end";
}

/** Without ids and times, which differ between any two runs. */
function substanceOf(step: Step | undefined): string {
  const input = step?.call.type === "tool-call" ? (step.edited ?? step.call.input) : undefined;
  const parts = step?.result?.message?.content.map((part) => {
    if (part.type === "tool-call") return [part.name, part.input, part.problem];
    return "data" in part ? part.data : part.text;
  });
  return JSON.stringify([step?.title, step?.state, input, parts, step?.error]);
}

function endingOf({ ending }: Timeline): string {
  return JSON.stringify([ending?.status, ending?.stopReason, ending?.answer, ending?.output, ending?.error]);
}
