import type { Json } from "@kangae/core";
import { quoteInexactNumbers } from "@kangae/core/provider";
import { isObject, quote } from "../values.js";
import { findColumn } from "./columns.js";
import { badLine, type Row } from "./row.js";

const MAX_DEPTH = 64;
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?:\/\/|#|```).*|[^ \t\u00a0\u3000,:]/g;
const VALUE = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[^ \t\n,:{}[\]]+/g;

/** An outermost `{...}` or `[...]`. */
interface Block {
  line: number;
  start: number;
  end: number;
  /** The lines on which the objects of its lists start, by the list's key. A block that is a list has the key "". */
  itemLines: Map<string, number[]>;
}

/** Reads JSON Lines, a JSON list, or an object that holds one list of cases. The content decides, not the file's name. */
export function jsonRows(source: string, questionColumn?: string): Row[] {
  const text = source.replace(/\r\n?/g, "\n");
  const rows: Row[][] = [];
  for (const block of blocksOf(text)) {
    const value = parse(text.slice(block.start, block.end), block.line);
    const key = listKey(value, block.line, questionColumn);
    const items = isObject(value) && key !== undefined ? value[key] : value;
    const lines = block.itemLines.get(key ?? "") ?? [];
    if (!Array.isArray(items)) rows.push([{ line: block.line, value }]);
    else rows.push(items.map((item, index) => ({ line: lines[index] ?? block.line, value: item })));
  }
  return rows.flat();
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

/** `JSON.parse` gives no positions and lets a repeated key win in silence, so the brackets are walked first. */
function* blocksOf(text: string): Generator<Block> {
  const open: Set<string>[] = [];
  let block: Block = { line: 1, start: 0, end: 0, itemLines: new Map() };
  let line = 1;
  let outerKey = "";
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "\n") line++;
    else if (token === "{" || token === "[") {
      if (open.length === 0) {
        block = { line, start: index, end: text.length, itemLines: new Map() };
        outerKey = "";
      } else if (token === "{" && open.length === (outerKey ? 2 : 1)) {
        const lines = block.itemLines.get(outerKey) ?? [];
        lines.push(line);
        block.itemLines.set(outerKey, lines);
      }
      if (open.push(new Set()) > MAX_DEPTH)
        throw badLine(block.line, `the JSON is unclosed, or over ${MAX_DEPTH} levels deep.`);
    } else if (open.length === 0) {
      // Comments, code fences and invisible characters may stand between cases.
      if (!/^(\/\/|#|```|\p{C})/u.test(token)) throw badLine(line, `a case must start with "{", not ${quote(token)}.`);
    } else if (token === "}" || token === "]") {
      open.pop();
      if (open.length === 0) yield { ...block, end: index + 1 };
    } else if (token.length > 1 && token.startsWith('"') && /^\s*:/.test(text.substr(index + token.length, 8))) {
      const keys = open.at(-1) as Set<string>;
      if (keys.has(token)) throw badLine(line, `the key ${token} appears twice in one object. Remove one.`);
      keys.add(token);
      if (open.length === 1) outerKey = token.slice(1, -1);
    }
  }
  if (open.length > 0) yield block;
}

function parse(source: string, firstLine: number): Json {
  const text = withoutExtras(source);
  try {
    const value = JSON.parse(text);
    // An answer or an id of 19 digits keeps them as text.
    const exact = quoteInexactNumbers(text);
    return exact === text ? value : JSON.parse(exact);
  } catch (error) {
    const { message } = error as Error;
    // The parser gives no position for a word that does not belong, such as NaN, True or a curly quote.
    const stray = [...text.matchAll(VALUE)].find(([word]) => !/^(["\d]|-\d|(true|false|null)$)/.test(word));
    const position = Number(/at position (\d+)/.exec(message)?.[1] ?? stray?.index ?? 0);
    const line = firstLine + text.slice(0, position).split("\n").length - 1;
    const start = line === firstLine ? "" : `, which starts on line ${firstLine},`;
    const cause =
      stray?.index === position
        ? `${quote(stray[0])} is not a JSON value`
        : message.replace(/( in JSON| at position|, (\.\.\.)?").*/s, "");
    throw badLine(line, `the JSON${start} is broken (${cause}). Check its quotes, commas and brackets.`);
  }
}

/** Blanks out comments and trailing commas, which files written by hand have. Positions stay as they were. */
function withoutExtras(text: string): string {
  const extras = /("[^"\\\n]*(?:\\.[^"\\\n]*)*")|\/\/.*|,(?=\s*[\]}])/g;
  return text.replace(extras, (found, string) => string ?? " ".repeat(found.length));
}
