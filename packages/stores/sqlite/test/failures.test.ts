import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "libsql";
import { expect, test } from "vitest";
import { loadDriver } from "../src/connection.js";
import { explain } from "../src/errors.js";
import { openDatabase } from "../src/open.js";
import { appendEntries, readEntries } from "../src/queries.js";
import { open, record, startProcess, temporaryPath } from "./helpers.js";

/** A copy of a store's main file, which no connection has open. */
async function savedStore(change = (bytes: Buffer): Buffer => bytes) {
  const original = temporaryPath();
  const store = open(original);
  await store.append("t", 0, ["the first entry"], { run: record("r", "t") });
  await store.close();
  const path = temporaryPath();
  writeFileSync(path, change(readFileSync(original)));
  return path;
}

async function expectRefusal(path: string, code: string) {
  const before = readFileSync(path);
  const store = open(path);
  const error = { code, message: expect.stringContaining(path) };
  await expect(store.read("t")).rejects.toMatchObject(error);
  await expect(store.append("t", 1, ["2"])).rejects.toMatchObject(error);
  await store.close();
  expect(readFileSync(path).equals(before)).toBe(true);
}

test("a newer store is refused and left as it was", async () => {
  const path = await savedStore((bytes) => bytes.fill(Buffer.from([0, 0, 0, 99]), 60, 64));
  await expectRefusal(path, "store_newer");
});

test("another program's database is refused and left as it was", async () => {
  const path = temporaryPath();
  const foreign = new Database(path);
  foreign.exec("CREATE TABLE invoices (total)");
  foreign.close();
  await expectRefusal(path, "store_foreign");
});

test.each<[string, (bytes: Buffer) => Buffer]>([
  ["a text file", () => Buffer.from("Shopping list\n".repeat(50))],
  ["a file of one byte", () => Buffer.from("1")],
  ["a truncated store", (bytes) => bytes.subarray(0, 6000)],
  ["a store with overwritten pages", (bytes) => bytes.fill(0xab, 1024)],
])("%s is reported as corrupt and left as it was", async (_, damage) => {
  await expectRefusal(await savedStore(damage), "store_corrupt");
});

test("damaged text inside a sound page is reported as corrupt", async () => {
  const overwrite = (bytes: Buffer, text: string, byte: number) =>
    bytes.fill(byte, bytes.indexOf(text), bytes.indexOf(text) + 1);
  const store = open(await savedStore((bytes) => overwrite(overwrite(bytes, "first", 0xff), '{"runId', 0x20)));
  await expect(store.read("t")).rejects.toMatchObject({ code: "store_corrupt" });
  await expect(store.listRuns()).rejects.toMatchObject({ code: "store_corrupt" });
});

test("a path that is a folder, or lies under a file, is unwritable", async () => {
  const [folder, file] = [temporaryPath(), temporaryPath()];
  mkdirSync(folder);
  writeFileSync(file, "");
  for (const path of [folder, join(file, "runs.db")]) {
    await expect(open(path).listRuns()).rejects.toMatchObject({ code: "store_unwritable" });
  }
});

test("a read-only store refuses an append and keeps its entries", async () => {
  const path = await savedStore();
  chmodSync(dirname(path), 0o777);
  chmodSync(path, 0o444);
  expect(await startProcess("appendWithoutPrivilege", path).report()).toMatchObject({ code: "store_unwritable" });
  expect(await open(path).read("t")).toEqual(["the first entry"]);
});

test("a write that the system cuts short loses nothing, and the store works again afterwards", async () => {
  const path = temporaryPath();
  const { saved, code, message } = await startProcess("fill", path, "ulimit -f 1000").report();
  expect(code).toBe("store_unwritable");
  expect(message).toContain("free space");
  expect(saved).toBeGreaterThan(0);
  const store = open(path);
  await store.append("t", saved, ["more"]);
  expect(await store.read("t")).toEqual([...Array(saved).fill("x".repeat(5000)), "more"]);
});

test("a full disk is named, and the same connection works once there is room", async () => {
  const path = temporaryPath();
  const db = openDatabase(await loadDriver(), path);
  const append = () => db.locked(() => appendEntries(db, "t", 0, ["small", "x".repeat(200_000)]));
  // At this limit SQLite fails as it does on a full disk.
  db.exec("PRAGMA max_page_count = 20");
  const failure = await Promise.resolve()
    .then(append)
    .catch((error) => explain(error, path));
  expect(failure).toMatchObject({ code: "store_full" });
  expect(readEntries(db, "t", 0)).toEqual([]);
  db.exec("PRAGMA max_page_count = 1000");
  append();
  expect(readEntries(db, "t", 0)).toHaveLength(2);
  db.close();
});

test("waits for another program's lock without blocking the event loop", async () => {
  const path = await savedStore();
  const other = new Database(path);
  other.exec("BEGIN IMMEDIATE");
  setTimeout(() => other.close(), 200);
  const store = open(path);
  await store.append("t", 1, ["2"]);
  expect(await store.read("t", 1)).toEqual(["2"]);
});
