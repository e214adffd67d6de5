import { checkCellCount } from "../limits.js";

/** A cell that shows something. Columns count from 0. */
export interface Cell {
  column: number;
  /** Beyond `column` when the cell is merged with those to its right. */
  lastColumn: number;
  text: string;
  /** A number or a date, as opposed to words. */
  isValue?: boolean;
  /** Tells cells that look alike from those that do not. */
  style?: number;
  /** Names its fill and the colour of its text. Empty for black on white. */
  colour?: string;
  comment?: string;
  /** It is the lower part of a merged cell, whose text it repeats so that each row can be read by itself. */
  continues?: boolean;
}

export interface Row {
  /** From 1. */
  number: number;
  /** From left to right. */
  cells: Cell[];
}

/** Rows count from 1 and columns from 0. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Spreads each merged cell over its range, and drops what the merge covers. */
export function applyMerges(rows: Row[], merges: Range[]): void {
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  let work = 0;
  for (const { top, left, bottom, right } of merges) {
    const first = byNumber.get(top)?.cells ?? [];
    const anchor = first[firstFrom(first, left)];
    const shown = anchor?.column === left ? { ...anchor, lastColumn: right } : undefined;
    const last = Math.min(bottom, rows.at(-1)?.number ?? 0);
    work += Math.max(0, last - top);
    checkCellCount(work);
    for (let number = top; number <= last; number++) {
      const cells = byNumber.get(number)?.cells ?? [];
      const start = firstFrom(cells, left);
      const own = shown && number > top ? { ...shown, comment: undefined, continues: true } : shown;
      cells.splice(start, firstFrom(cells, right + 1) - start, ...(own ? [own] : []));
    }
  }
}

/** The index of the first cell in or after a column. */
export function firstFrom(cells: Cell[], column: number): number {
  let [low, high] = [0, cells.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((cells[middle] as Cell).column < column) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** `B7` or `A1:L2`. Undefined for anything else. */
export function parseRange(reference: string): Range | undefined {
  const [, letters, row, lastLetters = letters, lastRow = row] =
    /^\$?([A-Z]{1,3})\$?(\d{1,7})(?::\$?([A-Z]{1,3})\$?(\d{1,7}))?$/i.exec(reference) ?? [];
  if (!letters || !lastLetters) return undefined;
  return { top: Number(row), left: columnOf(letters), bottom: Number(lastRow), right: columnOf(lastLetters) };
}

/** The column of a reference such as `B7`. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let index = 0; reference.charCodeAt(index) > 64; index++)
    column = column * 26 + (reference.charCodeAt(index) & 31);
  return column - 1;
}

export function columnLetters(column: number): string {
  return (column < 26 ? "" : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}
