import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Figures } from "./figures.js";

export interface Row {
  id: string;
  runId: string;
  /** Both are left out until the game has been played to its end. `reflexion` includes its first trial, and is not played with a playbook. */
  react?: Figures;
  reflexion?: Figures;
}

export function readResults(file: string): Row[] {
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];
}

/** Renamed into place, so that an interruption leaves the file whole. */
export function saveResults(file: string, rows: readonly Row[]): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.part`, `${JSON.stringify(rows, null, 2)}\n`);
  renameSync(`${file}.part`, file);
}
