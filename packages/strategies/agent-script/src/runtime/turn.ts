import type { Json, JsonObject, Run } from "@kangae/core";
import type { Expression, Program } from "../program.js";
import type { AgentScriptPrompts } from "../prompts.js";
import type { MappedTarget } from "../targets/mapping.js";
import { safeLine } from "../text.js";
import { evaluate } from "./evaluate.js";
import { bounded, isEqual, quote } from "./values.js";

/** What stays the same from turn to turn. */
export interface Script {
  program: Program;
  targets: ReadonlyMap<string, MappedTarget>;
  prompts: AgentScriptPrompts;
  /** The host's values for variables. */
  supplied: JsonObject;
}

/** Everything that one turn changes. A resume rebuilds it, by running the turn again against the journal. */
export interface Turn extends Script {
  variables: Map<string, Json>;
  system: JsonObject;
  topic: string;
  transitions: number;
  modelCalls: number;
  /** The last reply asked for a variable, so the next turn begins in the same subagent. */
  isCollecting: boolean;
  ending?: "escalated" | "sessionEnded";
  /** Records the state so far, since the actions that changed it stand even if the turn never ends. */
  keep?(): void;
}

export function note(run: Run, name: string, text: string, data: object): void {
  run.note(name, { text: safeLine(text, 300), ...data });
}

export function warn(run: Run, code: string, text: string): void {
  note(run, "warning", text, { code });
}

export function valueIn(run: Run, turn: Turn, expression: Expression, outputs: JsonObject = {}): Json {
  const { variables, system } = turn;
  return evaluate(expression, { variables, system, outputs, warn: (code, text) => warn(run, code, text) });
}

export function setVariable(run: Run, turn: Turn, name: string, value: Json): void {
  const previous = turn.variables.get(name) ?? null;
  if (isEqual(previous, bounded(value))) return;
  turn.variables.set(name, value);
  turn.keep?.();
  note(run, "variable", `${name} = ${quote(value)}`, { name, value, previous });
}
