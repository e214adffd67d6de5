import { checksBehaviour } from "../score/behaviour.js";
import { isNumber } from "../score/rules.js";
import { containsWords } from "../score/text.js";
import type { Comparison, Report, Summary } from "../types.js";
import { shorten } from "../values.js";

/** Up to this many candidates every pair is described; beyond it, only the pairs that include the most accurate. */
const MAX_CANDIDATES_IN_FULL = 4;
const MAX_ERRORS_SHOWN = 5;
const LISTED_ACTIONS = "The environment listed its legal actions, and the model was held to them.";

export const HEADINGS = [
  "Candidate",
  "Correct",
  "Accuracy",
  "95% interval",
  "Calls",
  "Tools",
  "Tokens",
  "Cost",
  "Time",
];
export const LEGEND = "Model calls, tool calls, tokens and cost are means for a case; time is the median.";

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function dollars(usd: number | undefined): string {
  if (usd === undefined) return "unknown";
  const digits = usd >= 1 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 3 };
  return `$${usd.toLocaleString("en-US", digits)}`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

/** One cell for each of `HEADINGS`. */
export function summaryCells({
  name,
  correct,
  scored,
  accuracy = 0,
  interval,
  mean,
  medianSeconds = 0,
}: Summary): string[] {
  if (!interval || !mean) return [name, "0/0", ...HEADINGS.slice(2).map(() => "-")];
  return [
    name,
    `${Number(correct.toFixed(1))}/${scored}`,
    percent(accuracy),
    `${(interval[0] * 100).toFixed(1)}–${percent(interval[1])}`,
    mean.modelCalls.toFixed(1),
    mean.toolCalls.toFixed(1),
    Math.round(mean.inputTokens + mean.outputTokens).toLocaleString("en-US"),
    dollars(mean.usd),
    `${medianSeconds.toFixed(1)} s`,
  ];
}

export function overview({ cases, scorer, usd, candidates }: Report): string {
  const models = new Set(candidates.map(({ model }) => model));
  const model = models.size === 1 ? ` Model: ${[...models][0]}.` : "";
  return `${count(cases.length, "case")}.${model} Scorer: ${scorer}. Total cost: ${dollars(usd)}.`;
}

export function findings({ comparisons, candidates }: Report): string[] {
  const best = candidates.toSorted((a, b) => (b.accuracy ?? -1) - (a.accuracy ?? -1))[0]?.name;
  return comparisons
    .filter(({ first, second }) => candidates.length <= MAX_CANDIDATES_IN_FULL || first === best || second === best)
    .map(finding);
}

function finding({ first, second, cases, wins, losses, p, withinNoise }: Comparison): string {
  const chance = p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
  const evidence = `better on ${wins} and worse on ${losses} of ${count(cases, "case")}, ${chance}`;
  return withinNoise
    ? `${first} against ${second} is within noise: ${evidence}.`
    : `${first} beats ${second}: ${evidence}.`;
}

/** What a reader must know before trusting the figures. */
export function caveats(report: Report): string[] {
  const stopped = {
    interrupted: ["The evaluation was interrupted."],
    "cost-limit": ["The spending cap was reached."],
    complete: [],
    errors: [],
  };
  const unscored = report.candidates.flatMap(({ name, errors, pending }) => {
    const parts = [errors && count(errors, "error"), pending && count(pending, "unfinished case")].filter(Boolean);
    return parts.length > 0 ? [`The figures for ${name} leave out ${parts.join(" and ")}.`] : [];
  });
  const errors = new Set(
    report.results.flatMap(({ error }) => (error ? [`Error (${error.code}): ${shorten(error.message, 400)}`] : [])),
  );
  return [
    ...stopped[report.status],
    ...unscored,
    ...[...errors].slice(0, MAX_ERRORS_SHOWN),
    ...learnedCases(report),
    ...strictScorerHint(report),
    ...(report.results.some(({ turns }) => turns.some(({ listedActions }) => listedActions)) ? [LISTED_ACTIONS] : []),
  ];
}

function learnedCases({ candidates, results }: Report): string[] {
  return candidates.flatMap(({ name }) => {
    const seen = results.filter(
      ({ candidate, turns }) => candidate === name && turns.some(({ inPlaybook }) => inPlaybook),
    );
    const mend = "so its score is too high. Evaluate on rows that it did not learn from.";
    return seen.length > 0
      ? [`The playbook of ${name} holds the answer to ${count(seen.length, "case")}, ${mend}`]
      : [];
  });
}

/** A strategy that answers in sentences loses under exact match, which says nothing about its reasoning. */
function strictScorerHint({ scorer, cases, results }: Report): string[] {
  if (scorer !== "auto" && scorer !== "exact") return [];
  const turnsById = new Map(cases.map(({ id, turns }) => [id, turns]));
  const wordy = results.filter(({ caseId, score, turns }) => {
    const [turn, ...more] = turnsById.get(caseId) ?? [];
    const answer = turn?.expect?.answer ?? [];
    if (score !== 0 || more.length > 0 || checksBehaviour(turn?.expect)) return false;
    return [answer]
      .flat()
      .some((right) => (scorer === "exact" || !isNumber(right)) && containsWords(right, turns[0]?.answer ?? ""));
  });
  if (wordy.length === 0) return [];
  return [
    `The expected text is inside ${count(wordy.length, "answer")} marked wrong. The contains or judge scorer may be fairer.`,
  ];
}
