import { columnNames, type TableRow } from "@kangae/formats";
import { regionsOf, type Sheet } from "../documents/excel/sheet.js";
import type { Cell, Row } from "../documents/grid/cells.js";
import { gapColumn, tableDoubts } from "../documents/grid/doubts.js";
import type { Region } from "../documents/grid/layout.js";
import { withoutStruck } from "../documents/runs.js";
import { rowsNote, type Source } from "./rows.js";

/** The tables on a sheet, from the top down. Whatever stands outside them is named with the nearest. */
export function sheetTables(sheet: Sheet): Source[] {
  const tables: Source[] = [];
  let loose: Row[] = [];
  for (const region of regionsOf(sheet)) {
    loose = loose.concat(region.above);
    if (!region.header) continue;
    const notes = [...sheet.notes, ...tableDoubts(region, sheet.name)];
    tables.push({
      ...toSource(region, region.header, loose.map(written), notes),
      mayBeSeveral: Boolean(gapColumn(region)),
    });
    loose = [];
  }
  if (loose.length > 0) tables.at(-1)?.notes.push(outsideNote(loose));
  return tables;
}

function toSource(
  { body, below }: Region,
  { row, names }: NonNullable<Region["header"]>,
  preamble: TableRow[],
  sheetNotes: string[],
): Source {
  const notes = [...sheetNotes];
  const lists = {
    rows: [] as TableRow[],
    struck: [] as TableRow[],
    amended: [] as TableRow[],
    merged: [] as TableRow[],
  };
  for (const placed of body) {
    const asWritten = written(placed);
    // A merged amount belongs to its rows together, and would be summed once for each.
    const isShared = (cell: Cell | undefined): boolean =>
      Boolean(cell?.continues && cell.isValue && !/^\d{4}-/.test(cell.text));
    const cells = placed.cells.map((cell) => (isShared(cell) ? "" : withoutStruck(cell?.text.trim() ?? "")));
    const filled = asWritten.cells.filter(Boolean);
    const struckCount = filled.filter((text) => !withoutStruck(text)).length;
    if (struckCount * 2 > filled.length) lists.struck.push(asWritten);
    else if (cells.some(Boolean)) lists.rows.push({ line: placed.number, cells });
    if (struckCount * 2 <= filled.length && filled.some((text) => withoutStruck(text) !== text))
      lists.amended.push(asWritten);
    if (placed.cells.some(isShared)) lists.merged.push(asWritten);
  }
  const say = (rows: TableRow[], one: string, many: string): void => {
    if (rows.length > 0) notes.push(rowsNote(rows, "row", one, many));
  };
  say(lists.struck, "was left out as struck out", "were left out as struck out");
  say(lists.amended, "was loaded without its struck-out text", "were loaded without their struck-out text");
  say(
    lists.merged,
    "has NULL for a number merged with the row above",
    "have NULL for a number merged with the row above",
  );
  if (below.length > 0) notes.push(outsideNote(below));
  const header = names.map(({ text }) => text);
  // Numbers on a sheet are read with a decimal point, as in a file with commas.
  return {
    columns: columnNames(header),
    header,
    headerLine: row,
    rows: lists.rows,
    preamble,
    separator: ",",
    unit: "row",
    notes,
  };
}

function outsideNote(rows: Row[]): string {
  return rowsNote(rows.map(written), "row", "was left out as outside the table", "were left out as outside the table");
}

function written({ number, cells }: Region["body"][number]): TableRow {
  return { line: number, cells: cells.map((cell) => cell?.text.trim() ?? "") };
}
