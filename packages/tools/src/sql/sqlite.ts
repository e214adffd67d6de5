import { execFile } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { inTurn, type Kind } from "../pool/turns.js";
import { bareStatement, withoutNoise } from "./calculated.js";
import type { Database, QueryLimits, Rows } from "./database.js";
import { queryFailed, timedOut } from "./errors.js";

const script = fileURLToPath(new URL("./sqlite-process.mjs", import.meta.url));

/** Definitions are given as they were written, because their comments and checks say what the columns mean. */
export const sqliteSchemaQuery = `
  SELECT name, sql FROM sqlite_schema
  WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'
    AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')
  ORDER BY name`;

export const sqliteColumnsQuery = `
  SELECT iif(t.name GLOB '*[^A-Za-z0-9_]*' OR t.name GLOB '[0-9]*', printf('"%w"', t.name), t.name), c.name
  FROM (${sqliteSchemaQuery}) AS t, pragma_table_info(t.name) AS c`;

export function sqliteDatabase(file: string): Database {
  let schema: { stamp: string; reading: Promise<Rows> } | undefined;

  /** Every run starts by reading it, so that must not start a process each time, or wait behind other runs' queries. */
  function readSchema(limits: QueryLimits): Promise<Rows> {
    const stamp = stampOf(file);
    if (schema?.stamp === stamp) return schema.reading;
    // Other runs share the reading, so this one's signal must not stop it.
    const reading = querySqlite(file, sqliteSchemaQuery, { ...limits, signal: new AbortController().signal }, "schema");
    schema = { stamp, reading };
    reading.catch(() => {
      if (schema?.reading === reading) schema = undefined;
    });
    return reading;
  }

  return {
    dialect: "SQLite",
    schemaQuery: sqliteSchemaQuery,
    columnsQuery: sqliteColumnsQuery,
    query: (statement: string, limits: QueryLimits): Promise<Rows> =>
      statement === sqliteSchemaQuery ? readSchema(limits) : querySqlite(file, statement, limits, "query"),
  };
}

/** A reader may leave an empty log behind, which is no change. */
function stampOf(file: string): string {
  if (!existsSync(file)) return "";
  const real = realpathSync(file);
  const files = [real, `${real}-wal`].map((path) => statSync(path, { throwIfNoEntry: false }));
  return files.map((stats) => (stats?.size ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "")).join();
}

async function querySqlite(file: string, statement: string, limits: QueryLimits, kind: Kind): Promise<Rows> {
  // The driver runs the first statement and drops the rest, which the model would take for done.
  if (hasSeveralStatements(statement)) throw queryFailed("Send one statement at a time.");
  // The driver would bind NULL to it, and the query would find nothing.
  if (/\?|(?<![\w:])[:@$][a-z_]/i.test(bareStatement(statement)))
    throw queryFailed("Write the value in place of the parameter.");
  const reply: Rows | { error: string } = JSON.parse(
    await inTurn(kind, limits.signal, () => runProcess(file, statement, limits)),
  );
  if ("error" in reply) throw queryFailed(reply.error);
  return { ...reply, rows: withoutNoise(statement, reply.rows) };
}

function runProcess(file: string, statement: string, { maxRows, timeoutMs, signal }: QueryLimits): Promise<string> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const options = { timeout: timeoutMs, killSignal: "SIGKILL", maxBuffer: 2 ** 28, cwd: tmpdir() } as const;
    const cancel = (): boolean => child.kill("SIGKILL");
    const child = execFile(process.execPath, [script], { ...options, windowsHide: true }, (error, stdout, stderr) => {
      signal.removeEventListener("abort", cancel);
      if (signal.aborted) reject(signal.reason);
      else if (error) reject(error.killed ? timedOut(timeoutMs) : queryFailed(explainCrash(stderr)));
      else resolve(stdout);
    });
    signal.addEventListener("abort", cancel);
    // A process that has died closes its input, and the callback reports why.
    child.stdin?.on("error", () => undefined).end(JSON.stringify({ file, statement, maxRows, timeoutMs }));
  });
}

function explainCrash(stderr: string): string {
  if (stderr.includes("Utf8Error"))
    return "A value is not valid UTF-8 text. Leave that column out, or select hex() of it.";
  return /^\w*Error.*/m.exec(stderr)?.[0] ?? "The query ran out of memory. Select less data.";
}

function hasSeveralStatements(text: string): boolean {
  return /;[\s;]*[^\s;]/.test(bareStatement(text));
}
