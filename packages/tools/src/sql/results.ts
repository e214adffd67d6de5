import { kangaeError } from "@kangae/core";
import { clipValue, linesWithin } from "../shared/text.js";
import type { Rows } from "./database.js";

const maxResultLength = 20_000;
const maxOverviewLength = 6000;
const maxValueLength = 2000;
const maxNotesLength = 5000;

/** Rows as CSV, which costs a model the fewest tokens. */
export function describeRows({ columns, rows, notes }: Rows, maxRows: number): string {
  const lines = linesWithin(rows.slice(0, maxRows).map(csvLine), maxResultLength);
  if (rows.length === 0) lines.push("(No rows.)");
  else if (lines.length < rows.length) {
    lines.push(`(Only the first ${lines.length} rows are shown. Use WHERE, COUNT, GROUP BY or OFFSET.)`);
  }
  return [csvLine(columns), ...lines, ...noteLines(notes)].join("\n");
}

/** `rows` holds each table's name and definition. A schema too long to show whole is given as names. */
export function describeSchema({ rows, notes }: Rows, table: string | undefined): string {
  if (rows.length === 0) return ["The database has no tables that you can read.", ...noteLines(notes)].join("\n");
  const names = clipValue(rows.map(([name]) => name).join(", "), maxResultLength);
  const wanted = table ? rows.filter(([name]) => plainName(name ?? "") === plainName(table)) : rows;
  if (wanted.length === 0) throw kangaeError("unknown_table", `There is no table "${table}". The tables are: ${names}`);
  const definitions = wanted.map(([, definition]) => definition).join("\n");
  if (!table && definitions.length > maxResultLength)
    return `Name a table to see its columns. The tables are: ${names}`;
  const own = table ? notes?.filter((note) => note.startsWith(`${wanted[0]?.[0]}: `)) : notes;
  return [clipValue(definitions, maxResultLength), ...noteLines(own)].join("\n");
}

/** The schema if it is short enough to send with every request, and else the tables' names. */
export function describeOverview(schema: Rows): string {
  const whole = describeSchema(schema, undefined);
  if (whole.length <= maxOverviewLength) return `The database:\n${whole}`;
  return `The tables are: ${clipValue(schema.rows.map(([name]) => name).join(", "), maxOverviewLength)}`;
}

/** Whether a query matched nothing, which an aggregate shows as one row of zeros and NULLs. */
export function isEmpty({ rows }: Rows): boolean {
  return rows.length <= 1 && rows.flat().every((value) => value === null || value === "0");
}

function plainName(name: string): string {
  return name.replace(/^public\.|"/g, "").toLowerCase();
}

function csvLine(values: (string | null)[]): string {
  const fields = values.map((value) => {
    if (value === null) return "NULL";
    const shown = clipValue(value, maxValueLength);
    return /[",\r\n]|^(NULL)?$/.test(shown) ? `"${shown.replaceAll('"', '""')}"` : shown;
  });
  return clipValue(fields.join(","), maxResultLength);
}

function noteLines(notes: string[] = []): string[] {
  const shown = linesWithin(notes, maxNotesLength);
  const left = notes.length - shown.length;
  const more = left > 0 ? [`and ${left} more. Name a column in a query to see its notes.`] : [];
  return [...shown, ...more].map((note) => `Note: ${note}`);
}
