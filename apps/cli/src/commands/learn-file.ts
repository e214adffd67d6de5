import { copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { kangaeError } from "@kangae/core";
import { formatPlaybook, type PlaybookData, readPlaybookData } from "@kangae/learn";
import { usageError } from "../exit.js";
import { count } from "../view/text.js";
import { isWritable } from "./eval-files.js";

/** Found before anything is spent. Only a playbook is ever replaced. */
export async function checkOut(file: string): Promise<void> {
  if (!file || !isWritable(dirname(file)))
    throw usageError(`"${file}" cannot be written. Name a file in a folder that exists.`);
  if (!existsSync(file)) return;
  await readPlaybookData(file).catch((error) => {
    throw usageError(
      `${file} exists, and is left alone because it is not a playbook. Choose another --out. (${error.message})`,
    );
  });
}

/** Says what it wrote. An earlier playbook may have been edited by hand, so it is kept beside the new one. */
export function writePlaybook(file: string, playbook: PlaybookData): string {
  const text = formatPlaybook(playbook);
  const replaces = existsSync(file) && readFileSync(file, "utf8") !== text;
  try {
    if (replaces) copyFileSync(file, `${file}.bak`);
    writeFileSync(`${file}.${process.pid}`, text);
    renameSync(`${file}.${process.pid}`, file);
  } catch (error) {
    const mend = "The runs are saved: add --resume to write it without running them again.";
    throw kangaeError("write_failed", `${file} cannot be written (${(error as Error).message}). ${mend}`, error);
  }
  const { instructions, lessons = [], examples = [] } = playbook;
  const parts = [
    instructions && "instructions",
    lessons.length > 0 && count(lessons.length, "lesson"),
    count(examples.length, "example"),
  ];
  return `Wrote ${file}: ${parts.filter(Boolean).join(", ")}.${replaces ? ` The earlier one is now ${file}.bak.` : ""}`;
}
