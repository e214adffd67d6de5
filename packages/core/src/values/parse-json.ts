import type { Json } from "../types/json.js";
import { fingerprint } from "./json.js";
import { isExactNumber } from "./json-text.js";
import { inside, type Place, wantsText } from "./place.js";
import { clip } from "./text.js";

// Repair libraries guess: they drop a stray backslash, an ellipsis or the first of two equal keys. This parser forgives
// only what has one reading: other quotes, bare keys, a trailing comma, a comment, a raw line break and Python's constants.

const MAX_DEPTH = 64;
const QUOTES: Record<string, string> = { '"': '"', "'": "'", "“": "”" };
const ESCAPES: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", "/": "/", "\\": "\\", '"': '"' };
const CONSTANTS = new Map(
  Object.entries({ true: true, false: false, null: null, True: true, False: false, None: null }),
);
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const WORD = /[^\s,:[\]{}"'/]*/y;
const SPACE = /\s*/y;
const ELLIPSIS = /\.\.\.|…/;
const INCOMPLETE = "the JSON is incomplete: a bracket or a quote is never closed";
const ABRIDGED = "an ellipsis or a comment stands in for part of the JSON. Write every value out";

export type Parsed = { value: Json; end: number; problem?: never } | { problem: string };

interface Cursor {
  text: string;
  at: number;
}

/** The value that begins at `start`, exactly as written, or why it cannot be had. */
export function parseValue(text: string, start: number, place: Place): Parsed {
  const cursor = { text, at: start };
  try {
    return { value: readValue(cursor, place, 0), end: cursor.at };
  } catch (error) {
    if (error instanceof SyntaxError) return { problem: error.message };
    throw error;
  }
}

function readValue(cursor: Cursor, place: Place, depth: number): Json {
  skipBlanks(cursor);
  const char = cursor.text[cursor.at] ?? "";
  if (char in QUOTES) return readString(cursor);
  if (char !== "{" && char !== "[") return readWord(cursor, place);
  if (depth === MAX_DEPTH) throw new SyntaxError(`the JSON is nested more than ${MAX_DEPTH} levels deep`);
  if (char === "{") return readObject(cursor, place, depth + 1);
  const items: Json[] = [];
  eachMember(cursor, "]", () => items.push(readValue(cursor, inside(place, items.length), depth + 1)));
  return items;
}

function readObject(cursor: Cursor, place: Place, depth: number): Json {
  const members = new Map<string, Json>();
  eachMember(cursor, "}", () => {
    const key = (cursor.text[cursor.at] ?? "") in QUOTES ? readString(cursor) : takeWord(cursor);
    skipBlanks(cursor);
    if (!take(cursor, ":")) throw unexpected(cursor, 'a ":"');
    const value = readValue(cursor, inside(place, key), depth);
    if (members.has(key) && fingerprint(members.get(key)) !== fingerprint(value)) {
      throw new SyntaxError(`the key ${JSON.stringify(clip(key, 60))} is given twice, with different values`);
    }
    members.set(key, value);
  });
  return Object.fromEntries(members);
}

function eachMember(cursor: Cursor, closer: string, readMember: () => void): void {
  cursor.at++;
  for (;;) {
    const hadComment = skipBlanks(cursor);
    if (take(cursor, closer)) {
      if (hadComment) throw new SyntaxError(ABRIDGED);
      return;
    }
    readMember();
    skipBlanks(cursor);
    if (take(cursor, closer)) return;
    if (!take(cursor, ",")) throw unexpected(cursor, `a "," or "${closer}"`);
  }
}

function readString(cursor: Cursor): string {
  const { text } = cursor;
  const closer = QUOTES[text[cursor.at++] ?? ""];
  let value = "";
  for (let from = cursor.at; cursor.at < text.length; ) {
    const char = text[cursor.at++];
    if (char !== closer && char !== "\\") continue;
    value += text.slice(from, cursor.at - 1);
    if (char === closer) return value;
    value += readEscape(cursor, closer);
    from = cursor.at;
  }
  throw new SyntaxError(INCOMPLETE);
}

function readEscape(cursor: Cursor, closer: string | undefined): string {
  const char = cursor.text[cursor.at++];
  if (char === undefined) throw new SyntaxError(INCOMPLETE);
  const meant = char === closer ? char : ESCAPES[char];
  if (meant) return meant;
  const hex = cursor.text.slice(cursor.at, cursor.at + 4);
  if (char !== "u" || !/^[\da-f]{4}$/i.test(hex)) {
    throw new SyntaxError(`\\${char.toWellFormed()} is not a JSON escape. Write every backslash in a string as \\\\`);
  }
  cursor.at += 4;
  return String.fromCharCode(Number.parseInt(hex, 16));
}

function readWord(cursor: Cursor, place: Place): Json {
  const word = takeWord(cursor);
  const constant = CONSTANTS.get(word);
  if (constant !== undefined) return constant;
  if (!NUMBER.test(word)) {
    if (cursor.at >= cursor.text.length) throw new SyntaxError(INCOMPLETE);
    throw new SyntaxError(`${clip(word, 60)} is not a JSON value. Write a finite number in digits, and text in quotes`);
  }
  const value = Number(word);
  if (String(value) === word) return value;
  // Version 1.0 and a 19-digit id can become text only here, where their spelling is still known.
  if (wantsText(place)) return word;
  if (isExactNumber(word)) return value;
  throw new SyntaxError(
    `the number ${clip(word, 60)} cannot be held exactly and would become ${value}. Send it as a string if the schema allows, or round it if its last digits do not matter`,
  );
}

function takeWord(cursor: Cursor): string {
  const word = takeMatch(cursor, WORD);
  if (ELLIPSIS.test(word)) throw new SyntaxError(ABRIDGED);
  if (!word) throw unexpected(cursor, "a value");
  return word;
}

/** Returns whether there was a comment. */
function skipBlanks(cursor: Cursor): boolean {
  const { text } = cursor;
  for (let hadComment = false; ; hadComment = true) {
    takeMatch(cursor, SPACE);
    const ending = text.startsWith("//", cursor.at) ? "\n" : text.startsWith("/*", cursor.at) ? "*/" : "";
    if (!ending) return hadComment;
    const end = text.indexOf(ending, cursor.at + 2);
    if (end < 0) throw new SyntaxError(INCOMPLETE);
    if (ELLIPSIS.test(text.slice(cursor.at, end))) throw new SyntaxError(ABRIDGED);
    cursor.at = end + ending.length;
  }
}

function take(cursor: Cursor, char: string): boolean {
  if (cursor.text[cursor.at] !== char) return false;
  cursor.at++;
  return true;
}

function takeMatch(cursor: Cursor, pattern: RegExp): string {
  pattern.lastIndex = cursor.at;
  const found = pattern.exec(cursor.text)?.[0] ?? "";
  cursor.at += found.length;
  return found;
}

function unexpected({ text, at }: Cursor, wanted: string): SyntaxError {
  const rest = text.slice(at, at + 20).toWellFormed();
  if (!rest) return new SyntaxError(INCOMPLETE);
  if (rest.search(ELLIPSIS) === 0) return new SyntaxError(ABRIDGED);
  return new SyntaxError(`it is not valid JSON: ${wanted} should come before ${JSON.stringify(rest)}`);
}
