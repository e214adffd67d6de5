import type { Json, JsonObject } from "@kangae/core";
import { LETTERS } from "../score/choice.js";
import type { Case } from "../types.js";
import { quote } from "../values.js";
import { type Choices, choicesOf, withAnswersAsText } from "./choices.js";
import { findColumn, requireColumn } from "./columns.js";
import type { ReadOptions } from "./options.js";

const MAX_NAMES_SHOWN = 12;

/** Puts each case's story before its question and its choices after it, and says which columns the model will not see. */
export function withContextAndChoices(cases: Case[], options: ReadOptions): Case[] {
  const sent = new Set<string>();
  const unsent = new Set<string>();
  const choices: (Choices | undefined)[] = [];
  const whole = cases.map((item, index): Case => {
    const { fields = {}, line = 0, turns } = item;
    const [turn] = turns;
    const keys = Object.keys(fields);
    const isPlain = turn && !Array.isArray(fields.turns);
    const question = isPlain ? findColumn(keys, "question", line, options.questionColumn) : "turns";
    const read = [
      question,
      findColumn(keys, "answer", line, options.answerColumn),
      findColumn(keys, "id", line),
      item.seed === undefined ? undefined : findColumn(keys, "seed", line),
      "expect",
    ];
    const others = keys.filter((key) => !read.includes(key));
    const context = isPlain ? contextOf(fields, others, line, options) : [];
    const own = isPlain ? choicesOf(fields, line, options) : undefined;
    choices[index] = own;
    for (const key of [...context, ...(own?.columns ?? [])]) sent.add(key);
    for (const key of others) unsent.add(key);
    if (!isPlain) return item;

    const list = own?.texts.map((text, position) => `${LETTERS[position]}. ${text}`).join("\n");
    const input = [...context.map((key) => textFrom(fields[key])), turn.input, list].filter(Boolean).join("\n\n");
    return { ...item, turns: [{ ...turn, input, ...(own && { choices: own.texts }) }] };
  });
  const answered = withAnswersAsText(whole, choices, options);
  const leftOut = [...unsent].filter((key) => !sent.has(key));
  if (sent.size > 0) options.onNotice?.(`Sent with each question: ${names([...sent])}.`);
  if (leftOut.length > 0) {
    options.onNotice?.(
      `Not sent to the model: ${names(leftOut)}. To send one, use --context-column or --choices-column.`,
    );
  }
  return answered;
}

function contextOf(row: JsonObject, others: string[], line: number, { contextColumns }: ReadOptions): string[] {
  if (contextColumns) return contextColumns.map((name) => requireColumn(Object.keys(row), "context", line, name));
  // A single word is the id of a passage, and anything but text is there for a scorer.
  const isProse = (value: Json | undefined): boolean =>
    [value].flat().every((text) => typeof text === "string" && /[^!-~]/.test(text));
  return others.filter((key) => findColumn([key], "context", line) && isProse(row[key]));
}

function textFrom(value: Json | undefined): string {
  const parts = [value ?? []].flat().map((part) => (typeof part === "string" ? part.trim() : JSON.stringify(part)));
  return parts.join("\n\n");
}

function names(columns: string[]): string {
  const more = columns.length > MAX_NAMES_SHOWN ? ` and ${columns.length - MAX_NAMES_SHOWN} more` : "";
  return columns.slice(0, MAX_NAMES_SHOWN).map(quote).join(", ") + more;
}
