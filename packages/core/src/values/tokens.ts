import type { Message } from "../types/message.js";
import type { ModelRequest } from "../types/model.js";

export const IMAGE_TOKENS = 1500;
const perMessage = new WeakMap<Message, number>();

/**
 * Three bytes of UTF-8 to a token: about right for Japanese and high for English. Good enough to guard a budget on
 * every call. The closer count of `@kangae/context`, which fitting to a window needs, takes 300 times the CPU time.
 */
function textTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

export function estimateMessage(message: Message): number {
  let tokens = perMessage.get(message);
  if (tokens !== undefined) return tokens;
  tokens = 4;
  for (const part of message.content) {
    if (part.type === "image") tokens += IMAGE_TOKENS;
    else tokens += textTokens(part.type === "tool-call" ? part.name + JSON.stringify(part.input) : part.text);
    // A provider shows the model each page of a PDF as an image too.
    if (part.type === "text") tokens += (part.file?.pdf?.pages ?? 0) * IMAGE_TOKENS;
  }
  perMessage.set(message, tokens);
  return tokens;
}

export function estimateRequest({ system = "", tools = [], outputSchema = {}, messages }: ModelRequest): number {
  const fixed = textTokens(system + JSON.stringify([tools, outputSchema]));
  return messages.reduce((sum, message) => sum + estimateMessage(message), fixed);
}
