import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { inPool } from "../src/pool/index.js";
import { inTurn, POOL_SIZE } from "../src/pool/turns.js";
import { folderWith } from "./support.js";

test("a flood of one kind of job takes half the pool, and one that is given up leaves the queue", async () => {
  const finishers = [];
  const work = () => new Promise((resolve) => finishers.push(resolve));
  const leaving = new AbortController();
  const half = Math.ceil(POOL_SIZE / 2);
  const flood = Array.from({ length: half + 1 }, () => inTurn("query", undefined, work));
  const left = inTurn("query", leaving.signal, work);
  expect(await inTurn("pattern", undefined, async () => finishers.length)).toBe(half);
  leaving.abort(new Error("Left."));
  await expect(left).rejects.toThrow("Left.");
  for (const finish of finishers) finish();
  await vi.waitUntil(() => finishers.length > half);
  finishers.at(-1)();
  await Promise.all(flood);
  expect(finishers).toHaveLength(half + 1);
});

test("a job is stopped from the main thread while it runs, and the next one works", async () => {
  await inPool("positions", [["a"], /a/]);
  const stop = new AbortController();
  setTimeout(() => stop.abort(new Error("Stopped.")), 50);
  await expect(inPool("positions", [[`${"word ".repeat(40)}!`], /^(\w+\s*)+$/], stop.signal)).rejects.toThrow(
    "Stopped.",
  );
  expect(await inPool("positions", [["b", "ba"], /a/])).toEqual([-1, 1]);
});

test.each(["SIGHUP", "SIGKILL"])("the copy of a CSV file is gone after %s", async (signal) => {
  const [source, TMPDIR] = [folderWith({ "t.csv": "a\n1\n" }), folderWith({})];
  const program = `const { sql } = await import(${JSON.stringify(new URL("../dist/sql/index.js", import.meta.url))});
    console.log(await sql({ source: process.argv[1] })[0].execute({}, { signal: new AbortController().signal }));
    setInterval(() => {}, 1000);`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program, source], { env: { TMPDIR } });
  await once(child.stdout, "data");
  expect(readdirSync(TMPDIR)).toHaveLength(1);
  child.kill(signal);
  await vi.waitUntil(() => readdirSync(TMPDIR).length === 0, { timeout: 60_000 });
});
