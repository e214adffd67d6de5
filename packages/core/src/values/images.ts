import type { ContentPart, Message } from "../types/message.js";
import type { ModelCapabilities } from "../types/model.js";
import { memoise } from "./memoise.js";

export function adaptMessage(message: Message, can: ModelCapabilities): Message {
  return can.images ? message : withoutImages(message);
}

/** Remembers each result, because later stages recognise a message by its identity. */
const withoutImages = memoise((message: Message): Message => {
  if (message.role === "assistant" || !message.content.some(({ type }) => type === "image")) return message;
  const describe = (part: ContentPart): ContentPart =>
    part.type === "image" ? { type: "text", text: `[An image (${part.mediaType}) that this model cannot see]` } : part;
  return { ...message, content: message.content.map(describe) };
});
