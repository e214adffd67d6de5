import { setTimeout as sleep } from "node:timers/promises";
import { kangaeError } from "@kangae/core";
import pg from "pg";

export interface Place {
  url: string;
  schema: string;
}

const CONNECT_MS = 10_000;
const QUERY_MS = 60_000;

export function checkPlace(url: string, schema = "kangae"): Place {
  if (typeof url !== "string" || !/^postgres(ql)?:\/\//.test(url)) {
    throw kangaeError("invalid_argument", "The database URL must look like postgres://USER:PASSWORD@HOST/DATABASE.");
  }
  // It becomes part of statements and of a channel's name.
  if (!/^[a-z_][a-z0-9_]{0,39}$/.test(schema)) {
    throw kangaeError("invalid_argument", "The schema must be up to 40 lower-case letters, digits and underscores.");
  }
  return { url, schema };
}

export function createPool({ url }: Place): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "kangae",
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: QUERY_MS,
    keepAlive: true,
    allowExitOnIdle: true,
  });
  // The pool replaces a connection that breaks, and the query that was using it gets the error.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

/**
 * PostgreSQL compiles a query that it expects to be dear, which for a search takes twice as long as running it.
 * The setting ends with the transaction, since a pooler may hand the connection to another program.
 */
export async function queryWithoutJit(pool: pg.Pool, sql: string, values: unknown[]): Promise<pg.QueryResult> {
  const client = await pool.connect();
  let isCommitted = false;
  try {
    await client.query("BEGIN; SET LOCAL jit = off");
    const result = await client.query(sql, values);
    await client.query("COMMIT");
    isCommitted = true;
    return result;
  } finally {
    client.release(!isCommitted);
  }
}

/** The connection broke, or the server is restarting or full. Any other failure would only happen again. */
function isOutage(error: unknown): boolean {
  const { code = "", message = "" } = Object(error) as { code?: string; message?: string };
  return (
    /^(08...|57P0[123]|53300|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN)$/.test(code) ||
    (code === "" && /terminated|timeout|not queryable/i.test(message))
  );
}

/** Repeats `work` through an outage of up to `patienceMs`. */
export async function throughOutage<Value>(patienceMs: number, work: () => Promise<Value>): Promise<Value> {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || performance.now() >= deadline) throw explain(error);
    }
    await sleep(100 + Math.random() * 400);
  }
}

/** Keeps no `cause`: the driver's errors can carry the URL, password and all, or a row's text. */
export function explain(error: unknown): unknown {
  const { code = "", message } = Object(error) as { code?: string; message?: string };
  if (/^[a-z]+(_[a-z]+)*$/.test(code)) return error;
  if (isOutage(error)) {
    const advice = "Check that it is running, and the host and port in its URL.";
    return kangaeError("store_unavailable", `PostgreSQL cannot be reached (${message || code}). ${advice}`);
  }
  const advice = "Check the URL's user, password and database, and that the user may create a schema.";
  return kangaeError("store_failed", `PostgreSQL refused: ${message}. ${advice}`);
}
