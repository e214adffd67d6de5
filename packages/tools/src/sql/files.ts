import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type Libsql from "libsql";
import { isWorkbookName } from "../documents/formats.js";
import type { Database, QueryLimits, Rows } from "./database.js";
import { notesFor, type TableNotes } from "./notes.js";
import { querySqlite, sqliteColumnsQuery, sqliteSchemaQuery } from "./sqlite.js";
import type { TypedTable } from "./typing.js";

const rowsPerInsert = 5000;

interface Loaded {
  file: string;
  tables: Map<string, TableNotes>;
  unloaded: string[];
}

let scratch: string | undefined;

export function isTableFile(path: string): boolean {
  return /\.(csv|tsv)$/i.test(path) || isWorkbookName(path);
}

/** CSV files, workbooks and folders of them, as the tables of a temporary SQLite file that is rebuilt when they change. */
export function filesDatabase(sources: string[], warn: (message: string) => void): Database {
  let latest: { stamp: string; loading: Promise<Loaded> } | undefined;

  function current(timeoutMs: number): Promise<Loaded> {
    const paths = sources.flatMap(tableFiles);
    const stamp = JSON.stringify(paths.map((path) => [path, statSync(path).ctimeMs, statSync(path).size]));
    if (latest?.stamp === stamp) return latest.loading;
    // A query may still be reading the old copy.
    latest?.loading.then(({ file }) => setTimeout(remove, timeoutMs, dirname(file)).unref()).catch(() => undefined);
    const loading = load(paths, sources);
    latest = { stamp, loading };
    // A failure may pass, as when another program had the file open.
    loading.catch(() => {
      if (latest?.loading === loading) latest = undefined;
    });
    return loading;
  }

  return {
    dialect: "SQLite",
    schemaQuery: sqliteSchemaQuery,
    columnsQuery: sqliteColumnsQuery,
    async query(statement: string, limits: QueryLimits): Promise<Rows> {
      const { file, tables, unloaded } = await current(limits.timeoutMs);
      const result = await querySqlite(file, statement, limits);
      const notes = notesFor(statement === sqliteSchemaQuery ? [...tables.keys()].join(" ") : statement, tables);
      for (const note of [...notes, ...unloaded]) warn(note);
      return { ...result, notes: [...notes, ...unloaded] };
    },
  };
}

export function tableFiles(source: string): string[] {
  if (!statSync(source).isDirectory()) return [source];
  const entries = readdirSync(source, { withFileTypes: true });
  const wanted = entries.filter((entry) => entry.isFile() && isTableFile(entry.name) && !/^[.~]/.test(entry.name));
  return wanted.map(({ name }) => join(source, name)).sort();
}

async function load(paths: string[], sources: string[]): Promise<Loaded> {
  const [{ default: Driver }, { loadTables }] = await Promise.all([import("libsql"), import("./loading.js")]);
  const { tables, unloaded } = await loadTables(paths, sources);
  const file = join(mkdtempSync(join(scratchFolder(), "load-")), "tables.db");
  const database = new Driver(file);
  database.exec("PRAGMA synchronous = OFF; BEGIN");
  for (const [name, table] of tables) createTable(database, name, table);
  database.exec("COMMIT");
  database.close();
  const withoutValues = ({ notes, columns }: TypedTable): TableNotes => ({
    notes,
    columns: columns.map(({ values: _, ...column }) => column),
  });
  return { file, unloaded, tables: new Map([...tables].map(([name, table]) => [name, withoutValues(table)])) };
}

function createTable(database: Libsql.Database, name: string, { columns }: TypedTable): void {
  const definitions = columns.map(({ name, type }) => `${quoted(name)} ${type}`);
  database.exec(`CREATE TABLE ${quoted(name)} (${definitions.join(", ")})`);
  // Rows cross to the driver as JSON, in batches, which is far faster than binding each value.
  const fields = columns.map((_, index) => `value ->> ${index}`);
  const insert = database.prepare(`INSERT INTO ${quoted(name)} SELECT ${fields.join(", ")} FROM json_each(?)`);
  const count = columns[0]?.values.length ?? 0;
  for (let start = 0; start < count; start += rowsPerInsert) {
    const batch = Array.from({ length: Math.min(rowsPerInsert, count - start) }, (_, offset) =>
      columns.map(({ values }) => values[start + offset]),
    );
    insert.run([JSON.stringify(batch)]);
  }
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""').replaceAll("\0", "")}"`;
}

/** One private folder for the process, removed when it exits. */
function scratchFolder(): string {
  if (scratch) return scratch;
  const folder = mkdtempSync(join(tmpdir(), "kangae-csv-"));
  process.once("exit", () => remove(folder));
  scratch = folder;
  return folder;
}

function remove(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // Windows refuses while the driver holds the file, and clears its temporary folder itself.
  }
}
