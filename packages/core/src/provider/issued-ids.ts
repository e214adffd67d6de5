import { PORTABLE_ID } from "../model/reply.js";
import type { Json } from "../types/json.js";
import type { Message, ToolCall } from "../types/message.js";
import type { ModelReply } from "../types/model.js";
import type { Endpoint } from "./endpoint.js";
import type { Offer } from "./negotiate.js";

// The engine replaces a call id that another provider might refuse. But the model that issued it may depend on it:
// Kimi reads the tool's name and a count from it, and OpenRouter keys signed reasoning by it.

/** A call's opaque data: the id that it came with, and whatever opaque data it had already. */
type Issued = { id: string; inner?: { provider: string; data: Json } };

const BAD_ID = /(tool|call).{0,30}\bid\b|call_id/i;

export function issuedIds({ baseURL, modelId }: Endpoint): {
  keep(reply: ModelReply): ModelReply;
  restore(messages: readonly Message[], offer: Offer): readonly Message[];
} {
  const provider = `call-id@${new URL(baseURL).hostname}/${modelId}`;
  /** Later stages convert each message once, by its identity. */
  const restored = new WeakMap<Message, { ids: string; message: Message }>();

  function issuedFor(part: Message["content"][number]): Issued | undefined {
    return part.type === "tool-call" && part.opaque?.provider === provider ? (part.opaque.data as Issued) : undefined;
  }

  function keep(reply: ModelReply): ModelReply {
    const content = reply.content.map((part) => {
      if (part.type !== "tool-call" || !part.id || PORTABLE_ID.test(part.id)) return part;
      return {
        ...part,
        opaque: { provider, data: { id: part.id, ...(part.opaque && { inner: { ...part.opaque } }) } },
      };
    });
    return { ...reply, content };
  }

  function withIds(message: Message, ids: Map<string, string>): Message {
    if (message.role === "user") return message;
    if (message.role === "tool") return { ...message, callId: ids.get(message.callId) ?? message.callId };
    const content = message.content.map((part) => {
      if (part.type !== "tool-call" || !issuedFor(part)) return part;
      return { ...part, id: ids.get(part.id) ?? part.id, opaque: issuedFor(part)?.inner };
    });
    return { ...message, content };
  }

  function restore(messages: readonly Message[], offer: Offer): readonly Message[] {
    const callsIn = (message: Message): ToolCall[] =>
      message.role === "assistant" ? message.content.filter((part): part is ToolCall => !!issuedFor(part)) : [];
    const calls = messages.flatMap(callsIn);
    if (calls.length === 0) return messages;
    const ids = new Map<string, string>();
    const used = new Set<string>();
    for (const call of offer("issued ids", BAD_ID) ? calls : []) {
      const { id } = issuedFor(call) as Issued;
      // A repeated id would pair a result with the wrong call.
      if (!used.has(id)) ids.set(call.id, id);
      used.add(id);
    }
    return messages.map((message) => {
      const own = message.role === "tool" ? [message.callId] : callsIn(message).map(({ id }) => id);
      if (own.length === 0) return message;
      const key = JSON.stringify(own.map((id) => ids.get(id)));
      if (restored.get(message)?.ids !== key) restored.set(message, { ids: key, message: withIds(message, ids) });
      return restored.get(message)?.message as Message;
    });
  }

  return { keep, restore };
}
