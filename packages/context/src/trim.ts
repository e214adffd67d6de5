import { type Compaction, type Message, type ToolMessage, textOf } from "@kangae/core";
import { historyTokens, messageTokens } from "./estimate.js";
import { pointerIn } from "./paging.js";
import type { ContextPolicy, PolicyCall } from "./policy.js";
import { isNote, isSummary, oldTurns, removalNote, replaceTurns, turnsToRemove } from "./turns.js";

/** The turns with each cleared result as it was in `whole`, so that a summary can still say what it held. */
export function beforeClearing(turns: readonly Message[], whole: readonly Message[]): Message[] {
  const originals = new Map(whole.filter(isObservation).map((message) => [message.callId, message]));
  return turns.map((message) => (isObservation(message) && originals.get(message.callId)) || message);
}

/** Replaces the oldest tool results with a short note. The calls stay, so the model still sees what it has done. */
export function clearObservations(): ContextPolicy {
  return (messages: readonly Message[], call: PolicyCall): Compaction | undefined => {
    let excess = historyTokens(messages) - call.budget;
    const replacements = new Map<Message, Message>();
    for (const message of oldTurns(messages, call.isPinned).flat().filter(isObservation)) {
      if (excess <= 0) break;
      const replacement = cleared(message);
      const saving = messageTokens(message) - messageTokens(replacement);
      if (saving <= 0) continue;
      replacements.set(message, replacement);
      excess -= saving;
    }
    if (replacements.size === 0) return undefined;
    return {
      messages: messages.map((message) => replacements.get(message) ?? message),
      description: `cleared ${counted(replacements.size, "observation")}`,
    };
  };
}

function isObservation(message: Message): message is ToolMessage {
  return message.role === "tool";
}

function cleared(message: ToolMessage): Message {
  return { ...message, content: [{ type: "text", text: pointerIn(textOf(message)) ?? "[Cleared to save space.]" }] };
}

/** Removes the oldest whole turns and leaves a note that says so. An earlier summary stays, if there is room for it. */
export function dropTurns(): ContextPolicy {
  return (messages: readonly Message[], call: PolicyCall): Compaction | undefined => {
    const summary = messages.findLast((message) => isSummary(message) && !call.isPinned(message));
    const notes = summary && messageTokens(summary) <= freeBudget(messages, call) / 2 ? [summary] : [];
    notes.push(removalNote);
    const removed = turnsToRemove(messages, call, historyTokens(notes));
    if (removed.length === 0) return undefined;
    const kept = replaceTurns(messages, removed, notes);
    if (historyTokens(kept) >= historyTokens(messages)) return undefined;
    const count = removed.filter((message) => !isNote(message)).length;
    return { messages: kept, description: `dropped ${counted(count, "message")}` };
  };
}

/** The part of the budget that pinned messages leave. */
export function freeBudget(messages: readonly Message[], call: PolicyCall): number {
  return call.budget - historyTokens(messages.filter(call.isPinned));
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
