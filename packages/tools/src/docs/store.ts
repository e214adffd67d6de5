import { createHash } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { queryTerms } from "@kangae/formats/keywords";
import Database from "libsql";
import type { Indexed } from "./passages.js";

/** Part of the file's name. Raise it when the tables, the terms or any reader's output change. */
const indexVersion = 2;
const maxQueryTerms = 32;
const maxMentionTerms = 400;
const maxTitleMatches = 50;

const tables = `
  CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, notes TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL, place TEXT, header TEXT, text TEXT, whole TEXT
  );
  CREATE INDEX IF NOT EXISTS passages_by_path ON passages (path, whole);
  CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(
    title, body, content='', contentless_delete=1, tokenize="porter unicode61 remove_diacritics 2 categories 'L* N* M*'"
  );`;

export interface Hit {
  id: number;
  score: number;
  path: string;
  stamp: string;
  place: string;
  header: string;
  text: string;
  /** The place of the whole table that it is part of, or empty. */
  whole: string;
}

/** A file's new content, or, with no stamp, its removal. */
export interface Change extends Indexed {
  path: string;
  stamp?: string;
}

export type Store = Database.Database;

/** Opens the index of `root`: a SQLite full-text table, in `indexDir` or else in memory. */
export function openStore(root: string, indexDir: string | undefined): Store {
  if (!indexDir) return connect(":memory:");
  mkdirSync(indexDir, { recursive: true, mode: 0o700 });
  const name = createHash("sha256").update(root).digest("hex").slice(0, 16);
  const fileOf = (version: number): string => join(indexDir, `docs-${name}-v${version}.db`);
  // An earlier index may hold text that is no longer read, such as a hidden sheet's.
  for (let version = 1; version < indexVersion; version++) remove(fileOf(version));
  const file = fileOf(indexVersion);
  try {
    return connect(file);
  } catch (error) {
    if (!/not a database|malformed/.test((error as Error).message)) throw error;
    remove(file);
    return connect(file);
  }
}

function remove(file: string): void {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(file + suffix, { force: true });
}

function connect(file: string): Store {
  const store = new Database(file);
  store.exec(`PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; ${tables}`);
  return store;
}

export function stamps(store: Store): Map<string, string> {
  // One JSON value crosses from the driver much faster than thousands of rows.
  const [json] = store.prepare("SELECT json_group_array(json_array(path, stamp)) FROM files").raw().get() as [string];
  return new Map(JSON.parse(json));
}

/** What was not read, by the path of each file that was read in part. */
export function notesByPath(store: Store): Map<string, string> {
  return new Map(
    store.prepare("SELECT path, notes FROM files WHERE notes != '' ORDER BY path").raw().all() as [string, string][],
  );
}

/** The text of a whole table, unless it is longer than `length`. */
export function wholeTable(store: Store, { path, whole }: Hit, length: number): string | undefined {
  const select = store.prepare("SELECT text FROM passages WHERE path = ? AND whole = ? ORDER BY id LIMIT ?");
  const text = select
    .raw()
    .all([path, whole, length / 10])
    .join("\n");
  return text.length <= length ? text : undefined;
}

export function applyChanges(store: Store, changes: Change[]): void {
  if (changes.length === 0) return;
  const removals = [
    "DELETE FROM terms WHERE rowid IN (SELECT id FROM passages WHERE path = ?)",
    "DELETE FROM passages WHERE path = ?",
    "DELETE FROM files WHERE path = ?",
  ].map((statement) => store.prepare(statement));
  const addFile = store.prepare("INSERT INTO files VALUES (?, ?, ?)");
  const addPassage = store.prepare("INSERT INTO passages (path, place, header, text, whole) VALUES (?, ?, ?, ?, ?)");
  const addTerms = store.prepare("INSERT INTO terms (rowid, title, body) VALUES (last_insert_rowid(), ?, ?)");
  const apply = store.transaction(() => {
    for (const { path } of changes) for (const removal of removals) removal.run([path]);
    for (const { path, stamp, passages, notes } of changes) {
      if (stamp) addFile.run([path, stamp, notes]);
      for (const { place, header, text, table, titleTerms, terms } of passages) {
        addPassage.run([path, place, header, text, table]);
        addTerms.run([titleTerms, terms]);
      }
    }
  });
  apply.immediate();
}

export function search(store: Store, query: string, limit: number): Hit[] {
  return matching(store, anyOf(queryTerms(query).slice(0, maxQueryTerms)), limit);
}

/** The first passage of each document whose title has the most in common with `text`. */
export function openingsTitledIn(store: Store, text: string): Hit[] {
  const terms = anyOf(queryTerms(text).slice(0, maxMentionTerms));
  const isFirst = "id = (SELECT min(id) FROM passages AS own WHERE own.path = passages.path)";
  return matching(store, terms && `title : (${terms})`, maxTitleMatches, isFirst);
}

/** Terms hold only letters and digits, and quoting keeps words such as NOT from being read as operators. */
function anyOf(terms: string[]): string {
  return terms.map((term) => `"${term}"`).join(" OR ");
}

function matching(store: Store, match: string, limit: number, condition = "true"): Hit[] {
  if (!match) return [];
  const best = "SELECT rowid AS id, -bm25(terms) AS score FROM terms WHERE terms MATCH ? ORDER BY score DESC LIMIT ?";
  return store
    .prepare(
      `SELECT id, score, path, stamp, place, header, text, whole FROM (${best}) JOIN passages USING (id) JOIN files USING (path)
       WHERE ${condition} ORDER BY score DESC, path, id`,
    )
    .all([match, limit]) as Hit[];
}
