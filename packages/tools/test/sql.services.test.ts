import { randomUUID } from "node:crypto";
import { sql } from "@kangae/tools/sql";
import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { call } from "./support.js";

const adminUrl = process.env.KANGAE_TEST_POSTGRES_URL;
if (!adminUrl) throw new Error("Set KANGAE_TEST_POSTGRES_URL to a superuser's URL, or source .ci/postgres.sh.");

// The user owns the tables, so only the tool stands between a query and the data.
const name = `tools_${randomUUID().slice(0, 8)}`;
const source = Object.assign(new URL(adminUrl), { username: name, password: "walrus", pathname: `/${name}` }).href;
const admin = new pg.Client(adminUrl);
const query = (statement: string, options = {}, signal?: AbortSignal) =>
  call(sql({ source, ...options })[1], { query: statement }, signal);
const sleepers = async () =>
  (await admin.query("SELECT FROM pg_stat_activity WHERE usename = $1 AND wait_event = 'PgSleep'", [name])).rowCount;

beforeAll(async () => {
  await admin.connect();
  await admin.query(`CREATE ROLE ${name} LOGIN PASSWORD 'walrus'`);
  await admin.query(`CREATE DATABASE ${name} OWNER ${name}`);
  const owner = new pg.Client(source);
  await owner.connect();
  await owner.query(`
    CREATE TYPE size AS ENUM ('small', 'large');
    CREATE TABLE shops (id serial PRIMARY KEY, name text NOT NULL, size size, opened date);
    COMMENT ON COLUMN shops.name IS '店名';
    CREATE SCHEMA sales;
    CREATE TABLE sales."Orders" (shop integer REFERENCES shops, total numeric(22, 2));
    INSERT INTO shops VALUES (1, '神戸店', 'small', '2024-02-29'), (2, 'Nara', NULL, NULL);
    INSERT INTO sales."Orders" VALUES (1, 12345678901234567890.10);
    CREATE FUNCTION unlock() RETURNS text LANGUAGE sql AS $$ SELECT set_config('transaction_read_only', 'off', true) $$;
    CREATE FUNCTION untime() RETURNS text LANGUAGE sql AS $$ SELECT set_config('statement_timeout', '0', false) $$;
    CREATE FUNCTION rename_all() RETURNS void LANGUAGE sql AS $$ UPDATE shops SET name = 'x' $$`);
  await owner.end();
});

afterAll(async () => {
  await admin.query(`DROP DATABASE ${name} WITH (FORCE)`);
  await admin.query(`DROP ROLE ${name}`);
  await admin.end();
});

test("shows every schema's tables with keys, comments and enum values", async () => {
  const schema = await call(sql({ source })[0]);
  const parts = ['TABLE sales."Orders"', "REFERENCES shops(id)", "name text NOT NULL, -- 店名", "one of: small, large"];
  for (const part of parts) expect(schema).toContain(part);
  expect(schema).not.toContain("pg_");
});

test("returns values as the server wrote them, up to the row cap", async () => {
  expect(await query('SELECT name, opened, total FROM shops LEFT JOIN sales."Orders" ON shop = id ORDER BY id;')).toBe(
    "name,opened,total\n神戸店,2024-02-29,12345678901234567890.10\nNara,NULL,NULL",
  );
  expect(await query("SELECT generate_series(1, 1e15) n", { maxRows: 2 })).toMatch(/^n\n1\n2\n\(Only the first 2/);
});

test.each([
  ["DELETE FROM shops", "read-only"],
  ["WITH gone AS (UPDATE shops SET name = 'x' RETURNING id) SELECT * FROM gone", "data-modifying"],
  ["SELECT * INTO copied FROM shops", "INTO is not allowed"],
  ["SELECT 1; COMMIT; UPDATE shops SET name = 'x'", "multiple commands"],
  ["SET TRANSACTION READ WRITE", "read-only"],
  ["SELECT set_config('transaction_read_only', 'off', true), rename_all()", "not available"],
  ["SELECT unlock(), rename_all()", "before any query"],
  ["SELECT set_config('transaction_read_only', NULL, true), setval('shops_id_seq', 9)", "not available"],
  ["SELECT U&\"set\\005fconfig\"('transaction_read_only', NULL, true)", "not available"],
  [
    "SELECT query_to_xml('SELECT set_' || 'config(''transaction_read_only'', NULL, true)', true, true, '')",
    "not available",
  ],
  ["SELECT rename_all()", "read-only transaction"],
  ["SELECT nextval('shops_id_seq')", "read-only transaction"],
  ["SELECT * FROM shops FOR UPDATE", "read-only transaction"],
  ["COPY shops TO STDOUT", "read-only"],
  ["DO $$ BEGIN DELETE FROM shops; END $$", "read-only"],
])("refuses %s and changes nothing", async (statement, message) => {
  await expect(query(statement)).rejects.toThrow(message);
  expect(await query("SELECT name FROM shops ORDER BY id")).toBe("name\n神戸店\nNara");
});

test("a query cannot lift its own timeout", async () => {
  const runaway = "SELECT untime(), pg_sleep(3600)";
  await expect(query(runaway, { timeoutMs: 1000 })).rejects.toMatchObject({ code: "query_timeout" });
  await expect.poll(sleepers, { timeout: 60_000 }).toBe(0);
});

test("cancelling stops the query on the server", async () => {
  const controller = new AbortController();
  const outcome = query("SELECT pg_sleep(3600)", { timeoutMs: 3_600_000 }, controller.signal).catch((error) => error);
  await expect.poll(sleepers, { timeout: 60_000 }).toBe(1);
  controller.abort();
  expect(await outcome).toMatchObject({ name: "AbortError" });
  await expect.poll(sleepers, { timeout: 60_000 }).toBe(0);
});

test("refuses a result that is too large to hold", async () => {
  await expect(query("SELECT repeat('x', 30000000)")).rejects.toThrow("over 20 MB");
});

test("accepts a superuser only when told to", async () => {
  await expect(query("SELECT 1 n", { source: adminUrl })).rejects.toMatchObject({ code: "database_superuser" });
  expect(await query("SELECT 1 n", { source: adminUrl, allowSuperuser: true })).toBe("n\n1");
});

test("a failed connection names the cause and not the password", async () => {
  const error = await query("SELECT 1", { source: source.replace(/\w+$/, "no_such_database") }).catch(
    (thrown) => thrown,
  );
  expect(error.message).toContain('"no_such_database" does not exist');
  expect(error.message).not.toContain("walrus");
});

test("a wrong name or value is answered with the right ones", async () => {
  await expect(query("SELECT nmae FROM shops")).rejects.toThrow("shops has id, name, size, opened.");
  await expect(query("SELECT s.total FROM shops s")).rejects.toThrow('total is a column of sales."Orders".');
  await expect(query("SELECT * FROM orders")).rejects.toThrow('The tables are: sales."Orders", shops.');
  expect(await query("SELECT id FROM shops WHERE name = 'nara'")).toContain("The closest: 'Nara'.");
});
