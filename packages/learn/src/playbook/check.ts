import { kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { PlaybookData } from "../types.js";

const FORMAT = 1;
const MAX_BYTES = 32 * 2 ** 20;
export const MAX_CALLS = 100;
export const MAX_LESSONS = 200;
const MAX_EXAMPLES = 50_000;
const MAX_TEXT = 20_000;

export type Path = (string | number)[];
type Check = (value: unknown, path: Path) => void;

export function invalidPlaybook(message: string): Error {
  return kangaeError("invalid_playbook", message);
}

/** `locate` says where a part is, such as `playbook.json, line 12`. */
export function checkPlaybook(data: unknown, locate: (path: Path) => string): asserts data is PlaybookData {
  function fail(path: Path, problem: string): never {
    const part = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key.slice(0, 40)}`)).join("");
    throw invalidPlaybook(`${locate(path)}: ${part.slice(1) || "a playbook"} ${problem}.`);
  }
  const must =
    (isRight: (value: unknown) => boolean, kind: string): Check =>
    (value, path) => {
      if (!isRight(value)) fail(path, `must be ${kind}`);
    };
  const list =
    (most: number, item: Check): Check =>
    (value, path) => {
      if (!Array.isArray(value)) fail(path, "must be a list");
      if (value.length > most) fail(path, `has ${value.length} entries, and the limit is ${most}`);
      for (const [index, inner] of value.entries()) item(inner, [...path, index]);
    };
  const object =
    (fields: Record<string, Check>, required: string[]): Check =>
    (value, path) => {
      if (!isObject(value)) fail(path, `must be an object with ${required.map((key) => `"${key}"`).join(" and ")}`);
      for (const [key, inner] of Object.entries(value)) {
        if (!Object.hasOwn(fields, key))
          fail([...path, key], `is unknown. The fields are ${Object.keys(fields).join(", ")}`);
        if (inner !== undefined) fields[key]?.(inner, [...path, key]);
      }
      for (const key of required) if (value[key] === undefined) fail(path, `needs "${key}"`);
    };
  const text = must(
    (value) => typeof value === "string" && value.length <= MAX_TEXT,
    `text in quotes, of at most ${MAX_TEXT} characters`,
  );
  const words: Check = (value, path) => {
    text(value, path);
    if (!(value as string).trim()) fail(path, "is empty");
  };
  const whole = (least: number, most: number): Check =>
    must(
      (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
      `a whole number from ${least} to ${most}`,
    );

  const call = object({ tool: words, input: must(isObject, "an object of arguments"), result: text }, [
    "tool",
    "input",
  ]);
  const seed = must((value) => typeof value === "string" || typeof value === "number", "text or a number");
  const example: Check = (value, path) => {
    object({ id: words, question: words, seed, calls: list(MAX_CALLS, call), answer: words }, ["question"])(
      value,
      path,
    );
    if (!Object(value).answer && !Object(value).calls?.length) fail(path, 'needs "answer" or "calls"');
  };

  // First, because a newer format may have fields that would be reported as mistakes.
  const { format } = Object(data);
  if (typeof format === "number" && format > FORMAT) {
    const cause = `${locate(["format"])}: this playbook is in format ${format}, and this Kangae reads up to ${FORMAT}.`;
    throw kangaeError("playbook_too_new", `${cause} Upgrade Kangae to use it.`);
  }
  const fields = {
    format: must((value) => value === FORMAT, String(FORMAT)),
    maxTokens: whole(100, 100_000),
    maxExamples: whole(0, 200),
    instructions: text,
    lessons: list(MAX_LESSONS, words),
    examples: list(MAX_EXAMPLES, example),
  };
  object(fields, ["format"])(data, []);
}

export function checkSize(bytes: number, name: string): void {
  if (bytes <= MAX_BYTES) return;
  throw invalidPlaybook(
    `${name} is ${Math.ceil(bytes / 2 ** 20)} MB, and the limit is ${MAX_BYTES / 2 ** 20} MB. Use fewer examples.`,
  );
}
