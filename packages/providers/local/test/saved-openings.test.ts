import { existsSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { textOf, userMessage } from "@kangae/core";
import { local } from "@kangae/local";
import { expect, test } from "vitest";
import { folderWith, tinyModel } from "./tiny-model.js";

const instructions = "You answer for a shop in Sapporo, and you keep the customer's details to yourself. ".repeat(3);
const call = { signal: new AbortController().signal, onDelta() {} };

function setUp(options = {}) {
  const [weights, modelsDir] = [folderWith(tinyModel()), folderWith()];
  const folder = join(modelsDir, "prompts");
  let contextWindow = 2048;
  // Another window is another context in memory, so it knows only what is on disk, as a new process would.
  async function askAfresh(text, system = instructions) {
    const quiet = { threads: 1, onNotice() {}, onProgress() {} };
    const model = local(weights, { modelsDir, contextWindow: contextWindow++, ...quiet, ...options });
    const { content, usage } = await model.stream({ system, messages: [userMessage(text)], maxOutputTokens: 12 }, call);
    return { text: textOf({ role: "assistant", content }), cached: usage.cacheReadTokens };
  }
  const files = () => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []);
  return { askAfresh, files, folder };
}

test("a later process does not read the instructions again, and writes the same reply", async () => {
  const { askAfresh, files } = setUp();
  const first = await askAfresh("Where is my order?");
  const second = await askAfresh("Where is my order?");
  expect(first.cached).toBe(0);
  expect(second.cached).toBeGreaterThan(instructions.length);
  expect(second.text).toBe(first.text);
  expect((await askAfresh("Another question")).cached).toBe(second.cached);
  expect(files()).toHaveLength(1);
  expect((await askAfresh("Where is my order?", `Be brief. ${instructions}`)).cached).toBe(0);
});

test("the instructions cannot be read from the file", async () => {
  const { askAfresh, files, folder } = setUp();
  await askAfresh("Hello");
  // This model has a token for each byte, which llama.cpp stores in four.
  const tokens = Buffer.from(Uint32Array.from(Buffer.from("Sapporo")).buffer);
  expect(readFileSync(files()[0]).includes(tokens)).toBe(false);
  expect(statSync(folder).mode & 0o077).toBe(0);
});

test("a damaged file is replaced, and an abandoned draft removed", async () => {
  const { askAfresh, files, folder } = setUp();
  const first = await askAfresh("Hello");
  truncateSync(files()[0], 500);
  writeFileSync(join(folder, "old.draft"), "state");
  utimesSync(join(folder, "old.draft"), 0, 0);
  expect(await askAfresh("Hello")).toEqual(first);
  expect(files()).toHaveLength(1);
  expect((await askAfresh("Hello")).cached).toBeGreaterThan(0);
});

test("past the cap, the state that was used longest ago goes", async () => {
  const { askAfresh, files, folder } = setUp({ promptCacheMb: 1 });
  await askAfresh("Hello");
  const [kept] = files();
  writeFileSync(join(folder, "older"), Buffer.alloc(999_000));
  utimesSync(join(folder, "older"), 0, 0);
  await askAfresh("Hello");
  expect(files()).toEqual([kept]);
});

test("nothing is kept with a cap of 0, and a folder that cannot be written costs no reply", async () => {
  const off = setUp({ promptCacheMb: 0 });
  const { text } = await off.askAfresh("Hello");
  expect(off.files()).toEqual([]);
  const blocked = setUp();
  writeFileSync(blocked.folder, "a file");
  expect((await blocked.askAfresh("Hello")).text).toBe(text);
});
