import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "@kangae/tools/sql";
import Database from "libsql";
import { expect, test } from "vitest";
import { call, folderWith } from "./support.js";

const endless = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n)";

function setUp(options = {}) {
  const folder = folderWith({ "private.txt": "walrus" });
  const source = join(folder, "顧客 #1?.db");
  const database = new Database(source);
  database.exec(`CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT /* as on the sign */);
    INSERT INTO shops VALUES (1, '神戸店'), (2, 'Nara, "old"'), (3, NULL), (4, '');
    CREATE VIEW named AS SELECT * FROM shops WHERE name > ''`);
  const [schema, run] = sql({ source, ...options });
  return {
    folder,
    source,
    database,
    schema,
    query: (query: string, signal?: AbortSignal) => call(run, { query }, signal),
  };
}

test("shows the schema as it was written, whole or by table", async () => {
  const { schema } = setUp();
  expect(await call(schema)).toMatch(/^CREATE VIEW named.*\nCREATE TABLE shops.*as on the sign/);
  expect(await call(schema, { table: "Shops" })).toMatch(/^CREATE TABLE shops/);
  await expect(call(schema, { table: "shop" })).rejects.toThrow("The tables are: named, shops");
});

test.each(["DELETE", "WAL"])("the schema is read again once the file has changed (journal mode %s)", async (mode) => {
  const { schema, database } = setUp();
  database.exec(`PRAGMA journal_mode = ${mode}`);
  expect(await call(schema)).not.toContain("lamps");
  database.exec("CREATE TABLE lamps (watts)");
  expect(await call(schema)).toContain("lamps");
});

test("the schema, which every run starts with, does not wait behind other runs' queries", async () => {
  const { schema, query } = setUp();
  const stop = new AbortController();
  let ended = 0;
  const flood = Array.from({ length: 8 }, () =>
    query(`${endless} SELECT count(*) FROM n`, stop.signal).catch(() => ended++),
  );
  expect(await call(schema)).toContain("shops");
  expect(ended).toBe(0);
  stop.abort();
  await Promise.all(flood);
});

test.each([
  ["SELECT * FROM shops; -- all", 'id,name\n1,神戸店\n2,"Nara, ""old"""\n3,NULL\n4,""'],
  ["SELECT 9007199254740993 a, 0.1 + 0.2 a, x'00ff' b, sqrt(16) c", "a,a,b,c\n9007199254740993,0.3,(2 bytes),4"],
  ["SELECT name FROM named WHERE name LIKE 'drop; writefile(%'", "name\n(No rows.)"],
  ["SELECT sum(value ->> 'a') n FROM json_each('[{\"a\":1},{\"a\":2}]')", "n\n3"],
  ["PRAGMA user_version", "user_version\n0"],
])("answers %s", async (statement, result) => {
  expect(await setUp().query(statement)).toBe(result);
});

test.each([
  ["SELECT id FROM shops WHERE name = '神戸'", "id\n(No rows.)\nNote: No name is '神戸'. The closest: '神戸店'."],
  [
    "SELECT count(*) n FROM Shops s WHERE s.name = 'nara'",
    `n\n0\nNote: No name is 'nara'. The closest: 'Nara, "old"'.`,
  ],
  ["SELECT id FROM shops WHERE name = 'x''); --'", `Some of its values: 'Nara, "old"', '神戸店'.`],
])("says how the data spells a value when %s finds nothing", async (statement, result) => {
  expect(await setUp().query(statement)).toContain(result);
});

test("says nothing of a value that is spelled rightly", async () => {
  expect(await setUp().query("SELECT id FROM shops WHERE name = '神戸店' AND id = 2")).toBe("id\n(No rows.)");
});

test("its overview is the schema, or the tables' names when that is long", async () => {
  const { source, database } = setUp();
  const overview = () => sql({ source })[1].overview({ signal: new AbortController().signal });
  expect(await overview()).toMatch(/^The database:\nCREATE VIEW named.*\nCREATE TABLE shops/);
  database.exec(`CREATE TABLE wide (${Array.from({ length: 900 }, (_, index) => `column_${index}`)})`);
  expect(await overview()).toBe("The tables are: named, shops, wide");
});

