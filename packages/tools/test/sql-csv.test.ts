import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeText } from "@kangae/formats";
import { sql } from "@kangae/tools/sql";
import { expect, test } from "vitest";
import { call, folderWith } from "./support.js";

const query = (csv: string, statement: string) =>
  call(sql({ source: folderWith({ "t.csv": csv }) })[1], { query: statement });

/** The stored values of a column with these cells, as SQL literals, followed by any notes. */
async function stored(cells: string[], separator = ",") {
  const csv = [`id${separator}v`, ...cells.map((cell, index) => `${index}${separator}"${cell}"`)].join("\n");
  return (await query(csv, "SELECT group_concat(quote(v), ' ') FROM t")).replaceAll('"', "").split("\n").slice(1);
}

test("joins the files of a folder, reloads them when they change and writes nothing there", async () => {
  const source = folderWith({
    "顧客.csv": encodeText("番号,名前\r\n1,青葉商店\r\n2,港工房\r\n", { encoding: "shift_jis", bom: false }),
    "Sales 2024.TSV": "customer\tunit price\n1\t900\n1\t1000\n",
  });
  const [schema, run] = sql({ source });
  const statement = 'SELECT 名前, max("unit price") top FROM 顧客 JOIN sales_2024 ON customer = 番号';
  expect(await call(schema)).toContain('CREATE TABLE "sales_2024" ("customer" INTEGER, "unit price" INTEGER)');
  expect(await call(run, { query: statement })).toBe("名前,top\n青葉商店,1000");
  writeFileSync(join(source, "Sales 2024.TSV"), "customer\tunit price\n2\t50\n");
  expect(await call(run, { query: statement })).toBe("名前,top\n港工房,50");
  await expect(call(run, { query: "DELETE FROM 顧客" })).rejects.toThrow("read-only");
  expect(readdirSync(source)).toHaveLength(2);
});

test.each([
  [["1,200", "１５", "−3", "(40)", "5-", "▲6", "7.0", ""], "1200 15 -3 -40 -5 -6 7 NULL"],
  [["1.5e3", ".5", "+2", "1E+02"], "1500.0 0.5 2.0 100.0"],
  [["1.234,5", "12,5", "1\u00a0000"], "1234.5 12.5 1000.0"],
  [["9007199254740993"], "9007199254740993"],
  [["01234", "56789"], "'01234' '56789'"],
  [["12E345", "AB1234", "CD5678"], "'12E345' 'AB1234' 'CD5678'"],
  [["NA", "US"], "'NA' 'US'"],
  [["TRUE", "false"], "1 0"],
  [
    ["2024/1/5", "2024年12月31日", "5 Mar 2024", "2024-01-05T09:30:00Z"],
    "'2024-01-05' '2024-12-31' '2024-03-05' '2024-01-05 09:30:00Z'",
  ],
  [["31.01.2024", "03.02.2024"], "'2024-01-31' '2024-02-03'"],
  [["1/31/2024 12:05 AM", "2/3/2024 1:00 PM"], "'2024-01-31 00:05:00' '2024-02-03 13:00:00'"],
])("stores %j by value", async (cells, values) => {
  expect(await stored(cells)).toEqual([values]);
});

test.each([
  [["¥1,200,000", "-¥300"], "1200000 -300", "is in ¥"],
  [["10", "#DIV/0!", "n/a"], "10 NULL NULL", "NULL for values such as #DIV/0! (line 3)"],
  [["10", "about 20"], "'10' 'about 20'", "about 20 (line 3) is not a number"],
  [["$10", "€20"], "'$10' '€20'", "mixes units"],
  [["01/02/2024", "03/04/2024"], "'01/02/2024' '03/04/2024'", "01/02/2024 (line 2) could be day-first or month-first"],
  [["2023/02/29", "2023/03/01"], "'2023/02/29' '2023/03/01'", "2023/02/29 (line 2) is not a full date"],
  [["1.234", "5.678"], "'1.234' '5.678'", "could be for thousands or decimals"],
])("tells the model what is in doubt about %j", async (cells, values, note) => {
  expect(await stored(cells, ";")).toEqual([values, expect.stringContaining(note)]);
});

test("leaves titles and totals out of the data, and says so", async () => {
  expect(
    (await query("売上表\n\n店,金額\n神戸,100\n奈良,200\n合計,300\n", "SELECT sum(金額) n FROM t")).split("\n"),
  ).toEqual([
    "n",
    "300",
    "Note: t: line 1 was left out as a title: 売上表",
    "Note: t: line 6 was left out as a total: 合計, 300",
  ]);
});

test("leaves out a row of units", async () => {
  expect(await query("item,weight\n,kg\nLamp,2\nDesk,30\n", "SELECT count(*) n, max(weight) top FROM t")).toBe(
    "n,top\n2,30\nNote: t: line 2 was left out as a row of units: kg",
  );
});

test("says how to read dates that a spreadsheet saved as numbers", async () => {
  expect(await query("id,joined\n1,45306\n", "SELECT date(joined + 2415018.5) day FROM t")).toMatch(
    /^day\n2024-01-15\nNote: .*date\(value \+ 2415018\.5\)$/,
  );
});

test("warns of a file that seems to have no header", async () => {
  expect(await query("Kobe,100\nNara,200\n", "SELECT * FROM t")).toContain("line 1 was used as the header");
});

