import { readArguments } from "../../values/read-json.js";
import { readBracketed } from "./bracketed.js";

const OPENING =
  /^(?:[ \t]*|[^\n:{]{1,20}:[ \t]*)(?:```(?:json)?[ \t]*)?(?=\{\s*"(?:thought|action|action_input)"\s*:)/im;
const NAME = /"action"\s*:\s*"([^"\n]{1,80})"/;
const INPUT = /"action_input"\s*:\s*/;

export interface JsonMove {
  name: string;
  /** As written: JSON for an object, and a string still in its quotes. */
  argument: string;
  closed: boolean;
  start: number;
  end: number;
}

/** A move written as `{"action": …, "action_input": …}`, which models have learned from other frameworks. */
export function findJsonMove(text: string): JsonMove | undefined {
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const { argument: body, closed, end } = readBracketed(text, opening.index + opening[0].length, undefined);
  const input = INPUT.exec(body);
  if (!input) return undefined;
  const from = input.index + input[0].length;
  const argument = valueAt(body, from);
  const [, name] = NAME.exec(body.slice(0, from) + body.slice(from + argument.length)) ?? [];
  return name ? { name, argument, closed, start: opening.index, end } : undefined;
}

function valueAt(json: string, start: number): string {
  if (json[start] === "{") return readBracketed(json, start, undefined).argument;
  if (json[start] === "[") return json.slice(start, readBracketed(json, start, undefined, true).end);
  if (json[start] !== '"') return json.slice(start).split(/[,}]/, 1)[0] ?? "";
  let end = start + 1;
  while (end < json.length && json[end] !== '"') end += json[end] === "\\" ? 2 : 1;
  return json.slice(start, end + 1);
}

/** Text without the quotes around it. Escapes are undone only if all of them are JSON's, so `"C:\data"` stays whole. */
export function unquoted(text: string): string {
  const read = text.startsWith('"') && text.endsWith('"') ? readArguments(`{"text":${text}}`) : undefined;
  if (read && read.problem === undefined && Object.keys(read.value).length === 1) return String(read.value.text);
  return text.replace(/^(["'`])([^"'`]*)\1$/, "$2");
}
