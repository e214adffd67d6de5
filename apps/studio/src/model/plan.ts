import type { Note, NoteData, PlanStep } from "./notes.js";

export interface Revision {
  revision: number;
  goal: string;
  /** As they last stood in this revision. */
  steps: (PlanStep & { isNew: boolean })[];
  /** Steps of the revision before that this one gave up. */
  dropped: PlanStep[];
  reason?: string;
  /** The planner found the goal met, so the steps still to do were never run. */
  endedEarly: boolean;
}

export function revisionsOf(notes: readonly Note[]): Revision[] {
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
  return revisions;
}

function has(steps: readonly PlanStep[], { step }: PlanStep): boolean {
  return steps.some((other) => other.step === step);
}
