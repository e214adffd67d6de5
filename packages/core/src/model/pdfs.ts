import type { Message } from "../types/message.js";
import type { Model } from "../types/model.js";
import { memoise } from "../values/memoise.js";
import { IMAGE_TOKENS } from "../values/tokens.js";
import { unusualIn } from "../values/unusual.js";

/** For all the PDFs of one request, under the smallest limits among the providers. */
const MAX_PAGES = 100;
const MAX_BASE64_LENGTH = 20_000_000;

/**
 * Leaves a PDF's bytes only where the model reads them, and while the pages take at most a quarter of its window.
 * The oldest come first, so that each request extends the one before.
 */
export function withReadablePdfs(messages: readonly Message[], model: Model, window = Infinity): readonly Message[] {
  if (unusualIn(messages).length === 0) return messages;
  let pages = model.capabilities.pdf ? Math.min(MAX_PAGES, window / 4 / IMAGE_TOKENS) : 0;
  let length = MAX_BASE64_LENGTH;
  return messages.map((message) => {
    const [part] = message.content;
    const pdf = part?.type === "text" ? part.file?.pdf : undefined;
    if (!pdf) return message;
    if (pdf.pages > pages || pdf.data.length > length) return asText(message);
    pages -= pdf.pages;
    length -= pdf.data.length;
    return message;
  });
}

const asText = memoise((message: Message): Message => {
  const content = message.content.map((part) =>
    part.type === "text" && part.file ? { ...part, file: { name: part.file.name } } : part,
  );
  return { ...message, content } as Message;
});
