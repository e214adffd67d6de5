import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Receptacle {
  name: string;
  type: string;
  at: string;
  openable?: boolean;
  opened?: boolean;
}

export interface Thing {
  name: string;
  type: string;
  /** The receptacles that hold it. There may be two. */
  in: string[];
  at: string[];
  is: string[];
}

/** One of ALFWorld's games. Only what the world prints may be shown to an agent. */
export interface Game {
  id: string;
  question: string;
  goal: { kind: string; object: string; target: string };
  start: string;
  receptacles: Receptacle[];
  objects: Thing[];
  canContain: Record<string, string[]>;
}

export function readRows<Row>(name: string): Row[] {
  const corpus = process.env.KANGAE_CORPUS;
  if (!corpus) throw new Error("Set KANGAE_CORPUS to the folder that holds benchmarks/alfworld.");
  const text = readFileSync(join(corpus, "benchmarks/alfworld", `${name}.jsonl`), "utf8");
  return text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
}

export function firstOfEachKind(games: readonly Game[]): Game[] {
  return games.filter((game) => games.find(({ goal }) => goal.kind === game.goal.kind) === game);
}

/** A win is likeliest where there are few places to search. */
export function smallestOfEachKind(games: readonly Game[]): Game[] {
  return firstOfEachKind(games.toSorted((a, b) => a.receptacles.length - b.receptacles.length));
}
