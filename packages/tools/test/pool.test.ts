import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createAgent } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { code } from "@kangae/tools/code";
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

test("programs that call tools compute a few at a time, and hold no place while they wait for a call", async () => {
  const count = 2 * POOL_SIZE;
  let [threads, threadsAtFirstCall, calls] = [0, 0, 0];
  const onThread = () => threads++;
  process.on("worker", onThread);
  async function execute() {
    if (++calls === 1) threadsAtFirstCall = threads;
    await vi.waitUntil(() => calls === count, { timeout: 100_000 });
    return "met";
  }
  const meet = { name: "meet", description: "Waits for the others", input: {}, effect: "read", execute };
  const model = scriptedModel(({ messages }) =>
    messages.length > 1
      ? messages.at(-1).content[0].text
      : { calls: [{ name: "code", input: { code: "await tools.meet()" } }] },
  );
  const agent = createAgent({ model, strategy: react(), tools: [code({ tools: ["meet"] }), meet] });
  const results = await Promise.all(Array.from({ length: count }, () => agent.run("Meet")));
  process.off("worker", onThread);
  for (const { answer } of results) expect(answer).toMatch(/^met/);
  expect(threadsAtFirstCall).toBeLessThan(count);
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
