import { inPool } from "../pool/index.js";
import { checkFileSize } from "./limits.js";
import { partsOf } from "./view.js";

export interface Document {
  /** Markdown, in which `~~` marks what is struck out. */
  text: string;
  /** Its sheets, pages, slides or headings, with the lines of `text` that each takes, counted from 1. */
  parts: { name: string; first: number; last: number }[];
  /** What was not read or is in doubt. Show these to the model and to the user. */
  notes: string[];
}

/**
 * Reads Word, Excel, PowerPoint, PDF, HTML, CSV or text as a person sees it. `name` is the file's, for its extension.
 * Throws `unreadable_file`, `file_too_large`, `not_text` or `unknown_encoding`.
 */
export async function readDocument(
  bytes: Uint8Array,
  name: string,
  options: { signal?: AbortSignal } = {},
): Promise<Document> {
  checkFileSize(bytes.length);
  const view = await inPool("view", [bytes, name, false], options.signal);
  return { text: view.lines.join("\n"), parts: partsOf(view), notes: view.notes };
}
