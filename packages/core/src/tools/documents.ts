import type { Engine } from "../engine/engine.js";
import { errorInfo } from "../errors.js";
import { documentText, isPdf } from "../files.js";
import { isObject } from "../values/object.js";
import { bytesOf } from "../values/to-json.js";

/** A tool's value, with a PDF or a file part read into text. It never throws: the tool has already run. */
export async function withDocumentRead(
  { readDocument }: Engine,
  value: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  const file = fileIn(value);
  if (!file) return value;
  const unread = (reason: string): string => `[${file.name}, ${file.bytes.length} bytes, was not read: ${reason}]`;
  if (!readDocument) return unread("this agent has no readDocument.");
  try {
    return documentText(await readDocument(file.bytes, file.name, { signal }));
  } catch (error) {
    return unread(errorInfo(error, "").message);
  }
}

function fileIn(value: unknown): { name: string; bytes: Buffer } | undefined {
  if (isObject(value) && value.type === "file" && typeof value.name === "string" && typeof value.data === "string") {
    return { name: value.name, bytes: Buffer.from(value.data, "base64") };
  }
  // A tool that read the file as text has probably damaged it, and the reader then says so.
  const isText = typeof value === "string" && /^%PDF-\d\.\d\s/.test(value);
  const bytes = isText ? Buffer.from(value, "latin1") : bytesOf(value);
  return bytes && isPdf(bytes) ? { name: "result.pdf", bytes } : undefined;
}
