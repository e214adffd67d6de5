import type { Message, ToolMessage } from "../types/message.js";
import type { ToolResult } from "../types/tool.js";
import { fingerprint } from "../values/json.js";

/**
 * Notices a model that is going round in circles. A turn is stale when every call in it, with its result, has been
 * seen before; so polling whose result changes is no loop, and neither is a repeat between two new calls.
 */
export interface RepeatGuard {
  hasSeen(key: string): boolean;
  see(result: ToolResult): void;
  /** After a compaction: reading again what the model can no longer see is no repeat. */
  forgetAllBut(visible: readonly Message[]): void;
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
  let turn: "empty" | "stale" | "new" = "empty";
  let staleTurns = 0;
  return {
    hasSeen: (key) => seen.has(key),
    see(result: ToolResult): void {
      const key = repeatKey(result);
      turn = turn === "new" || !seen.has(key) ? "new" : "stale";
      seen.set(key, result.message);
    },
    forgetAllBut(visible: readonly Message[]): void {
      const kept = new Set(visible);
      for (const [key, message] of seen) if (!kept.has(message)) seen.delete(key);
    },
    endTurn(): number {
      if (turn !== "empty") staleTurns = turn === "stale" ? staleTurns + 1 : 0;
      turn = "empty";
      return staleTurns;
    },
  };
}
