import { readFile, stat } from "node:fs/promises";
import type { Block } from "../documents/content.js";
import { formatOf } from "../documents/formats.js";
import { checkFileSize } from "../documents/limits.js";
import { readMarkdown } from "../documents/markdown.js";
import { readLines } from "../documents/text.js";
import type { View } from "../documents/view.js";
import { inPool } from "../pool/index.js";
import { firstFew, splitLines } from "../shared/text.js";
import { type Area, shownPath } from "./area.js";
import { checkIsFile, readTextFile } from "./text-file.js";

export interface Opening {
  /** For a workbook: each cell under its address. */
  addresses?: boolean;
  /** A heading is to be looked up, so a web page is read as a document and not as its source. */
  withHeadings?: boolean;
}

const keptMs = 60_000;
/** The last document, so that reading it page by page parses it once. */
let recent: { stamp: string; view: View; expiry: NodeJS.Timeout } | undefined;

/** A document as Markdown, or a text file exactly as it is written, so that it can be edited. */
export async function openView(area: Area, real: string, opening: Opening, signal: AbortSignal): Promise<View> {
  const format = formatOf(real);
  const isDocument = format === "office" || (format === "html" && opening.withHeadings);
  const view = isDocument
    ? await documentView(real, opening, signal)
    : await textView(real, opening).catch((error) => {
        // Some of these formats are text. For the others, the document reader says what to do.
        if (format !== "unsupported" || !/^(not_text|unknown_encoding)$/.test(error.code)) throw error;
        return documentView(real, opening, signal);
      });
  if (view.notes.length > 0) area.warn(`${shownPath(area, real)}: ${firstFew(view.notes, 20, " ")}`);
  return view;
}

async function textView(real: string, { withHeadings }: Opening): Promise<View> {
  const { text, doubt } = await readTextFile(real);
  const blocks = withHeadings && formatOf(real) === "markdown" ? readMarkdown(text) : readLines(text);
  const sources = blocks.map(({ at, section, heading }): Block => ({ text: "", at, section, heading }));
  return { lines: splitLines(text), sources, notes: doubt ? [doubt] : [] };
}

async function documentView(real: string, { addresses = false }: Opening, signal: AbortSignal): Promise<View> {
  const stats = await stat(real);
  checkIsFile(stats);
  checkFileSize(stats.size);
  const stamp = JSON.stringify([real, stats.ino, stats.size, stats.ctimeMs, addresses]);
  if (recent?.stamp === stamp) return recent.view;
  const view = await inPool("view", [await readFile(real), real, addresses], signal);
  const forget = (): void => {
    recent = undefined;
  };
  clearTimeout(recent?.expiry);
  recent = { stamp, view, expiry: setTimeout(forget, keptMs).unref() };
  return view;
}
