import { readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { searchDocs } from "@kangae/tools/docs";
import { expect, onTestFinished, test, vi } from "vitest";
import { call, folderWith } from "./support.js";

const notes = {
  "天気.md": "# 天気メモ\n\n## 東京\n今日の東京は晴れ。最高気温は25℃。\n\n## 札幌\n札幌は雨。最高気温は14℃。\n",
  "policy/returns.txt": "Returns\n\nCustomers may return a lamp within 30 days.\n",
  "policy/shipping.txt": "Parcels ship within 2 days. Shipping costs 1,200 yen.\n",
  "果物.txt": "りんごは120円。\n",
  "cafe.txt": "The café sells ｺｰﾋｰ, model ＡＢ１２.\n",
};

test.each([
  ["今日の東京の最高気温を調べてください", "[天気.md, 東京, lines 1-4]"],
  ["雨", "[天気.md, 札幌, lines 6-7]"],
  ["りんごの値段", "[果物.txt, line 1]"],
  ["How many days do I have for returning lamps?", "[policy/returns.txt, lines 1-3]"],
  ["1200", "[policy/shipping.txt, line 1]"],
  ["コーヒー", "[cafe.txt, line 1]"],
  ["ab12", "[cafe.txt, line 1]"],
  ['parcels" NOT (NEAR* body:', "[policy/shipping.txt, line 1]"],
])("puts the right passage first for %s", async (query, citation) => {
  const result = await call(searchDocs({ dir: folderWith(notes) }), { query });
  expect(result.split("\n")[0]).toBe(citation);
});

test("keeps a passage whose only matching word is common in a small folder", async () => {
  const dir = folderWith({ "a.txt": "The phone costs 900.", "b.txt": "My phone budget is 500.", "c.txt": "Rain." });
  expect(await call(searchDocs({ dir }), { query: "phone budget" })).toMatch(/budget is 500.*costs 900/s);
});

test.each([
  [
    "Who keeps the key to the boiler room?",
    "Night Porter.txt",
    "The boiler room key is with the Night Porter.",
    "key room",
  ],
  ["倉庫の鍵は誰が持つ", "当直係.txt", "倉庫の鍵は当直係が持つ。", "倉庫の鍵"],
])("follows a passage to the document that it names: %s", async (query, named, lead, filler) => {
  const others = Array.from({ length: 6 }, (_, index) => [`note${index}.txt`, filler]);
  const dir = folderWith({ "a.txt": lead, [named]: "Extension 4417.", ...Object.fromEntries(others) });
  const result = await call(searchDocs({ dir }), { query });
  expect(result).toMatch(/^\[a\.txt.*Extension 4417/s);
  expect(result.match(/^\[/gm)).toHaveLength(4);
});

test("names the files when nothing matches, and says so when there are none", async () => {
  const dir = folderWith({ "天気.md": "晴れ" });
  expect(await call(searchDocs({ dir }), { query: "weather" })).toMatch(/^No match\..*Files: 天気\.md$/);
  expect(await call(searchDocs({ dir }), { query: "?" })).toMatch(/^No match/);
  expect(await call(searchDocs({ dir: folderWith() }), { query: "x" })).toBe("The folder has no readable documents.");
});

test("refuses a missing folder and a bad option at once", () => {
  expect(() => searchDocs({ dir: join(folderWith(), "gone") })).toThrow("is not a folder");
  expect(() => searchDocs({ dir: folderWith(), maxResults: 0 })).toThrow('"maxResults" must be a whole number');
});

test("returns only the part of a long line that matters", async () => {
  const filler = "これは関係のない文です。".repeat(500);
  const dir = folderWith({ "long.txt": `${filler}合言葉は山と川です。${filler}` });
  const result = await call(searchDocs({ dir }), { query: "合言葉" });
  expect(result).toContain("合言葉は山と川です。");
  expect(result.length).toBeLessThan(700);
});

test("leaves out hidden files, secrets and links that leave the folder", async () => {
  const outside = folderWith({ "private.txt": "walrus" });
  const dir = folderWith({ ".notes/a.txt": "walrus", "credentials.json": "walrus", "~$a.docx": "x", "ok.txt": "seal" });
  symlinkSync(join(outside, "private.txt"), join(dir, "link.txt"));
  symlinkSync(join(dir, "credentials.json"), join(dir, "alias.txt"));
  symlinkSync(dir, join(dir, "loop"));
  expect(await call(searchDocs({ dir }), { query: "walrus seal" })).toBe(
    "[ok.txt, line 1]\nseal\n\nUnreadable, so not searched: link.txt",
  );
});

test("sees files that were added, changed, mended and removed between searches", async () => {
  const dir = folderWith({ "a.txt": "rate 100", "b.txt": "rate 200", "c.txt": Buffer.from([0, 1, 2, 3]) });
  const tool = searchDocs({ dir });
  expect(await call(tool, { query: "rate" })).toMatch(/rate 100.*rate 200.*not searched: c\.txt/s);
  writeFileSync(join(dir, "a.txt"), "rate 1100");
  rmSync(join(dir, "b.txt"));
  writeFileSync(join(dir, "c.txt"), "rate 300");
  writeFileSync(join(dir, "d.txt"), "rate 400");
  expect((await call(tool, { query: "rate" })).match(/rate \d+|not searched/g)).toEqual([
    "rate 1100",
    "rate 300",
    "rate 400",
  ]);
});

test("a large folder is checked at intervals, but never quotes outdated text", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const many = Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`${index}.txt`, "filler"]));
  const dir = folderWith({ ...many, "a.txt": "rate 100" });
  const tool = searchDocs({ dir });
  const rates = async () => (await call(tool, { query: "rate" })).match(/rate \d+/g);
  expect(await rates()).toEqual(["rate 100"]);
  writeFileSync(join(dir, "a.txt"), "rate 1100");
  expect(await rates()).toEqual(["rate 1100"]);
  writeFileSync(join(dir, "b.txt"), "rate 200");
  expect(await rates()).toEqual(["rate 1100"]);
  vi.advanceTimersByTime(30_000);
  expect(await rates()).toEqual(["rate 1100", "rate 200"]);
});