test("loads every row of a long file, under column names that hold quotes", async () => {
  const rows = Array.from({ length: 12_001 }, (_, index) => `${index},x`);
  expect(await query(`"a"");--",b\n${rows.join("\n")}`, 'SELECT count(*) n, max("a"");--") m FROM t')).toBe(
    "n,m\n12001,12000",
  );
});

test("names the file and line that cannot be loaded", async () => {
  await expect(query("a,b\n1,2\n3,4,5\n6,7\n", "SELECT 1")).rejects.toThrow("Cannot load t.csv. Line 3 has 3 values");
});

test.each([
  ["合計,300\n北区,100\n南区,200", "line 2 was left out as a total"],
  ["a,100\nb,200\nTotal sales,300", "line 4 was left out as a total"],
  ["a,100\nb,200\n合計金額,300", "line 4 was left out as a total"],
  ["a,100\nb,200\n合　計,300", "line 4 was left out as a total"],
  ["a,100\nb,200\n,300", "line 4 was left out as a total"],
  ["E,60\nE,40\nE Total,100\nW,200\nW Total,200\nGrand Total,300", "lines 4, 6, 7 were left out as totals"],
  ["全国,300\n東 計,100\na,60\nb,40\n西 計,200\nc,200", "lines 2, 3, 6 were left out as totals"],
  ["a,100\nname,n\nb,200", "line 3 was left out as a repeat of the header"],
  ["a,100\nTotal Recall,150\nb,50", "line 3 was kept but may be a total"],
  ["a,50\nb,70\nc,30\nJapan,150", "line 5 was kept but may be a total"],
  ["a,CHF 100\nb,CHF 200", "is in CHF"],
  ["a,100 SEK\nb,200 SEK", "is in SEK"],
])("%j sums to 300, with a note", async (rows, note) => {
  const result = await query(`name,n\n${rows}\n`, "SELECT sum(n) s FROM t");
  expect(result.split("\n")).toEqual(["s", "300", expect.stringContaining(note)]);
});

test("a clock is not a total, though its name ends like one", async () => {
  expect(await query("品名,n\n机,100\n時計,100\n設計,50\n", "SELECT sum(n) s FROM t")).toBe("s\n250");
});

test.each([
  [["1.200", "950", "12.500"], "\t", "1.2 950.0 12.5", "could be for thousands or decimals"],
  [["1.200", "950", "12.500"], ",", "1.2 950.0 12.5", "could be for thousands or decimals"],
  [["1.1", "1.10"], ",", "'1.1' '1.10'", "may be a version"],
  [["12E3", "15E2"], ",", "'12E3' '15E2'", "is text"],
  [["4.90123E+12"], ",", "4901230000000.0", "may have lost digits"],
])("names the doubt about %j with the separator %j", async (cells, separator, values, note) => {
  expect(await stored(cells, separator)).toEqual([values, expect.stringContaining(note)]);
});

test.each([
  [
    ["S60.4.1", "H2.10.1", "R03/05/01", "令和元年5月1日", "平成 7年 1月17日"],
    "'1985-04-01' '1990-10-01' '2021-05-01' '2019-05-01' '1995-01-17'",
  ],
  [["TOP10", "TOP20"], "'TOP10' 'TOP20'"],
])("stores era dates and codes such as %j rightly", async (cells, values) => {
  expect(await stored(cells)).toEqual([values]);
});

test("many subtotals do not crowd out the note that a column is text", async () => {
  const csv = `name,n\n${'a,"1,000"\nSubtotal,"1,000"\n'.repeat(11)}b,TBD\n`;
  expect((await query(csv, "SELECT sum(n) s FROM t")).split("\n")).toEqual([
    "s",
    "11000",
    expect.stringContaining("column n is text"),
    expect.stringContaining("were left out as totals"),
  ]);
});

test("a sum over any column of text is warned of", async () => {
  expect(await query("id,unit cost\n1,about 5\n2,about 7\n", 'SELECT sum(t."unit cost") s FROM t')).toContain(
    "column unit cost is text",
  );
});

test("joins a header of three rows, but not a first row of data that has a word", async () => {
  const weather =
    "出力日：2030/04/01\n\n,港町,港町\n年月日,気温(℃),気温(℃)\n,,品質\n2030/3/1,9.5,8\n2030/3/2,12.0,8\n2030/3/3,3.5,8\n";
  expect(await query(weather, 'SELECT 年月日, max("気温(℃)") top FROM t')).toMatch(/^年月日,top\n2030-03-02,12\n/);
  expect(await query(",score\nAnn,TBD\nBo,2\nCy,3\n", "SELECT count(*) n FROM t")).toMatch(/^n\n3\n/);
});

test("a row that is named like a total stays when only its count equals the row before", async () => {
  const csv = "film,copies,price\nAlien,1,100\nTotal Recall,1,150\nHeat,3,50\n";
  expect(await query(csv, "SELECT sum(price) s FROM t")).toMatch(/^s\n300\n.*line 3 was kept/);
});

test("a quotation's totals are noticed under any word", async () => {
  const csv = "item,count,n\nDesk,2,200\nLamp,5,300\nNet,,500\nTax,,50\nDue,,550\n";
  expect(await query(csv, "SELECT sum(n) s FROM t")).toContain("lines 4, 6 were kept but may be totals");
});
