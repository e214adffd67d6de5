import { columnNames, type Table, type TableRow } from "@kangae/formats";
import { isDateLike, isMissing, isNumber } from "./values.js";

const maxMoreRows = 3;
const sampleSize = 20;

/**
 * CSV has no merged cells, so a header of several rows comes as a first row with gaps or repeats, and then rows of
 * words above columns of numbers. This joins them into one name for each column.
 */
export function joinHeaderRows(table: Table): { table: Table; joined: TableRow[] } {
  const { header, rows } = table;
  const count = rows.findIndex(({ cells }) => cells.some(isValue));
  const isComplete = header.every(Boolean) && new Set(header).size === header.length;
  if (isComplete || count < 1 || count > maxMoreRows) return { table, joined: [] };
  const [joined, sample] = [rows.slice(0, count), rows.slice(count, count + sampleSize)];
  const holdsValues = (column: number): boolean =>
    sample.filter(({ cells }) => isValue(cells[column] ?? "")).length * 2 > sample.length;
  const overValues = ({ cells }: TableRow): number =>
    cells.filter((text, at) => text && !isMissing(text) && holdsValues(at)).length;
  // Under a header that lacks only its first name, `Ann, TBD` is more likely data.
  const isNearlyComplete = new Set(header).size === header.length && header.slice(1).every(Boolean);
  const isNames = (row: TableRow): boolean => overValues(row) > (isNearlyComplete && row === rows[0] ? 1 : 0);
  if (!joined.every(isNames)) return { table, joined: [] };

  const groups = header.map((_, column) => header.slice(0, column + 1).findLast(Boolean) ?? "");
  const names = header.map((own, column) => {
    const lower = joined.map(({ cells }) => cells[column] ?? "").filter(Boolean);
    // A name that stands over every column tells none apart.
    const isShared = new Set(groups.filter(Boolean)).size === 1;
    const top = lower.length === 0 ? own : isShared ? "" : groups[column];
    return [...new Set([top, ...lower])].filter(Boolean).join(" ");
  });
  const headerRow = { line: table.headerLine, cells: header };
  return {
    table: { ...table, columns: columnNames(names), header: names, rows: rows.slice(count) },
    joined: [headerRow, ...joined],
  };
}

function isValue(text: string): boolean {
  return isNumber(text) || isDateLike(text);
}
