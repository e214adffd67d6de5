import { indexTerms, queryTerms } from "@kangae/formats/keywords";
import { stemmer } from "stemmer";

// BM25 over Porter stems, with SQLite's constants: the ranking of `search_docs`, held in memory.
const K1 = 1.2;
const B = 0.75;

/** Gives each text's score for a query, which is 0 when they share no term. */
export function keywordScorer(texts: readonly string[]): (query: string) => Float64Array {
  const stems = new Map<string, string>();
  const postings = new Map<string, Map<number, number>>();
  const lengths = texts.map((text, index) => {
    const terms = indexTerms(text);
    for (const term of terms) {
      const stem = stems.get(term) ?? stemOf(term);
      stems.set(term, stem);
      const counts = postings.get(stem) ?? new Map<number, number>();
      postings.set(stem, counts.set(index, (counts.get(index) ?? 0) + 1));
    }
    return terms.length;
  });
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / texts.length;

  return (query) => {
    const scores = new Float64Array(texts.length);
    for (const stem of new Set(queryTerms(query).map(stemOf))) {
      const counts = postings.get(stem);
      if (!counts) continue;
      const rarity = Math.log(1 + (texts.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [index, count] of counts) {
        const damping = K1 * (1 - B + (B * (lengths[index] as number)) / meanLength);
        scores[index] = (scores[index] as number) + (rarity * count * (K1 + 1)) / (count + damping);
      }
    }
    return scores;
  };
}

function stemOf(term: string): string {
  return /^[a-z]{3,64}$/.test(term) ? stemmer(term) : term;
}

/** The positions of the `count` highest scores that `isWanted`, highest first, and of equal ones the earliest. */
export function best(scores: Float64Array, count: number, isWanted: (index: number) => boolean): number[] {
  const top: number[] = [];
  if (count === 0) return top;
  const scoreAt = (index: number | undefined): number => scores[index as number] as number;
  for (let index = 0; index < scores.length; index++) {
    if ((top.length === count && scoreAt(index) <= scoreAt(top.at(-1))) || !isWanted(index)) continue;
    top.splice(top.findLastIndex((other) => scoreAt(other) >= scoreAt(index)) + 1, 0, index);
    if (top.length > count) top.pop();
  }
  return top;
}
