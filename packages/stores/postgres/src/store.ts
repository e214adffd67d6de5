import { randomUUID } from "node:crypto";
import {
  kangaeError,
  type RunQuery,
  type RunRecord,
  type Store,
  searchTerms,
  type ThreadQuery,
  type ThreadRecord,
} from "@kangae/core";
import { checkPlace, createPool, queryWithoutJit, throughOutage } from "./connection.js";
import { migrate } from "./migrations.js";
import { appendStatement, listStatement, readStatement, threadsStatement } from "./statements.js";

export interface PostgresOptions {
  /** Holds the tables. Default `kangae`. */
  schema?: string;
}

export interface PostgresStore extends Store {
  countRunning(): Promise<number>;
  close(): Promise<void>;
}

/** An append waits out a restart, because giving up would lose the result of a call that has been made. */
const APPEND_PATIENCE_MS = 60_000;
const OTHER_PATIENCE_MS = 5_000;

/** A store that any number of machines can share. It creates or migrates its tables on first use. */
export function postgresStore(url: string, options: PostgresOptions = {}): PostgresStore {
  const place = checkPlace(url, options.schema);
  const schema = `"${place.schema}"`;
  const pool = createPool(place);
  const claims = new Set<string>();
  let migrated: Promise<void> | undefined;
  let closed: Promise<void> | undefined;

  function query<Row>(
    sql: string,
    values: unknown[],
    { patienceMs = OTHER_PATIENCE_MS, jit = true } = {},
  ): Promise<Row[]> {
    return throughOutage(patienceMs, async () => {
      if (closed)
        throw kangaeError("store_closed", "The store has been closed. Call postgresStore again to reopen it.");
      checkTexts(values.flat());
      migrated ??= migrate(pool, place.schema).catch((error) => {
        migrated = undefined;
        throw error;
      });
      await migrated;
      return (await (jit ? pool.query(sql, values) : queryWithoutJit(pool, sql, values))).rows;
    });
  }

  async function append(
    threadId: string,
    expected: number,
    entries: readonly string[],
    { run, words, durable = false }: Parameters<Store["append"]>[3] = {},
  ): Promise<void> {
    const id = randomUUID();
    const runValues = [run?.runId, run?.status, run?.owner, run && JSON.stringify(run)];
    const searched = [run?.agent, run?.strategy, run?.mark, words ?? searchTerms(run?.task ?? "").join(" ")];
    const values = [threadId, expected, entries, id, durable, ...runValues, ...searched];
    const patient = { patienceMs: APPEND_PATIENCE_MS };
    if ((await query(appendStatement(schema, expected === 0), values, patient)).length > 0) return;
    // A try whose answer was lost with the connection may have been committed all the same.
    const ours = `SELECT 1 FROM ${schema}.threads WHERE name = $1 AND last_append = $2`;
    if ((await query(ours, [threadId, id], patient)).length > 0) return;
    const found = `Thread ${threadId} does not have ${expected} entries`;
    throw kangaeError("conflict", `${found}: something else has changed it. Read it again before adding to it.`);
  }

  async function records(sql: string, values: unknown[]): Promise<RunRecord[]> {
    return (await query<{ record: string }>(sql, values)).map(({ record }) => JSON.parse(record));
  }

  async function listThreads(asked: ThreadQuery = {}): Promise<ThreadRecord[]> {
    const { owner, status, agent, strategy, mark, terms = [], before, limit = 50 } = asked;
    const patterns = terms.map((term) => `%${term.replace(/[\\%_]/g, "\\$&")}%`);
    const values = [
      owner,
      status,
      agent,
      strategy,
      mark,
      before,
      Math.min(limit, Number.MAX_SAFE_INTEGER),
      ...patterns,
    ];
    const rows = await query<{ record: string; first: string; turns: number }>(
      threadsStatement(schema, terms.length),
      values,
      { jit: false },
    );
    return rows.map(({ record, first, turns }) => ({ ...JSON.parse(record), title: JSON.parse(first).task, turns }));
  }

  return {
    append,
    read: async (threadId, from = 0) =>
      (await query<{ text: string }>(readStatement(schema), [threadId, from])).map(({ text }) => text),
    getRun: async (runId) => (await records(`SELECT record FROM ${schema}.runs WHERE id = $1`, [runId]))[0],
    listRuns: ({ threadId, status, owner, before, limit = 50 }: RunQuery = {}) =>
      records(listStatement(schema), [threadId, status, owner, before, Math.min(limit, Number.MAX_SAFE_INTEGER)]),
    listThreads,
    async countRunning(): Promise<number> {
      const sql = `SELECT count(*)::integer FROM ${schema}.runs WHERE status = 'running'`;
      return (await query<{ count: number }>(sql, []))[0]?.count ?? 0;
    },
    async deleteThread(threadId): Promise<void> {
      await query(`DELETE FROM ${schema}.threads WHERE name = $1`, [threadId]);
    },
    // Within this store only. A lock in the database would be kept by a frozen process, and nobody could take its runs
    // over. Between processes the queue decides who runs, and the append's expected length stops the loser.
    async claim(threadId): ReturnType<Store["claim"]> {
      if (claims.has(threadId)) return undefined;
      claims.add(threadId);
      let isHeld = true;
      return async () => {
        if (isHeld) claims.delete(threadId);
        isHeld = false;
      };
    },
    close(): Promise<void> {
      closed ??= pool.end();
      return closed;
    },
  };
}

/** PostgreSQL cannot keep a NUL, and the driver would silently replace half a surrogate pair. JSON escapes both. */
function checkTexts(values: unknown[]): void {
  if (values.some((value) => typeof value === "string" && (value.includes("\0") || !value.isWellFormed()))) {
    throw kangaeError("invalid_argument", "Ids and entries must be well-formed text with no NUL character.");
  }
}
