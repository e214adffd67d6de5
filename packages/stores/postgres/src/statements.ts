/**
 * An append is one statement and never a transaction of several, so a process that freezes holds no lock that could
 * keep another from taking over.
 *
 * $1 thread, $2 expected length, $3 entries, $4 this append's id, $5 durable, $6 to $13 the run or nulls.
 */
export function appendStatement(schema: string, isFirst: boolean): string {
  const advance = isFirst
    ? `INSERT INTO ${schema}.threads AS old (name, length, last_append) VALUES ($1, cardinality($3::text[]), $4)
       ON CONFLICT (name) DO UPDATE SET length = excluded.length, last_append = $4 WHERE old.length = $2::integer`
    : `UPDATE ${schema}.threads SET length = length + cardinality($3::text[]), last_append = $4
       WHERE name = $1 AND length = $2::integer`;
  return `
    WITH thread AS (${advance} RETURNING id, name),
    entries AS (
      INSERT INTO ${schema}.entries
      SELECT thread.id, $2 + number - 1, text FROM thread, unnest($3::text[]) WITH ORDINALITY AS added (text, number)
    ),
    run AS (
      INSERT INTO ${schema}.runs SELECT $6, thread.name, $7, $8, $9, $10, $11, $12, $13
      FROM thread WHERE $6::text IS NOT NULL
      ON CONFLICT (id) DO UPDATE SET status = excluded.status, owner = excluded.owner, record = excluded.record,
        strategy = excluded.strategy, mark = excluded.mark, words = excluded.words
    )
    SELECT CASE WHEN $5 AND current_setting('synchronous_commit') = 'off'
      THEN set_config('synchronous_commit', 'on', true) END
    FROM thread`;
}

export function readStatement(schema: string): string {
  return `
    SELECT text FROM ${schema}.entries JOIN ${schema}.threads ON threads.id = entries.thread
    WHERE name = $1 AND position >= $2::bigint ORDER BY position`;
}

export function listStatement(schema: string): string {
  return `
    SELECT record FROM ${schema}.runs
    WHERE ($1::text IS NULL OR thread = $1) AND ($2::text IS NULL OR status = $2)
      AND ($3::text IS NULL OR owner = $3) AND ($4::text IS NULL OR id < $4)
    ORDER BY id DESC LIMIT $5`;
}

/** $1 to $5 owner, status, agent, strategy and mark, $6 before, $7 limit, and then each term. */
export function threadsStatement(schema: string, termCount: number): string {
  const fits = (table: string): string =>
    [
      ...["owner", "status", "agent", "strategy", "mark"].map(
        (name, index) => `($${index + 1}::text IS NULL OR ${table}.${name} = $${index + 1})`,
      ),
      ...Array.from({ length: termCount }, (_, index) => `${table}.words LIKE $${index + 8}`),
    ].join(" AND ");
  // OFFSET 0 keeps the inner query a look-up for each row, where a join would read the table a second time.
  return `
    SELECT record,
      (SELECT record FROM ${schema}.runs WHERE thread = page.thread ORDER BY thread, id LIMIT 1) AS first,
      (SELECT count(*)::integer FROM ${schema}.runs WHERE thread = page.thread) AS turns
    FROM (
      SELECT id, thread, record FROM ${schema}.runs AS found
      WHERE ${fits("found")} AND ($6::text IS NULL OR id < $6) AND NOT EXISTS (
        SELECT FROM ${schema}.runs AS later
        WHERE later.thread = found.thread AND later.id > found.id AND ${fits("later")} OFFSET 0
      )
      ORDER BY id DESC LIMIT $7
    ) AS page
    ORDER BY id DESC`;
}
