import { readFile, stat } from "node:fs/promises";
import type { Playbook } from "@kangae/core";
import { decodeText } from "@kangae/formats";
import { lineFinder, parseJsonc } from "@kangae/formats/json";
import type { PlaybookData } from "../types.js";
import { checkPlaybook, checkSize, invalidPlaybook } from "./check.js";
import { createPlaybook } from "./create.js";

/** A playbook file, ready for `createAgent`. */
export async function readPlaybook(path: string): Promise<Playbook> {
  return createPlaybook(await readPlaybookData(path));
}

export async function readPlaybookData(path: string): Promise<PlaybookData> {
  const text = await readText(path);
  const data: unknown = parseJsonc(text, (line, problem) => invalidPlaybook(`${path}, line ${line}: ${problem}`));
  checkPlaybook(data, (part) => `${path}, line ${lineFinder(text)(part)}`);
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
