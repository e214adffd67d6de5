import type { ChatMessage } from "./wire.js";

/**
 * A gateway caches a prompt for Claude only up to a mark. These go on the system text, on the last message, and on the
 * one that was last in the previous request, which is where that request wrote the cache.
 */
export function withCacheMarks(messages: ChatMessage[]): object[] {
  const previous = messages.findLastIndex(({ role }) => role === "assistant") - 1;
  return messages.map((message, index) => {
    if (message.role !== "system" && index !== previous && index !== messages.length - 1) return message;
    const parts = typeof message.content === "string" ? [{ type: "text", text: message.content }] : message.content;
    const last = parts.findLastIndex(({ type }) => type === "text");
    const content = parts.map((part, at) => (at === last ? { ...part, cache_control: { type: "ephemeral" } } : part));
    return { ...message, content };
  });
}
