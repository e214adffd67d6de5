import type { TableRow } from "@kangae/formats";
import { clipValue } from "../shared/text.js";
import type { Source } from "./rows.js";
import { type DateOrder, isDateLike, isMissing, isoDate, type NumberStyle, parseNumber } from "./values.js";

interface Column {
  type: "INTEGER" | "REAL" | "BOOLEAN" | "DATE" | "TEXT";
  /** Turns a cell into what is stored. SQLite makes numbers of the text in a numeric column. */
  convert(text: string): string;
  note?: string;
}

export interface TypedTable {
  columns: { name: string; type: Column["type"]; notes: string[]; values: (string | null)[] }[];
  /** Everything that was left out or is in doubt. The model sees these with every result from the table. */
  notes: string[];
}

interface Cell {
  /** Such as `line 4`. */
  place: string;
  text: string;
}

const plainText: Column = { type: "TEXT", convert: (text: string): string => text };
const codeName = /\b(ver(sion)?|rev(ision)?|release|section|clause|code|id|no)\b|バージョン|版|項番|番号|コード/i;
const dittoMark = /^([〃″々]|同上|ditto)$/i;
const measureName = /price|amount|cost|total|rate|weight|[額価率量]/i;

/** Gives each column a type, so that sums, sorting and date ranges come out right. */
export function typeTable({ columns: names, rows, separator, unit, notes }: Source): TypedTable {
  const columns = names.map((name, index) => {
    const distinct = distinctCells(rows, index, unit);
    const filled = [...distinct.values()].filter(({ text }) => text);
    const present = filled.filter(({ text }) => !isMissing(text));
    const { type, convert, note } = typeColumn(name, present, separator);
    const isAbsent = (text: string): boolean => !text || (type !== "TEXT" && isMissing(text));
    const absent = filled.find(({ text }) => isAbsent(text));
    const ditto = present.find(({ text }) => dittoMark.test(text));
    const said = [
      note,
      ditto && `has ${example(ditto)} for "as above", which filters and groups take for a value of its own`,
      absent && `has NULL for values such as ${example(absent)}`,
    ].filter((text) => text !== undefined);
    const stored = new Map(
      [...distinct].map(([written, { text }]) => [written, isAbsent(text) ? null : convert(text)]),
    );
    return { name, type, notes: said, values: rows.map(({ cells }) => stored.get(cells[index] ?? "") ?? null) };
  });
  return { columns, notes };
}

/** The first cell with each value, by how it is written. Values repeat a lot, and each need be read only once. */
function distinctCells(rows: TableRow[], column: number, unit: string): Map<string, Cell> {
  const distinct = new Map<string, Cell>();
  for (const { line, cells } of rows) {
    const written = cells[column] ?? "";
    if (!distinct.has(written)) distinct.set(written, { place: `${unit} ${line}`, text: tidy(written) });
  }
  return distinct;
}

function tidy(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\u00a0\u202f]/g, " ")
    .replaceAll("\0", "");
}

function typeColumn(name: string, cells: Cell[], separator: string): Column {
  if (cells.length === 0) return plainText;
  if (cells.every(({ text }) => /^(true|false)$/i.test(text))) {
    return { type: "BOOLEAN", convert: (text: string): string => (/^t/i.test(text) ? "1" : "0") };
  }
  return dateColumn(cells) ?? numberColumn(name, cells, separator) ?? plainText;
}

function dateColumn(cells: Cell[]): Column | undefined {
  const dated = cells.filter(({ text }) => isDateLike(text));
  if (dated.length * 2 < cells.length) return undefined;
  const orders: DateOrder[] = ["day-first", "month-first"];
  const [order, other] = orders.filter((candidate) => cells.every(({ text }) => isoDate(text, candidate)));
  if (!order) {
    const odd = cells.find(({ text }) => !orders.some((candidate) => isoDate(text, candidate)));
    return keptAsText(odd ? `${example(odd)} is not a full date` : "it has both day-first and month-first dates");
  }
  const doubtful = other && cells.find(({ text }) => isoDate(text, order) !== isoDate(text, other));
  if (doubtful) return keptAsText(`${example(doubtful)} could be day-first or month-first`);
  return { type: "DATE", convert: (text: string): string => isoDate(text, order) as string };
}

