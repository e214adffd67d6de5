import type { Json, JsonObject } from "../types/json.js";
import { fingerprint } from "./json.js";
import { isObject } from "./object.js";
import { parseValue } from "./parse-json.js";
import { type Place, placeOf } from "./place.js";
import { clip } from "./text.js";

export type Read<Value> = { value: Value; problem?: never } | { problem: string };

const SEVERAL = "it holds more than one JSON value";
/** A citation, a link's text or a placeholder, if it is part of a sentence. */
const ASIDE = /\[(?!')[^[\]{}"“\n]{1,200}\]|\{[^[\]{}:\n]{1,200}\}/y;
/** A closing tag, or a model's end-of-turn token that its server left in. */
const CLOSING_MARK = /<\/[\w:-]{1,40}>|<[|｜][^<>\s]{1,40}>/g;
/** How far to look for the rest of a sentence. */
const REACH = 40;

/**
 * Reads JSON as models write it: fenced, after prose, with single quotes or trailing commas. Whatever has two
 * readings is refused, and so is a value that is cut off. `place` tells where a number is meant as text.
 */
export function readJson(text: string, place: Place = placeOf(undefined)): Read<Json> {
  const whole = parseValue(text, 0, place);
  if (whole.problem === undefined && !text.slice(whole.end).trim()) return { value: whole.value };
  if (/[[{]/.test(text)) return readAmongProse(text, place);
  return {
    problem: whole.problem !== undefined && /^\s*(?:"|-?\d\S*\s*$)/.test(text) ? whole.problem : "it is not JSON",
  };
}

function readAmongProse(text: string, place: Place): Read<Json> {
  const brackets = /[[\]{}]/g;
  let found: { value: Json; print: string; end: number } | undefined;
  for (let match = brackets.exec(text); match; match = brackets.exec(text)) {
    if ("]}".includes(match[0])) return { problem: `it is not valid JSON: a "${match[0]}" closes nothing` };
    const aside = asideAt(text, match.index);
    if (aside) {
      // After a list, "or rather [3, 5]" may be a correction.
      if (found && isList(found.value) && /^\[\s*-?\d/.test(aside)) return { problem: SEVERAL };
      brackets.lastIndex = match.index + aside.length;
      continue;
    }
    const parsed = parseValue(text, match.index, place);
    if (parsed.problem !== undefined) return parsed;
    const print = fingerprint(parsed.value);
    if (found && found.print !== print) return { problem: SEVERAL };
    found = { value: parsed.value, print, end: parsed.end };
    // One closing bracket too many adds nothing, but what a comma brings does.
    const [tail = "", more] = /^[\s\]}]*(,\s*(?:["']|\.\.\.|…))?/.exec(text.slice(parsed.end)) ?? [];
    if (more) return { problem: "the JSON goes on after its closing bracket" };
    brackets.lastIndex = parsed.end + tail.length;
  }
  if (!found) return { problem: "it is not JSON, or the JSON is part of a sentence" };
  // No list of words would tell "Hope that helps" from "No, it is 110" in every language.
  const hasAfterword = /[\p{L}\p{N}]/u.test(text.slice(found.end).replace(CLOSING_MARK, ""));
  return hasAfterword ? { problem: "words follow the JSON, and they may correct it" } : { value: found.value };
}

function asideAt(text: string, start: number): string | undefined {
  ASIDE.lastIndex = start;
  const [aside] = ASIDE.exec(text) ?? [];
  if (!aside) return undefined;
  const before =
    text
      .slice(Math.max(0, start - REACH), start)
      .split("\n")
      .at(-1) ?? "";
  const after = text.slice(ASIDE.lastIndex, ASIDE.lastIndex + REACH).split("\n")[0] ?? "";
  return /\p{L}/u.test(before.replace(/```\w*/, "") + after) ? aside : undefined;
}

function isList(value: Json): boolean {
  return Array.isArray(isObject(value) ? value.value : value);
}

/** A tool's arguments from the text that a model wrote, with no value changed, or the problem to send back to it. */
export function readArguments(text: string, schema?: JsonObject): Read<JsonObject> {
  if (!text.trim()) return { value: {} };
  // Some servers stream an empty object first, as a placeholder.
  const read = readJson(text.replace(/^\s*\{\s*\}\s*(?=\{)/, ""), placeOf(schema));
  if (read.problem !== undefined) return { problem: `${read.problem}: ${clip(text.toWellFormed(), 200)}` };
  // Some encode the arguments twice.
  if (typeof read.value === "string" && read.value.trimStart().startsWith("{"))
    return readArguments(read.value, schema);
  if (read.value === null) return { value: {} };
  return isObject(read.value) ? { value: read.value } : { problem: "they must be a JSON object" };
}
