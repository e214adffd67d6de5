import type { Score } from "./scores.js";

const Z_95 = 1.959964;

export interface Difference {
  rows: number;
  wins: number;
  losses: number;
  /** As a share of the rows. */
  gain: number;
  interval: [number, number];
  tokenRatio: number;
}

/** Compares two arms on the rows that both have. The interval is Agresti and Min's, for paired proportions. */
export function pairedDifference(scores: readonly Score[], arm: string, baseline: string): Difference | undefined {
  const key = ({ set, id }: Score): string => `${set} ${id}`;
  const base = new Map(scores.filter((score) => score.arm === baseline).map((score) => [key(score), score]));
  const own = scores.filter((score) => score.arm === arm && base.has(key(score)));
  if (own.length === 0) return undefined;
  const other = (score: Score): Score => base.get(key(score)) as Score;
  const wins = own.filter((score) => score.right > other(score).right).length;
  const losses = own.filter((score) => score.right < other(score).right).length;
  const padded = own.length + 2;
  const centre = (wins - losses) / padded;
  const margin = (Z_95 * Math.sqrt(wins + losses + 1 - (wins - losses) ** 2 / padded)) / padded;
  return {
    rows: own.length,
    wins,
    losses,
    gain: (wins - losses) / own.length,
    interval: [centre - margin, centre + margin],
    tokenRatio: mean(own.map(tokens)) / mean(own.map(other).map(tokens)),
  };
}

/** Markdown: a line for each set and arm, and then each comparison that has rows. */
export function formatScores(scores: readonly Score[], comparisons: readonly [string, string][]): string {
  const lines = ["| Set | Arm | Right | Calls | Tokens | Seconds |", "|---|---|--:|--:|--:|--:|"];
  for (const set of new Set(scores.map(({ set }) => set))) {
    for (const arm of new Set(scores.map(({ arm }) => arm))) {
      const rows = scores.filter((score) => score.set === set && score.arm === arm);
      if (rows.length === 0) continue;
      const right = `${rows.filter(({ right }) => right).length} of ${rows.length}`;
      const seconds = rows.flatMap(({ seconds }) => seconds ?? []);
      const costs = [
        mean(rows.map(({ calls }) => calls)).toFixed(1),
        mean(rows.map(tokens)).toFixed(0),
        seconds.length > 0 ? mean(seconds).toFixed(0) : "",
      ];
      lines.push(`| ${[set, arm, right, ...costs].join(" | ")} |`);
    }
  }
  for (const [arm, baseline] of comparisons) {
    const difference = pairedDifference(scores, arm, baseline);
    if (!difference) continue;
    const { rows, wins, losses, gain, interval, tokenRatio } = difference;
    lines.push(
      `\n${arm} over ${baseline}: ${points(gain)} points on ${rows} rows (95% interval ${interval.map(points).join(" to ")}; ${wins} won, ${losses} lost), at ${tokenRatio.toFixed(2)} times the tokens.`,
    );
  }
  return lines.join("\n");
}

function points(share: number): string {
  return `${share < 0 ? "" : "+"}${(share * 100).toFixed(0)}`;
}

function tokens({ inputTokens, outputTokens }: Score): number {
  return inputTokens + outputTokens;
}

function mean(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}
