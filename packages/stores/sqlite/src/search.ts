import { type RunRecord, searchTerms, type ThreadQuery, type ThreadRecord } from "@kangae/core";
import type { Connection } from "./connection.js";

// A search reads this narrow table from its end. A full-text index would miss the Japanese words of one or two
// characters, and would keep deleted words until it was merged.
const schema = `
  CREATE TABLE search (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, thread TEXT NOT NULL, owner TEXT NOT NULL,
    status TEXT NOT NULL, agent TEXT NOT NULL, strategy TEXT NOT NULL, mark TEXT NOT NULL, words TEXT NOT NULL
  );
  CREATE INDEX search_by_owner ON search (owner) WHERE owner <> '';`;

const PAGE = 1000;

/** Format 2. The runs that are there already can be found by the start of their task. */
export function addSearch(db: Connection): void {
  db.exec(schema);
  let page: RunRecord[] = [];
  do {
    const sql = "SELECT CAST(record AS BLOB) FROM runs WHERE id > ? ORDER BY id LIMIT ?";
    page = db.texts(sql, page.at(-1)?.runId ?? "", PAGE).map((record) => JSON.parse(record));
    for (const run of page) saveSearch(db, run);
  } while (page.length === PAGE);
}

/** An update keeps the row's number, so the table stays in the order that the runs began. */
export function saveSearch(db: Connection, run: RunRecord, words = searchTerms(run.task).join(" ")): void {
  const sql = `
    INSERT INTO search VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
    ON CONFLICT (id) DO UPDATE SET owner = ?3, status = ?4, strategy = ?6, mark = ?7, words = ?8`;
  const names = [run.owner ?? "", run.status, run.agent, run.strategy].map((name) => name.toWellFormed());
  db.run(sql, run.runId, run.threadId, ...names, run.mark ?? "", words);
}

export function removeSearch(db: Connection, threadId: string): void {
  db.run("DELETE FROM search WHERE id IN (SELECT id FROM runs WHERE thread = ?)", threadId);
}

export function findThreads(db: Connection, query: ThreadQuery): ThreadRecord[] {
  const { owner, status, agent, strategy, mark, terms = [], before, limit = 50 } = query;
  const values: (string | number)[] = [Math.min(limit, Number.MAX_SAFE_INTEGER)];
  const bind = (value: string): string => `?${values.push(value)}`;
  const tests = [
    ...Object.entries({ owner, status, agent, strategy, mark }).flatMap(([name, value]) =>
      value === undefined ? [] : `@.${name} = ${bind(value)}`,
    ),
    ...(owner === undefined ? [] : ["@.owner <> ''"]),
    ...terms.map((term) => `instr(@.words, ${bind(term)})`),
  ];
  const fits = (table: string): string => tests.join(" AND ").replaceAll("@", table) || "TRUE";
  // The run that ended the last page may have been deleted since.
  const next = before === undefined ? "" : `SELECT number FROM search WHERE id >= ${bind(before)} ORDER BY id LIMIT 1`;
  const sql = `
    SELECT CAST('[' || (SELECT record FROM runs WHERE id = found.id)
      || ',' || (SELECT record FROM runs WHERE thread = found.thread ORDER BY id LIMIT 1)
      || ',' || (SELECT count(*) FROM runs WHERE thread = found.thread) || ']' AS BLOB)
    FROM search AS found
    WHERE ${fits("found")} ${next && `AND number < coalesce((${next}), 1e18)`} AND NOT EXISTS (
      SELECT 1 FROM runs CROSS JOIN search AS later ON later.id = runs.id
      WHERE runs.thread = found.thread AND runs.id > found.id AND ${fits("+later")}
    )
    ORDER BY number DESC LIMIT ?1`;
  return db.texts(sql, ...values).map((row) => {
    const [run, first, turns] = JSON.parse(row);
    return { ...run, title: first.task, turns };
  });
}
