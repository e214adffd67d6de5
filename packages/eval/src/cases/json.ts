import type { Json } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { quoteInexactNumbers } from "@kangae/core/provider";
import { lineFinder, parseJsonc } from "@kangae/formats/json";
import { quote } from "../values.js";
import { findColumn } from "./columns.js";
import { badLine, type Row } from "./row.js";

const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?:\/\/|#|```).*|[^ \t\u00a0\u3000,:]/g;

/** Reads JSON Lines, a JSON list, or an object that holds one list of cases. The content decides, not the file's name. */
export function jsonRows(source: string, questionColumn?: string): Row[] {
  return [...blocksOf(source.replace(/\r\n?/g, "\n"))].flatMap(({ text, line }) => {
    const value = parse(text, line);
    const key = listKey(value, line, questionColumn);
    const items = isObject(value) && key !== undefined ? value[key] : value;
    if (!Array.isArray(items)) return { line, value };
    const lineOf = lineFinder(text);
    return items.map((item, index) => ({
      line: line - 1 + lineOf(key === undefined ? [index] : [key, index]),
      value: item,
    }));
  });
}

/** The key of the list in a wrapper such as `{ "cases": [...] }`. */
function listKey(value: Json, line: number, questionColumn?: string): string | undefined {
  const isCase = (item: Json | undefined): boolean =>
    isObject(item) &&
    Object.keys(item).some((key) => key === "turns" || findColumn([key], "question", line, questionColumn));
  if (!isObject(value) || "turns" in value) return undefined;
  // A case can hold a list of its own, such as worked examples. A wrapper has no answer.
  if (isCase(value) && Object.keys(value).some((key) => key === "expect" || findColumn([key], "answer", line)))
    return undefined;
  const keys = Object.entries(value).flatMap(([key, list]) => (Array.isArray(list) && isCase(list[0]) ? [key] : []));
  if (keys.length > 1)
    throw badLine(line, `${keys.map(quote).join(" and ")} both hold cases. Keep one list in a file.`);
  return keys[0];
}

/** Each outermost `{...}` or `[...]`, with its first line. A JSON parser reads only one. */
function* blocksOf(text: string): Generator<{ text: string; line: number }> {
  let start = { index: 0, line: 1 };
  let line = 1;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "\n") line++;
    else if (token === "{" || token === "[") {
      if (depth++ === 0) start = { index, line };
    } else if (depth === 0) {
      // Comments, code fences and invisible characters may stand between cases.
      if (!/^(\/\/|#|```|\p{C})/u.test(token)) throw badLine(line, `a case must start with "{", not ${quote(token)}.`);
    } else if ((token === "}" || token === "]") && --depth === 0) {
      yield { text: text.slice(start.index, index + 1), line: start.line };
    }
  }
  if (depth > 0) yield { text: text.slice(start.index), line: start.line };
}

function parse(text: string, firstLine: number): Json {
  function errorAt(line: number, problem: string): Error {
    return badLine(firstLine + line - 1, line === 1 ? problem : `${problem} It starts on line ${firstLine}.`);
  }
  // An answer or an id of 19 digits keeps them as text.
  return parseJsonc(text, errorAt, (number) => JSON.parse(quoteInexactNumbers(number)));
}
