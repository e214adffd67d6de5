import { accessSync, constants, existsSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { kangaeError } from "@kangae/core";
import { formatCsv, formatHtml, type Report } from "@kangae/eval";
import { usageError } from "../exit.js";
import type { EvalFlags } from "./eval-flags.js";

/** A bad path is better found before a long evaluation than after it. */
export function checkOutputs(casesFile: string, { csv, html }: EvalFlags): void {
  if (csv && html && resolve(csv) === resolve(html)) throw usageError("--csv and --html need different files.");
  const cases = statSync(casesFile, { bigint: true });
  for (const file of [csv, html]) {
    if (file === undefined) continue;
    const existing = existsSync(file) ? statSync(file, { bigint: true }) : undefined;
    if (existing?.ino === cases.ino && existing.dev === cases.dev) {
      throw usageError(`${file} holds the cases. Write the results to another file.`);
    }
    if (!file || existing?.isDirectory() || !isWritable(existing ? file : dirname(file))) {
      throw usageError(`"${file}" cannot be written. Name a file in a folder that exists.`);
    }
  }
}

export function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export function writeOutputs(report: Report, title: string, { csv, html }: EvalFlags): void {
  try {
    if (html) writeFileSync(html, formatHtml(report, title));
    if (csv) writeFileSync(csv, formatCsv(report));
  } catch (error) {
    const mend = "The runs are saved: add --resume to write them out without running them again.";
    throw kangaeError("write_failed", `The results cannot be written (${(error as Error).message}). ${mend}`, error);
  }
}
