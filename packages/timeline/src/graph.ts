import { isUnder } from "./events.js";
import { dataOf, type Note } from "./notes.js";
import type { Timeline } from "./timeline.js";

export interface Round {
  round: number;
  nodes: { name: string; error?: string }[];
}

/** A node has an `error` if it threw, or if a call of its own ended the run. */
export function roundsOf(notes: readonly Note[], { steps, ending }: Timeline): Round[] {
  const thrown = dataOf(notes, "node failed");
  const fatal = ending?.error && steps.findLast(({ error }) => error === ending.error);
  const scope = fatal && isUnder(fatal.call.path, notes[0]?.path ?? "") ? fatal.call.path : "";
  const fatalNode = scope.slice((notes[0]?.path.length ?? 0) + 1).split(/[#[/]/)[0];
  return dataOf(notes, "round").map(({ round, nodes }, index, all) => ({
    round,
    nodes: nodes.map((name) => {
      const error = thrown.find((failure) => failure.round === round && failure.node === name)?.error;
      return {
        name,
        error: error ?? (index === all.length - 1 && name === fatalNode ? ending?.error?.message : undefined),
      };
    }),
  }));
}
