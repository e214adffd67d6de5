import type { Blob } from "node:buffer";
import type { Stream } from "node:stream";
import { kangaeError } from "@kangae/core";
import writeExcelFile, { type CellObject, type Feature, type Row, type Sheet } from "write-excel-file/node";
import { checkSheetCount } from "../limits.js";
import { markedText } from "../runs.js";
import { columnWidths, displayWidth, type Item, plainText, type Span } from "./markdown.js";

type FileContent = Stream | Buffer | Blob;

const [narrowest, widest, proseWidth] = [6, 50, 80];
const lineHeight = 15;
const tallestRow = 409;
const maxCellLength = 32_767;
const maxNameLength = 31;
const boxed: CellObject = { borderStyle: "thin", borderColor: "#999999", wrap: true, alignVertical: "top" };

/** The library has no option for printing a table without cutting its columns off. */
const onePageWide: Feature<FileContent> = {
  files: {
    transform: {
      "xl/worksheets/sheet{id}.xml": {
        transform: (xml: string): string =>
          xml
            .replace(/<worksheet[^>]*>/, '$&<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>')
            .replace("<pageSetup ", '$&fitToHeight="0" '),
      },
    },
  },
};

/** Each heading of the first level starts a sheet. */
export async function writeXlsx(items: Item[]): Promise<Uint8Array> {
  const groups: Item[][] = [];
  for (const item of items) {
    if (groups.length === 0 || (item.kind === "heading" && item.level === 1)) groups.push([]);
    groups.at(-1)?.push(item);
  }
  checkSheetCount(groups.length);
  const taken = new Set(["history"]);
  const sheets = (groups.length > 0 ? groups : [[]]).map((group) => toSheet(group, sheetName(group[0], taken)));
  return writeExcelFile(sheets, { fontFamily: "Calibri", fontSize: 11, features: [onePageWide] }).toBuffer();
}

/** Excel allows 31 characters, few signs and no repeat, and keeps the name History for itself. */
function sheetName(first: Item | undefined, taken: Set<string>): string {
  const title =
    first?.kind === "heading"
      ? plainText(first.spans)
          .replace(/[\\/?*[\]:'\s]+/g, " ")
          .trim()
      : "";
  for (let count = 1; ; count++) {
    const suffix = count > 1 ? ` ${count}` : "";
    const name = (title || "Sheet").slice(0, maxNameLength - suffix.length).toWellFormed() + suffix;
    if (taken.has(name.toLowerCase())) continue;
    taken.add(name.toLowerCase());
    return name;
  }
}

function toSheet(items: Item[], name: string): Sheet<FileContent> {
  const needed = columnWidths(items.flatMap((item) => (item.kind === "table" ? item.rows : [])));
  const widths = needed.map((width) => Math.min(Math.max(width + 3, narrowest), widest));
  const tableWidth = widths.reduce((sum, width) => sum + width, 0);
  if (tableWidth < proseWidth) widths.push(proseWidth - tableWidth);
  const data = items.flatMap((item, index): Row[] => {
    const before = items[index - 1];
    const gap =
      before && (before.kind === "table" || (item.kind !== "paragraph" && before.kind !== "heading")) ? [[]] : [];
    return [...gap, ...(item.kind === "table" ? tableRows(item, widths) : [proseRow(item, widths)])];
  });
  const columns = widths.map((width) => ({ width }));
  return { sheet: name, data, columns, orientation: "landscape", showGridLines: false };
}

function tableRows({ rows, aligns }: Item & { kind: "table" }, widths: number[]): Row[] {
  // One code such as 007 keeps its whole column as text.
  const isNumeric = aligns.map((_, column) => rows.slice(1).every((row) => !/^0\d/.test(plainText(row[column] ?? []))));
  return rows.map((row, index) => {
    const height = rowHeight(row.map((spans, column) => lineCount(plainText(spans), widths[column] ?? widest)));
    return row.map((spans, column): CellObject => {
      const cell = { ...boxed, ...textCell(spans), height, align: aligns[column] ?? undefined };
      if (index === 0) return { ...cell, fontWeight: "bold", backgroundColor: "#DDE6F0" };
      return { ...cell, ...(isNumeric[column] && numberCell(String(cell.value))) };
    });
  });
}

/** Text is merged across the sheet, and Excel does not fit the height of a merged cell by itself. */
function proseRow(item: Exclude<Item, { kind: "table" }>, widths: number[]): Row {
  const marker = item.kind === "paragraph" && item.marker ? [{ text: `${item.marker} ` }] : [];
  const cell = textCell([...marker, ...item.spans]);
  const width = widths.reduce((sum, one) => sum + one, 0);
  const scale = item.kind === "heading" ? Math.max(1.1, 1.7 - item.level * 0.25) : 1;
  const look: CellObject =
    item.kind === "heading"
      ? { fontWeight: "bold", fontSize: Math.round(11 * scale) }
      : { align: "left", indent: item.depth };
  const height = rowHeight([lineCount(String(cell.value), width / scale) * scale]);
  const span = widths.length > 1 ? { columnSpan: widths.length } : {};
  return [{ ...cell, ...look, ...span, height, wrap: true, alignVertical: "top" }, ...widths.slice(1).map(() => null)];
}

/** The text format keeps `=A1` text even when someone edits the cell later. */
function textCell(spans: Span[]): CellObject {
  const all = (style: keyof Span): boolean => spans.length > 0 && spans.every((span) => span[style]);
  const value = all("struck") ? plainText(spans) : markedText(spans);
  if (value.length > maxCellLength)
    throw kangaeError("invalid_markdown", "A paragraph is over 32,767 characters. Split it.");
  return {
    value: value.replace(/_(?=x[\dA-F]{4}_)/gi, "_x005F_"),
    type: String,
    format: /^[=+\-@]/.test(value) ? "@" : undefined,
    fontWeight: all("bold") ? "bold" : undefined,
    textDecoration: all("struck") ? { strikethrough: true } : undefined,
  };
}

/** Only what Excel shows again exactly as it was written. It would show 12 digits or more as 4.9E+12. */
function numberCell(text: string): CellObject | undefined {
  const [, whole, decimals = ""] = /^-?(0|[1-9]\d{0,10}|[1-9]\d{0,2}(?:,\d{3}){1,3})(\.\d{1,4})?$/.exec(text) ?? [];
  if (!whole || /^-0(\.0*)?$/.test(text)) return undefined;
  const format = (whole.includes(",") ? "#,##0" : "0") + decimals.replace(/\d/g, "0");
  return { value: Number(text.replaceAll(",", "")), type: Number, format };
}

function lineCount(text: string, width: number): number {
  return text
    .split("\n")
    .reduce((count, line) => count + Math.max(1, Math.ceil((displayWidth(line) * 1.05) / width)), 0);
}

function rowHeight(lineCounts: number[]): number {
  return Math.min(Math.ceil(Math.max(...lineCounts) * lineHeight) + 3, tallestRow);
}
