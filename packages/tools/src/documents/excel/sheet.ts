import { oneLine } from "@kangae/core/helpers";
import { firstFew } from "../../shared/text.js";
import type { Block, Content } from "../content.js";
import { applyMerges, type Cell, columnLetters, firstFrom, type Range, type Row } from "../grid/cells.js";
import { tableDoubts } from "../grid/doubts.js";
import { cellText, layOutSheet, type Region, regionBlocks } from "../grid/layout.js";
import type { Display } from "./numbers.js";

/** A sheet as either of Excel's formats stores it. */
export interface Sheet {
  name: string;
  rows: Row[];
  merges: Range[];
  /** Empty cells with a border, which are the fields of a form. */
  boxes: { row: number; column: number }[];
  comments: { row: number; column: number; text: string }[];
  textBoxes: { row: number; text: string }[];
  hiddenRows: Set<number>;
  /** Widths are in characters. */
  columns: { first: number; last: number; width: number; isHidden: boolean }[];
  /** The cells whose formula has no stored result. */
  uncalculated: string[];
  /** The cells whose format scales or hides their number, and what it shows for the first. */
  disguised: { cells: string[]; example?: string };
  notes: string[];
}

export interface Workbook {
  /** Those that are not hidden. */
  sheets: Sheet[];
  notes: string[];
}

const narrowColumn = 4.5;
const columnsOfGraphPaper = 10;
export const columnCount = 16_384;

export function emptySheet(name: string): Sheet {
  const lists = { rows: [], merges: [], boxes: [], comments: [], textBoxes: [], columns: [], uncalculated: [] };
  return { name, ...lists, disguised: { cells: [] }, hiddenRows: new Set(), notes: [] };
}

export function hiddenSheetNotes(names: string[]): string[] {
  return names.length > 0 ? [`Not read: the hidden sheet${names.length > 1 ? "s" : ""} ${firstFew(names, 10)}.`] : [];
}

/** Turns what is stored into what is seen: comments in their cells, merges applied, and nothing that is hidden. */
export function finishSheet(sheet: Sheet): Sheet {
  attachComments(sheet);
  sheet.rows.sort((a, b) => a.number - b.number);
  applyMerges(sheet.rows, sheet.merges);
  dropHidden(sheet);
  if (sheet.uncalculated.length > 0) {
    const cells = `${firstFew(sheet.uncalculated, 5)} on sheet ${sheet.name}`;
    sheet.notes.push(`Not calculated: the formulas in ${cells}. A spreadsheet program must open and save the file.`);
  }
  if (sheet.disguised.example) {
    const cells = `${firstFew(sheet.disguised.cells, 5)} on sheet ${sheet.name}`;
    sheet.notes.push(
      `The numbers in ${cells} are given in full, but their format scales or hides them: ${sheet.disguised.example}.`,
    );
  }
  return sheet;
}

/** Records a number that the sheet shows as another, such as yen in thousands. */
export function noteDisguise({ disguised }: Sheet, address: string, value: number, shown: Display): void {
  disguised.cells.push(address);
  disguised.example ??= `${value} is shown as "${shown(value).trim()}"`;
}

