import { oneLine } from "@kangae/core/helpers";

const SUGGESTIONS = 3;

/** The legal action that `action` is, apart from case, character width and spacing. */
export function findLegal(action: string, legal: readonly string[]): string | undefined {
  if (legal.includes(action)) return action;
  const wanted = plain(action);
  const matches = legal.filter((other) => plain(other) === wanted);
  return matches.length === 1 ? matches[0] : undefined;
}

/** Ranks by shared pairs of characters, which needs no spaces between words. */
export function nearestLegal(action: string, legal: readonly string[]): string[] {
  const wanted = pairsOf(action);
  const ranked = legal.map((other) => {
    const pairs = pairsOf(other);
    const shared = [...pairs].filter((pair) => wanted.has(pair)).length;
    return { other, likeness: shared / (pairs.size + wanted.size) };
  });
  return ranked
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, SUGGESTIONS)
    .map(({ other }) => other);
}

function plain(text: string): string {
  return oneLine(text.normalize("NFKC").toLowerCase());
}

function pairsOf(text: string): Set<string> {
  const characters = [...` ${plain(text)} `];
  return new Set(characters.slice(1).map((character, index) => characters[index] + character));
}
