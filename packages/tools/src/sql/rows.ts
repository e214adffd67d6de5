import type { Table, TableRow } from "@kangae/formats";
import { clipValue, firstFew } from "../shared/text.js";
import { joinHeaderRows } from "./header-rows.js";
import { findTotals } from "./totals.js";
import { isDateLike, isNumber } from "./values.js";

/** A CSV file's table, or one on a sheet. */
export interface Source extends Table {
  /** What `line` counts. */
  unit: "line" | "row";
  notes: string[];
  /** It may be tables side by side, so that one's total shares a row with another's data. */
  mayBeSeveral?: boolean;
}

/** The table with only its rows of data, and a note on all that was left out or may not be data. */
export function dataRows(source: Source): Source {
  const { table, joined } = joinHeaderRows(source);
  const notes = [...source.notes];
  const say = (rows: TableRow[], one: string, many = one): void => {
    if (rows.length > 0) notes.push(rowsNote(rows, source.unit, one, many));
  };
  const leaveOut = (rows: TableRow[], kind: string, kinds: string): void =>
    say(rows, `was left out as ${kind}`, `were left out as ${kinds}`);

  leaveOut(table.preamble, "a title", "titles");
  say(joined, "were read as the header");
  if (table.columns.some((name) => isNumber(name) || isDateLike(name))) {
    notes.push(`${source.unit} ${table.headerLine} was used as the header, but it may be data`);
  }
  const [first, second] = table.rows;
  const units = first && isUnitsRow(first, second) ? [first] : [];
  leaveOut(units, "a row of units", "rows of units");
  // Files that were joined, or printed in pages, repeat their header.
  const repeats = new Set(
    table.rows.filter(({ cells }) => cells.length > 1 && cells.every((text, at) => text === table.header[at])),
  );
  leaveOut([...repeats], "a repeat of the header", "repeats of the header");
  const body = table.rows.slice(units.length).filter((row) => !repeats.has(row));
  const found = findTotals(body);
  const { certain, doubtful } = source.mayBeSeveral
    ? { certain: new Set(), doubtful: [...found.certain, ...found.doubtful] }
    : found;
  leaveOut(
    body.filter((row) => certain.has(row)),
    "a total",
    "totals",
  );
  const risk = "so a sum may count twice";
  say(
    doubtful,
    `was kept but may be a total or an average, ${risk}`,
    `were kept but may be totals or averages, ${risk}`,
  );
  return { ...source, ...table, rows: body.filter((row) => !certain.has(row)), notes };
}

/** One note for any number of rows, so that many of a kind do not crowd out the rest. */
export function rowsNote(rows: TableRow[], unit: string, one: string, many: string): string {
  const numbers = firstFew(
    rows.map(({ line }) => String(line)),
    12,
  );
  const quoted = rows.slice(0, 3).map(({ cells }) => clipValue(cells.filter(Boolean).join(", "), 80));
  const said = rows.length === 1 ? `${unit} ${numbers} ${one}` : `${unit}s ${numbers} ${many}`;
  return `${said}: ${quoted.join("; ")}${rows.length > quoted.length ? "; …" : ""}`;
}

/** Words or signs that stand only above numbers, with nothing above the next row's text. */
function isUnitsRow({ cells }: TableRow, next: TableRow | undefined): boolean {
  return cells.includes("") && cells.every((text, index) => !text || (!isNumber(text) && isNumber(next?.cells[index])));
}
