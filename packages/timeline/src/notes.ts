import type { Json, RecordedEvent } from "@kangae/core";
import type { Timeline } from "./timeline.js";

export type Note = Extract<RecordedEvent, { type: "note" }>;

export interface PlanStep {
  number: number;
  step: string;
  tool: string;
  status: string;
  /** In a parallel plan, the steps that this one waits for. */
  needs?: number[];
}

/** What the built-in strategies write, by the note's name. */
export interface NoteData {
  plan: { goal: string; revision: number; steps: PlanStep[] };
  replan: { decision: string; reason: string };
  node: {
    id: number;
    parent: number | null;
    text: string;
    thought?: string;
    score: number | null;
    rank: number | null;
  };
  path: { ids: number[]; solved?: boolean };
  "dead-end": { node: number };
  evaluation: { trial: number; text: string; pass: boolean | null; score: number | null };
  reflection: { trial: number; text: string };
  candidate: { text: string; votes: number };
  vote: { text: string; samples: number; votes?: number };
  round: { round: number; nodes: string[] };
  "node failed": { round: number; node: string; error: string };
  episode: { text: string; reward: number; done: boolean };
  transition: { to: string; kind: string };
  variable: { name: string; value: Json; previous: Json };
}

export type PanelKind = "plan" | "tree" | "trials" | "vote" | "graph" | "topics" | "episodes" | "notes";

/** The notes of one kind from one scope. */
export interface NoteGroup {
  kind: PanelKind;
  path: string;
  notes: Note[];
}

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === "string";
const number: Check = (value) => typeof value === "number";
const flag: Check = (value) => typeof value === "boolean";

function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

function orNull(check: Check): Check {
  return (value) => value === null || check(value);
}

function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

function fields(checks: Record<string, Check>): Check {
  return (value) => Object.entries(checks).every(([name, check]) => check(Object(value)[name]));
}

const planSteps = listOf(fields({ number, step: text, tool: text, status: text, needs: optional(listOf(number)) }));

/** Any strategy may use these names for something else, so a note is drawn specially only if it has the shape too. */
const KNOWN: Record<keyof NoteData, [PanelKind, Check]> = {
  plan: ["plan", fields({ goal: text, revision: number, steps: planSteps })],
  replan: ["plan", fields({ decision: text, reason: text })],
  node: [
    "tree",
    fields({
      id: number,
      parent: orNull(number),
      text,
      thought: optional(text),
      score: orNull(number),
      rank: orNull(number),
    }),
  ],
  path: ["tree", fields({ ids: listOf(number), solved: optional(flag) })],
  "dead-end": ["tree", fields({ node: number })],
  evaluation: ["trials", fields({ trial: number, text, pass: orNull(flag), score: orNull(number) })],
  reflection: ["trials", fields({ trial: number, text })],
  candidate: ["vote", fields({ text, votes: number })],
  vote: ["vote", fields({ text, samples: number, votes: optional(number) })],
  round: ["graph", fields({ round: number, nodes: listOf(text) })],
  "node failed": ["graph", fields({ round: number, node: text, error: text })],
  episode: ["episodes", fields({ text, reward: number, done: flag })],
  transition: ["topics", fields({ to: text, kind: text })],
  variable: ["topics", fields({ name: text })],
};

function kindOf({ name, data }: Note): PanelKind {
  if (!Object.hasOwn(KNOWN, name)) return "notes";
  const [kind, hasShape] = KNOWN[name as keyof NoteData];
  return hasShape(data) ? kind : "notes";
}

/** Whether the note is only a piece of a panel's picture, and would be noise among the steps. */
export function isDrawnWhole(note: Note): boolean {
  return ["plan", "node", "candidate"].includes(note.name) && kindOf(note) !== "notes";
}

export function noteText({ data }: Note): string {
  const said: unknown = Object(data).text;
  return typeof said === "string" ? said : typeof data === "string" ? data : JSON.stringify(data);
}

/** In the order of their first notes. */
export function groupNotes({ rows }: Pick<Timeline, "rows">): NoteGroup[] {
  const groups = new Map<string, NoteGroup>();
  for (const row of rows) {
    if (row.kind !== "event" || row.event.type !== "note") continue;
    const { event } = row;
    const kind = kindOf(event);
    // A conversation moves through topics in many scopes, and is still one journey.
    const path = kind === "notes" || kind === "topics" || kind === "episodes" ? "" : event.path;
    const group = groups.get(`${kind} ${path}`) ?? { kind, path, notes: [] };
    group.notes.push(event);
    groups.set(`${kind} ${path}`, group);
  }
  return [...groups.values()];
}

export function dataOf<Name extends keyof NoteData>(notes: readonly Note[], name: Name): NoteData[Name][] {
  return notes.filter((note) => note.name === name).map(({ data }) => data as NoteData[Name]);
}
