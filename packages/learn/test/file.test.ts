import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatPlaybook, readPlaybookData } from "@kangae/learn";
import { afterAll, expect, it } from "vitest";

const dir = mkdtempSync(join(tmpdir(), "kangae-learn-"));
afterAll(() => rmSync(dir, { recursive: true }));
const file = join(dir, "playbook.json");
const stored = readFileSync(new URL("fixtures/format-1.json", import.meta.url), "utf8");

function read(content) {
  writeFileSync(file, content);
  return readPlaybookData(file);
}

it("reads a playbook of format 1 whole, and writes the same text", async () => {
  expect(await read(stored)).toEqual(JSON.parse(stored));
  expect(formatPlaybook(await read(stored))).toBe(stored);
});

it.each([
  ["a byte order mark and CRLF", `\ufeff${stored.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${stored}`, "utf16le")],
  ["a comment and a trailing comma", stored.replace('it."', 'it.", // Ours')],
])("reads one with %s", async (_, content) => {
  expect(await read(content)).toEqual(JSON.parse(stored));
});

it.each([
  ["a missing comma", stored.replace('yen.",', 'yen."'), "line 6: the JSON is broken (comma expected)"],
  ["its end cut off", stored.slice(0, -30), "line 13: the JSON is broken"],
  ["nothing in it", "", "line 1: the JSON is broken"],
  ["a misspelt field", stored.replace('"answer":"9', '"anwser":"9'), "line 12: examples[2].anwser is unknown"],
  ["a number for text", stored.replace('"Refunded"', "1"), "line 10: examples[0].calls[1].result must be text"],
  ["an unsolved example", stored.replace(/,"answer":"9.*"/, ""), 'line 12: examples[2] needs "answer" or "calls"'],
  ["a repeated key", stored.replace('"maxExamples"', '"maxTokens"'), 'line 4: the key "maxTokens" appears twice'],
  ["no format", "{}", 'a playbook needs "format"'],
  ["a list", "[]", "a playbook must be an object"],
  ["a newer format", '{"skills":[],\n"format":2}', "line 2: this playbook is in format 2"],
  ["too many lessons", JSON.stringify({ format: 1, lessons: Array(201).fill("a") }), "lessons has 201 entries"],
  ["endless nesting", "[".repeat(100_000), "over 64 levels deep"],
])("names the place in one with %s", async (_, content, words) => {
  await expect(read(content)).rejects.toThrow(words);
  await expect(read(content)).rejects.toThrow(file);
});

it("refuses a file that is too large, or absent", async () => {
  writeFileSync(file, stored);
  truncateSync(file, 40 * 2 ** 20);
  await expect(readPlaybookData(file)).rejects.toThrow("is 40 MB, and the limit is 32 MB");
  await expect(readPlaybookData(dir)).rejects.toThrow("There is no playbook file");
});
