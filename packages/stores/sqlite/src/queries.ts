import { kangaeError, type RunQuery, type RunRecord } from "@kangae/core";
import type { Connection } from "./connection.js";
import { removeSearch, saveSearch } from "./search.js";

/** Nothing if there is no such thread. One query, since a call to the driver costs more than the work that it does. */
function lengthOf(db: Connection, name: string): number | undefined {
  const sql = `
    SELECT coalesce((
      SELECT id - first + 1 FROM entries WHERE id >= first AND id < first + (1 << 32) ORDER BY id DESC LIMIT 1
    ), 0) FROM (SELECT id << 32 AS first FROM threads WHERE name = ?)`;
  return db.number(sql, name);
}

export function appendEntries(db: Connection, threadId: string, expected: number, entries: readonly string[]): void {
  const length = lengthOf(db, threadId);
  if ((length ?? 0) !== expected) {
    const found = `Thread ${threadId} has ${length ?? 0} entries, not ${expected}`;
    throw kangaeError("conflict", `${found}: something else has changed it. Read it again before adding to it.`);
  }
  if (length === undefined) db.run("INSERT INTO threads (name) VALUES (?)", threadId);
  const sql = "INSERT INTO entries VALUES ((SELECT id << 32 FROM threads WHERE name = ?) + CAST(? AS INTEGER), ?)";
  for (const [index, text] of entries.entries()) db.run(sql, threadId, expected + index, text);
}

export function readEntries(db: Connection, threadId: string, from: number): string[] {
  // One statement, so that the thread cannot be deleted and its number reused between finding it and reading it.
  const sql = `
    SELECT CAST(text AS BLOB) FROM threads JOIN entries
      ON entries.id >= (threads.id << 32) + CAST(?2 AS INTEGER) AND entries.id < ((threads.id + 1) << 32)
    WHERE name = ?1 ORDER BY entries.id`;
  return db.texts(sql, threadId, from);
}

export function saveRun(db: Connection, run: RunRecord, words: string | undefined): void {
  const sql = "REPLACE INTO runs VALUES (?1, ?2, ?3, json_extract(?4, '$.owner'), ?4)";
  db.run(sql, run.runId, run.threadId, run.status, JSON.stringify(run));
  saveSearch(db, run, words);
}

export function findRun(db: Connection, runId: string): RunRecord | undefined {
  const [record] = db.texts("SELECT CAST(record AS BLOB) FROM runs WHERE id = ?", runId);
  return record === undefined ? undefined : JSON.parse(record);
}

export function findRuns(db: Connection, { threadId, status, owner, before, limit = 50 }: RunQuery): RunRecord[] {
  // A thread has few runs, and a status or an owner may have all of them, so `+` keeps SQLite off their indexes.
  const plus = threadId === undefined ? "" : "+";
  const tests = {
    "thread = ?": threadId,
    [`${plus}status = ?`]: status,
    [`${plus}owner = ?`]: owner,
    "id < ?": before,
  };
  const filters = Object.entries(tests).filter((filter): filter is [string, string] => filter[1] !== undefined);
  const where = filters.map(([test]) => test).join(" AND ") || "TRUE";
  const sql = `SELECT CAST(record AS BLOB) FROM runs WHERE ${where} ORDER BY id DESC LIMIT ?`;
  const records = db.texts(sql, ...filters.map(([, value]) => value), Math.min(limit, Number.MAX_SAFE_INTEGER));
  return records.map((record) => JSON.parse(record));
}

export function removeThread(db: Connection, threadId: string): void {
  const thread = db.number("SELECT id FROM threads WHERE name = ?", threadId);
  if (thread === undefined) return;
  db.run("DELETE FROM entries WHERE id >= (?1 << 32) AND id < ((?1 + 1) << 32)", thread);
  removeSearch(db, threadId);
  db.run("DELETE FROM runs WHERE thread = ?", threadId);
  db.run("DELETE FROM threads WHERE id = ?", thread);
}

/** Moves the write-ahead log into the main file and empties it. Fails as busy while another connection uses the log. */
export function emptyWriteAheadLog(db: Connection): void {
  if (db.number("PRAGMA wal_checkpoint(TRUNCATE)") !== 0) throw kangaeError("SQLITE_BUSY", "The log is in use.");
}
