import { isUnder } from "./events.js";
import type { Note, NoteData, PlanStep } from "./notes.js";
import type { Timeline } from "./timeline.js";

export interface Revision {
  revision: number;
  goal: string;
  /**
   * As they last stood in this revision. Besides the strategy's own, a `status` may be `skipped` (it will never run),
   * `stopped` (cut short) or `unknown` (cut short inside a write, which may have happened).
   */
  steps: (PlanStep & { isNew: boolean })[];
  /** Steps of the revision before that this one gave up. */
  dropped: PlanStep[];
  reason?: string;
  /** The planner found the goal met, so the steps still to do were never run. */
  endedEarly: boolean;
}

/** `notes` are those of one scope. */
export function revisionsOf(notes: readonly Note[], timeline: Timeline): Revision[] {
  const revisions: Revision[] = [];
  let replan: NoteData["replan"] | undefined;
  for (const { name, data } of notes) {
    if (name === "replan") {
      replan = data as NoteData["replan"];
      const latest = revisions.at(-1);
      if (latest) latest.endedEarly = replan.decision === "finish";
      continue;
    }
    const { revision, goal, steps } = data as unknown as NoteData["plan"];
    const same = revisions.at(-1)?.revision === revision ? revisions.pop() : undefined;
    const before = revisions.at(-1)?.steps;
    revisions.push({
      revision,
      goal,
      steps: steps.map((step) => ({ ...step, isNew: before !== undefined && !has(before, step) })),
      dropped: before?.filter((step) => !has(steps, step)) ?? [],
      reason: same ? same.reason : replan?.reason,
      endedEarly: false,
    });
  }

  const [first] = notes;
  const restart = timeline.rows.findLast((row) => row.kind === "event" && row.event.type === "restart");
  const isLeft = timeline.ending?.isOver || (restart?.kind === "event" && restart.event.seq > (first?.seq ?? 0));
  const hasDoubt = timeline.steps.some(
    ({ call, state }) => state === "unknown" && isUnder(call.path, first?.path ?? ""),
  );
  for (const revision of revisions) {
    if (!isLeft && !revision.endedEarly && revision === revisions.at(-1)) continue;
    for (const step of revision.steps) {
      if (step.status === "pending") step.status = "skipped";
      if (step.status === "running") step.status = hasDoubt ? "unknown" : "stopped";
    }
  }
  return revisions;
}

function has(steps: readonly PlanStep[], { step }: PlanStep): boolean {
  return steps.some((other) => other.step === step);
}
