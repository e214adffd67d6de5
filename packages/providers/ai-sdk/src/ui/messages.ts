import type { Message, RunTrace } from "@kangae/core";
import { createUiWriter, type UiChunk } from "./chunks.js";

/** The AI SDK's `UIMessage`. */
export interface UiMessage {
  id: string;
  role: "user" | "assistant";
  parts: UiChunk[];
  metadata?: unknown;
}

const TOOL_STATES: Record<string, string> = {
  "tool-approval-request": "approval-requested",
  "tool-output-available": "output-available",
  "tool-output-error": "output-error",
  "tool-output-denied": "output-denied",
};

/**
 * The turns as `useChat` would hold them had it watched each one. `idOf` gives the id that the page gave to a turn's
 * message. A file is there by its name alone, with an empty `url`.
 */
export function uiMessages(
  turns: readonly RunTrace[],
  idOf: (turn: RunTrace) => string | undefined = () => undefined,
): UiMessage[] {
  return turns.flatMap((turn) => {
    const { runId } = turn.record;
    const said = grouped(turn.ownMessages);
    const id = (at: number): string => (at === said.length - 1 && idOf(turn)) || `${runId}:${at}`;
    return [...said.map((message, at) => ({ id: id(at), ...message })), replyOf(turn)];
  });
}

/** A file is stored as a message of its own, before the words that it came with. */
function grouped(messages: readonly Message[]): Omit<UiMessage, "id">[] {
  const groups: Omit<UiMessage, "id">[] = [];
  for (const { role, content } of messages) {
    const parts = content.flatMap(partOf);
    if (role === "tool" || parts.length === 0) continue;
    const last = groups.at(-1);
    if (last?.role === role) last.parts.push(...parts);
    else groups.push({ role, parts });
  }
  return groups;
}

function partOf(part: Message["content"][number]): UiChunk[] {
  if (part.type === "image") {
    return [{ type: "file", mediaType: part.mediaType, url: `data:${part.mediaType};base64,${part.data}` }];
  }
  if (part.type !== "text") return [];
  if (part.file) return [{ type: "file", mediaType: "application/octet-stream", filename: part.file.name, url: "" }];
  return part.report || part.pinned ? [] : [{ type: "text", text: part.text }];
}

function replyOf({ record: { runId }, events }: RunTrace): UiMessage {
  const reply: UiMessage = { id: runId, role: "assistant", parts: [] };
  const tools = new Map<unknown, UiChunk>();
  const write = createUiWriter(runId);
  for (const event of events) {
    for (const { type, ...fields } of write(event)) {
      const tool = tools.get(fields.toolCallId);
      if (type === "start-step") reply.parts.push({ type: "step-start" });
      else if (type === "text-delta") reply.parts.push({ type: "text", text: fields.delta, state: "done" });
      else if (type === "message-metadata") reply.metadata = fields.messageMetadata;
      else if (/^(source|data)-/.test(type)) reply.parts.push({ type, ...fields });
      else if (tool) updateTool(tool, { type, ...fields });
      else if (type === "tool-input-available") {
        const { toolName, ...rest } = fields;
        const part = { type: `tool-${toolName}`, state: "input-available", ...rest };
        tools.set(fields.toolCallId, part);
        reply.parts.push(part);
      }
    }
    if (event.type !== "answer") continue;
    const asked = [...tools.values()].find(({ approval }) => Object(approval).id === `${runId}:${event.questionId}`);
    if (asked?.state === "approval-requested") asked.state = "approval-responded";
    if (asked) Object.assign(Object(asked.approval), { approved: Object(event.value).approve });
  }
  return reply;
}

function updateTool(part: UiChunk, { type, toolName: _, approvalId, ...fields }: UiChunk): void {
  const approval = approvalId ? { approval: { id: approvalId } } : {};
  Object.assign(part, fields, approval, { state: TOOL_STATES[type] ?? "input-available" });
}
