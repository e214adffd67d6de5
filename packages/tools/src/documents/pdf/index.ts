import { createRequire } from "node:module";
import { dirname } from "node:path";
import { withoutRadicals } from "@kangae/formats/keywords";
import { getDocument, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { firstFew } from "../../shared/text.js";
import type { Block, Content } from "../content.js";
import { locked, maxPages, tooLarge, unreadable } from "../limits.js";
import { readAnnotations } from "./annotations.js";
import { insertField, lineText, type Piece, toLines } from "./lines.js";
import { readMarks } from "./marks.js";

/** Japanese PDFs often name a standard character map in place of embedding one. Without it they read as blank. */
const characterMaps = `${dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"))}/cmaps/`;
/** Smaller pictures are logos and icons. */
const noticeablePicture = 0.03;

const gaps = {
  empty: (pages: string): string => `Not read: ${pages}, with no text. A scan needs OCR.`,
  garbled: (pages: string): string => `Not read: ${pages}, whose font does not say which characters it draws.`,
  ragged: (pages: string): string =>
    `Table rows on ${pages} differ in length. A cell may be split over rows, or stand under the wrong name.`,
  turned: (pages: string): string =>
    `Not marked: struck-out text and table columns on ${pages}, whose text is vertical or turned.`,
  pictured: (pages: string): string => `Not read: the pictures on ${pages}, and any text in them.`,
};

type Gap = keyof typeof gaps;

export async function readPdf(bytes: Uint8Array): Promise<Content> {
  const options = { cMapUrl: characterMaps, isEvalSupported: false, maxImageSize: 0, verbosity: 0 };
  const loading = getDocument({ data: new Uint8Array(bytes), ...options });
  try {
    const pdf = await loading.promise.catch(explain);
    if (pdf.numPages > maxPages) throw tooLarge("has over 5,000 pages");
    const blocks: Block[] = [];
    const pages: Record<Gap, string[]> = { empty: [], garbled: [], pictured: [], ragged: [], turned: [] };
    for (let number = 1; number <= pdf.numPages; number++) {
      const { text, found } = await pdf.getPage(number).then(readPage).catch(explain);
      if (text) blocks.push({ section: `page ${number}`, text });
      for (const gap of found) pages[gap].push(String(number));
    }
    if (blocks.length === 0) {
      // The count tells the engine that a model which reads PDFs can still be given it.
      const scan = unreadable("It holds no text that can be read, and may be a scan. Run OCR on it.");
      throw Object.assign(scan, { pages: pdf.numPages });
    }
    const notes = Object.entries(pages).flatMap(([gap, numbers]) =>
      numbers.length > 0 ? gaps[gap as Gap](`page${numbers.length > 1 ? "s" : ""} ${firstFew(numbers, 20)}`) : [],
    );
    const attached = Object.keys((await pdf.getAttachments()) ?? {});
    if (attached.length > 0) notes.push(`Not read: the attached ${firstFew(attached, 5)}.`);
    const { info } = await pdf.getMetadata();
    if ((info as { IsXFAPresent?: boolean }).IsXFAPresent) notes.push("Not read: its XFA form.");
    return { blocks, notes };
  } finally {
    await loading.destroy();
  }
}

async function readPage(page: PDFPageProxy): Promise<{ text: string; found: Gap[] }> {
  const items = (await page.getTextContent()).items.filter((item) => "str" in item);
  const [marks, { fields, struckOut, comments }] = [await readMarks(page), await readAnnotations(page)];
  page.cleanup();
  const written = items.filter(({ str }) => str.trim());
  const plain = items.map(({ str, hasEOL }) => str + (hasEOL ? "\n" : "")).join("");
  if ((plain.match(/[^\P{Cc}\s]|[\p{Co}\ufffd]/gu)?.length ?? 0) * 3 > plain.length)
    return { text: "", found: ["garbled"] };

  // Text that is turned or runs downwards is left as the library joins it.
  const isLevel =
    written.filter(({ dir, transform }) => dir === "ltr" && transform[0] > 0 && transform[1] === 0).length * 2 >=
    written.length;
  const pieces = written.map(({ str, width, transform: [, , c, d, left, y] }): Piece => {
    return { text: str, left, right: left + width, y, size: Math.hypot(c, d) };
  });
  const lines = toLines(isLevel ? pieces : [], marks);
  for (const { text, box } of fields) insertField(lines, text, box);
  const laidOut = lines.map((line) => lineText(line, marks, struckOut));
  const text = withoutRadicals([isLevel ? "" : plain.trim(), ...laidOut, ...comments].filter(Boolean).join("\n"));
  if (!text) return { text, found: ["empty"] };
  const widths = laidOut.map((line) => line.split("|").length);
  const ragged = widths.some(
    (width, index) => Math.min(width, widths[index - 1] ?? 0) > 1 && width !== widths[index - 1],
  );
  const has = { pictured: marks.pictured > noticeablePicture, ragged, turned: !isLevel };
  return { text, found: (["pictured", "ragged", "turned"] as const).filter((gap) => has[gap]) };
}

function explain(error: Error): never {
  throw error.name === "PasswordException" ? locked() : unreadable("It is damaged, or not a PDF.", error);
}
