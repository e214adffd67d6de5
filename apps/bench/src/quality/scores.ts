import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Cost } from "./meter.js";

/** One row under one arm. It holds no text from the data, so it can be committed. */
export interface Score extends Cost {
  arm: string;
  set: string;
  id: string;
  right: 0 | 1;
  /** Left out when a reply came from the cache. */
  seconds?: number;
}

export function readScores(file: string): Score[] {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export function addScore(file: string, score: Score): void {
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `${JSON.stringify(score)}\n`);
}
