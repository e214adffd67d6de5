import type { Engine } from "../engine/engine.js";
import type { Scope } from "../engine/scope.js";
import type { PreparedTool } from "../engine/scope-parts.js";
import type { Write } from "../journal/entries.js";
import { clearanceId } from "../journal/ids.js";
import { isBeforeRestart } from "../journal/run-log.js";
import { editedInput, flowNames } from "../journal/writes.js";
import type { Json } from "../types/json.js";
import type { ToolCall } from "../types/message.js";
import { coerce } from "../values/coerce.js";
import { fingerprint } from "../values/json.js";
import { toJson } from "../values/to-json.js";

/** A tool call that a strategy has made. */
export interface PendingCall {
  /** The id of the call's effect, to which its questions belong. */
  id: string;
  scope: Scope;
  call: ToolCall;
  /** Left out when there is no such tool. */
  prepared?: PreparedTool;
  /** The position of the last outcome that the caller had heard of. */
  calledAtSeq: number;
  /** In a program, its `newest` when it made the call. */
  buildsOn?: number;
  /** Why the strategy wants a person to approve the call. */
  ask?: string;
}

/** A call whose tool exists, and whose arguments are valid. */
export interface KnownCall extends PendingCall {
  prepared: PreparedTool;
  /** The fingerprint of what the schema made of the arguments, if it changed them. */
  print?: string;
  /** What `beforeTool` made of it. */
  passed?: Passed;
}

export function printOf(given: Json, validated: unknown): string | undefined {
  const made = toJson(validated);
  return JSON.stringify(made) === JSON.stringify(given) ? undefined : fingerprint(made);
}

/** Two agents may each have a tool of one name. Whether that is one tool cannot be told from the journal. */
export function isInOtherAgent({ log, agentNames }: Engine, flows: readonly string[], { id }: PendingCall): boolean {
  const agentsAmong = (names: readonly string[]): string => names.filter((name) => agentNames.has(name)).join();
  return agentsAmong(flows) !== agentsAmong(flowNames(log, id));
}

/** A test for calls with these arguments. What validation mends or strips, such as "5" for 5, makes no difference. */
export function sameArguments({
  call,
  prepared,
  print,
}: PendingCall & Pick<KnownCall, "print">): (other: Pick<Write, "call" | "edited" | "print">) => boolean {
  const own = [meaningOf(call.input, prepared), print];
  const isOwn = (input: Json | undefined): boolean => input !== undefined && own.includes(meaningOf(input, prepared));
  return (other) =>
    isOwn(other.call.input) || isOwn(other.edited) || (other.print !== undefined && own.includes(other.print));
}

export function meaningOf(input: Json, prepared: PreparedTool | undefined): string {
  return fingerprint(coerce(input, prepared?.schema.json));
}

/** Whether the journal holds this same call under its id. Nothing, if it holds none. */
export function isRecordedCall({ log, strict }: Engine, pending: PendingCall): boolean | undefined {
  const recorded = log.calls.get(pending.id);
  if (!recorded) return undefined;
  if (recorded.type !== "tool-call" || recorded.call.name !== pending.call.name) return false;
  // A write that was started must not be made again by a flow that has taken its name.
  if (isFlow(pending) && log.toolStarts.has(pending.id)) return false;
  return strict
    ? fingerprint(recorded.call.input) === fingerprint(pending.call.input)
    : sameArguments(pending)(recorded);
}

/** The identical call that a restart left open, if a person was asked about it or it had started. */
export function callLeftByRestart(engine: Engine, pending: PendingCall): string | undefined {
  const { log } = engine;
  if (!log.restart) return undefined;
  const isSame = sameArguments(pending);
  return [...log.questionsOf.keys(), ...log.doubts].find((id) => {
    const entry = log.calls.get(id);
    if (entry?.type !== "tool-call" || !isBeforeRestart(log, entry) || entry.call.name !== pending.call.name)
      return false;
    const isSpent = log.outcomes.has(id) || log.outcomes.has(clearanceId(id)) || log.continued.has(id);
    const flows = flowNames(log, id);
    // A flow may wrap a tool of its own name, and must leave that tool's approval to it.
    const isSameKind =
      !isFlow(pending) || (!log.toolStarts.has(id) && flows.join() === flowNames(log, pending.id).join());
    const fits = isSameKind && !isInOtherAgent(engine, flows, pending);
    return !isSpent && fits && isSame({ call: entry.call, edited: editedInput(log, id) });
  });
}

function isFlow({ prepared }: PendingCall): boolean {
  return prepared !== undefined && "flow" in prepared.tool;
}

/** A call that may run now. */
export interface Cleared {
  input: unknown;
  /** A person's replacement for the model's arguments. */
  edited?: Json;
  /** A hook's replacement for either. */
  replaced?: Json;
  /** The key of the earlier call that this one is another attempt at. */
  key?: string;
}

/** Arguments that the hooks have let through. */
export interface Passed extends Pick<Cleared, "input" | "replaced"> {
  /** What a person must be asked first. */
  ask?: string;
}
