import type { Json, JsonObject, Tool } from "@kangae/core";
import { type Attempt, readRows, type Setting, type Split, type Task } from "./task.js";

interface Declared {
  name: string;
  description: string;
  parameters: JsonObject;
}

/** The values that each parameter may have. With `""` among them, it may be left out. */
type Allowed = Record<string, Json[]>;

interface Row {
  id: string;
  question: string;
  functions: Declared[];
  possibleAnswers: Record<string, Allowed>[];
}

const JSON_TYPES: Record<string, string> = { dict: "object", float: "number", tuple: "array" };

export function bfcl(setting: Setting, split: Split, count: number): Task[] {
  return readRows<Row>(setting, "bfcl", split, count).map(({ id, question, functions, possibleAnswers }) => {
    const isRight = ({ calls }: Attempt): boolean => areRightCalls(possibleAnswers, calls);
    const calls = possibleAnswers
      .flatMap((call) => Object.entries(call))
      .map(([name, allowed]) => ({ name: toolName(name), input: firstAllowed(allowed) }));
    const expect = calls.length > 0 ? { calls } : undefined;
    return { id, question, tools: functions.map(toolFor), firstReplyOnly: true, agent: "bfcl", expect, isRight };
  });
}

function firstAllowed(allowed: Allowed): JsonObject {
  function chosen(value: Json): Json {
    if (Array.isArray(value)) return value.map(chosen);
    return value !== null && typeof value === "object" ? firstAllowed(value as Allowed) : value;
  }
  return Object.fromEntries(
    Object.entries(allowed).flatMap(([key, values]) => {
      const [first = ""] = [values].flat();
      return first === "" ? [] : [[key, chosen(first)]];
    }),
  );
}

function toolFor({ name, description, parameters }: Declared): Tool {
  return {
    name: toolName(name),
    description,
    input: jsonSchema(parameters),
    effect: "read",
    execute: () => "Not run.",
  };
}

/** Hosted APIs refuse dots. */
function toolName(name: string): string {
  return name.replaceAll(".", "_");
}

function jsonSchema({ type, properties, items, optional: _, ...rest }: JsonObject): JsonObject {
  const members = Object.entries(properties ?? {}).map(([name, schema]) => [name, jsonSchema(Object(schema))]);
  return {
    ...(type && type !== "any" ? { type: JSON_TYPES[String(type)] ?? type } : {}),
    ...rest,
    ...(properties ? { properties: Object.fromEntries(members) } : {}),
    ...(items ? { items: jsonSchema(Object(items)) } : {}),
  };
}

/** Each expected call must be matched by a call of its own, in any order. */
export function areRightCalls(expected: Row["possibleAnswers"], calls: Attempt["calls"]): boolean {
  if (expected.length !== calls.length) return false;
  const [first, ...rest] = expected;
  if (!first) return true;
  const [[name, allowed]] = Object.entries(first) as [[string, Allowed]];
  return calls.some(
    (call, index) =>
      call.name === toolName(name) &&
      fitsMembers(allowed, call.input) &&
      areRightCalls(rest, calls.toSpliced(index, 1)),
  );
}

function fitsMembers(allowed: Allowed, given: JsonObject): boolean {
  if (Object.keys(given).some((key) => !Object.hasOwn(allowed, key))) return false;
  return Object.entries(allowed).every(([key, values]) =>
    [values].flat().some((value) => (given[key] === undefined ? value === "" : fits(value, given[key]))),
  );
}

function fits(allowed: Json, given: Json | undefined): boolean {
  if (typeof allowed === "string") return typeof given === "string" && plain(allowed) === plain(given);
  if (Array.isArray(allowed)) {
    return (
      Array.isArray(given) && given.length === allowed.length && allowed.every((item, at) => fits(item, given[at]))
    );
  }
  if (allowed === null || typeof allowed !== "object") return allowed === given;
  return typeof given === "object" && given !== null && fitsMembers(allowed as Allowed, given as JsonObject);
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/[ ,./\-_*^]/g, "")
    .replaceAll("'", '"');
}
