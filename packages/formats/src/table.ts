import { kangaeError } from "@kangae/core";
import { commonest, readRecords, type TableRow } from "./records.js";

export type { TableRow };

export interface Table {
  /** Never empty and never the same, whatever their case: a blank name becomes `column_3`, a repeat `name_2`. */
  columns: string[];
  /** The header's cells as they are written, one for each column. */
  header: string[];
  headerLine: number;
  /** Each has one trimmed cell for each column. Blank rows are left out. */
  rows: TableRow[];
  /** Titles and export details that stood above the header. Tell the user about them, or use them. */
  preamble: TableRow[];
  separator: string;
}

const maxPreambleRows = 20;
const maxColumns = 2000;

/** Reads CSV as spreadsheets and people save it. Throws `invalid_table`, naming the line, rather than guess. */
export function readTable(text: string): Table {
  const { separator, records } = readRecords(text);
  const headerIndex = findHeader(records);
  const header = records[headerIndex];
  if (!header) throw kangaeError("invalid_table", "The file is empty. It needs a header row of column names.");
  const body = records.slice(headerIndex + 1);
  const width = body.reduce((widest, row) => Math.max(widest, reach(row)), reach(header));
  // A row with more cells than the header has an unquoted separator, which has pushed its values along.
  const overflowing = body.find((row) => reach(row) > header.cells.length);
  if (overflowing) {
    const counts = `${reach(overflowing)} values, but the header on line ${header.line} has ${header.cells.length}`;
    const mend = `Put quotes around values that contain ${JSON.stringify(separator)}.`;
    throw kangaeError("invalid_table", `Line ${overflowing.line} has ${counts}. ${mend}`);
  }
  if (width > maxColumns) throw kangaeError("invalid_table", `The table has over ${maxColumns} columns. Split it.`);
  const columns = columnNames(header.cells.slice(0, width));
  return {
    columns,
    header: header.cells.slice(0, width),
    headerLine: header.line,
    rows: body.map(({ line, cells }) => ({ line, cells: columns.map((_, index) => cells[index] ?? "") })),
    preamble: records.slice(0, headerIndex),
    separator,
  };
}

/** Passes over leading rows that are much emptier than the table, provided that a row of names follows them. */
function findHeader(records: TableRow[]): number {
  const sample = records.slice(0, 200);
  const width = commonest(sample.slice(Math.floor(sample.length / 2)).map(reach));
  const top = records.slice(0, maxPreambleRows + 1);
  const full = top.findIndex((row) => filled(row) >= width || filled(row) > Math.max(2, width / 2));
  if (full <= 0) return 0;
  const holdsNumbers = top[full]?.cells.some((cell) => /^[-+]?\d[\d.,/:-]*$/.test(cell));
  // Names can be numbers, such as years, but only titles of one cell may stand above such a header.
  return holdsNumbers ? top.findIndex((row) => filled(row) > 1) : full;
}

/** The number of cells up to the last one that is not empty. */
function reach({ cells }: TableRow): number {
  return cells.findLastIndex(Boolean) + 1;
}

/** The first cell always counts, because a column of row labels often has no name. */
function filled({ cells }: TableRow): number {
  return cells.slice(1).filter(Boolean).length + 1;
}

/** Names that a table can have, as `Table.columns` describes them. */
export function columnNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((written, index) => {
    const base = written.normalize("NFC").replace(/\s+/g, " ") || `column_${index + 1}`;
    let name = base;
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${base}_${count}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
