import { isPdf } from "../files.js";
import type { ToolOutcome } from "../journal/entries.js";
import type { ContentPart, ImagePart } from "../types/message.js";
import { isObject } from "../values/object.js";
import { clip } from "../values/text.js";
import { bytesOf, toJson } from "../values/to-json.js";

const MAX_TEXT_LENGTH = 10_000_000;
/** The smallest limit among the providers. */
const MAX_IMAGE_BYTES = 5 * 1024 * 1024;

const IMAGE_SIGNATURES: [mediaType: string, hex: RegExp][] = [
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
];

export interface Observation extends Pick<ToolOutcome, "form"> {
  content: ContentPart[];
}

/** Whatever a tool returned, as parts that every provider accepts. It never throws: the tool has already run. */
export function observe(value: unknown): Observation {
  if (value === undefined || value === "") return { content: [textPart("(no output)")], form: "empty" };
  if (typeof value === "string") return { content: [textPart(value)] };
  try {
    const bytes = bytesOf(value);
    if (bytes) return { content: [partFromBytes(bytes)] };
    const parts = [value].flat();
    if (parts.some(isImage) && parts.every((part) => isImage(part) || isText(part))) {
      return {
        content: parts.map((part) => (isImage(part) ? checkedImage(part) : textPart((part as { text: string }).text))),
      };
    }
    const text = JSON.stringify(toJson(value) ?? null);
    return { content: [textPart(text)], form: text.length <= MAX_TEXT_LENGTH ? "json" : undefined };
  } catch (error) {
    return { content: [textPart(`The tool ran, but its result could not be read: ${String(error)}`)] };
  }
}

function textPart(text: string): ContentPart {
  const notice = text.length > MAX_TEXT_LENGTH ? `\n[Cut at ${MAX_TEXT_LENGTH} of ${text.length} characters]` : "";
  return { type: "text", text: clip(text, MAX_TEXT_LENGTH).toWellFormed() + notice };
}

function isImage(part: unknown): part is ImagePart {
  return isObject(part) && part.type === "image" && typeof part.data === "string" && typeof part.mediaType === "string";
}

function isText(part: unknown): boolean {
  return isObject(part) && part.type === "text" && typeof part.text === "string";
}

/** An image that a provider refuses would fail every later request of the thread, so it becomes a line of text. */
function checkedImage({ mediaType, data }: ImagePart): ContentPart {
  const size = Buffer.byteLength(data, "base64");
  const isSupported = IMAGE_SIGNATURES.some(([supported]) => supported === mediaType);
  if (isSupported && size > 0 && size <= MAX_IMAGE_BYTES) return { type: "image", mediaType, data };
  return textPart(
    `[An image (${clip(mediaType, 40)}, ${size} bytes) that is not a PNG, JPEG, GIF or WebP of up to 5 MB]`,
  );
}

function partFromBytes(bytes: Buffer): ContentPart {
  const [mediaType] = IMAGE_SIGNATURES.find(([, hex]) => hex.test(bytes.toString("hex", 0, 12))) ?? [];
  if (mediaType) return checkedImage({ type: "image", mediaType, data: bytes.toString("base64") });
  const text = bytes.toString("utf8");
  const isReadable = text && !isPdf(bytes) && !text.includes("\0") && !text.includes("\ufffd");
  return textPart(isReadable ? text : `[${bytes.length} bytes of binary data]`);
}
