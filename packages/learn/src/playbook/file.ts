import { readFile, stat } from "node:fs/promises";
import type { Playbook } from "@kangae/core";
import { decodeText } from "@kangae/formats";
import { findNodeAtLocation, type Node, parse, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type { PlaybookData } from "../types.js";
import { checkPlaybook, checkSize, invalidPlaybook, type Path } from "./check.js";
import { createPlaybook } from "./create.js";

const MAX_DEPTH = 64;
/** People edit playbooks by hand, so comments and trailing commas are allowed. */
const LENIENT = { allowTrailingComma: true };

/** A playbook file, ready for `createAgent`. */
export async function readPlaybook(path: string): Promise<Playbook> {
  return createPlaybook(await readPlaybookData(path));
}

export async function readPlaybookData(path: string): Promise<PlaybookData> {
  const text = await readText(path);
  checkSyntax(text, path);
  const data: unknown = parse(text, [], LENIENT);
  checkPlaybook(data, (part: Path): string => {
    const offset = findNodeAtLocation(parseTree(text, [], LENIENT) as Node, part)?.offset ?? 0;
    return `${path}, line ${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  });
  return data;
}

/** The file's text. Each lesson and example has a line, so that a diff shows what was learned. */
export function formatPlaybook({ lessons = [], examples = [], ...settings }: PlaybookData): string {
  const list = (items: readonly unknown[]): string =>
    items.length === 0 ? "[]" : `[\n${items.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`;
  const fields = [
    ...Object.entries(settings).flatMap(([key, value]) =>
      value === undefined ? [] : `"${key}": ${JSON.stringify(value)}`,
    ),
    `"lessons": ${list(lessons)}`,
    `"examples": ${list(examples)}`,
  ];
  return `{\n  ${fields.join(",\n  ")}\n}\n`;
}

async function readText(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw invalidPlaybook(`There is no playbook file at ${path}. kangae learn makes one.`);
  checkSize(stats.size, path);
  try {
    return decodeText(await readFile(path)).text;
  } catch (error) {
    throw invalidPlaybook(`${path} cannot be read: ${(error as Error).message}`);
  }
}

function checkSyntax(text: string, path: string): void {
  const open: Set<string>[] = [];
  function fail(line: number, problem: string): never {
    throw invalidPlaybook(`${path}, line ${line + 1}: ${problem}.`);
  }
  function begin(_offset: number, _length: number, line: number): undefined {
    if (open.push(new Set()) > MAX_DEPTH) fail(line, `the JSON is over ${MAX_DEPTH} levels deep`);
  }
  function onObjectProperty(key: string, _offset: number, _length: number, line: number): void {
    if (open.at(-1)?.has(key)) fail(line, `the key ${JSON.stringify(key)} appears twice in one object. Remove one`);
    open.at(-1)?.add(key);
  }
  function onError(
    code: Parameters<typeof printParseErrorCode>[0],
    _offset: number,
    _length: number,
    line: number,
  ): void {
    const cause = printParseErrorCode(code)
      .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase();
    fail(line, `the JSON is broken (${cause}). Check its quotes, commas and brackets`);
  }
  const end = (): void => void open.pop();
  visit(
    text,
    { onObjectBegin: begin, onArrayBegin: begin, onObjectEnd: end, onArrayEnd: end, onObjectProperty, onError },
    LENIENT,
  );
}
