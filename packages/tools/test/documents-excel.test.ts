import { readDocument } from "@kangae/tools/documents";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { fixture, grid, readFixture, workbook, zipped } from "./office-support.js";

const read = (sheet: string, options = {}) => readDocument(workbook(sheet, options), "a.xlsx");
/** The rows of a sheet, with each header in angle brackets. */
const layout = async (sheet: string) =>
  (await read(sheet)).text
    .replace(/^(.*)\n\|---.*/gm, "<$1>")
    .replace(/ /g, "")
    .split(/\n+/)
    .slice(1);

describe.each(["orders.xlsx", "orders.xls"])("%s, as LibreOffice saved it", (name) => {
  test("reads as a person sees it", async () => {
    const { text, parts } = await readFixture(`libreoffice/${name}`);
    expect(text.split("\n").slice(0, parts[0].last)).toEqual([
      "## sheet 受注",
      "受注一覧",
      "",
      "| 地域 | 商品 コード | 商品 名称 | 受注日 | 金額 |",
      "|---|---|---|---|---|",
      "| 関東 | 00042 | 電気スタンド | 2024-02-29 | ¥1200 |",
      "| 関東 | 00043 | 机 [comment: 在庫を確認すること] | 2019-05-01 | ¥9800 |",
      "| 関東 計 |  |  |  | ¥11000 |",
      "| ~~関西~~ | ~~00044~~ | ~~椅子~~ | ~~2024-03-01~~ | ~~500~~ |",
      "| 関西 | 00045 | ~~本棚~~棚 | 2024-03-02 | ¥4000 |",
      "| 合 計 |  |  |  | ¥15000 |",
      "",
      "※ 許容誤差は10^-6とする",
      "[text box: 締め日は毎月20日]",
    ]);
    expect(text).toContain(`| 2 | ${"abc".repeat(1500)}終2 |\n| 3 | ${"あいう".repeat(1500)}終3 |`);
    expect(text).toContain("| 5.25 | TRUE |");
  });

  test("names what is hidden, and gives none of it", async () => {
    const { text, notes } = await readFixture(`libreoffice/${name}`);
    expect(text).not.toMatch(/秘密|77/);
    expect(notes).toEqual([
      "Not read: the hidden sheet 給与.",
      "Not read: 1 picture on sheet 受注.",
      "Not read: the hidden rows 10 of sheet 受注.",
      "Not read: the hidden columns F of sheet 受注.",
    ]);
  });

  test("gives a known error, or some text, whichever bytes are damaged", async () => {
    const bytes = fixture(`libreoffice/${name}`);
    const damage = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 20 });
    const property = fc.asyncProperty(damage, async (changes) => {
      const copy = Buffer.from(bytes);
      for (const [at, byte] of changes) copy[at] = byte;
      const outcome = await readDocument(copy, name).then(
        () => "read",
        (error) => error.code,
      );
      expect(outcome).toMatch(/^(read|unreadable_file|file_too_large|not_text|unknown_encoding)$/);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

test("graph paper in an old workbook becomes a table under its two header rows", async () => {
  const { text } = await readFixture("libreoffice/definition.xls");
  expect(text).toContain(
    "作成日 | 2024/10/01\n\n| No | 項目名 論理名 | 項目名 物理名 | 属性 型 | 属性 桁 | PK | 必須 | 備考 |",
  );
  expect(text).toContain("| 7 | 標準売価 | STD_PRICE | NUMBER | 9 |  | ○ | 税抜 |");
});

test.each(["capital-strings.xlsx", "backslash-paths.xlsx"])(
  "finds the parts of %s by their relationships",
  async (name) => {
    expect((await readFixture(name)).text).toBe("## sheet S\nGate | Opens");
  },
);

test.each([
  ["export details", grid("Exported,45000\nitem,qty\nLamp,2\nDesk,3"), "Exported|45000 <|item|qty|> |Lamp|2| |Desk|3|"],
  ["years for names", grid("shop,2023,2024\nKobe,1,2\nNara,3,4"), "<|shop|2023|2024|> |Kobe|1|2| |Nara|3|4|"],
  ["blank rows inside", grid("item,qty\n\nLamp,2\n\nDesk,3\nSofa,4"), "<|item|qty|> |Lamp|2| |Desk|3| |Sofa|4|"],
  [
    "a second table",
    grid("item,qty\nLamp,2\n\nShops\nshop,staff\nKobe,3"),
    "<|item|qty|> |Lamp|2| Shops <|shop|staff|> |Kobe|3|",
  ],
  [
    "groups over names",
    grid(",Sales,\nshop,May,June\nKobe,1,2\nNara,3,4", "B1:C1"),
    "<|shop|SalesMay|SalesJune|> |Kobe|1|2| |Nara|3|4|",
  ],
  [
    "a title over part",
    grid("Stock,,\nitem,qty,note\nLamp,2,a\nDesk,3,b", "A1:B1"),
    "Stock <|item|qty|note|> |Lamp|2|a| |Desk|3|b|",
  ],
  [
    "a column with no name",
    grid("item,qty,,note\nLamp,2,,a\nAll,,2,b\nDesk,3,,c"),
    "<|item|qty||note|> |Lamp|2||a| |All||2|b| |Desk|3||c|",
  ],
  ["a merged first row of data", grid("area,item\nEast,Lamp\n,Desk", "A2:A3"), "<|area|item|> |East|Lamp| |East|Desk|"],
  [
    "two header rows and no merges",
    grid("No,name,,note\n,logical,physical\n1,Code,CD,key\n2,Name,NM,text"),
    "<|No|namelogical|physical|note|> |1|Code|CD|key| |2|Name|NM|text|",
  ],
  ["words all through", grid("term,meaning\nPK,key\nFK,link"), "<|term|meaning|> |PK|key| |FK|link|"],
  [
    "indents on graph paper",
    `<cols><col min="1" max="40" width="2.5"/></cols>${grid("name,,,,type\norder,,,,list\n,id,,,text\n,date,,,day")}`,
    "<|name|type|> |order|list| |id|text| |date|day|",
  ],
])("lays out a sheet with %s", async (_, sheet, rows) => {
  expect(await layout(sheet)).toEqual(rows.split(" "));
});

test.each([
  ["[$CHF-807]\\ #,##0.00", 1234.5, "CHF 1234.5"],
  ['#,##0"円";"▲"#,##0"円"', -30, "-30円"],
  ['#,##0,"千円"', 1_500_000, "1500000"],
  ['"A-"000', 7, "A-007"],
  ["000\\-0000", 600_001, "060-0001"],
  ["0.00", 1.1, "1.10"],
  ["0.00", 1.005, "1.005"],
  ["[$-411]ge.m.d", 43_586, "2019-05-01"],
  ["m/d(aaa)", 43_586, "2019-05-01"],
  ["[Red]#,##0", 4_901_234_567_894, "4901234567894"],
  ["0.00E+00", 1200, "1200"],
])("shows the format %s of %d as %s", async (format, value, shown) => {
  const styles = `<numFmts><numFmt numFmtId="200" formatCode='${format}'/></numFmts><cellXfs><xf numFmtId="200"/></cellXfs>`;
  const { text } = await read(`<sheetData><row><c><v>${value}</v></c></row></sheetData>`, { styles });
  expect(text).toBe(`## sheet S\n${shown}`);
});

test("names formulas with no result, and a conditional format that strikes out", async () => {
  const rule = '<conditionalFormatting sqref="A1:A9"><cfRule dxfId="0"/></conditionalFormatting>';
  const styles = "<dxfs><dxf><font><strike/></font></dxf></dxfs>";
  expect(await read(`<sheetData><row><c><f>B1*2</f></c></row></sheetData>${rule}`, { styles })).toMatchObject({
    text: "## sheet S\n=B1*2",
    notes: [
      expect.stringContaining("strikes out in A1:A9"),
      expect.stringContaining("Not calculated: the formulas in A1"),
    ],
  });
});

test.each([
  ["tab-separated text", "item\tqty\nLamp\t2\n"],
  ["a web page", "<table><tr><th>item<th>qty<tr><td>Lamp<td>2</table>"],
  ["a newer workbook", workbook(grid("item,qty\nLamp,2"))],
])("reads an .xls file that is really %s", async (_, content) => {
  expect((await readDocument(Buffer.from(content), "a.xls")).text).toContain("| item | qty |\n|---|---|\n| Lamp | 2 |");
});

test("refuses what is over a limit, cut short or not a document", async () => {
  const swollen = Buffer.from(zipSync({ "a.xml": [Buffer.alloc(400_000), { level: 0 }] }));
  swollen.writeUInt32LE(300e6, swollen.indexOf("PK\x01\x02") + 24);
  const refusals = [
    [Buffer.alloc(51 * 1024 * 1024), "over 50 MB"],
    [swollen, "unpacks to over 200 MB"],
    [workbook("", { sheets: '<sheet name="S"/>'.repeat(1001) }), "over 1,000 sheets"],
    [workbook("</c>".repeat(5_000_001)), "over 5,000,000 cells"],
    [workbook("<a>".repeat(300)), "nests more than 250 deep"],
    [workbook("<sheetData><row><!--"), "damaged"],
    [workbook('<sheetData><row><c t="s"><v>0</v></c></row></sheetData>'), "damaged"],
    [zipped({ "a.txt": "a" }), "not a Word, Excel or PowerPoint file"],
  ] as const;
  for (const [bytes, reason] of refusals) await expect(readDocument(bytes, "a.xlsx")).rejects.toThrow(reason);
});

test.each(["layouts.xlsx", "libreoffice/layouts.xls"])("%s names what its text cannot show", async (name) => {
  const { text, notes } = await readFixture(name);
  expect(notes.slice(0, 4)).toEqual([
    expect.stringMatching(/side by side on sheet 横並び.*column D/),
    expect.stringContaining("Another table may start at row 4 of sheet 縦続き"),
    "Not marked: the colour that sets apart cells in row 3 of sheet 灰色.",
    expect.stringMatching(/B2, B3, B4, B6, B24 on sheet 書式.*1234567 is shown as "1,235千円"/),
  ]);
  for (const row of ['"有";;"無" | 無', '[=2]"女" | 女', "h:mm | 30:00:00"]) expect(text).toContain(row);
});
