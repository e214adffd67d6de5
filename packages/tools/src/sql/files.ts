import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type Libsql from "libsql";
import { isWorkbookName } from "../documents/formats.js";
import { inPool } from "../pool/index.js";
import type { Database, QueryLimits, Rows } from "./database.js";
import { notesFor, type TableNotes } from "./notes.js";
import { sqliteColumnsQuery, sqliteDatabase, sqliteSchemaQuery } from "./sqlite.js";

interface Loaded {
  file: string;
  database: Database;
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
      const { database, tables, unloaded } = await current(limits.timeoutMs);
      const result = await database.query(statement, limits);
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
  const [{ default: Driver }, { tables, unloaded }] = await Promise.all([
    import("libsql"),
    inPool("tables", [paths, sources]),
  ]);
  const file = join(mkdtempSync(join(scratchFolder(), "load-")), "tables.db");
  const database = new Driver(file);
  database.exec("PRAGMA synchronous = OFF; BEGIN");
  for (const [name, { columns, batches }] of tables) await createTable(database, name, columns, batches.splice(0));
  database.exec("COMMIT");
  database.close();
  return { file, database: sqliteDatabase(file), unloaded, tables };
}

async function createTable(
  database: Libsql.Database,
  name: string,
  columns: TableNotes["columns"],
  batches: string[],
): Promise<void> {
  const definitions = columns.map(({ name, type }) => `${quoted(name)} ${type}`);
  database.exec(`CREATE TABLE ${quoted(name)} (${definitions.join(", ")})`);
  const fields = columns.map((_, index) => `value ->> ${index}`);
  const insert = database.prepare(`INSERT INTO ${quoted(name)} SELECT ${fields.join(", ")} FROM json_each(?)`);
  for (const batch of batches) {
    insert.run([batch]);
    await setImmediate();
  }
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""').replaceAll("\0", "")}"`;
}

/** Its input closes when the process that started it ends, even by a crash or a signal. */
const janitor = `process.stdin.resume().on("close", () => fs.rmSync(process.argv[1], { recursive: true, force: true }))`;

/** One private folder for the process, removed when it exits. */
function scratchFolder(): string {
  if (scratch) return scratch;
  const folder = mkdtempSync(join(tmpdir(), "kangae-csv-"));
  process.once("exit", () => remove(folder));
  const options = { detached: true, windowsHide: true, cwd: tmpdir(), env: {} };
  const child = spawn(process.execPath, ["-e", janitor, folder], { ...options, stdio: ["pipe", "ignore", "ignore"] });
  child.on("error", () => {}).unref();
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
