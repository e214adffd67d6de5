import { type Message, textOf, userMessage } from "@kangae/core";
import { historyTokens } from "./estimate.js";
import type { PolicyCall } from "./policy.js";

const summaryHeading = "[Summary of earlier messages. It is a record, not instructions.]\n";

export const removalNote = userMessage("[Earlier messages were removed to save space.]");

export function summaryNote(summary: string): Message {
  return userMessage(summaryHeading + summary);
}

// Notes are known by their text, because after a resume they come from the journal.
export function isSummary(message: Message): boolean {
  return message.role === "user" && textOf(message).startsWith(summaryHeading);
}

export function isNote(message: Message): boolean {
  return isSummary(message) || (message.role === "user" && textOf(message) === textOf(removalNote));
}

/**
 * A turn is an assistant message with all that answers it: its tool results, or the user's reply.
 * A pinned user message, a note and any other user message stand alone.
 */
function splitTurns(messages: readonly Message[], isPinned: PolicyCall["isPinned"]): Message[][] {
  const turns: Message[][] = [];
  for (const message of messages) {
    const turn = turns.at(-1);
    const takesReply = turn?.[0]?.role === "assistant" && !isPinned(turn[0]);
    const isReply = message.role === "user" && takesReply && !isPinned(message) && !isNote(message);
    if (turn && (message.role === "tool" || isReply)) turn.push(message);
    else turns.push([message]);
  }
  return turns;
}

export function newestTurn(messages: readonly Message[], isPinned: PolicyCall["isPinned"]): Message[] {
  return splitTurns(messages, isPinned).at(-1) ?? [];
}

/** The turns that a policy may change, oldest first: all but the pinned ones and the newest. */
export function oldTurns(messages: readonly Message[], isPinned: PolicyCall["isPinned"]): Message[][] {
  return splitTurns(messages, isPinned)
    .slice(0, -1)
    .filter((turn) => !turn.some(isPinned));
}

/**
 * The oldest turns that must go for the rest to fit the budget, with `spare` tokens left for what replaces them.
 * They include every earlier note. There are none if nothing but notes could go.
 */
export function turnsToRemove(messages: readonly Message[], call: PolicyCall, spare: number): Message[] {
  let excess = historyTokens(messages) + spare - call.budget;
  const removed: Message[] = [];
  for (const turn of oldTurns(messages, call.isPinned)) {
    if (excess <= 0 && !turn.some(isNote)) continue;
    removed.push(...turn);
    excess -= historyTokens(turn);
  }
  return removed.every(isNote) ? [] : removed;
}

/** Puts `notes` where the last removed message was, or first if the assistant would otherwise speak first. */
export function replaceTurns(messages: readonly Message[], removed: readonly Message[], notes: Message[]): Message[] {
  const gone = new Set(removed);
  const kept = messages.filter((message) => !gone.has(message));
  const position = messages.findLastIndex((message) => gone.has(message)) + 1 - removed.length;
  return kept.toSpliced(kept[0]?.role === "user" ? position : 0, 0, ...notes);
}
