import { totalSpending } from "../run/trace.js";
import type { CaseResult, Comparison, Summary } from "../types.js";
import { sum } from "../values.js";

const Z_95 = 1.959964;
const SIGNIFICANCE = 0.05;

export function summarise(results: CaseResult[]): Omit<Summary, "name" | "strategy" | "model"> {
  const scored = results.filter(({ status }) => status === "scored");
  const errors = results.filter(({ status }) => status === "error").length;
  const correct = sum(scored.map(({ score = 0 }) => score));
  const counts = { scored: scored.length, errors, pending: results.length - scored.length - errors, correct };
  if (scored.length === 0) return counts;
  return {
    ...counts,
    accuracy: correct / scored.length,
    interval: wilsonInterval(correct, scored.length),
    mean: totalSpending(
      scored.map(({ spent }) => spent),
      scored.length,
    ),
    medianSeconds: median(scored.map(({ spent }) => spent.seconds)),
  };
}

/** Partial scores vary less than right-or-wrong ones of the same mean, so for them it errs on the wide side. */
export function wilsonInterval(correct: number, count: number): [number, number] {
  const squared = Z_95 ** 2;
  const centre = (correct + squared / 2) / (count + squared);
  const margin = (Z_95 * Math.sqrt((correct * (count - correct)) / count + squared / 4)) / (count + squared);
  return [correct === 0 ? 0 : centre - margin, correct === count ? 1 : centre + margin];
}

/** The chance of a split at least this uneven between equals. For right-or-wrong scores it is McNemar's exact test. */
export function signTest(wins: number, losses: number): number {
  const count = wins + losses;
  // In logarithms, because 2 to the power of a few thousand is too large for a number.
  let logChance = -count * Math.LN2;
  let tail = 0;
  for (let fewer = 0; fewer <= Math.min(wins, losses); fewer++) {
    tail += Math.exp(logChance);
    logChance += Math.log((count - fewer) / (fewer + 1));
  }
  return Math.min(1, 2 * tail);
}

/** Each pair of the named candidates, on the cases for which both have a score. */
export function compareAll(names: string[], results: CaseResult[]): Comparison[] {
  const scores = new Map(names.map((name) => [name, new Map<string, number>()]));
  for (const { candidate, caseId, score } of results)
    if (score !== undefined) scores.get(candidate)?.set(caseId, score);

  function compare(first: string, second: string): Omit<Comparison, "withinNoise"> {
    const differences = [...(scores.get(first) ?? [])].flatMap(([caseId, score]) => {
      const other = scores.get(second)?.get(caseId);
      return other === undefined ? [] : [score - other];
    });
    const wins = differences.filter((difference) => difference > 0).length;
    const losses = differences.filter((difference) => difference < 0).length;
    if (wins < losses) return compare(second, first);
    const cases = differences.length;
    return { first, second, cases, wins, losses, difference: sum(differences) / cases, p: signTest(wins, losses) };
  }

  const pairs = names.flatMap((first, index) => names.slice(index + 1).map((second) => compare(first, second)));
  const ranked = pairs.filter(({ cases }) => cases > 0).sort((a, b) => a.p - b.p);
  // Holm's correction: among many pairs, some would look different by chance alone.
  let p = 0;
  return ranked.map((pair, rank) => {
    p = Math.max(p, Math.min(1, pair.p * (ranked.length - rank)));
    return { ...pair, p, withinNoise: p >= SIGNIFICANCE };
  });
}

function median(numbers: number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
