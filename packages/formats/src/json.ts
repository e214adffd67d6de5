import type { Json } from "@kangae/core";
import { findNodeAtLocation, type Node, parseTree, printParseErrorCode, visit } from "jsonc-parser";

const MAX_DEPTH = 64;
const LENIENT = { allowTrailingComma: true };
/** Words from other languages, and their quotes. Any other stray word may be a secret, so it is not repeated. */
const FOREIGN = /^(?:(?:NaN|Infinity|True|False|None|undefined)$|['“”‘’])/;

type Path = readonly (string | number)[];

/** Reads JSON as people write it, with comments and trailing commas. A repeated key is refused. Lines count from 1. */
export function parseJsonc(
  text: string,
  errorAt: (line: number, problem: string) => Error,
  readNumber: (source: string) => Json = Number,
): Json {
  // The library's own `parse` lets a repeated key win, and takes a key named `__proto__` for a prototype.
  const open: { entries: Map<string | number, Json>; key?: string }[] = [];
  let whole: Json = null;

  function add(value: Json): void {
    const parent = open.at(-1);
    if (parent) parent.entries.set(parent.key ?? parent.entries.size, value);
    else whole = value;
  }
  function begin(_offset: number, _length: number, line: number): undefined {
    if (open.push({ entries: new Map() }) > MAX_DEPTH)
      throw errorAt(line + 1, `the JSON is over ${MAX_DEPTH} levels deep.`);
  }
  function onObjectProperty(key: string, _offset: number, _length: number, line: number): void {
    const parent = open.at(-1) as (typeof open)[number];
    if (parent.entries.has(key))
      throw errorAt(line + 1, `the key ${JSON.stringify(key)} appears twice in one object. Remove one.`);
    parent.key = key;
  }
  function onError(
    code: Parameters<typeof printParseErrorCode>[0],
    offset: number,
    length: number,
    line: number,
  ): void {
    const word = FOREIGN.exec(text.slice(offset, offset + length))?.[0];
    const cause = word
      ? `"${word}" is not a JSON value`
      : printParseErrorCode(code)
          .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
          .toLowerCase();
    throw errorAt(line + 1, `the JSON is broken (${cause}). Check its quotes, commas and brackets.`);
  }

  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: () => add(Object.fromEntries(open.pop()?.entries ?? [])),
      onArrayEnd: () => add([...(open.pop()?.entries.values() ?? [])]),
      onLiteralValue: (value, offset, length) =>
        add(typeof value === "number" ? readNumber(text.slice(offset, offset + length)) : value),
      onObjectProperty,
      onError,
    },
    LENIENT,
  );
  return whole;
}

/** For text that `parseJsonc` accepts, finds the line on which a part starts. It is quickest when asked in order. */
export function lineFinder(text: string): (path: Path) => number {
  const tree = parseTree(text, [], LENIENT) as Node;
  let last = { offset: 0, line: 1 };
  return (path) => {
    const offset = findNodeAtLocation(tree, [...path])?.offset ?? 0;
    const from = offset < last.offset ? { offset: 0, line: 1 } : last;
    last = { offset, line: from.line + text.slice(from.offset, offset).split(/\r\n?|\n/).length - 1 };
    return last.line;
  };
}
