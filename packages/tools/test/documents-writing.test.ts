import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { files } from "@kangae/tools/files";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { fixture, workbook } from "./office-support.js";
import { call, folderWith, named } from "./support.js";

function setUp(contents = {}) {
  const root = folderWith(contents);
  const tools = files({ root });
  const bytes = (path: string) => readFileSync(join(root, path));
  const parts = (path: string) =>
    Object.fromEntries(Object.entries(unzipSync(bytes(path))).map(([name, part]) => [name, strFromU8(part)]));
  return {
    root,
    bytes,
    parts,
    use: (name: string, input: object, signal?: AbortSignal) => call(named(tools, name), input, signal),
  };
}

const table =
  "| コード | 名称 | 数 |\n|---|---|---|\n| 007 | 電気スタンドの説明 | 12 |\n| 4901234567894 | ~~机~~ | 1.10 |";

describe("write_file", () => {
  test.each([
    ["a.xlsx", `## sheet 表紙\n表紙\n版 1\n## sheet 項目\n項目\n\n${table}`],
    ["a.DOCX", `# 表紙\n版 1\n# 項目\n${table}`],
  ])("makes a real %s that reads back the same", async (path, text) => {
    const { use, bytes } = setUp();
    expect(await use("write_file", { path, content: `# 表紙\n\n**版** 1\n\n# 項目\n\n${table}` })).toBe(
      `Created ${path}, with 1 table.`,
    );
    expect(bytes(path).toString("latin1", 0, 2)).toBe("PK");
    expect(await use("read_file", { path })).toBe(text);
  });

  test("columns are as wide as their text, numbers are numbers, and a sheet prints one page wide", async () => {
    const { use, parts } = setUp();
    await use("write_file", { path: "a.xlsx", content: table });
    const sheet = parts("a.xlsx")["xl/worksheets/sheet1.xml"];
    expect(sheet.match(/(?<=<col [^>]*width=")\d+/g)?.slice(0, 3)).toEqual(["16", "21", "7"]);
    expect(sheet).toMatch(/<c r="C2"(?![^>]*t="s")[^>]*><v>12</);
    expect(sheet).toMatch(/fitToPage="1".*fitToHeight="0"/);
  });

  test.each(["a.xlsx", "a.docx"])("text in %s stays as it was written, and is never a formula", async (path) => {
    const { use, parts } = setUp();
    const texts = [
      '=HYPERLINK("x")',
      "+1+1",
      "@SUM(A1)",
      "1~10, 20~30",
      "2*3*4",
      "\\\\host\\new",
      "__init__",
      "List<T> & co",
      "a_x0041_",
    ];
    await use("write_file", {
      path,
      content: `| v | n |\n|---|---|\n${texts.map((text) => `| ${text} | 1 |`).join("\n")}`,
    });
    expect((await use("read_file", { path })).match(/(?<=^\| ).*(?= \| 1 \|$)/gm)).toEqual(texts);
    expect(Object.values(parts(path)).join("")).not.toMatch(/<f[ >]|instrText/);
  });

  test("sheets get names that Excel accepts", async () => {
    const { use } = setUp();
    await use("write_file", { path: "a.xlsx", content: `# a/b\n# A:B\n# History\n# ${"長".repeat(40)}` });
    expect((await use("read_file", { path: "a.xlsx" })).match(/(?<=## sheet ).*/g)).toEqual([
      "a b",
      "A B 2",
      "History 2",
      "長".repeat(31),
    ]);
  });

  test("replaces its own workbook, also once it has filled cells in it", async () => {
    const { use } = setUp({ "a.xlsx": "plain text under the wrong name" });
    expect(await use("write_file", { path: "a.xlsx", content: "a,b" })).toContain(
      "with 0 tables. For cells, write a Markdown table",
    );
    await use("fill_cells", { path: "a.xlsx", cells: [{ at: "A3", values: ["x"] }] });
    expect(await use("write_file", { path: "a.xlsx", content: table })).toMatch(/^Replaced/);
  });
});

describe("fill_cells", () => {
  const template = fixture("libreoffice/template.xlsx");

  test("fills a copy of a template by the addresses that read_file shows, and changes nothing else", async () => {
    const { use, parts, bytes } = setUp({ "t.xlsx": template });
    expect(await use("read_file", { path: "t.xlsx", addresses: true })).toContain(
      "\nA4: (empty) | E4: (empty) | Q4: (empty)\n",
    );
    const cells = [
      { at: "E1", values: ["=1+1 <&>", "日付", "2025/4/1"] },
      { at: "A4", values: ["007", "机", "12,000"] },
    ];
    expect(await use("fill_cells", { path: "t.xlsx", save_as: "a.xlsx", cells })).toMatch(
      /^Filled E1, M1, Q1, A4, E4, Q4 .*no results/,
    );
    const text = await use("read_file", { path: "a.xlsx" });
    expect(text).toContain("件名 [comment: 必須] | =1+1 <&> | 日付 | 2025-04-01");
    expect(text).toContain("| 007 | 机 | ¥12000 |\n| 合計 |  | =SUM(Q4:Q5) |\n\n[text box: 押印欄]");

    const [before, after, sheet] = [parts("t.xlsx"), parts("a.xlsx"), "xl/worksheets/sheet1.xml"];
    expect(
      Object.keys(before)
        .filter((name) => before[name] !== after[name])
        .sort(),
    ).toEqual(["xl/workbook.xml", sheet]);
    const look = (xml: string) => xml.match(/<c r="\w+" s="\d+"|<mergeCell .*?>|<col .*?>| ht=".*?"|<f[ >]/g);
    expect(look(after[sheet])).toEqual(look(before[sheet]));
    expect(bytes("t.xlsx")).toEqual(template);
  });

  test("any cells, in any order, hold what was put there last", async () => {
    const value = fc.constantFrom("a", "007", "1.10", "-5", "=A1", "$&", "<b>", "10%", "2024-01-31", "1e5", "_x0041_");
    const cell = fc.record({ at: fc.constantFrom("A1", "C1", "B2", "AA2", "B9", "A10"), values: fc.tuple(value) });
    const property = fc.asyncProperty(fc.array(cell, { minLength: 1 }), async (cells) => {
      const { use } = setUp({ "a.xlsx": workbook("<sheetData/>") });
      for (const part of [cells.slice(0, 2), cells.slice(2)]) await use("fill_cells", { path: "a.xlsx", cells: part });
      const shown = (await use("read_file", { path: "a.xlsx", addresses: true })).matchAll(/(\w+): (\S+)/g);
      expect(Object.fromEntries([...shown].map(([, at, text]) => [at, text]))).toEqual(
        Object.fromEntries(cells.map(({ at, values }) => [at, values[0]])),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  const fill = (at: string, more = {}) => ({
    path: "t.xlsx",
    cells: [
      { at: "E1", values: ["x"] },
      { at, values: ["1"] },
    ],
    ...more,
  });
  test.each([
    ["fill_cells", fill("F1"), "covered by the merged cell E1"],
    ["fill_cells", fill("Q6"), "Q6 holds a formula"],
    ["fill_cells", fill("total"), "is not a cell"],
    ["fill_cells", fill("A4", { sheet: "x" }), "Set sheet to one of: 申請書"],
    ["fill_cells", fill("A4", { save_as: "../a.xlsx" }), "outside the folder"],
    ["fill_cells", fill("A4", { save_as: "b.xlsx" }), "b.xlsx exists"],
    ["write_file", { path: "t.xlsx", content: table }, "would lose its layout"],
    ["write_file", { path: "a.xlsx", content: "| a |\n|---|\n| 1 | 2 |" }, "has 2 cells, but its header has 1"],
    ["write_file", { path: "a.pdf", content: "x" }, ".pdf is not a text format"],
    ["write_file", { path: "a.XLS", content: "x" }, ".xls is not a text format"],
    ["edit_file", { path: "t.xlsx", old_text: "件名", new_text: "" }, "Use fill_cells"],
  ])("%s refuses %j and leaves every file as it was", async (tool, input, message) => {
    const { use, root, bytes } = setUp({ "t.xlsx": template, "b.xlsx": template });
    await expect(use(tool, input)).rejects.toThrow(message);
    expect([readdirSync(root), bytes("t.xlsx"), bytes("b.xlsx")]).toEqual([["b.xlsx", "t.xlsx"], template, template]);
  });
});

test("amounts and times are stored as numbers, and a figure that stays text is named", async () => {
  const { use, parts } = setUp({ "a.xlsx": fixture("order-form.xlsx") });
  const cells = [
    { at: "A3", values: ["007", "机", "1,200.50", "2024/4/1", "36:00", "7.50%"] },
    { at: "C4", values: ["¥300", "令和6年4月2日"] },
  ];
  expect(await use("fill_cells", { path: "a.xlsx", cells })).toContain("formulas do not add up: C4, D4.");
  expect(parts("a.xlsx")["xl/worksheets/sheet1.xml"]).toMatch(/<v>1200\.5<.*<v>45383<.*<v>1\.5<.*<v>0\.075</);
});

test.each([
  ["order-form.xlsx", "注文", "B2", "B2 holds the name of a table's column"],
  ["layouts.xlsx", "様式", "G2", "G2 holds a formula"],
])("%s is not damaged by filling %s!%s", async (name, sheet, at, message) => {
  const { use } = setUp({ "a.xlsx": fixture(name) });
  await expect(use("fill_cells", { path: "a.xlsx", sheet, cells: [{ at, values: ["x"] }] })).rejects.toThrow(message);
});

test("Japanese bold loses its asterisks, and a Windows path keeps its backslashes", async () => {
  const { use } = setUp();
  const paths = String.raw`C:\_work D:\data\#old`;
  await use("write_file", { path: "a.docx", content: `次に**「登録」**を押す ${paths} A\\_B\\_C` });
  expect(await use("read_file", { path: "a.docx" })).toBe(`次に「登録」を押す ${paths} A_B_C`);
});