function numberColumn(name: string, cells: Cell[], separator: string): Column | undefined {
  // Postal codes, phone numbers and long ids would lose digits as numbers.
  if (cells.some(({ text }) => /^[0０][\d０-９]|^\d{19,}$|^\+\d{10,}$/.test(text))) return undefined;
  if (
    cells.filter(({ text }) => /^\P{L}{0,3}\p{Nd}/u.test(text) || parseNumber(text, "point")).length * 2 <
    cells.length
  ) {
    return undefined;
  }
  const styles: NumberStyle[] = ["point", "comma"];
  const [style, other] = styles.filter((candidate) => cells.every(({ text }) => parseNumber(text, candidate)));
  if (!style) {
    const odd = cells.find(({ text }) => !styles.some((candidate) => parseNumber(text, candidate)));
    if (!odd) return keptAsText("it has both decimal points and decimal commas");
    // SQLite would read 1,000 in a text column as 1.
    const ungrouped = (text: string): string =>
      /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text) ? text.replaceAll(",", "") : text;
    return { ...keptAsText(`${example(odd)} is not a number`), ...(separator !== ";" && { convert: ungrouped }) };
  }
  const version = versionLike(name, cells);
  if (version) return keptAsText(`${example(version)} may be a version or a code, which would lose its last 0`);
  const convert = (text: string): string => parseNumber(text, style)?.digits as string;
  const doubtful = other && cells.find(({ text }) => convert(text) !== parseNumber(text, other)?.digits);
  const doubt = doubtful && `the mark in ${example(doubtful)} could be for thousands or decimals`;
  // Semicolons are what spreadsheets write where the comma is the decimal mark.
  if (doubt && separator === ";") return keptAsText(doubt);
  // A file with commas between its values has decimal points, but 1.200 beside 950 still looks like thousands.
  const has = (pattern: RegExp): boolean => cells.some(({ text }) => pattern.test(text));
  const isOpen = doubt && (separator !== "," || (has(/\.\d\d0\b/) && has(/^[^.]+$/)));
  const units = [...new Set(cells.map(({ text }) => parseNumber(text, style)?.unit))];
  const named = units.filter(Boolean);
  // 0.5 beside 20% is not 0.5%.
  if (named.length > 1 || (named[0] === "%" && units.length > 1))
    return keptAsText(`it mixes units (${named.join(", ")})`);
  const type = cells.every(({ text }) => /^-?\d+(\.0*)?$/.test(convert(text))) ? "INTEGER" : "REAL";
  const shortened = cells.find(({ text }) => /^\d\.\d{1,5}E\+1\d$/.test(text));
  const remarks = [
    isOpen && `was read with the point as its decimal mark, but ${doubt}`,
    shortened && `may have lost digits in a spreadsheet: ${example(shortened)}`,
    named[0] ? `is in ${named[0]}` : serialDateNote(cells),
  ];
  return { type, convert, note: remarks.filter(Boolean).join(", and ") || undefined };
}

/** A value such as 1.10, if the column also has 1.1 or is named for versions or codes. */
function versionLike(name: string, cells: Cell[]): Cell | undefined {
  if (measureName.test(name)) return undefined;
  const written = new Set(cells.map(({ text }) => text));
  const isCode = codeName.test(name.replaceAll("_", " "));
  return cells.find(({ text }) => /^\d+\.\d*[1-9]0+$/.test(text) && (isCode || written.has(text.replace(/0+$/, ""))));
}

/** A spreadsheet's dates from 2000 to 2040, saved without their format. Prices in that range are mostly round. */
function serialDateNote(cells: Cell[]): string | undefined {
  const days = cells.map(({ text }) => Number(text));
  const likely = days.every((day) => day >= 36_526 && day <= 51_501) && days.some((day) => day % 10 !== 0);
  return likely ? "may hold spreadsheet dates. If so, read one with date(value + 2415018.5)" : undefined;
}

function keptAsText(reason: string): Column {
  return { ...plainText, note: `is text, so it does not add up or sort by value: ${reason}` };
}

function example({ place, text }: Cell): string {
  return `"${clipValue(text, 40)}" (${place})`;
}
