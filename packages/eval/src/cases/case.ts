import type { Json, JsonObject } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { Case, Expectation, ExpectedCall, Turn } from "../types.js";
import { quote } from "../values.js";
import { findColumn, requireColumn } from "./columns.js";
import type { ReadOptions } from "./options.js";
import { badLine, type Row } from "./row.js";

const MAX_TURNS = 100;
const MAX_CALLS = 100;
const EXPECT_KEYS = ["answer", "tools", "calls", "state", "topic", "actions", "variables"];

/** A case without an id is named by its position, from 1. */
export function caseFrom({ line, value }: Row, index: number, options: ReadOptions): Case {
  if (!isObject(value)) throw badLine(line, `a case must be an object with a question, not ${quote(value)}.`);
  const id = value[findColumn(Object.keys(value), "id", line) ?? "id"];
  const hasId = typeof id === "number" || (typeof id === "string" && id.trim() !== "");
  const seed = value[findColumn(Object.keys(value), "seed", line) ?? "seed"];
  const hasSeed = typeof seed === "number" || (typeof seed === "string" && seed.trim() !== "");
  return {
    id: hasId ? String(id).trim() : String(index + 1),
    line,
    turns: turnsOf(value, line, options),
    ...(hasSeed && { seed: typeof seed === "string" ? seed.trim() : seed }),
    fields: value,
  };
}

function turnsOf(row: JsonObject, line: number, options: ReadOptions): Turn[] {
  const { turns } = row;
  if (turns === undefined || turns === null) return [turnFrom(row, line, options)];
  if (!Array.isArray(turns) || turns.length === 0 || turns.length > MAX_TURNS) {
    throw badLine(line, `"turns" must be a JSON list of 1 to ${MAX_TURNS} turns.`);
  }
  const stray = findExpectation(row, line);
  if (stray) throw badLine(line, `${quote(stray)} stands beside "turns". Move it into the turn that it is about.`);
  return turns.map((turn) => {
    if (typeof turn === "string") return turnFrom({ input: turn }, line, {});
    if (!isObject(turn)) throw badLine(line, `a turn must be text or an object with an "input", not ${quote(turn)}.`);
    // An expectation that is misspelt or misplaced would be a check that cannot fail.
    const keys = Object.keys(turn);
    const known = ["expect", findColumn(keys, "question", line), findColumn(keys, "answer", line)];
    const unknown = keys.find((key) => !known.includes(key));
    if (unknown) throw badLine(line, `a turn takes "input", "answer" and "expect", not ${quote(unknown)}.`);
    return turnFrom(turn, line, {});
  });
}

function findExpectation(row: JsonObject, line: number): string | undefined {
  const key = "expect" in row ? "expect" : findColumn(Object.keys(row), "answer", line);
  return key && row[key] !== null ? key : undefined;
}

function turnFrom(row: JsonObject, line: number, { questionColumn, answerColumn }: ReadOptions): Turn {
  const keys = Object.keys(row);
  const input = row[requireColumn(keys, "question", line, questionColumn)] ?? "";
  if (typeof input === "object") throw badLine(line, `the question must be text, not ${quote(input)}.`);
  if (String(input).trim() === "") throw badLine(line, "the question is empty. Fill it in, or remove the case.");

  const expect = expectationFrom(row.expect ?? {}, line);
  const answerKey = answerColumn ? requireColumn(keys, "answer", line, answerColumn) : findColumn(keys, "answer", line);
  const answer = answersFrom(answerKey === undefined ? null : row[answerKey], line);
  if (answer && expect.answer)
    throw badLine(line, `the answer is given both as ${quote(answerKey)} and in "expect". Keep one.`);
  return { input: String(input).trim(), expect: answer ? { ...expect, answer } : expect };
}

function expectationFrom(given: Json, line: number): Expectation {
  if (!isObject(given)) throw badLine(line, `"expect" must be a JSON object, such as { "answer": "42" }.`);
  const unknown = Object.keys(given).find((key) => !EXPECT_KEYS.includes(key));
  if (unknown !== undefined) throw badLine(line, `"expect" takes ${EXPECT_KEYS.join(", ")}, not ${quote(unknown)}.`);
  const { topic } = given;
  if (topic !== undefined && typeof topic !== "string") throw badLine(line, '"topic" must be the name of a topic.');
  return {
    answer: answersFrom(given.answer, line),
    tools: namesFrom(given, "tools", line),
    calls: callsFrom(given.calls, line),
    state: objectFrom(given, "state", line),
    topic,
    actions: namesFrom(given, "actions", line),
    variables: objectFrom(given, "variables", line),
  };
}

function callsFrom(given: Json | undefined, line: number): ExpectedCall[] | undefined {
  if (given === undefined) return undefined;
  const calls = [given].flat();
  if (calls.length > MAX_CALLS) throw badLine(line, `"calls" can list at most ${MAX_CALLS} calls.`);
  return calls.map((call) => {
    const { name, input = {}, ...unknown } = isObject(call) ? call : ({} as JsonObject);
    if (typeof name === "string" && isObject(input) && Object.keys(unknown).length === 0)
      return { name: name.trim(), input };
    throw badLine(
      line,
      `each of "calls" must be like { "name": "refund", "input": { "amount": 80 } }, not ${quote(call)}.`,
    );
  });
}

function objectFrom(expect: JsonObject, key: string, line: number): JsonObject | undefined {
  const value = expect[key];
  if (value !== undefined && !isObject(value)) throw badLine(line, `"${key}" must be an object, not ${quote(value)}.`);
  return value && Object.keys(value).length > 0 ? value : undefined;
}

function namesFrom(expect: JsonObject, key: string, line: number): string[] | undefined {
  if (expect[key] === undefined) return undefined;
  const names = [expect[key]].flat();
  if (names.every((name) => typeof name === "string")) return names;
  throw badLine(line, `"${key}" must be a list of names, not ${quote(expect[key])}.`);
}

function answersFrom(given: Json | undefined, line: number): string[] | undefined {
  const listed = [given ?? []].flat();
  if (listed.some((answer) => typeof answer === "object")) {
    throw badLine(line, `an answer must be text, a number, or a list of those, not ${quote(given)}.`);
  }
  const answers = listed.map((answer) => String(answer).trim()).filter(Boolean);
  return answers.length > 0 ? answers : undefined;
}
