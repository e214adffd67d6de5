import { chmodSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { kangaeError } from "@kangae/core";
import type { Connect, Connection } from "./connection.js";
import { addSearch } from "./search.js";

/** "KNGE", in the file's header. */
const applicationId = 0x4b4e4745;
const formatVersion = 2;

// An entry's id is its thread's id times 2^32 plus its position. So a log is one range of the table and needs no index.
const schema = `
  CREATE TABLE threads (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
  CREATE TABLE entries (id INTEGER PRIMARY KEY, text TEXT NOT NULL);
  CREATE TABLE runs (id TEXT NOT NULL UNIQUE, thread TEXT NOT NULL, status TEXT NOT NULL, owner TEXT, record TEXT NOT NULL);
  CREATE TABLE claims (thread TEXT PRIMARY KEY, holder TEXT NOT NULL) WITHOUT ROWID;
  CREATE INDEX runs_by_owner ON runs (owner, id) WHERE owner IS NOT NULL;
  CREATE INDEX runs_by_thread ON runs (thread, id);
  CREATE INDEX runs_by_status ON runs (status, id);
  PRAGMA application_id = ${applicationId};
  PRAGMA user_version = 1;`;

// libsql waits for a lock on the main thread, so the wait is short and the store tries again on a timer.
// Entries are small and uneven, and small pages leave less unused space after the last one that fits.
export const settings = `
  PRAGMA busy_timeout = 20;
  PRAGMA page_size = 1024;
  PRAGMA synchronous = NORMAL;
  PRAGMA secure_delete = ON;
  PRAGMA fullfsync = ON;
  PRAGMA temp_store = FILE;
  PRAGMA journal_size_limit = ${1024 * 1024};`;

export function openDatabase(connect: Connect, path: string): Connection {
  createPrivately(path);
  // SQLite takes a file of one byte for an empty one, and would overwrite it.
  if (statSync(path).size === 1) throw kangaeError("SQLITE_NOTADB", "file is not a database");
  const db = connect(path);
  try {
    db.exec(settings);
    // Nothing is written until the file is known to be blank or ours.
    if (isBlank(db)) db.locked(() => createTables(db, path));
    if (checkFormat(db, path) < formatVersion) db.locked(() => migrate(db, path));
    db.exec("PRAGMA journal_mode = WAL");
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Never opens an existing file: closing it again would drop every lock that this process holds on it. */
export function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

function isBlank(db: Connection): boolean {
  return db.number("SELECT count(*) FROM sqlite_schema") === 0 && db.number("PRAGMA application_id") === 0;
}

function createTables(db: Connection, path: string): void {
  // Another process may have got here first.
  if (!isBlank(db)) return;
  // The empty file may be someone else's work, such as `touch`. SQLite gives its side files the same mode.
  chmodSync(path, 0o600);
  db.exec(schema);
  migrate(db, path);
}

function migrate(db: Connection, path: string): void {
  // Another process may have got here first.
  if (checkFormat(db, path) === formatVersion) return;
  addSearch(db);
  db.exec(`PRAGMA user_version = ${formatVersion}`);
}

function checkFormat(db: Connection, path: string): number {
  if (db.number("PRAGMA application_id") !== applicationId) {
    throw kangaeError("store_foreign", `${path} is another program's database. Give the store a file of its own.`);
  }
  const version = db.number("PRAGMA user_version") ?? 0;
  if (version > formatVersion) {
    const versions = `format ${version}, and this one reads up to ${formatVersion}`;
    throw kangaeError("store_newer", `${path} was written by a newer Kangae (${versions}). Upgrade Kangae.`);
  }
  return version;
}
