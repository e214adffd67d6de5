import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { type Attempt, readRows, type Setting, type Split, type Task } from "./task.js";

type Rows = unknown[][];

interface Row {
  id: string;
  db: string;
  question: string;
  sql: string;
  rows: Rows;
  ordered: boolean;
}

const instructions =
  "Answer the question from the database. Your last query must return exactly the rows and columns that are asked for.";

export function spider(setting: Setting, split: Split, count: number): Task[] {
  return readRows<Row>(setting, "spider", split, count).map(({ id, db, question, sql, rows, ordered }) => {
    const source = databaseFile(setting, db);
    function isRight({ calls }: Attempt): boolean {
      const found = rowsOf(source, calls.findLast(({ name }) => name === "sql_query")?.input.query);
      return found !== undefined && areSameRows(rows, found, ordered);
    }
    const expect = { calls: [{ name: "sql_query", input: { query: sql } }] };
    return { id, question, instructions, tools: setting.tools.sql({ source }), agent: db, expect, isRight };
  });
}

function databaseFile({ data, work }: Setting, name: string): string {
  const file = join(work, "spider", `${name}.db`);
  if (existsSync(file)) return file;
  mkdirSync(join(work, "spider"), { recursive: true });
  const draft = `${file}.${process.pid}`;
  const database = new Database(draft);
  const script = readFileSync(join(data, "spider", "db", `${name}.sql`), "utf8");
  database.exec(`PRAGMA foreign_keys = OFF; BEGIN; ${script}; COMMIT;`);
  database.close();
  renameSync(draft, file);
  return file;
}

function rowsOf(file: string, query: unknown): Rows | undefined {
  const database = new Database(file);
  try {
    database.exec("PRAGMA query_only = ON");
    return database.prepare(String(query)).raw().all() as Rows;
  } catch {
    return undefined;
  } finally {
    database.close();
  }
}

/** The columns may come in any order, and so may the rows unless `ordered`. */
export function areSameRows(expected: Rows, found: Rows, ordered: boolean): boolean {
  const width = expected[0]?.length ?? 0;
  if (found.length !== expected.length || found[0]?.length !== width) return false;

  function print(rows: Rows, columns: number[]): string {
    const lines = rows.map((row) => JSON.stringify(columns.map((column) => rounded(row[column]))));
    return (ordered ? lines : lines.sort()).join("\n");
  }
  const all = Array.from({ length: width }, (_, column) => column);
  function fits(chosen: number[]): boolean {
    if (print(found, chosen) !== print(expected, all.slice(0, chosen.length))) return false;
    return chosen.length === width || all.some((next) => !chosen.includes(next) && fits([...chosen, next]));
  }
  return fits([]);
}

function rounded(value: unknown): unknown {
  return typeof value === "number" ? Number(value.toFixed(4)) : value;
}
