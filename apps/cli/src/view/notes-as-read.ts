import type { RecordedEvent } from "@kangae/core";
import { dataOf, groupNotes, type Note, revisionsOf, type Timeline, treeOf, voteOf } from "@kangae/timeline";

/** The notes to print in place of those that the rest of the run has outdated, such as a plan that was cut short. */
export function notesAsRead(timeline: Timeline): Map<RecordedEvent, Note[]> {
  const replaced = new Map<RecordedEvent, Note[]>();
  for (const { kind, notes } of groupNotes(timeline)) {
    const named = (wanted: string): Note[] => notes.filter(({ name }) => name === wanted);
    if (kind === "plan") {
      const [last, revision] = [named("plan").at(-1), revisionsOf(notes, timeline).at(-1)];
      if (last && revision) replaced.set(last, [last, { ...last, data: JSON.parse(JSON.stringify(revision)) }]);
    } else if (kind === "vote") {
      const { candidates } = voteOf(notes);
      for (const [index, note] of named("candidate").entries()) {
        const data = candidates[index];
        replaced.set(note, data ? [{ ...note, data }] : []);
      }
    } else if (kind === "tree") {
      const [last, path] = [named("path").at(-1), dataOf(notes, "path").at(-1)];
      const solved = treeOf(notes, false, timeline.ending).isSolved;
      if (last && path) replaced.set(last, [{ ...last, data: { ...path, solved } }]);
    }
  }
  return replaced;
}
