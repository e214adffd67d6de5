import { readFile, stat } from "node:fs/promises";
import { basename, parse } from "node:path";
import { kangaeError } from "@kangae/core";
import { decodeText, readTable } from "@kangae/formats";
import { containerOf, isWorkbookName } from "../documents/formats.js";
import { maxFileBytes } from "../documents/limits.js";
import { parseFile } from "../documents/parse.js";
import type { TableNotes } from "./notes.js";
import { dataRows, type Source } from "./rows.js";
import { sheetTables } from "./sheets.js";
import { type TypedTable, typeTable } from "./typing.js";

/** Rows are in batches of JSON, which cross between threads, and to the driver, far faster than values do. */
export interface Loadable {
  tables: Map<string, TableNotes & { batches: string[] }>;
  unloaded: string[];
}

interface Tables {
  tables: Map<string, TypedTable>;
  /** The files and sheets that gave no table. */
  unloaded: string[];
}

const rowsPerBatch = 1000;

export async function loadableTables(paths: string[], named: string[]): Promise<Loadable> {
  const { tables, unloaded } = await loadTables(paths, named);
  const loadable = [...tables].map(([name, { notes, columns }]) => {
    const withoutValues = columns.map(({ values: _, ...column }) => column);
    return [name, { notes, columns: withoutValues, batches: batchesOf(columns) }] as const;
  });
  return { tables: new Map(loadable), unloaded };
}

function batchesOf(columns: TypedTable["columns"]): string[] {
  const count = columns[0]?.values.length ?? 0;
  return Array.from({ length: Math.ceil(count / rowsPerBatch) }, (_, batch) => {
    const start = batch * rowsPerBatch;
    const rowAt = (_: unknown, offset: number): unknown[] => columns.map(({ values }) => values[start + offset]);
    return JSON.stringify(Array.from({ length: Math.min(rowsPerBatch, count - start) }, rowAt));
  });
}

/** `named` are the files that the user asked for. A workbook that merely lies in a folder may fail by itself. */
async function loadTables(paths: string[], named: string[]): Promise<Tables> {
  const { tables, unloaded }: Tables = { tables: new Map(), unloaded: [] };
  // CSV files go first, so that one keeps its name beside the workbook that it was exported from.
  for (const path of paths.toSorted((a, b) => Number(isWorkbookName(a)) - Number(isWorkbookName(b)))) {
    const found = await readSources(path, unloaded).catch((error: Error) => {
      const message = `Cannot load ${basename(path)}. ${error.message}`;
      if (!isWorkbookName(path) || named.includes(path)) throw kangaeError("invalid_table", message, error);
      unloaded.push(message);
      return [];
    });
    for (const [title, source] of found) {
      const base = title
        .normalize("NFC")
        .replace(/[^\p{L}\p{N}\p{M}]+/gu, "_")
        .toLowerCase();
      if (tables.has(base) && !isWorkbookName(path)) {
        throw kangaeError("invalid_table", `Two files would both be the table ${base}. Rename one.`);
      }
      let name = base;
      for (let count = 2; tables.has(name); count++) name = `${base}_${count}`;
      tables.set(name, typeTable(dataRows(source)));
    }
  }
  return { tables, unloaded };
}

async function readSources(path: string, unloaded: string[]): Promise<[title: string, Source][]> {
  if ((await stat(path)).size > maxFileBytes) throw new Error("It is over 50 MB. Import it into a SQLite file.");
  const [bytes, { name, base }] = [await readFile(path), parse(path)];
  if (!containerOf(bytes)) {
    const { text, doubt } = decodeText(bytes);
    if (isWorkbookName(path) && /^\s*</.test(text)) throw new Error("It is a web page or XML. Save it as .xlsx.");
    return [[name, { ...readTable(text), unit: "line", notes: doubt ? [doubt] : [] }]];
  }
  const workbook = await parseFile(bytes, path);
  if (!("sheets" in workbook)) throw new Error("It is not a workbook.");
  unloaded.push(...workbook.notes.map((note) => `${base}: ${note}`));
  const sheets = workbook.sheets.filter(({ rows, notes }) => rows.length + notes.length > 0);
  return sheets.flatMap((sheet) => {
    const sources = sheetTables(sheet);
    if (sources.some(({ columns }) => columns.length > 2000))
      throw new Error(`Sheet ${sheet.name} has over 2000 columns.`);
    if (sources.length === 0)
      unloaded.push(`${base}: sheet ${sheet.name} has no header with rows under it, so it is not a table.`);
    const title = sheets.length > 1 ? `${name}_${sheet.name}` : name;
    if (sources.length > 1) {
      const split = `sheet ${sheet.name} holds ${sources.length} tables, each loaded by itself`;
      for (const { notes, headerLine } of sources) notes.unshift(`${split}; this one starts at row ${headerLine}`);
    }
    return sources.map((source): [string, Source] => [title, source]);
  });
}
