import type { EntryOf } from "./entries.js";
import { flowsAround, WHOLE_RUN } from "./ids.js";
import type { Pool } from "./pool.js";
import { isBeforeRestart, type RunLog } from "./run-log.js";
import { toolResultOf } from "./tool-results.js";
import { keyOf } from "./writes.js";

export interface LoggedProgram {
  id: string;
  /** `left` when a restart came before its end. */
  state: "done" | "threw" | "left" | "open";
  /** The keys of the writes that it made, or whose results it took. */
  keys: Set<string>;
}

/** The run's programs, in the order they started. */
export function programsOf(pool: Pool, run: RunLog): LoggedProgram[] {
  const programs = new Map<string, LoggedProgram>();
  for (const entry of run.calls.values()) {
    if (entry.type !== "tool-call") continue;
    const { id } = entry;
    if (entry.isProgram) programs.set(id, { id, state: stateOf(pool, run, entry), keys: new Set() });
    const outcome = run.outcomes.get(id)?.outcome;
    const write = run.writeIds.has(id) ? id : outcome?.kind === "tool" && outcome.reused;
    if (write) for (const flow of flowsAround(id, WHOLE_RUN)) programs.get(flow)?.keys.add(keyOf(run, write));
  }
  return [...programs.values()];
}

function stateOf(pool: Pool, run: RunLog, entry: EntryOf<"tool-call">): LoggedProgram["state"] {
  const outcome = run.outcomes.get(entry.id)?.outcome;
  if (outcome?.kind === "tool") return toolResultOf(pool, entry.call, outcome).isError ? "threw" : "done";
  return isBeforeRestart(run, entry) ? "left" : "open";
}
