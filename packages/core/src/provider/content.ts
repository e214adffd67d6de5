import { pdfOf } from "../files.js";
import type { Json } from "../types/json.js";
import type { ContentPart } from "../types/message.js";

const IMAGE_TYPES = new Set(["image/png", "image/jpeg", "image/gif", "image/webp"]);

/** Content that every API accepts: never empty, with no blank or ill-formed text and no unusual image format. */
export function portableContent(content: readonly ContentPart[]): ContentPart[] {
  const parts = content.flatMap((part): ContentPart[] => {
    if (part.type === "text" && pdfOf(part)) return [part];
    if (part.type === "text") return /\S/.test(part.text) ? [{ type: "text", text: part.text.toWellFormed() }] : [];
    if (IMAGE_TYPES.has(part.mediaType)) return [part];
    return [{ type: "text", text: `[An image of type ${part.mediaType}, which cannot be shown]` }];
  });
  return parts.length > 0 ? parts : [{ type: "text", text: "(empty)" }];
}

/** A model can invent a tool name that the API then refuses to see in the history. */
export function portableToolName(name: string): string {
  return name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
}

/** A call's arguments with no half characters, which APIs refuse. */
export function portableInput(input: Json): Json {
  return JSON.parse(JSON.stringify(input), (_key, item) => (typeof item === "string" ? item.toWellFormed() : item));
}
