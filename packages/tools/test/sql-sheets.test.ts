import { join } from "node:path";
import { sql } from "@kangae/tools/sql";
import { expect, test, vi } from "vitest";
import { fixture, grid, workbook } from "./office-support.js";
import { call, folderWith } from "./support.js";

test.each(["orders.xlsx", "orders.xls"])("sums the live rows of %s, and names the others", async (name) => {
  const onWarning = vi.fn();
  const [, run] = sql({ source: join(folderWith({ [name]: fixture(`libreoffice/${name}`) }), name), onWarning });
  const result = await call(run, {
    query: 'SELECT 地域, min("商品 コード"), max("商品 名称"), min(受注日), sum(金額) FROM orders_受注 GROUP BY 1',
  });
  expect(result.split("\n").slice(1, 3)).toEqual([
    "関東,00042,電気スタンド,2019-05-01,11000",
    "関西,00045,棚,2024-03-02,4000",
  ]);
  for (const note of [
    "row 8 was left out as struck out",
    "rows 7, 11 were left out as totals",
    "hidden rows 10",
    "hidden sheet 給与",
  ]) {
    expect(result).toContain(note);
    expect(onWarning).toHaveBeenCalledWith(expect.stringContaining(note));
  }
});

test("a merged amount counts once, and two tables on a sheet stay apart", async () => {
  const sheet = grid("item,fee\nLamp,100\nDesk,\nSofa,50\n\nshop,staff\nKobe,3", "B2:B3");
  const [, run] = sql({ source: folderWith({ "t.xlsx": workbook(sheet) }) });
  expect(await call(run, { query: "SELECT sum(fee) n, (SELECT staff FROM t_2) m FROM t" })).toMatch(
    /^n,m\n150,3\n.*holds 2 tables.*row 3 has NULL for a number merged/s,
  );
});

test("a workbook in a folder neither displaces a CSV file nor stops it from loading", async () => {
  const source = folderWith({
    "t.csv": "n\n1\n",
    "t.xlsx": workbook(grid("n\n2")),
    "cut.xlsx": fixture("stock.xlsx").subarray(0, 99),
  });
  expect(await call(sql({ source })[1], { query: "SELECT t.n a, t_2.n b FROM t, t_2" })).toMatch(
    /^a,b\n1,2\nNote: Cannot load cut\.xlsx/,
  );
  await expect(call(sql({ source: join(source, "cut.xlsx") })[0])).rejects.toThrow(
    "Cannot load cut.xlsx. It is damaged",
  );
});

test.each([
  ["横並び", /^n\n150\n.*side by side.*row 4 was kept/s],
  ["見積2", /^n\n5500\n.*rows 4, 6 were left out as totals/s],
  ["同上", /^n\n155\n.*"〃" \(row 3\) for "as above"/s],
])("the sum of sheet %s is right, and its doubts are named", async (sheet, result) => {
  const [, run] = sql({ source: folderWith({ "t.xlsx": fixture("layouts.xlsx") }) });
  expect(await call(run, { query: `SELECT sum(金額) n FROM t_${sheet}` })).toMatch(result);
});
