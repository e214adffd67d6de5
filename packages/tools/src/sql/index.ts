import { statSync } from "node:fs";
import { resolve } from "node:path";
import { checkOptions, kangaeError, option, type Tool, type ToolContext } from "@kangae/core";
import { argumentsSchema } from "../shared/options.js";
import { warnOnce } from "../shared/warnings.js";
import type { Database, Rows } from "./database.js";
import { filesDatabase, isTableFile, tableFiles } from "./files.js";
import { hintForFailure, notesOnValues, type Probe } from "./hints.js";
import { postgresDatabase } from "./postgres.js";
import { describeOverview, describeRows, describeSchema, isEmpty } from "./results.js";
import { sqliteDatabase } from "./sqlite.js";

export interface SqlOptions {
  /** A SQLite file, a `postgres://` URL, or one or more CSV files, workbooks or folders of them. */
  source: string | readonly string[];
  /** Starts the tools' names, to tell two databases apart. Default `sql`. */
  name?: string;
  /** The most rows in a result. Default 100. */
  maxRows?: number;
  /** How long a query may run. Default 30,000. */
  timeoutMs?: number;
  /** Accepts a PostgreSQL superuser, whose queries can reach the server's files. */
  allowSuperuser?: boolean;
  /** Told once about each thing in a CSV file or a workbook that was left out or is in doubt. */
  onWarning?(message: string): void;
}

const maxTables = 10_000;
/** Connecting and loading files come on top of the query's own time. */
const preparationMs = 120_000;
/** A hint is left out rather than waited for. */
const hintMs = 5000;

/** The `sql_schema` and `sql_query` tools, which read one database and cannot change it. */
export function sql(options: SqlOptions): Tool[] {
  checkOptions("sql", options, {
    source: option.required(option.either(option.text, option.texts)),
    name: option.text,
    maxRows: option.integer(1),
    timeoutMs: option.integer(1),
    allowSuperuser: option.boolean,
    onWarning: option.function,
  });
  const database = openSource(options);
  const { name = "sql" } = options;
  const maxRows = options.maxRows ?? 100;
  const timeoutMs = options.timeoutMs ?? 30_000;
  const shared = { effect: "read", timeoutMs: timeoutMs + preparationMs } as const;
  const readSchema = (signal: AbortSignal): Promise<Rows> =>
    database.query(database.schemaQuery, { maxRows: maxTables, timeoutMs, signal });

  async function runQuery(query: string, signal: AbortSignal): Promise<Rows> {
    const probe: Probe = (statement, maxRows) =>
      database.query(statement, { maxRows, timeoutMs: Math.min(hintMs, timeoutMs), signal });
    const result = await database.query(query, { maxRows, timeoutMs, signal }).catch(async (error) => {
      const hint = await hintForFailure(error.message, query, database.columnsQuery, probe).catch(() => "");
      throw hint ? kangaeError("query_failed", `${error.message}. ${hint}`) : error;
    });
    const notes = isEmpty(result) ? await notesOnValues(query, database.columnsQuery, probe).catch(() => []) : [];
    return { ...result, notes: [...notes, ...(result.notes ?? [])] };
  }

  return [
    {
      name: `${name}_schema`,
      description: "Show tables and their columns, if you have not been shown them.",
      input: argumentsSchema({}, { table: { type: "string", description: "Omit for all tables." } }),
      ...shared,
      async execute({ table }: { table?: string }, { signal }: ToolContext): Promise<string> {
        return describeSchema(await readSchema(signal), table);
      },
    },
    {
      name: `${name}_query`,
      description: `Run one ${database.dialect} SELECT statement.`,
      input: argumentsSchema({ query: { type: "string", minLength: 1, maxLength: 20_000 } }),
      ...shared,
      isWrittenIn: (reply: string): boolean => /\bSELECT\b[^;]{1,1000}?\bFROM\b|```sql/.test(reply),
      overview: async ({ signal }: { signal: AbortSignal }): Promise<string> =>
        describeOverview(await readSchema(signal)),
      async execute({ query }: { query: string }, { signal }: ToolContext): Promise<string> {
        return describeRows(await runQuery(query, signal), maxRows);
      },
    },
  ];
}

function openSource(options: SqlOptions): Database {
  const { source, allowSuperuser } = options;
  const sources = [source].flat();
  const [first] = sources;
  if (!first) throw invalidSource("The SQL tools need a source.");
  if (sources.length === 1 && /^postgres(ql)?:\/\//i.test(first))
    return postgresDatabase(first, allowSuperuser === true);
  // The message leaves the source out, because a connection string may hold a password.
  if (sources.some((item) => /:\/\/|password=/i.test(item))) throw invalidSource("That kind of URL is not supported.");
  const paths = sources.map((path) => resolve(path));
  const holdsTables = paths.map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw invalidSource(`"${path}" does not exist.`);
    if (stats.isDirectory() && tableFiles(path).length === 0)
      throw invalidSource(`"${path}" holds no CSV files or workbooks.`);
    return stats.isDirectory() || isTableFile(path);
  });
  if (holdsTables.every(Boolean)) return filesDatabase(paths, warnOnce(options));
  if (paths.length > 1) throw invalidSource("Only CSV files and workbooks can be combined.");
  return sqliteDatabase(resolve(first));
}

function invalidSource(reason: string): Error {
  return kangaeError(
    "invalid_source",
    `${reason} Set source to a SQLite file, .csv or Excel files, or a postgres:// URL.`,
  );
}
