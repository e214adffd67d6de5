import type { Json, RecordedEvent } from "@kangae/core";
import { jsonForTerminal, safeLine } from "./text.js";
import { createTreeWriter } from "./thought-tree.js";

export type Note = Extract<RecordedEvent, { type: "note" }>;

interface PlanNote {
  goal: string;
  revision: number;
  steps: { number: number; step: string; tool: string; status: string }[];
}

const MARKS: Record<string, string> = { pending: "[ ]", running: "[>]", done: "[x]", failed: "[!]" };
const ENDS: Record<string, string> = { skipped: "[not run]", stopped: "[stopped]", unknown: "[may have happened]" };

/** Any strategy may write a note named `plan`, so the shape is checked. */
export function planOf({ name, data }: Note): PlanNote | undefined {
  const plan = data as PlanNote | null;
  const isPlan =
    name === "plan" && Array.isArray(plan?.steps) && plan.steps.every((step) => typeof step?.step === "string");
  return isPlan ? plan : undefined;
}

export function checklist({ goal, revision, steps }: PlanNote): string[] {
  return [`Plan${revision > 0 ? ` (revision ${revision})` : ""}: ${safeLine(String(goal))}`, ...steps.map(stepLine)];
}

function stepLine({ number, step, tool, status }: PlanNote["steps"][number]): string {
  const line = `${MARKS[status] ?? ENDS[status] ?? "[?]"} ${number}. ${step}${tool === "none" ? "" : ` (${tool})`}`;
  return `  ${safeLine(line, 200)}`;
}

/** Turns notes into lines. A plan is shown whole when it is new or revised, and after that only where it has changed. */
export function createNoteWriter(): (note: Note) => string[] {
  const shown = new Map<string, string[]>();
  const treeLines = createTreeWriter();
  return (note) => {
    const drawn = treeLines(note);
    if (drawn) return drawn;
    const plan = planOf(note);
    if (!plan) return [`${capitalised(note.name)}: ${safeLine(describe(note.data), 400)}`];
    const before = shown.get(note.path);
    const lines = checklist(plan);
    shown.set(note.path, lines);
    return before && before[0] === lines[0] ? lines.filter((line) => !before.includes(line)) : lines;
  };
}

function capitalised(name: string): string {
  return safeLine(name.charAt(0).toUpperCase() + name.slice(1), 40);
}

/** By convention a note's `text` says it in one line. */
function describe(data: Json): string {
  const { text } = Object(data);
  if (typeof text === "string") return text;
  return typeof data === "string" ? data : jsonForTerminal(data);
}
