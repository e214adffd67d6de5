import type { RecordedEvent } from "@kangae/core";
import type { Step, Timeline } from "@kangae/timeline";
import { STATES } from "./summary.js";
import { safeLine, safeText } from "./text.js";

// A program may make thousands of calls. The first few show what it does, and after those only the unusual ones matter.

type Call = Extract<RecordedEvent, { type: "tool-call" }>;

const FIRST_CALLS = 5;
const LAST_CALLS = 2;
const MAX_FAILURES = 10;
const CALLS_A_LINE = 100;
const MAX_SOURCE_LINES = 40;

export function programLines({ input }: Call): string[] {
  const lines = typeof input.code === "string" ? safeText(input.code).trim().split("\n") : [];
  const rest = lines.length - MAX_SOURCE_LINES;
  const shown = lines.slice(0, MAX_SOURCE_LINES).map((line) => `> ${line.length > 300 ? safeLine(line, 300) : line}`);
  return rest > 0 ? [...shown, `> … ${rest} more lines`] : shown;
}

/** For a stored run: by id, the lines that stand for a call that is left out. One line stands for each stretch. */
export function programFolds({ steps, asks }: Timeline): Map<string, string[]> {
  const callsOf = new Map<string, Step[]>();
  for (const step of steps) {
    if (step.call.type !== "tool-call") continue;
    if (step.call.isProgram) callsOf.set(step.call.id, []);
    callsOf.get(step.call.path)?.push(step);
  }

  const asked = new Set(asks.map(({ step }) => step));
  const folds = new Map<string, string[]>();
  for (const calls of callsOf.values()) {
    const unusual = new Set(calls.filter(({ state }) => state !== "done" && state !== "reused").slice(0, MAX_FAILURES));
    let stretch: Step[] = [];
    for (const [index, step] of calls.entries()) {
      const isInside = index >= FIRST_CALLS && index < calls.length - LAST_CALLS;
      if (isInside && !unusual.has(step) && !asked.has(step.call.step)) {
        stretch.push(step);
        continue;
      }
      const [first, second] = stretch;
      if (first && second) {
        for (const { call } of stretch) folds.set(call.id, []);
        folds.set(first.call.id, [`${first.call.step}–${stretch.at(-1)?.call.step}. ${counted(stretch)}`]);
      }
      stretch = [];
    }
  }
  return folds;
}

function counted(steps: readonly Step[]): string {
  const counts = new Map<string, number>();
  for (const { title, state } of steps) {
    const kind = safeLine(title, 64) + (state === "done" ? "" : ` (${STATES[state]})`);
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  return `More calls: ${[...counts].map(([kind, count]) => `${count} to ${kind}`).join(", ")}`;
}

/** For a run as it goes: after a program's first calls, only its first failures and now and then the step. */
export function withProgramsFolded(linesOf: (event: RecordedEvent) => string[]): (event: RecordedEvent) => string[] {
  const programs = new Map<string, { calls: number; failures: number }>();
  const withheld = new Map<string, string[]>();
  const inside = (lines: string[]): string[] => lines.map((line) => `│ ${line}`);
  return (event) => {
    if (event.type === "hook" && programs.has(event.path)) return withheld.has(event.id) ? [] : inside(linesOf(event));
    if (event.type !== "tool-call" && event.type !== "tool-result") return linesOf(event);
    const isFirst = event.type === "tool-call" && event.inProgram && !programs.has(event.path);
    if (isFirst) programs.set(event.path, { calls: 0, failures: 0 });
    const program = programs.get(event.path);
    if (!program) return linesOf(event);
    if (event.type === "tool-call") {
      if (++program.calls <= FIRST_CALLS) return inside(linesOf(event));
      withheld.set(event.id, linesOf(event));
      return program.calls % CALLS_A_LINE === 0 ? inside([`… at step ${event.step}`]) : [];
    }
    const action = withheld.get(event.id);
    withheld.delete(event.id);
    const isShown = !action || (event.message.isError && ++program.failures <= MAX_FAILURES);
    return isShown ? inside([...(action ?? []), ...linesOf(event)]) : [];
  };
}
