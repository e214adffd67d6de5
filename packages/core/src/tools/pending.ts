import type { Engine } from "../engine/engine.js";
import type { Scope } from "../engine/scope.js";
import type { Write } from "../journal/entries.js";
import { clearanceId } from "../journal/ids.js";
import { isBeforeRestart, type RunLog } from "../journal/run-log.js";
import { editedInput } from "../journal/writes.js";
import type { Json } from "../types/json.js";
import type { ToolCall } from "../types/message.js";
import { coerce } from "../values/coerce.js";
import { fingerprint } from "../values/json.js";
import type { PreparedTool } from "./prepare.js";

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
}

export type KnownCall = Required<PendingCall>;

/** A test for calls with these arguments. Slips that validation would mend, such as "5" for 5, make no difference. */
export function sameArguments({ call, prepared }: PendingCall): (other: Pick<Write, "call" | "edited">) => boolean {
  const meaning = (input: Json): string => meaningOf(input, prepared);
  const own = meaning(call.input);
  return (other) => meaning(other.call.input) === own || (other.edited !== undefined && meaning(other.edited) === own);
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
export function callLeftByRestart(log: RunLog, pending: PendingCall): string | undefined {
  if (!log.restart) return undefined;
  const isSame = sameArguments(pending);
  return [...log.questionsOf.keys(), ...log.doubts].find((id) => {
    const entry = log.calls.get(id);
    if (entry?.type !== "tool-call" || !isBeforeRestart(log, entry) || entry.call.name !== pending.call.name)
      return false;
    const isSpent = log.outcomes.has(id) || log.outcomes.has(clearanceId(id)) || log.continued.has(id);
    const fits = !isFlow(pending) || !log.toolStarts.has(id);
    return !isSpent && fits && isSame({ call: entry.call, edited: editedInput(log, id) });
  });
}

function isFlow({ prepared }: PendingCall): boolean {
  return prepared !== undefined && "flow" in prepared.tool;
}
