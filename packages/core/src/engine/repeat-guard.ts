import type { Message, ToolMessage } from "../types/message.js";
import type { ToolResult } from "../types/tool.js";
import { fingerprint } from "../values/json.js";

/**
 * Notices a model that is going round in circles. A turn is stale when every call in it, with its result, has been
 * seen before; so polling whose result changes is no loop, and neither is a repeat between two new calls.
 */
export interface RepeatGuard {
  hasSeen(key: string): boolean;
  /** `reminder` is the id of the earlier call whose result this one repeats, if it does. */
  see(result: ToolResult, reminder?: string): void;
  /** After a compaction: reading again what the model can no longer see is no repeat. */
  forget(whole: readonly Message[], visible: readonly Message[]): void;
  /** Whether compaction has taken this call from the model's view, or with no id, any call. */
  hasForgotten(callId?: string): boolean;
  /** Ends the turn, and returns how many in a row have been stale. */
  endTurn(): number;
}

export function repeatKey({
  call,
  value,
  message,
}: Pick<ToolResult, "call" | "value"> & { message: Pick<ToolMessage, "content"> }): string {
  return fingerprint([call.name, call.input, value, message.content.filter(({ type }) => type === "image")]);
}

export function createRepeatGuard(): RepeatGuard {
  const seen = new Map<string, Message>();
  let forgotten = new Set<string>();
  let turn: "empty" | "stale" | "new" = "empty";
  let staleTurns = 0;
  return {
    hasSeen: (key) => seen.has(key),
    see(result: ToolResult, reminder?: string): void {
      if (reminder) forgotten.delete(reminder);
      const key = repeatKey(result);
      turn = turn === "new" || !seen.has(key) ? "new" : "stale";
      seen.set(key, result.message);
    },
    forget(whole: readonly Message[], visible: readonly Message[]): void {
      forgotten = new Set(callIdsIn(whole));
      for (const id of callIdsIn(visible)) forgotten.delete(id);
      const kept = new Set(visible);
      for (const [key, message] of seen) if (!kept.has(message)) seen.delete(key);
    },
    hasForgotten: (callId) => (callId === undefined ? forgotten.size > 0 : forgotten.has(callId)),
    endTurn(): number {
      if (turn !== "empty") staleTurns = turn === "stale" ? staleTurns + 1 : 0;
      turn = "empty";
      return staleTurns;
    },
  };
}

function callIdsIn(messages: readonly Message[]): string[] {
  return messages.flatMap(({ content }) => content.flatMap((part) => (part.type === "tool-call" ? [part.id] : [])));
}
