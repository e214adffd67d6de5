import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { searchDocs } from "@kangae/tools/docs";
import { files } from "@kangae/tools/files";
import { webFetch } from "@kangae/tools/web";
import { expect, test, vi } from "vitest";
import { fixture, grid, wordDocument, workbook } from "./office-support.js";
import { call, folderWith, named } from "./support.js";
import { onlyOwnServers, serve } from "./web-support.js";

onlyOwnServers();

const office = fileURLToPath(new URL("../../../docs/examples/design-document/project", import.meta.url));
const read = (root: string, input: object) => call(named(files({ root }), "read_file"), input);
const long = workbook(
  grid(`Stock\nid,item\n${Array.from({ length: 3000 }, (_, at) => `${at + 1},part${at + 1}`).join("\n")}`),
);

test("one search reaches all 43 columns of a table definition, under the header of its rows 4 and 5", async () => {
  const result = await call(searchDocs({ dir: office }), { query: "商品マスタ テーブル定義" });
  const [table] = result.split("\n\n");
  expect(table).toContain(
    "\nNo | 項目名 論理名 | 項目名 物理名 | 属性 型 | 属性 桁 | PK | 必須 | 備考\n1 | 商品コード",
  );
  expect(table.match(/^~*\d+~* \| /gm)).toHaveLength(43);
  expect(table).toContain("~~旧商品コード~~");
});

test.each([
  ["与信限度額", "[text box: ※ 与信限度額は経理ロールのみ活性]"],
  ["次期改修", "商品名 [comment: 次期改修で80桁へ拡張すること]"],
  ["命名規約", "[design/命名規約.xls, sheet 規約, row 1]"],
  ["高島", "㈱髙島～"],
])("a search of the office's folder for %s finds %s", async (query, text) => {
  expect(await call(searchDocs({ dir: office, maxResults: 1 }), { query })).toContain(text);
});

test.each([
  ["⽇本の⻑さ", "日本 長"],
  ["氏　名", "氏名"],
  ["コ－ド", "コード"],
])("%s is found by %s, which looks the same", async (text, query) => {
  expect(await call(searchDocs({ dir: folderWith({ "a.txt": text }) }), { query })).toBe(`[a.txt, line 1]\n${text}`);
});

test.each([
  ["a.xlsx", long, "part2500", "| 2500 | part2500 |", "part1 "],
  ["a.docx", fixture("libreoffice/rules.docx"), "第2条", "第2条 料金は", "大会議室"],
  ["a.pdf", fixture("handbook.pdf"), "出張", "出張の宿", "door"],
  ["a.pptx", fixture("libreoffice/plan.pptx"), "検証", "| 開発 | 検証 |", "移行"],
  ["a.md", "# One\nlamp\n# Two\ndesk\n", "desk", "# Two\ndesk", "lamp"],
  ["a.html", "<h1>One</h1>lamp<h1>Two</h1>desk", "desk", "# Two\ndesk", "lamp"],
])("a hit in %s opens at its place", async (path, content, query, there, elsewhere) => {
  const dir = folderWith({ [path]: content });
  const place = /^\[[^,]+, (.+)\]/.exec(await call(searchDocs({ dir }), { query }))?.[1];
  const opened = await read(dir, { path, place });
  expect(opened).toContain(there);
  expect(opened).not.toContain(elsewhere);
});

test("a long table says how far it goes, and each page of it has its header and loses no row", async () => {
  const dir = folderWith({ "a.xlsx": long });
  expect(await call(searchDocs({ dir }), { query: "part2500" })).toMatch(
    /\]\nid \| item\n.*\(Part of the table in sheet S, rows 2-3002\.\)$/s,
  );
  const seen: string[] = [];
  for (let start = 1; start; ) {
    const page = await read(dir, { path: "a.xlsx", start_line: start });
    expect(page).toContain("| id | item |");
    seen.push(...(page.match(/part\d+/g) ?? []));
    start = Number(/use start_line (\d+)/.exec(page)?.[1]);
  }
  expect([seen.length, new Set(seen).size]).toEqual([3000, 3000]);
});

test("a sheet opens by its name, a heading with those under it, and a wrong place gets the right ones", async () => {
  const path = "tables/テーブル定義書.xlsx";
  expect(await read(office, { path, place: "仕入先マスタ" })).toMatch(/^## sheet 仕入先マスタ\n.*SUPP_NM/s);
  await expect(read(office, { path, place: "x" })).rejects.toThrow(
    "There are: sheet 改訂履歴, sheet 商品マスタ, sheet 仕入先マスタ.",
  );
  expect(await read(folderWith({ "a.md": "# A\n## B\nb\n# C\n" }), { path: "a.md", place: "A" })).toMatch(
    /^# A\n## B\nb\n\(Lines/,
  );
});

test("struck-out text that is longer than a passage is marked in each", async () => {
  const dir = folderWith({
    "a.docx": wordDocument(`<p><r><rPr><strike/></rPr><t>${"Old rule. ".repeat(100)}Walrus.</t></r></p>`),
  });
  expect(await call(searchDocs({ dir }), { query: "walrus" })).toMatch(/\]\n~~[^~]*Walrus\.~~$/);
});

test("every tool names a hidden sheet, to the model each time and to the user once, and shows none of it", async () => {
  const bytes = fixture("libreoffice/orders.xlsx");
  const dir = folderWith({ "a.xlsx": bytes });
  const { url, host } = await serve((_, response) =>
    response.writeHead(200, { "content-type": "application/octet-stream" }).end(bytes),
  );
  const uses = [
    (onWarning) => [searchDocs({ dir, onWarning }), { query: "秘密 電気" }],
    (onWarning) => [named(files({ root: dir, onWarning }), "read_file"), { path: "a.xlsx" }],
    (onWarning) => [named(files({ root: dir, onWarning }), "grep_files"), { pattern: "秘密|電気" }],
    (onWarning) => [webFetch({ allow: [host], onWarning }), { url: `${url}/download?id=1` }],
  ];
  for (const use of uses) {
    const onWarning = vi.fn();
    const [tool, input] = use(onWarning);
    await call(tool, input);
    const result = await call(tool, input);
    expect(result).toContain("電気スタンド");
    expect(result).toContain("Not read: the hidden sheet 給与.");
    expect(result).not.toContain("秘密");
    expect(onWarning.mock.calls).toEqual([[expect.stringContaining("hidden sheet 給与")]]);
  }
});

test("a kept index remembers what was not read, and replaces one of the earlier version", async () => {
  const dir = folderWith({ "a.pdf": fixture("libreoffice/rules.pdf") });
  const earlier = `docs-${createHash("sha256").update(dir).digest("hex").slice(0, 16)}-v1.db`;
  const indexDir = folderWith({ [earlier]: "text of a hidden sheet" });
  await call(searchDocs({ dir, indexDir }), { query: "x" });
  expect(await call(searchDocs({ dir, indexDir }), { query: "walrus" })).toContain("Note on a.pdf: Not read: page 2");
  expect(readdirSync(indexDir)).not.toContain(earlier);
});

test("read_file says what to do with a format that has no reader", async () => {
  await expect(read(folderWith({ "a.doc": Buffer.from([0, 1, 2]) }), { path: "a.doc" })).rejects.toThrow(
    "Save it as PDF, .docx",
  );
});

test("a heading that ends like a range of lines is found as a heading", async () => {
  const dir = folderWith({ "a.md": "# Product line 1\nlamp\n# Product line 2\ndesk\n" });
  expect(await read(dir, { path: "a.md", place: "Product line 2" })).toMatch(/^# Product line 2\ndesk\n/);
});
