import type { AssistantMessage, ContentPart, Message, UserMessage } from "./types/message.js";

export function userMessage(content: string | readonly ContentPart[]): UserMessage {
  return { role: "user", content: typeof content === "string" ? [{ type: "text", text: content }] : [...content] };
}

export function assistantMessage(text: string): AssistantMessage {
  return { role: "assistant", content: [{ type: "text", text }] };
}

/** A message's text parts, joined. Reasoning, calls and images are left out. */
export function textOf(message: Pick<Message, "content"> | undefined): string {
  return (message?.content ?? []).flatMap((part) => (part.type === "text" && part.text ? [part.text] : [])).join("\n");
}

export function isPinned({ content }: Message): boolean {
  return content.some((part) => part.type === "text" && part.pinned);
}

export function isFile({ content }: Message): boolean {
  return content.some((part) => part.type === "text" && part.file);
}
