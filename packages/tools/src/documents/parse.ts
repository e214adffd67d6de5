import { extname } from "node:path";
import { decodeText } from "@kangae/formats";
import type { Block, Content } from "./content.js";
import { type Workbook, workbookContent } from "./excel/sheet.js";
import { containerOf, type Format, formatOf, isWorkbookName } from "./formats.js";
import { checkFileSize, damaged, unreadable } from "./limits.js";
import { readMarkdown } from "./markdown.js";
import { readLines } from "./text.js";
import { toView, type View } from "./view.js";

/** Each format's libraries load on first use, so that a folder of notes never pays for the PDF library. */
export async function parseFile(bytes: Uint8Array, name: string): Promise<Content | Workbook> {
  checkFileSize(bytes.length);
  const [format = "text", container] = [formatOf(name), containerOf(bytes)];
  if (format === "unsupported") {
    throw unreadable(`${extname(name).toLowerCase()} is not supported. Save it as PDF, .docx, .xlsx or .pptx.`);
  }
  if (container === "zip") return readPackage(bytes);
  if (container === "compound") return (await import("./excel/xls.js")).readXls(bytes);
  if (container === "pdf" || /\.pdf$/i.test(name)) return (await import("./pdf/index.js")).readPdf(bytes);
  if (format === "office" && !isWorkbookName(name)) throw damaged();
  return readText(bytes, format);
}

/** With `addresses`, each cell of a workbook comes under its address. */
export async function readContent(bytes: Uint8Array, name: string, addresses = false): Promise<Content> {
  const parsed = await parseFile(bytes, name);
  return "sheets" in parsed ? workbookContent(parsed, addresses) : parsed;
}

export async function readView(bytes: Uint8Array, name: string, addresses: boolean): Promise<View> {
  return toView(await readContent(bytes, name, addresses));
}

async function readPackage(bytes: Uint8Array): Promise<Content | Workbook> {
  const { mainPart, openPackage } = await import("./office/package.js");
  const file = openPackage(bytes);
  const key = await mainPart(file);
  const start = Buffer.from(file.parts.get(key)?.subarray(0, 4096) ?? [])
    .toString()
    .replaceAll("\0", "");
  const root = /<(?:\w+:)?(workbook|document|presentation)[\s>]/.exec(start)?.[1];
  if (root === "workbook") return (await import("./excel/xlsx.js")).readXlsx(file, key);
  if (root === "document") return (await import("./word/index.js")).readWord(file, key);
  if (root === "presentation") return (await import("./slides.js")).readSlides(file, key);
  throw unreadable("It is a zip archive, but not a Word, Excel or PowerPoint file.");
}

async function readText(bytes: Uint8Array, format: Format): Promise<Content> {
  const html = format === "html" || format === "office" ? await import("./html.js") : undefined;
  const { text, doubt } = decodeText(bytes, html?.declaredCharset(bytes));
  const isMarkup = /^\s*</.test(text);
  if (format === "office" && /<Workbook\b/.test(text)) throw unreadable("It is an XML spreadsheet. Save it as .xlsx.");
  let blocks: Block[];
  if (html && (format === "html" || isMarkup)) blocks = html.readHtml(text);
  else if (format === "csv" || format === "office") blocks = (await import("./csv.js")).readCsv(text);
  else blocks = format === "markdown" ? readMarkdown(text) : readLines(text);
  return { blocks, notes: doubt ? [doubt] : [] };
}
