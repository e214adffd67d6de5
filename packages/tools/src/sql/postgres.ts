import { kangaeError } from "@kangae/core";
import type { Client, QueryArrayConfig } from "pg";
import type { Database, QueryLimits, Rows } from "./database.js";
import { queryFailed, timedOut } from "./errors.js";

const maxResultBytes = 20_000_000;
const connectTimeoutMs = 10_000;

/**
 * A second line of defence, for what a read-only transaction allows: signalling sessions, opening another connection,
 * and, before PostgreSQL 16, resetting the read-only flag. Rows would still be rolled back then, but not sequences.
 * The rest are the ways to call those without naming them.
 */
const loopholes = /\b(set_config|pg_(terminate|cancel)_backend|dblink\w*|query_to_xml\w*|ts_stat|ts_rewrite)\b|u&"/i;

const schemaQuery = `
  SELECT c.oid::regclass::text,
    concat('CREATE ', CASE WHEN c.relkind IN ('v', 'm') THEN 'VIEW ' ELSE 'TABLE ' END, c.oid::regclass, ' (',
      ' -- ' || obj_description(c.oid, 'pg_class'), E'\\n',
      (SELECT string_agg(concat('  ', quote_ident(attname), ' ', format_type(atttypid, atttypmod),
          CASE WHEN attnotnull THEN ' NOT NULL' END, ',',
          (SELECT ' -- one of: ' || string_agg(enumlabel, ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = atttypid),
          ' -- ' || col_description(c.oid, attnum), E'\\n'), '' ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped),
      (SELECT string_agg('  ' || pg_get_constraintdef(oid, true) || E',\\n', '' ORDER BY contype DESC, conname)
        FROM pg_constraint WHERE conrelid = c.oid AND contype IN ('p', 'f', 'u', 'c')), ')')
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
    AND n.nspname !~ '^pg_|^information_schema$'
    AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
  ORDER BY 1`;

const columnsQuery = `
  SELECT format('%I.%I', table_schema, table_name)::regclass::text, column_name FROM information_schema.columns
  WHERE table_schema !~ '^pg_|^information_schema$' AND has_schema_privilege(table_schema, 'USAGE')
  ORDER BY 1, ordinal_position`;

export function postgresDatabase(url: string, allowSuperuser: boolean): Database {
  return {
    dialect: "PostgreSQL",
    schemaQuery,
    columnsQuery,
    async query(statement: string, limits: QueryLimits): Promise<Rows> {
      const loophole = loopholes.exec(statement)?.[0];
      if (loophole) throw queryFailed(`${loophole} is not available, because the database is read-only.`);
      // A connection for each query: no setting or lock outlives it, and nothing is left to close.
      const client = await connect(url);
      try {
        await begin(client, limits.timeoutMs, allowSuperuser);
        return await untilStopped(url, client, limits, () => fetchRows(client, statement, limits.maxRows));
      } finally {
        // Ending the session rolls its transaction back.
        await client.end();
      }
    },
  };
}

async function connect(url: string): Promise<Client> {
  const { default: pg } = await import("pg");
  try {
    const client = new pg.Client({
      connectionString: url,
      connectionTimeoutMillis: connectTimeoutMs,
      // Values stay as the server wrote them, so that no date shifts zone and no number loses digits.
      types: { getTypeParser: (): StringConstructor => String },
    });
    // A lost connection also rejects the query in progress, which is where it is reported.
    client.on("error", () => undefined);
    await client.connect();
    return client;
  } catch (error) {
    // No cause is attached, because an invalid URL's error carries the password.
    const { message, code } = error as NodeJS.ErrnoException;
    throw kangaeError(
      "database_unreachable",
      `Cannot connect to PostgreSQL: ${message || code}. Check the source URL.`,
    );
  }
}

async function begin(client: Client, timeoutMs: number, allowSuperuser: boolean): Promise<void> {
  await client.query(
    `BEGIN READ ONLY; SET LOCAL statement_timeout = ${timeoutMs}; SET LOCAL cursor_tuple_fraction = 1`,
  );
  // Once a transaction has run a query, as it does here, the server refuses to make it read-write.
  const { rowCount } = await client.query(
    "SELECT FROM pg_roles WHERE rolsuper AND pg_has_role(session_user, oid, 'MEMBER')",
  );
  if (rowCount && !allowSuperuser) {
    throw kangaeError(
      "database_superuser",
      "The database user is a superuser, whose queries can read and write the server's files even when read-only. " +
        "Connect as a user with only SELECT rights, or set allowSuperuser.",
    );
  }
}

/** The server lets a cursor hold only a query that changes nothing, and the extended protocol only one statement. */
async function fetchRows(client: Client, statement: string, maxRows: number): Promise<Rows> {
  const declaration = { text: `DECLARE result NO SCROLL CURSOR FOR ${statement}`, queryMode: "extended" };
  const fetch: QueryArrayConfig = { text: `FETCH ${maxRows + 1} FROM result`, rowMode: "array" };
  await client.query(declaration);
  const { fields, rows } = await client.query(fetch);
  return { columns: fields.map(({ name }) => name), rows };
}

/** Runs `work`, and ends its session on the server if it is cancelled, takes too long or returns too much. */
async function untilStopped(
  url: string,
  client: Client,
  limits: QueryLimits,
  work: () => Promise<Rows>,
): Promise<Rows> {
  const { signal, timeoutMs } = limits;
  const { rows } = await client.query("SELECT pg_backend_pid() AS pid");
  signal.throwIfAborted();
  const socket = client.connection.stream;
  let stopReason: unknown;
  const stop = (reason: unknown): void => {
    stopReason ??= reason;
    socket.destroy();
  };
  let received = 0;
  socket.on("data", (chunk: Buffer) => {
    received += chunk.length;
    if (received > maxResultBytes) stop(queryFailed("The result is over 20 MB. Select fewer or shorter columns."));
  });
  const cancel = (): void => stop(signal.reason);
  signal.addEventListener("abort", cancel);
  // The server's own timeout comes first. This one is for a server that has gone quiet.
  const timer = setTimeout(() => stop(timedOut(timeoutMs)), timeoutMs + 1000);
  try {
    return await work();
  } catch (error) {
    if (!stopReason) throw explain(error as Error, timeoutMs);
    await terminate(url, rows[0].pid);
    throw stopReason;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", cancel);
  }
}

/** The server does not notice a closed socket until the query ends. If this fails, its own timeout still applies. */
async function terminate(url: string, pid: string): Promise<void> {
  const client = await connect(url).catch(() => undefined);
  await client?.query("SELECT pg_terminate_backend($1)", [pid]).catch(() => undefined);
  await client?.end();
}

function explain({ message, code, hint }: Error & { code?: string; hint?: string }, timeoutMs: number): Error {
  if (code === "57014") return timedOut(timeoutMs);
  const advice = code === "42601" ? "The database is read-only: send one SELECT statement." : hint;
  return queryFailed(advice ? `${message}. ${advice}` : message);
}
