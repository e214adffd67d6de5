import { createHash } from "node:crypto";
import { clip } from "@kangae/core/helpers";

/** Text that is safe to show on one line of a terminal. */
export function safeLine(text: string, length = 200): string {
  return printable(clip(text, length, "…").replace(/\s+/g, " "));
}

/** Replaces control characters, which could drive a terminal or reorder the line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");
}

/** A name for a tool or a parameter that every provider accepts. Different names stay different. */
export function portableName(name: string): string {
  if (/^[\w-]{1,64}$/.test(name)) return name;
  const hash = createHash("sha256").update(name).digest("hex").slice(0, 6);
  return `${name.replace(/[^\w-]+/g, "_").slice(0, 57)}_${hash}`;
}

/** The known name that `name` is probably a misspelling of. */
export function closest(name: string, known: Iterable<string>): string | undefined {
  if (name.length > 100) return undefined;
  const allowed = name.length > 5 ? 2 : 1;
  const candidates = [...known].filter((other) => Math.abs(other.length - name.length) <= allowed);
  const scored = candidates.map((other) => ({ other, edits: editDistance(name.toLowerCase(), other.toLowerCase()) }));
  return scored.filter(({ edits }) => edits <= allowed).sort((a, b) => a.edits - b.edits)[0]?.other;
}

/** What to say about a name that is not among the known ones. */
export function suggestName(name: string, known: Iterable<string>, otherwise: string): () => string {
  return () => {
    const meant = closest(name, known);
    return meant === undefined ? otherwise : `Did you mean ${meant}?`;
  };
}

/** Swapping two neighbours counts as one edit. */
function editDistance(from: string, to: string): number {
  let earlier: number[] = [];
  let previous = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let row = 0; row < from.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const replaced = Number(previous[column]) + (from[row] === to[column] ? 0 : 1);
      const isSwap = from[row] === to[column - 1] && from[row - 1] === to[column];
      const swapped = isSwap ? Number(earlier[column - 1]) + 1 : Infinity;
      current.push(Math.min(replaced, swapped, Number(previous[column + 1]) + 1, Number(current[column]) + 1));
    }
    [earlier, previous] = [previous, current];
  }
  return Number(previous[to.length]);
}
