import { kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { checksBehaviour } from "../score/behaviour.js";
import { expectedNumber, RULES } from "../score/rules.js";
import type { Case, EvalOptions, Scorer } from "../types.js";
import { quote } from "../values.js";

const MAX_CONCURRENCY = 64;
const MAX_CANDIDATES = 50;
const MAX_RESULTS = 50_000;

/** Finds what is wrong before anything is spent. */
export function checkOptions({
  cases,
  candidates,
  scorer = "auto",
  concurrency = 1,
  maxCost,
  maxCalls,
}: EvalOptions): void {
  if (!cases?.length) throw invalid("There are no cases to run.");
  if (!candidates?.length || candidates.length > MAX_CANDIDATES) {
    throw invalid(`An evaluation takes 1 to ${MAX_CANDIDATES} candidates.`);
  }
  if (cases.length * candidates.length > MAX_RESULTS) {
    throw invalid(`Cases times candidates is over the limit of ${MAX_RESULTS}. Run a part of the cases.`);
  }
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MAX_CONCURRENCY) {
    throw invalid(`The concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}, not ${concurrency}.`);
  }
  if (maxCost !== undefined && !(maxCost > 0)) throw invalid(`The spending cap must be above 0, not ${maxCost}.`);
  if (maxCalls !== undefined && !(maxCalls > 0)) throw invalid(`The cap on calls must be above 0, not ${maxCalls}.`);
  if (typeof scorer === "string" ? !RULES.includes(scorer) : typeof scorer !== "function" && !scorer?.judge) {
    throw invalid(`The scorer must be ${RULES.join(", ")}, { judge: model } or a function, not ${quote(scorer)}.`);
  }
  const incomplete = candidates.find(({ agent, model }) => !agent?.run || !model?.stream);
  if (incomplete) throw invalid(`Candidate ${quote(incomplete.name)} needs an agent from createAgent, and its model.`);
  checkUnique(
    "candidates",
    candidates.map(({ name }) => name),
  );
  checkUnique(
    "cases",
    cases.map(({ id }) => id),
  );
  for (const item of cases) checkCase(item, scorer);
}

function checkUnique(kind: string, names: string[]): void {
  const repeated = names.toSorted().find((name, index, sorted) => name === sorted[index + 1]);
  if (repeated !== undefined) throw invalid(`Two ${kind} are named ${quote(repeated)}. Each needs a name of its own.`);
}

function checkCase({ id, line, turns, seed, fields = {} }: Case, scorer: Scorer): void {
  const where = line === undefined ? `Case ${id}` : `Line ${line}`;
  const answers = turns.flatMap(({ expect }) => expect?.answer ?? []);
  const notText = answers.find((answer) => typeof answer !== "string");
  if (notText !== undefined) {
    throw kangaeError("invalid_cases", `${where}: the answer ${quote(notText)} must be given as a string.`);
  }
  const badCalls = turns.find(({ expect: { calls = [] } = {} }) => !Array.isArray(calls) || !calls.every(isCall));
  if (badCalls) {
    throw kangaeError(
      "invalid_cases",
      `${where}: "calls" must be a list of { name, input }, not ${quote(badCalls.expect?.calls)}.`,
    );
  }
  const isChecked = seed !== undefined || turns.some(({ expect }) => expect?.answer?.length || checksBehaviour(expect));
  if (turns.length === 0 || (!isChecked && typeof scorer !== "function")) {
    const mend = `Fill it in, remove the case, or name one of ${quote(Object.keys(fields))} with --answer-column. A case for an environment needs a "seed".`;
    throw kangaeError("invalid_cases", `${where}: there is no answer to compare with. ${mend}`);
  }
  if (scorer !== "numeric") return;
  const unusable = answers.find((answer) => expectedNumber(answer) === undefined);
  if (unusable !== undefined) {
    throw kangaeError(
      "invalid_cases",
      `${where}: the answer ${quote(unusable)} is not one number. Mend it, or use another scorer.`,
    );
  }
}

function isCall(call: unknown): boolean {
  return (
    isObject(call) && typeof call.name === "string" && Object.keys(call).every((key) => /^(name|input)$/.test(key))
  );
}

function invalid(message: string): Error {
  return kangaeError("invalid_option", message);
}