/** Adds the page's header and footer, without the codes for fonts and without what only numbers the pages. */
export function addMargins(sheet: Sheet, margins: string[], row: number): void {
  const parts = margins.flatMap((text) => text.split(/&[LCR]/)).filter((part) => !part.includes("&P"));
  const texts = parts.map((part) => part.replace(/&(?:"[^"]*"|K.{6}|\d+|[A-Z])|&(&)/g, "$1").trim());
  const text = [...new Set(texts)].join(" ").trim();
  if (text) sheet.textBoxes.push({ row, text: `printed in the margin: ${text}` });
}

function attachComments({ rows, comments }: Sheet): void {
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  for (const { row: number, column, text } of comments) {
    const row = byNumber.get(number) ?? { number, cells: [] };
    if (!byNumber.has(number)) rows.push(row);
    byNumber.set(number, row);
    const index = firstFrom(row.cells, column);
    if (row.cells[index]?.column !== column) row.cells.splice(index, 0, { column, lastColumn: column, text: "" });
    const cell = row.cells[index] as Cell;
    cell.comment = cell.comment ? `${cell.comment} ${text}` : text;
  }
}

function dropHidden(sheet: Sheet): void {
  const isHidden = new Uint8Array(columnCount);
  for (const { first, last } of sheet.columns.filter((column) => column.isHidden)) isHidden.fill(1, first, last + 1);
  const lostColumns = new Set<number>();
  const lostRows: number[] = [];
  const isSeen = ({ column, lastColumn }: Cell): boolean => {
    if (!isHidden[column] || isHidden.subarray(column, lastColumn + 1).includes(0)) return true;
    lostColumns.add(column);
    return false;
  };
  sheet.rows = sheet.rows.filter((row) => {
    if (sheet.hiddenRows.has(row.number)) lostRows.push(row.number);
    else row.cells = row.cells.filter(isSeen);
    return row.cells.length > 0 && !sheet.hiddenRows.has(row.number);
  });
  const say = (kind: string, names: string[]): void => {
    if (names.length > 0)
      sheet.notes.push(`Not read: the hidden ${kind} ${firstFew(names, 8)} of sheet ${sheet.name}.`);
  };
  say("rows", lostRows.map(String));
  say("columns", [...lostColumns].sort((a, b) => a - b).map(columnLetters));
}

export function regionsOf({ rows, columns }: Sheet): Region[] {
  const narrow = columns.filter(({ width, isHidden }) => width <= narrowColumn && !isHidden);
  const count = narrow.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  return layOutSheet(rows, count >= columnsOfGraphPaper);
}

export function workbookContent({ sheets, notes }: Workbook, withAddresses = false): Content {
  const contents = sheets.map((sheet) =>
    withAddresses ? { blocks: addressBlocks(sheet), notes: sheet.notes } : sheetContent(sheet),
  );
  return {
    blocks: contents.flatMap((content) => content.blocks),
    notes: [...notes, ...contents.flatMap((content) => content.notes)],
  };
}

function sheetContent(sheet: Sheet): Content {
  const section = `sheet ${sheet.name}`;
  const regions = regionsOf(sheet);
  const rows = regions.flatMap((region) => {
    const table = `${section}, rows ${region.header?.row}-${region.body.at(-1)?.number}`;
    return regionBlocks(region, section, table);
  });
  const boxes = sheet.textBoxes
    .toSorted((a, b) => a.row - b.row)
    .map(
      ({ row, text }): Block => ({ text: `[text box: ${oneLine(text)}]`, section, at: { unit: "row", number: row } }),
    );
  const doubts = regions.flatMap((region) => tableDoubts(region, sheet.name));
  return { blocks: [...rows.filter(({ text }) => text), ...boxes], notes: [...new Set([...sheet.notes, ...doubts])] };
}

/** Each cell under its address, with the empty fields of a form, for whoever is to fill it in. */
function addressBlocks(sheet: Sheet): Block[] {
  const rows = sheet.rows.map(({ number, cells }) => ({ number, cells: [...cells] }));
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  for (const { row: number, column } of [
    ...sheet.boxes,
    ...sheet.merges.map(({ top, left }) => ({ row: top, column: left })),
  ]) {
    const row = byNumber.get(number) ?? { number, cells: [] };
    byNumber.set(number, row);
    const index = firstFrom(row.cells, column);
    if (row.cells[index]?.column !== column) row.cells.splice(index, 0, { column, lastColumn: column, text: "" });
  }
  const all = [...byNumber.values()].sort((a, b) => a.number - b.number);
  applyMerges(all, sheet.merges);
  return all.flatMap(({ number, cells }): Block[] => {
    const own = cells.filter(({ continues }) => !continues);
    const text = own.map((cell) => `${columnLetters(cell.column)}${number}: ${oneLine(cellText(cell)) || "(empty)"}`);
    const isShown = own.length > 0 && !sheet.hiddenRows.has(number);
    return isShown ? [{ text: text.join(" | "), section: `sheet ${sheet.name}`, at: { unit: "row", number } }] : [];
  });
}
