import { readFileSync } from "node:fs";
import { encodeText } from "@kangae/formats";
import { searchDocs } from "@kangae/tools/docs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { call, folderWith } from "./support.js";

const fixture = (name: string) => readFileSync(new URL(`fixtures/docs/${name}`, import.meta.url));
const search = (name: string, content: string | Uint8Array, query: string) =>
  call(searchDocs({ dir: folderWith({ [name]: content }), maxResults: 1 }), { query });
const shiftJis = (text: string) => encodeText(text, { encoding: "shift_jis", bom: false });

test.each([
  ["handbook.pdf", "door code", "[handbook.pdf, page 1]\nOffice handbook\nThe door code changes every quarter."],
  ["handbook.pdf", "宿泊", "[handbook.pdf, page 2]\n出張の宿\n泊費は一泊12,000円までです。"],
])("quotes and cites %s for %s", async (name, query, result) => {
  expect(await search(name, fixture(name), query)).toBe(result);
});

test.each([
  ["保証期間", "[warranty.docx, 保証, lines 1-3]\n保証\n保証期間は3年です。\n耐久回数は10^5回 (R&D <調べ>)"],
  [
    "switch",
    "[warranty.docx, Repair fees, lines 4-8]\nRepair fees\nPart | Shop | Post\nSwitch | 800 | 1500\nShade on request |  | 900",
  ],
  ["confidential", "[warranty.docx, footer, line 9]\n[footer: Confidential draft]"],
])("quotes and cites a Word document for %s", async (query, result) => {
  expect(await search("warranty.docx", fixture("warranty.docx"), query)).toBe(
    `${result}\n\nNote on warranty.docx: Its tracked changes are read as if accepted.`,
  );
});

test.each(["stock.xlsx", "stock-1904.xlsx"])(
  "gives the dates, codes and percentages of %s their meaning",
  async (name) => {
    expect((await search(name, fixture(name), "スタンド")).split("\n")).toEqual([
      `[${name}, sheet 在庫, rows 1-5]`,
      "Stock list",
      "code | item | price | discount | arrived | value",
      "00042 | 電気スタンド | 1234.5円 | 7% | 2024-02-29 | 0.3",
      "00043 | Desk | 9800 |  | 2024-03-01 09:30:00 | TRUE",
    ]);
  },
);

test("leaves out the readings that Japanese Excel stores beside a cell", async () => {
  const parts = unzipSync(fixture("stock.xlsx"));
  const strings = strFromU8(parts["xl/sharedStrings.xml"]);
  parts["xl/sharedStrings.xml"] = strToU8(strings.replace("スタンド</t>", "$&<rPh sb='0' eb='2'><t>デンキ</t></rPh>"));
  expect(await search("a.xlsx", zipSync(parts), "スタンド")).toContain("| 電気スタンド |");
});

test.each([
  ["a.csv", "item;price\n", "filler;1\n", "lamp;25", "item | price"],
  ["a.md", "| item   | price |\n|---|---|\n", "| filler | 1 |\n", "| lamp | 25 |", "| item | price |"],
  ["a.html", "<table><tr><th>item<th>price", "<tr><td>filler<td>1", "<tr><td>lamp<td>25</table>", "item | price"],
])("repeats the header above rows far down a table in %s", async (name, head, filler, row, header) => {
  const lines = (await search(name, head + filler.repeat(300) + row, "lamp")).split("\n");
  expect(lines[1]).toBe(header);
  expect(lines.at(-1)).toContain("lamp | 25");
});

test("reads Shift_JIS and UTF-16, whatever the extension's case", async () => {
  expect(await search("a.CSV", shiftJis("品名,価格\r\n机,9800\r\n"), "机")).toBe(
    "[a.CSV, lines 1-2]\n品名 | 価格\n机 | 9800",
  );
  expect(await search("a.txt", Buffer.from("\ufeff一\r\n机の上", "utf16le"), "机")).toBe(
    "[a.txt, lines 1-2]\n一\n机の上",
  );
});

test("quotes a CSV file as it is written when its rows do not line up", async () => {
  expect(await search("a.csv", "item,price\nlamp,1,200\n", "lamp")).toBe("[a.csv, lines 1-2]\nitem,price\nlamp,1,200");
});

test("reads a page's text in its declared charset, without scripts or ruby", async () => {
  const page = `<meta charset="Shift_JIS"><style>p{}</style><h2>営業<b>時間</b></h2><script>営業()</script>
    <p><ruby>平日<rt>へいじつ</rt></ruby>は9時&ndash;17時<p>土曜は休み`;
  for (const bytes of [shiftJis(page), page]) {
    expect(await search("a.html", bytes, "営業")).toBe("[a.html, 営業時間]\n営業時間\n平日は9時–17時\n土曜は休み");
  }
});

test("names each unreadable file, once to the user and every time to the model, and searches the rest", async () => {
  const dir = folderWith({
    "cut.docx": fixture("warranty.docx").subarray(0, 500),
    "fake.pdf": "<html>Not found</html>",
    "good.txt": "lamp",
    "locked.pdf": fixture("locked.pdf"),
    "old.doc": "x",
    "scan.pdf": fixture("scan.pdf"),
  });
  const warnings: string[] = [];
  const tool = searchDocs({ dir, onWarning: (message) => warnings.push(message) });
  await call(tool, { query: "lamp" });
  expect(await call(tool, { query: "lamp" })).toBe(
    "[good.txt, line 1]\nlamp\n\nUnreadable, so not searched: cut.docx, fake.pdf, locked.pdf, old.doc, scan.pdf",
  );
  expect(warnings).toEqual(
    [
      /cut.docx: It is damaged/,
      /fake.pdf: .*not a PDF/,
      /locked.pdf: .*password/,
      /old.doc: .*\.docx/,
      /scan.pdf: .*OCR/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});
