import { oneLine } from "@kangae/core/helpers";
import { type Block, rowText } from "../content.js";
import { checkCellCount } from "../limits.js";
import { commentText } from "../runs.js";
import { type Cell, firstFrom, type Row } from "./cells.js";
import { findHeader, isWords } from "./header.js";

/** A table with what stands above and below it. One without `header` is only loose rows, all in `above`. */
export interface Region {
  above: Row[];
  header?: { row: number; lastRow: number; names: Cell[] };
  /** Each has a cell, or a gap, for each of the header's names. */
  body: { number: number; cells: (Cell | undefined)[] }[];
  below: Row[];
  isGraphPaper?: boolean;
}

const graphPaperIndent = 2;
const sampleSize = 30;

/** Divides a sheet into its tables. A blank row ends a table only if what follows looks like another. */
export function layOutSheet(rows: Row[], isGraphPaper: boolean): Region[] {
  const slack = isGraphPaper ? graphPaperIndent : 0;
  const bands: Row[][] = [];
  for (const row of rows) {
    if (bands.at(-1)?.at(-1)?.number === row.number - 1) bands.at(-1)?.push(row);
    else bands.push([row]);
  }
  const regions: Row[][] = [];
  for (const band of bands) {
    const current = regions.at(-1);
    if (!current || startsTable(band, current, slack)) regions.push(band);
    else for (const row of band) current.push(row);
  }
  return regions.map((region) => layOutTable(region, isGraphPaper));
}

function startsTable(band: Row[], current: Row[], slack: number): boolean {
  const names = band.slice(0, 3).find(({ cells }) => cells.length > 1);
  if (!names || names === band.at(-1)) return false;
  const recent = current.slice(-sampleSize).filter(({ cells }) => cells.length > 1);
  const last = recent.at(-1);
  if (!last) return false;
  const known = new Set(
    [...current.slice(0, sampleSize), ...recent].flatMap(({ cells }) => cells.map(({ column }) => column)),
  );
  const strangers = names.cells.filter(({ column }) => !known.has(column));
  if (!isWords(names)) return strangers.length * 2 > names.cells.length || (names !== band[0] && strangers.length > 0);
  if (strangers.length > (slack > 0 ? 1 : 0)) return true;
  const next = band[band.indexOf(names) + 1] as Row;
  const overValues = (row: Row): number => names.cells.filter(({ column }) => cellAt(row, column)?.isValue).length;
  // Words where the rows before have values, or where the next row has them and those before have none.
  if (overValues(last) + overValues(next) > 0 && current.length > 1) return true;
  const style = names.cells[0]?.style;
  return current.length > 1 && style !== last.cells[0]?.style && style !== next.cells[0]?.style;
}

function cellAt({ cells }: Row, column: number): Cell | undefined {
  const cell = cells[firstFrom(cells, column)];
  return cell?.column === column ? cell : undefined;
}

export function layOutTable(rows: Row[], isGraphPaper = false): Region {
  const span = findHeader(rows, isGraphPaper ? graphPaperIndent : 0);
  if (!span) return { above: rows, body: [], below: [] };
  const header = rows.slice(...span);
  const end = bodyEnd(rows, span[1], header);
  const body = rows.slice(span[1], end);
  const slots = columnSlots(header, body, isGraphPaper);
  const columns = [...slots].filter(([, slot], index, all) => all[index - 1]?.[1] !== slot).map(([column]) => column);
  checkCellCount((body.length * columns.length) / 4);
  const place = ({ number, cells }: Row): Region["body"][number] => {
    const placed = Array<Cell | undefined>(columns.length).fill(undefined);
    for (const cell of cells) placed[slots.get(cell.column) as number] = cell;
    return { number, cells: placed };
  };
  const names = columns.map((column) => columnName(header, column));
  return {
    above: rows.slice(0, span[0]),
    header: { row: header[0]?.number ?? 0, lastRow: header.at(-1)?.number ?? 0, names },
    body: body.map(place),
    below: rows.slice(end),
    isGraphPaper,
  };
}

/** Lone remarks after a blank row are no part of the table. */
function bodyEnd(rows: Row[], start: number, header: Row[]): number {
  let end = rows.length;
  if (header.every(({ cells }) => cells.length === 1)) return end;
  for (let index = end - 1; index > start && rows[index]?.cells.length === 1 && isWords(rows[index]); index--) {
    if (rows[index - 1]?.number !== (rows[index] as Row).number - 1) end = index;
  }
  return end;
}

/** The table's column for each of the sheet's. An indented cell joins the column to its left, if there is room. */
function columnSlots(header: Row[], body: Row[], isGraphPaper: boolean): Map<number, number> {
  const names = header.flatMap(({ cells }) => cells);
  const named = new Set(names.map(({ column }) => column));
  const used = new Set(named);
  /** The nearest cell that any row has to the left of each column. */
  const neighbours = new Map<number, number>();
  for (const { cells } of body) {
    let left = -1;
    for (const { column } of cells) {
      if (!named.has(column)) neighbours.set(column, Math.max(left, neighbours.get(column) ?? -1));
      used.add(column);
      left = column;
    }
  }
  const slots = new Map<number, number>();
  let [slot, start] = [-1, -1];
  for (const column of [...used].sort((a, b) => a - b)) {
    const isUnderName = isGraphPaper || names.some((name) => name.column === start && name.lastColumn >= column);
    if (named.has(column) || !isUnderName || (neighbours.get(column) ?? -1) >= start)
      [slot, start] = [slot + 1, column];
    slots.set(column, slot);
  }
  return slots;
}

/** The names that stand over a column, from the top down, as one. */
function columnName(header: Row[], column: number): Cell {
  const over = header.flatMap(({ cells }) => {
    const cell = cells[firstFrom(cells, column + 1) - 1];
    return cell && cell.lastColumn >= column && !cell.continues ? [cell] : [];
  });
  const comment = over.flatMap((cell) => cell.comment ?? []).join(" ");
  const { lastColumn = column, style } = over.at(-1) ?? {};
  return { column, lastColumn, style, text: oneLine(over.map(({ text }) => text).join(" ")), comment };
}

export function cellText(cell: Cell | undefined): string {
  return cell?.comment ? `${cell.text} ${commentText(cell.comment)}` : (cell?.text ?? "");
}

/** `table` names the place of the region's table, for formats whose rows can be cited. */
export function regionBlocks({ above, header, body, below }: Region, section?: string, table?: string): Block[] {
  const at = (number: number): Block["at"] => ({ unit: "row", number });
  const loose = ({ number, cells }: Row): Block => {
    const shown = cells.filter(({ continues }) => !continues).map(cellText);
    return { text: shown.length === 1 ? (shown[0] as string) : rowText(shown), section, at: at(number) };
  };
  const blocks = above.map(loose);
  if (header?.names.length === 1) {
    // A single column is more often prose than a table.
    for (const { number, cells } of [{ number: header.row, cells: header.names }, ...body]) {
      blocks.push({ text: cellText(cells[0]), section, at: at(number) });
    }
  } else if (header) {
    const width = header.names.length;
    const names = rowText(header.names.map(cellText));
    blocks.push({ text: names, section, at: at(header.row), width, isHeader: true, table });
    for (const { number, cells } of body) {
      blocks.push({ text: rowText(cells.map(cellText)), section, at: at(number), width, header: names, table });
    }
  }
  return blocks.concat(below.map(loose));
}