test("keeps its index outside the folder, and does not write it again while nothing changes", async () => {
  const dir = folderWith({ "a.txt": "rate 100" });
  const indexDir = join(folderWith(), "indexes");
  const sizes = () => readdirSync(indexDir).map((name) => statSync(join(indexDir, name)).size);
  await call(searchDocs({ dir, indexDir }), { query: "rate" });
  const before = sizes();
  expect(await call(searchDocs({ dir, indexDir }), { query: "rate" })).toContain("rate 100");
  expect(sizes()).toEqual(before);
  writeFileSync(join(dir, "a.txt"), "rate 1100");
  expect(await call(searchDocs({ dir, indexDir }), { query: "rate" })).toBe("[a.txt, line 1]\nrate 1100");
  expect(sizes()).not.toEqual(before);
  expect(readdirSync(dir)).toEqual(["a.txt"]);
});

test("rebuilds a damaged index", async () => {
  const dir = folderWith({ "a.txt": "rate 100" });
  const first = folderWith();
  await call(searchDocs({ dir, indexDir: first }), { query: "rate" });
  const indexDir = folderWith({ [readdirSync(first)[0]]: "garbage".repeat(1000) });
  const onWarning = vi.fn();
  expect(await call(searchDocs({ dir, indexDir, onWarning }), { query: "rate" })).toContain("rate 100");
  expect(onWarning).not.toHaveBeenCalled();
});

test("keeps the index in memory when indexDir is inside the folder", async () => {
  const dir = folderWith({ "a.txt": "rate 100" });
  const onWarning = vi.fn();
  expect(await call(searchDocs({ dir, indexDir: join(dir, "index"), onWarning }), { query: "rate" })).toContain("100");
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining("in memory"));
  expect(readdirSync(dir)).toEqual(["a.txt"]);
});

test("a cancelled search does not spoil those beside it", async () => {
  const tool = searchDocs({ dir: folderWith(notes) });
  const results = await Promise.allSettled([
    call(tool, { query: "雨" }, AbortSignal.abort()),
    call(tool, { query: "雨" }),
  ]);
  expect(results).toMatchObject([{ status: "rejected" }, { value: expect.stringContaining("札幌は雨") }]);
});
