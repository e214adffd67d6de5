import { stat } from "node:fs/promises";
import { kangaeError, type ToolContext } from "@kangae/core";
import picomatch from "picomatch";
import { inPool } from "../pool/index.js";
import { firstFew } from "../shared/text.js";
import { type Area, locate, shownPath, walk } from "./area.js";
import { openView } from "./opening.js";
import { maxListed, shortList } from "./reading.js";

const excerptLength = 300;

export interface GrepInput {
  pattern: string;
  path?: string;
  glob?: string;
}

export async function findFiles(area: Area, { pattern }: { pattern: string }, signal: AbortSignal): Promise<string> {
  const { files, unread } = await walk(area, area.root, signal);
  return report(await matchingGlob(files, pattern, signal), unread);
}

export async function grepFiles(
  area: Area,
  { pattern, path = ".", glob }: GrepInput,
  signal: AbortSignal,
  cite: ToolContext["cite"],
): Promise<string> {
  const expression = compile(pattern);
  const start = locate(area, path);
  const isFolder = (await stat(start)).isDirectory();
  const { files, unread } = isFolder
    ? await walk(area, start, signal)
    : { files: [shownPath(area, start)], unread: [] };
  const found: string[] = [];
  const partly: string[] = [];
  for (const file of glob ? await matchingGlob(files, glob, signal) : files) {
    signal.throwIfAborted();
    if (found.length > maxListed) break;
    const lines = await openView(area, locate(area, file), {}, signal).then(
      (view) => {
        if (view.notes.length > 0) partly.push(`${file}: ${firstFew(view.notes, 3, " ")}`);
        return view.lines.map((line) => line.normalize("NFC"));
      },
      (error) => {
        if (!isFolder) throw error;
        unread.push(file);
        return [];
      },
    );
    const before = found.length;
    const positions = await inPool("positions", [lines, expression], signal);
    positions.forEach((position, index) => {
      if (position >= 0 && found.length <= maxListed)
        found.push(`${file}:${index + 1}: ${excerpt(lines[index] ?? "", position)}`);
    });
    if (found.length > before && before < maxListed) cite({ id: file });
  }
  return report(found, unread) + (partly.length > 0 ? `\n(${firstFew(partly, 3, " ")})` : "");
}

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern.normalize("NFC"), "i");
  } catch (error) {
    throw kangaeError("invalid_pattern", `${(error as Error).message}. Put \\ before a symbol to match it as it is.`);
  }
}

/** A pattern with no folder in it, such as `*.md`, matches at any depth. */
async function matchingGlob(files: string[], glob: string, signal: AbortSignal): Promise<string[]> {
  const anchored = glob.includes("/") ? glob : `**/${glob}`;
  const expression = picomatch.makeRe(anchored.normalize("NFC"), { dot: true, nocase: true });
  const found = await inPool("positions", [files.map((file) => file.normalize("NFC")), expression], signal);
  return files.filter((_, index) => found[index] !== -1);
}

function excerpt(line: string, position: number): string {
  const start = line.length > excerptLength ? Math.max(0, position - excerptLength / 3) : 0;
  const end = start + excerptLength;
  return `${start > 0 ? "…" : ""}${line.slice(start, end).toWellFormed()}${end < line.length ? "…" : ""}`;
}

function report(found: string[], unread: string[]): string {
  const result = found.length > 0 ? shortList(found, "Use a narrower pattern.") : "No match.";
  if (unread.length === 0) return result;
  return `${result}\n(Not text or not readable, so not searched: ${firstFew(unread, 5)})`;
}
