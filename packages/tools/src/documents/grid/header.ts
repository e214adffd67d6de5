import { type Cell, firstFrom, type Row } from "./cells.js";

const maxRowsAbove = 20;
const maxHeaderRows = 4;
const sampleSize = 100;

/** A header's first row, and the row after its last, as indexes. */
export type Span = [start: number, end: number];

/**
 * The header is the first row whose cells start where those of the body do. Titles and cover blocks are laid out in
 * their own way. `slack` is how many columns a cell may be indented under its name, as people do on graph paper.
 */
export function findHeader(rows: Row[], slack: number): Span | undefined {
  const usual = usualColumns(rows);
  if (usual.length === 0) return undefined;
  const candidates: Span[] = [];
  for (let start = 0; start < Math.min(rows.length - 1, maxRowsAbove) && candidates.length < 2; ) {
    const end = headerEnd(rows, start, usual);
    const cells = rows.slice(start, end).flatMap((row) => row.cells);
    const starts = new Set(cells.map(({ column }) => column));
    const isNamed = (column: number): boolean =>
      Array.from({ length: slack + 1 }).some((_, indent) => starts.has(column - indent));
    const named = usual.filter(isNamed).length;
    // A column of row labels often has no name.
    const excused = starts.size > 1 && !isNamed(usual[0] as number) ? 1 : 0;
    if (end < rows.length && (named + excused) * 3 > usual.length * 2) candidates.push([start, end]);
    start = end;
  }
  // Names can be years, but `Exported | 2024-05-01` above a row of words is not a header.
  const span = candidates.find(([start]) => isWords(rows[start])) ?? candidates[0];
  if (!span) return undefined;
  let start = span[0];
  while (span[1] - start < maxHeaderRows && groups(rows[start - 1], rows[start] as Row)) start--;
  return [start, span[1]];
}

export function isWords(row: Row | undefined): boolean {
  return row?.cells.every(({ isValue }) => !isValue) ?? false;
}

/** The columns that most rows of the body fill. */
function usualColumns(rows: Row[]): number[] {
  const sample = rows.slice(0, sampleSize);
  const wide = sample.filter(({ cells }) => cells.length > 1);
  const full = wide.length > 1 ? wide : sample;
  const body = full.slice(Math.min(Math.floor(full.length / 2), maxRowsAbove));
  const counts = new Map<number, number>();
  for (const { column } of body.flatMap(({ cells }) => cells)) counts.set(column, (counts.get(column) ?? 0) + 1);
  return [...counts].flatMap(([column, count]) => (count * 2 >= body.length ? [column] : [])).sort((a, b) => a - b);
}

/** A header goes on while a merged cell reaches down, or a name over several columns is divided in the next row. */
function headerEnd(rows: Row[], start: number, usual: number[]): number {
  let end = start + 1;
  for (; end < rows.length && end - start < maxHeaderRows; end++) {
    const [above, row] = [rows[end - 1], rows[end]] as [Row, Row];
    const isDivided =
      above.cells.length > 1 &&
      above.cells.some((cell) => spansSeveral(cell, usual)) &&
      isWords(row) &&
      groups(above, row);
    if (!isDivided && !completes(above, row, usual) && !row.cells.some(({ continues }) => continues)) break;
  }
  return end;
}

/** With borders drawn in place of merges, a second row of names skips the first column and names those that have none. */
function completes(above: Row, row: Row, usual: number[]): boolean {
  const has = ({ cells }: Row, column = 0): boolean => cells[firstFrom(cells, column)]?.column === column;
  if (row.number !== above.number + 1 || !isWords(row) || above.cells.length < 2 || row.cells.length < 2) return false;
  return has(above, usual[0]) && !has(row, usual[0]) && usual.some((column) => has(row, column) && !has(above, column));
}

/** Whether `above` names groups of the columns of `row`. A title starts at the left edge and stands alone. */
function groups(above: Row | undefined, row: Row): boolean {
  if (above?.number !== row.number - 1 || above.cells.some(({ continues }) => continues)) return false;
  const starts = row.cells.map(({ column }) => column);
  const [first] = above.cells;
  if (above.cells.length === 1 && (first?.column ?? 0) <= (starts[0] ?? 0)) return false;
  const [lefts, rights] = [new Set(starts), new Set(row.cells.map(({ lastColumn }) => lastColumn))];
  const linesUp = ({ column, lastColumn }: Cell): boolean =>
    (lefts.has(column) && rights.has(lastColumn)) ||
    (row.cells[firstFrom(row.cells, column)]?.column ?? Infinity) > lastColumn;
  return above.cells.some((cell) => spansSeveral(cell, starts)) && above.cells.every(linesUp);
}

function spansSeveral({ column, lastColumn }: Cell, columns: number[]): boolean {
  return lastColumn > column && columns.filter((at) => at >= column && at <= lastColumn).length > 1;
}
