import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { sqliteStore } from "@kangae/sqlite";
import { checkStore } from "@kangae/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Connection, loadDriver } from "../src/connection.js";
import { isBusy } from "../src/errors.js";
import { openDatabase } from "../src/open.js";
import { findRuns } from "../src/queries.js";
import { paced, rewriteFile } from "../src/scrub.js";
import { open, record, startProcess, temporaryPath } from "./helpers.js";

test("passes the conformance suite", async () => {
  await expect(checkStore(() => sqliteStore(temporaryPath()))).resolves.toBeUndefined();
});

test("creates nothing until it is used, and then only what the user alone can read", async () => {
  const folder = join(dirname(temporaryPath()), "考え data");
  await sqliteStore(join(folder, "runs.db")).close();
  const store = open(join(folder, "runs.db"));
  expect(existsSync(folder)).toBe(false);

  await store.claim("t");
  await store.append("t", 0, ["1"]);
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  expect(names).toEqual(expect.arrayContaining(["runs.db", "runs.db-wal", "runs.db-shm", "runs.db-claims"]));
  for (const name of [".", ...names]) expect(statSync(join(folder, name)).mode & 0o077, name).toBe(0);
});

test("makes an existing empty file private", async () => {
  const path = temporaryPath();
  writeFileSync(path, "", { mode: 0o644 });
  await open(path).append("t", 0, ["1"]);
  for (const file of [path, `${path}-wal`]) expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("close finishes earlier calls, releases claims and refuses later calls", async () => {
  const path = temporaryPath();
  const store = sqliteStore(path);
  await store.claim("t");
  await Promise.all([store.append("t", 0, ["\ufeffa\0b", ""]), store.close(), store.close()]);
  await expect(store.read("t")).rejects.toMatchObject({ code: "store_closed" });
  expect(await open(path).read("t")).toEqual(["\ufeffa\0b", ""]);
  expect(await open(path).claim("t")).toBeTypeOf("function");
});

test("refuses values that it cannot keep, and saves none of their append", async () => {
  const store = open();
  for (const entry of [true, undefined, Buffer.from("x"), "\ud800"]) {
    await expect(store.append("t", 0, ["1", entry as string])).rejects.toMatchObject({ code: "invalid_argument" });
  }
  await expect(store.listRuns({ limit: -1 })).rejects.toMatchObject({ code: "invalid_argument" });
  await expect(store.read("t", Number.NaN)).rejects.toMatchObject({ code: "invalid_argument" });
  expect(await store.read("t")).toEqual([]);
  expect(() => sqliteStore(":memory:")).toThrow("memoryStore");
});

test("a deleted thread leaves no text in any file", async () => {
  const path = temporaryPath();
  const [store, bystander] = [open(path), open(path)];
  const threads = Array.from({ length: 20 }, (_, index) => `private-${index}-`);
  // Interleaved rows of uneven size make SQLite move rows between pages.
  const sizes = fc.sample(fc.integer({ min: 0, max: 100 }), { seed: 1, numRuns: 6000 });
  for (let position = 0; position < 300; position++) {
    for (const thread of threads) {
      const entry = thread.repeat(1 + ((sizes.pop() ?? 0) / 100) ** 4 * 200);
      await store.append(thread, position, [entry], { run: record(`run-${thread}`, thread, thread) });
    }
  }
  for (const thread of threads) {
    expect(await bystander.read(thread)).toHaveLength(300);
    await store.deleteThread(thread);
    for (const file of [path, `${path}-wal`]) expect(readFileSync(file).includes(thread), thread).toBe(false);
  }
});

test("while deleting rewrites the file, the process goes on, and no write or deletion is lost", async () => {
  const path = temporaryPath();
  const store = sqliteStore(path);
  await store.append("large", 0, Array(5000).fill("kept ".repeat(400)));
  for (const thread of ["first", "second"]) await store.append(thread, 0, [`${thread} private`]);
  let isDeleted = false;
  const deleting = store.deleteThread("first").then(() => {
    isDeleted = true;
  });
  let appends = 0;
  for (; !isDeleted; await setImmediate()) {
    await store.append("bystander", appends++, ["more"]);
    expect(await store.read("first")).toEqual([]);
  }
  await Promise.all([deleting, store.deleteThread("second"), store.close()]);
  expect(readFileSync(path).includes("private")).toBe(false);
  expect(await open(path).read("bystander")).toHaveLength(appends);
});

test("deletions that wait together share a rewrite, which begins after all of them", async () => {
  let runs = 0;
  let joined: Promise<void>[] = [];
  const scrub = paced(async () => {
    if (++runs > 1) return true;
    joined = [scrub(), scrub()];
    throw new Error("Full.");
  });
  const first = await Promise.allSettled([scrub(), scrub()]);
  expect(first.map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  await Promise.all(joined);
  expect(runs).toBe(2);
});

test("a rewrite that meets another program's lock fails as busy, and so is tried again", async () => {
  const path = temporaryPath();
  await open(path).append("t", 0, ["1"]);
  const other = (await loadDriver())(path);
  other.exec("BEGIN IMMEDIATE");
  expect(await rewriteFile(path).catch(isBusy)).toBe(true);
  other.close();
});

test("with scrubOn close, deleting does not rewrite the file, and closing does", async () => {
  const path = temporaryPath();
  const filling = sqliteStore(path);
  await filling.append("private", 0, Array(500).fill("private text ".repeat(100)));
  await filling.close();
  const { size } = statSync(path);

  const store = sqliteStore(path, { scrubOn: "close" });
  await store.deleteThread("private");
  expect(await store.read("private")).toEqual([]);
  expect(statSync(path).size).toBe(size);
  await store.close();
  expect(statSync(path).size).toBeLessThan(size / 10);
  expect(readFileSync(path).includes("private")).toBe(false);
});

test("any number of claims share one lock file, and each is released on its own", async () => {
  const path = temporaryPath();
  const [store, other] = [open(path), open(path)];
  const releases = await Promise.all(Array.from({ length: 200 }, (_, index) => store.claim(`t${index}`)));
  expect(readdirSync(`${path}-claims`)).toHaveLength(1);
  await releases[7]?.();
  expect(await other.claim("t7")).toBeTypeOf("function");
  expect(await other.claim("t8")).toBeUndefined();
  expect(await store.claim("t7")).toBeUndefined();
});

test("every way of listing runs walks an index and sorts nothing", async () => {
  const db = openDatabase(await loadDriver(), temporaryPath());
  const { default: Database } = await import("libsql");
  const planner = new Database(db.texts("SELECT CAST(file AS BLOB) FROM pragma_database_list")[0] as string);
  const planOf = (query: Parameters<typeof findRuns>[1]) => {
    let plan = "";
    const texts: Connection["texts"] = (sql, ...parameters) => {
      plan = JSON.stringify(planner.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(parameters));
      return [];
    };
    findRuns({ ...db, texts }, query);
    expect(plan).not.toContain("TEMP B-TREE");
    return plan;
  };
  for (const before of [undefined, "r5"]) {
    expect(planOf({ before })).toContain("USING INDEX");
    expect(planOf({ before, status: "suspended" })).toContain("runs_by_status");
    expect(planOf({ before, owner: "o" })).toContain("runs_by_owner");
    expect(planOf({ before, status: "completed", owner: "o", threadId: "t" })).toContain("runs_by_thread");
  }
  planner.close();
  db.close();
});

test("a claim holds against another store in the same process, under any name for the file", async () => {
  const path = temporaryPath();
  const release = await open(path).claim("t");
  symlinkSync(path, `${path}.link`);
  const other = open(`${path}.link`);
  expect(await other.claim("t")).toBeUndefined();
  await release?.();
  expect(await other.claim("t")).toBeTypeOf("function");
});

test("a refused claim in the same process does not weaken the claim against other processes", async () => {
  const path = temporaryPath();
  await open(path).claim("held");
  const other = open(path);
  await other.claim("held");
  await other.close();
  expect(await startProcess("hold", path).report()).toEqual([false, true]);
});

test("a claim dies with its process, and the files that it left are removed", async () => {
  const path = temporaryPath();
  const holder = startProcess("hold", path);
  expect(await holder.report()).toEqual([true, true]);
  const store = open(path);
  expect(await store.claim("held")).toBeUndefined();

  await holder.kill();
  const release = await store.claim("held");
  expect(release).toBeTypeOf("function");
  await release?.();
  await (await open(path).claim("another"))?.();
  expect(readdirSync(`${path}-claims`)).toEqual([]);
});

test("four processes create one store together and take turns on a thread", async () => {
  const path = temporaryPath();
  const reports = await Promise.all([1, 2, 3, 4].map(() => startProcess("takeTurns", path).report()));
  expect(reports).toEqual(["done", "done", "done", "done"]);
  expect(await open(path).read("shared")).toEqual(Array.from({ length: 160 }, (_, index) => String(index)));
});

test("kill -9 loses no finished append and leaves none half done", async () => {
  const path = temporaryPath();
  const store = open(path);
  for (const appends of [1, 30, 400]) {
    const writer = startProcess("appendForever", path);
    let confirmed = 0;
    for (let seen = 0; seen < appends; seen++) confirmed = await writer.report();
    await writer.kill();
    const { length } = await store.read("t");
    expect(length).toBeGreaterThanOrEqual(confirmed);
    expect(length % 3).toBe(0);
  }
});

test("a deleted thread's words leave the search table's pages too", async () => {
  const path = temporaryPath();
  const store = open(path);
  const names = { agent: "clerk", strategy: "react", model: "test:m", task: "", createdAt: 0, updatedAt: 0 };
  const run = { runId: "r", threadId: "t", status: "completed" as const, ...names };
  await store.append("t", 0, ["1"], { run, words: "diagnosis" });
  const isOnDisk = () => [path, `${path}-wal`].some((file) => readFileSync(file).includes("diagnosis"));
  expect(isOnDisk()).toBe(true);
  await store.deleteThread("t");
  expect(isOnDisk()).toBe(false);
});
