import { dataOf, type Note, type NoteData } from "./notes.js";
import type { Ending } from "./timeline.js";

/** How many thoughts of one depth are drawn until the person asks for them all. */
const MOST_IN_COLUMN = 8;

/** A search that found no solution has a `best` path, and no `winning` one. */
export type Thought = NoteData["node"] & { fate: "winning" | "best" | "kept" | "dead end" | "pruned" };

export interface Tree {
  /** By depth. Siblings stay together in their parents' order, so no two edges cross. */
  columns: Thought[][];
  total: number;
  hidden: number;
  isSolved: boolean;
}

export function treeOf(notes: readonly Note[], showsAll: boolean, ending?: Ending): Tree {
  const path = dataOf(notes, "path").at(-1);
  // The first release did not note whether it had solved the problem.
  const isSolved = path?.solved ?? (ending?.stopReason ?? "answered") === "answered";
  const chosen = new Set(path?.ids);
  const dead = new Set(dataOf(notes, "dead-end").map(({ node }) => node));
  const fateOf = ({ id, rank }: NoteData["node"]): Thought["fate"] => {
    if (chosen.has(id)) return isSolved ? "winning" : "best";
    if (dead.has(id)) return "dead end";
    return rank === null ? "pruned" : "kept";
  };
  // One node for each id, which also rules out a cycle below the roots.
  const thoughts = new Map(dataOf(notes, "node").map((node) => [node.id, { ...node, fate: fateOf(node) }]));
  const children = new Map<number | null, Thought[]>();
  for (const thought of thoughts.values()) {
    if (!children.get(thought.parent)?.push(thought)) children.set(thought.parent, [thought]);
  }

  const columns: Thought[][] = [];
  let level = children.get(null) ?? [];
  while (level.length > 0) {
    const column = showsAll ? level : best(level);
    columns.push(column);
    level = column.flatMap(({ id }) => children.get(id) ?? []);
  }
  return { columns, total: thoughts.size, hidden: thoughts.size - columns.flat().length, isSolved };
}

function best(level: readonly Thought[]): Thought[] {
  const weight = ({ fate }: Thought): number => ["pruned", "dead end", "kept", "best", "winning"].indexOf(fate);
  const ranked = level.toSorted((a, b) => weight(b) - weight(a) || (b.score ?? 0) - (a.score ?? 0));
  const chosen = new Set(ranked.slice(0, MOST_IN_COLUMN));
  return level.filter((thought) => chosen.has(thought));
}
