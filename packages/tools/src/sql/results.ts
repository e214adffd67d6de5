import { kangaeError } from "@kangae/core";
import { clip, linesWithin } from "../shared/text.js";
import type { Rows } from "./database.js";

const maxResultLength = 20_000;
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
  const names = clip(rows.map(([name]) => name).join(", "), maxResultLength);
  const wanted = table ? rows.filter(([name]) => plainName(name ?? "") === plainName(table)) : rows;
  if (wanted.length === 0) throw kangaeError("unknown_table", `There is no table "${table}". The tables are: ${names}`);
  const definitions = wanted.map(([, definition]) => definition).join("\n");
  if (!table && definitions.length > maxResultLength)
    return `Name a table to see its columns. The tables are: ${names}`;
  const own = table ? notes?.filter((note) => note.startsWith(`${wanted[0]?.[0]}: `)) : notes;
  return [clip(definitions, maxResultLength), ...noteLines(own)].join("\n");
}

function plainName(name: string): string {
  return name.replace(/^public\.|"/g, "").toLowerCase();
}

function csvLine(values: (string | null)[]): string {
  const fields = values.map((value) => {
    if (value === null) return "NULL";
    const shown = clip(value, maxValueLength);
    return /[",\r\n]|^(NULL)?$/.test(shown) ? `"${shown.replaceAll('"', '""')}"` : shown;
  });
  return clip(fields.join(","), maxResultLength);
}

function noteLines(notes: string[] = []): string[] {
  const shown = linesWithin(notes, maxNotesLength);
  const left = notes.length - shown.length;
  const more = left > 0 ? [`and ${left} more. Name a column in a query to see its notes.`] : [];
  return [...shown, ...more].map((note) => `Note: ${note}`);
}