test("caps the rows, even of a result with no end", async () => {
  expect(await setUp({ maxRows: 2 }).query(`${endless} SELECT x FROM n`)).toMatch(/^x\n1\n2\n\(Only the first 2 rows/);
});

test.each([
  ["DELETE FROM shops", "read-only"],
  ["WITH x AS (SELECT 1) UPDATE shops SET name = 'x' RETURNING id", "readonly database"],
  ["DROP TABLE shops", "read-only"],
  ["SELECT 1; DELETE FROM shops", "one statement"],
  ["PRAGMA query_only = OFF", "read-only"],
  ["PRAGMA user_version = 7", "read-only"],
  ["PRAGMA journal_mode = WAL", "wal mode|readonly"],
  ["ATTACH 'FOLDER/new.db' AS other", "read-only"],
  ["VACUUM INTO 'FOLDER/copy.db'", "read-only"],
  ["SELECT writefile('FOLDER/new.txt', 'x')", "writefile.. is not available"],
  ["SELECT (SELECT \"ReadFile\" /**/ ('FOLDER/private.txt'))", "readfile.. is not available"],
  ["SELECT sha3_query('SELECT 1')", "not available"],
  ["SELECT data FROM main.[fsdir]('FOLDER/private.txt')", "fsdir is not available"],
  ["SELECT load_extension('FOLDER/none')", "not authorized"],
])("refuses %s and changes nothing", async (statement, message) => {
  const { folder, source, query } = setUp();
  const before = [readdirSync(folder), readFileSync(source)];
  await expect(query(statement.replace("FOLDER", folder))).rejects.toThrow(new RegExp(message));
  expect([readdirSync(folder), readFileSync(source)]).toEqual(before);
});

test.each([
  ["SELECT nmae FROM shops", "no such column: nmae. shops has id, name."],
  ["SELECT * FROM shop", "no such table: shop. The tables are: shops, named."],
  ["SELECT s.id FROM (SELECT 1) s", "id is a column of shops, named."],
  ["SELECT name FROM shops, named", "ambiguous column name: name. name is a column of shops, named."],
  ["SELECT CAST(x'93ff' AS TEXT)", "not valid UTF-8"],
  ["SELECT ?", "in place of the parameter"],
  ["SELECT 1 WHERE 2 = :id", "in place of the parameter"],
  ["SELECT length(randomblob(900000000))", "out of memory"],
])("explains the failure of %s", async (statement, message) => {
  await expect(setUp().query(statement)).rejects.toThrow(message);
});

test("a runaway query ends at its timeout or on cancel, and lets go of the database", async () => {
  const runaway = `${endless} SELECT count(*) FROM shops, n`;
  const timed = setUp({ timeoutMs: 1000 });
  await expect(timed.query(runaway)).rejects.toMatchObject({ code: "query_timeout" });
  // This fails while any reader still holds its lock.
  timed.database.exec("BEGIN EXCLUSIVE; COMMIT");

  const cancelled = setUp({ timeoutMs: 600_000 });
  await expect(cancelled.query(runaway, AbortSignal.timeout(1000))).rejects.toMatchObject({ name: "TimeoutError" });
  cancelled.database.exec("BEGIN EXCLUSIVE; COMMIT");
});

test("sees what another program has committed to a write-ahead log", async () => {
  const { database, query } = setUp();
  database.exec("PRAGMA journal_mode = WAL; INSERT INTO shops VALUES (5, 'Kyoto')");
  expect(await query("SELECT name FROM shops WHERE id = 5")).toBe("name\nKyoto");
});

test("names its tools after the database", () => {
  expect(sql({ source: setUp().source, name: "crm" })).toMatchObject([
    { name: "crm_schema", effect: "read" },
    { name: "crm_query", effect: "read", description: expect.stringContaining("SQLite") },
  ]);
});

test("explains a wrong source without showing a password", async () => {
  const folder = folderWith({ "book.accdb": "x".repeat(2000) });
  expect(() => sql({ source: join(folder, "gone.db") })).toThrow("does not exist");
  expect(() => sql({ source: folder })).toThrow("holds no CSV files");
  expect(() => sql({ source: "mysql://shop:walrus@127.0.0.1/shop" })).toThrow(/^(?!.*walrus).*not supported/);
  await expect(call(sql({ source: join(folder, "book.accdb") })[0])).rejects.toThrow("not a SQLite database");
});

test.each([
  ["SELECT * FROM m", "0.30000000000000004,0.1,139.76712345678902"],
  ["SELECT max(a), sum(b) + 0.2, coalesce(c, 1 + 1) FROM m", "0.30000000000000004,0.3,139.76712345678902"],
  ["SELECT *, b * 3 FROM m", "0.30000000000000004,0.1,139.76712345678902,0.30000000000000004"],
  ["SELECT b * 3 AS \"a, b\", a AS 'x-y', c + 0 FROM m ORDER BY 1", "0.3,0.30000000000000004,139.76712345678902"],
  ["SELECT CASE WHEN b + 1 THEN a END FROM m", "0.30000000000000004"],
  ["SELECT b + 1 FROM m WHERE 0 UNION SELECT a FROM m", "0.30000000000000004"],
  ["WITH t(v) AS (SELECT b FROM m UNION SELECT 0.2) SELECT sum(v) FROM t", "0.3"],
])("keeps stored numbers exact in %s", async (statement, row) => {
  const { database, query } = setUp();
  database.exec("CREATE TABLE m (a REAL, b REAL, c REAL)");
  database.prepare("INSERT INTO m VALUES (?, ?, ?)").run(0.1 + 0.2, 0.1, 139.76712345678902);
  expect((await query(statement)).split("\n")[1]).toBe(row);
});
