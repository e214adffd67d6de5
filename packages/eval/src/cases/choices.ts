import { type Json, type JsonObject, readArguments } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { LETTERS } from "../score/choice.js";
import type { Case } from "../types.js";
import { quote } from "../values.js";
import { findColumn, plain, requireColumn } from "./columns.js";
import type { ReadOptions } from "./options.js";
import { badLine } from "./row.js";

export const ANSWER_FORMS = ["text", "letter", "from-0", "from-1"] as const;

const ONE_CHOICE = /^(?:(?:choice|option|選択肢)(\d{1,2}|[a-z])|([a-z]))$/;

export interface Choices {
  columns: string[];
  texts: string[];
  /** What the file itself calls each choice, such as the 0 of `choice0`. */
  labels?: string[];
}

/** A row's choices: a list in one column, or a run of columns such as `choice0` to `choice4`, or `A` to `D`. */
export function choicesOf(row: JsonObject, line: number, options: ReadOptions): Choices | undefined {
  const { choicesColumns } = options;
  const keys = Object.keys(row);
  const columns =
    choicesColumns?.map((name) => requireColumn(keys, "choices", line, name)) ?? likelyColumns(keys, line, options);
  if (columns.length === 0) return undefined;
  const labels = columns.map(labelOf);
  const found =
    columns.length === 1
      ? listed(row[columns[0] ?? ""])
      : { items: columns.map((key) => row[key]), labels: labels.every(Boolean) ? labels : undefined };
  const texts = found?.items.map((item) => (typeof item === "object" ? "" : String(item ?? "").trim())) ?? [];
  // One question may have fewer choices than another.
  while (texts.at(-1) === "") texts.pop();
  if (texts.length === 0 && (!choicesColumns || found)) return undefined;
  if (texts.length >= 2 && texts.length <= LETTERS.length && texts.every(Boolean)) {
    return { columns, texts, labels: found?.labels };
  }
  if (!choicesColumns) return undefined;
  throw badLine(line, `${quote(columns.join())} must hold 2 to ${LETTERS.length} choices, each a text or a number.`);
}

function likelyColumns(keys: string[], line: number, { questionColumn, answerColumn }: ReadOptions): string[] {
  const list = findColumn(keys, "choices", line);
  if (list) return [list];
  // `q` and `a` may be the question and the answer.
  const taken = [findColumn(keys, "question", line, questionColumn), findColumn(keys, "answer", line, answerColumn)];
  const run = keys
    .filter((key) => !taken.includes(key) && labelOf(key))
    .sort((a, b) => (labelOf(a).padStart(2) < labelOf(b).padStart(2) ? -1 : 1));
  const labels = run.map(labelOf);
  const isLettered = labels.every((label, index) => label === LETTERS[index]);
  const isNumbered = labels.every((label, index) => Number(label) === Number(labels[0]) + index);
  // Two columns named a and b are more often the values of a sum.
  const fewest = run.every((key) => key.length === 1) ? 3 : 2;
  return run.length >= fewest && (isLettered || isNumbered) ? run : [];
}

function labelOf(column: string): string {
  const [, suffix, letter] = ONE_CHOICE.exec(plain(column)) ?? [];
  return (suffix ?? letter ?? "").toUpperCase();
}

/** `["red"]`, `{ "A": "red" }`, `{ "label": ["A"], "text": ["red"] }` or `[{ "label": "A", "text": "red" }]`. */
function listed(given: Json | undefined): { items: (Json | undefined)[]; labels?: string[] } | undefined {
  if (typeof given === "string") {
    if (!given.trim()) return { items: [] };
    // In a CSV file the list is the text of a cell.
    const read = readArguments(`{"list":${given}}`);
    return read.problem === undefined && typeof read.value.list === "object" ? listed(read.value.list) : undefined;
  }
  if (Array.isArray(given)) {
    if (!given.every(isObject)) return { items: given };
    const labels = given.flatMap(({ label }) => (label === undefined ? [] : String(label)));
    return { items: given.map(({ text }) => text), labels: labels.length === given.length ? labels : undefined };
  }
  if (!isObject(given)) return undefined;
  const { text, label } = given;
  if (Array.isArray(text)) return { items: text, labels: Array.isArray(label) ? label.map(String) : undefined };
  const labels = Object.keys(given);
  return labels.every((key) => /^(?:[a-z]|\d\d?)$/i.test(key)) ? { items: Object.values(given), labels } : undefined;
}

/** The position of the choice that an answer names, if the file gives its answers in this form. */
function positionOf(answer: string, { texts, labels }: Choices, form: string): number {
  if (form === "text") return texts.findIndex((text) => text.toLowerCase() === answer.toLowerCase());
  const written = answer
    .normalize("NFKC")
    .replace(/[()]|\.$/g, "")
    .toUpperCase();
  // A spreadsheet may save 1 as 1.0.
  const label = /^\d/.test(written) ? String(Number(written)) : written;
  const names = {
    label: labels?.map((name) => name.toUpperCase()),
    letter: LETTERS,
    "from-0": texts.map((_, index) => String(index)),
    "from-1": texts.map((_, index) => String(index + 1)),
  }[form];
  return names?.slice(0, texts.length).indexOf(label) ?? -1;
}

/** Replaces each answer by the text of its choice. A 2 can mean three things, so the whole file has to settle the form. */
export function withAnswersAsText(cases: Case[], choices: (Choices | undefined)[], { answerIs }: ReadOptions): Case[] {
  const given = cases.flatMap(({ turns, line = 0 }, index) => {
    const own = choices[index];
    return own ? [turns[0]?.expect?.answer ?? []].flat().map((answer) => ({ answer, own, line })) : [];
  });
  let forms: string[] = answerIs ? [answerIs] : ["label", ...ANSWER_FORMS];
  for (const { answer, own, line } of given) {
    forms = forms.filter((form) => positionOf(answer, own, form) >= 0);
    if (forms.length > 0) continue;
    const mend = "Give every answer in one form, or leave the choices out with --choices-column none.";
    throw badLine(line, `the answer ${quote(answer)} names none of the choices ${quote(own.texts)}. ${mend}`);
  }
  if (forms[0] === "label") forms = forms.filter((form) => !form.startsWith("from-"));
  const [form = "text"] = forms;
  for (const { answer, own, line } of given) {
    const meanings = new Set(forms.map((each) => own.texts[positionOf(answer, own, each)]));
    if (meanings.size === 1) continue;
    const mend = `Say how answers are given with --answer-is: ${ANSWER_FORMS.join(", ")}.`;
    throw badLine(line, `the answer ${quote(answer)} could mean ${[...meanings].map(quote).join(" or ")}. ${mend}`);
  }
  return cases.map((item, index) => {
    const [turn] = item.turns;
    const own = choices[index];
    if (!own || !turn?.expect?.answer) return item;
    const answer = [turn.expect.answer].flat().map((each) => own.texts[positionOf(each, own, form)] ?? each);
    return { ...item, turns: [{ ...turn, expect: { ...turn.expect, answer } }] };
  });
}
