import { kangaeError, type RunRecord, searchTerms } from "@kangae/core";
import type pg from "pg";

/** Add to the end, and never change one that has been released. */
const MIGRATIONS: readonly ((client: pg.PoolClient, schema: string) => Promise<unknown>)[] = [
  // Text rather than JSONB, which reorders keys. "C" makes ids sort by their bytes in any locale.
  (client: pg.PoolClient, schema: string): Promise<unknown> =>
    client.query(`
    CREATE TABLE ${schema}.threads (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      name text COLLATE "C" NOT NULL UNIQUE,
      length integer NOT NULL,
      last_append uuid NOT NULL
    );
    CREATE TABLE ${schema}.entries (
      thread bigint NOT NULL REFERENCES ${schema}.threads ON DELETE CASCADE,
      position integer NOT NULL,
      text text NOT NULL,
      PRIMARY KEY (thread, position)
    );
    CREATE TABLE ${schema}.runs (
      id text COLLATE "C" PRIMARY KEY,
      thread text COLLATE "C" NOT NULL REFERENCES ${schema}.threads (name) ON DELETE CASCADE,
      status text NOT NULL,
      owner text,
      record text NOT NULL
    );
    CREATE INDEX ON ${schema}.runs (thread, id);
    CREATE INDEX ON ${schema}.runs (status, id);
    CREATE INDEX ON ${schema}.runs (owner, id) WHERE owner IS NOT NULL;`),
  addSearch,
];

const PAGE = 2000;

/** The runs that are there already can be found by the start of their task. PostgreSQL cannot parse every record's JSON. */
async function addSearch(client: pg.PoolClient, schema: string): Promise<void> {
  await client.query(`ALTER TABLE ${schema}.runs ADD agent text, ADD strategy text, ADD mark text, ADD words text`);
  const fill = `
    UPDATE ${schema}.runs SET agent = old.agent, strategy = old.strategy, words = old.words
    FROM unnest($1::text[], $2::text[], $3::text[], $4::text[]) AS old (id, agent, strategy, words) WHERE runs.id = old.id`;
  let page: RunRecord[] = [];
  do {
    const sql = `SELECT record FROM ${schema}.runs WHERE id > $1 ORDER BY id LIMIT ${PAGE}`;
    page = (await client.query(sql, [page.at(-1)?.runId ?? ""])).rows.map(({ record }) => JSON.parse(record));
    const names = (["runId", "agent", "strategy"] as const).map((key) => page.map((run) => run[key]));
    await client.query(fill, [...names, page.map(({ task }) => searchTerms(task).join(" "))]);
  } while (page.length === PAGE);
}

/** Brings the schema up to date in one transaction. Processes that start together take turns. */
export async function migrate(pool: pg.Pool, name: string): Promise<void> {
  const schema = `"${name}"`;
  const client = await pool.connect();
  try {
    await client.query("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'");
    await client.query("SELECT pg_advisory_xact_lock(hashtext($1))", [`kangae migrations ${name}`]);
    const version = await versionOf(client, schema);
    if (version > MIGRATIONS.length) {
      const versions = `version ${version}, and this one knows up to ${MIGRATIONS.length}`;
      throw kangaeError("store_newer", `Schema ${name} was set up by a newer Kangae (${versions}). Upgrade Kangae.`);
    }
    for (const [index, migration] of MIGRATIONS.entries()) {
      if (index < version) continue;
      await migration(client, schema);
      await client.query(`INSERT INTO ${schema}.migrations VALUES ($1)`, [index + 1]);
    }
    await client.query("COMMIT");
  } finally {
    // Closing the connection rolls back whatever was not committed.
    client.release(true);
  }
}

/** Looks before it creates, so that a user who may not create anything can open a schema that is up to date. */
async function versionOf(client: pg.PoolClient, schema: string): Promise<number> {
  const found = await client.query("SELECT to_regnamespace($1) AS schema, to_regclass($2) AS migrations", [
    schema,
    `${schema}.migrations`,
  ]);
  if (!found.rows[0].schema) await client.query(`CREATE SCHEMA ${schema}`);
  if (!found.rows[0].migrations) await client.query(`CREATE TABLE ${schema}.migrations (version integer PRIMARY KEY)`);
  return (await client.query(`SELECT max(version) AS version FROM ${schema}.migrations`)).rows[0].version ?? 0;
}
