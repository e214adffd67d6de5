import { readTable } from "@kangae/formats";
import fc from "fast-check";
import { expect, test } from "vitest";

const grid = (text: string) => {
  const { columns, rows } = readTable(text);
  return [columns, ...rows.map(({ cells }) => cells)];
};

test.each([
  ["commas", 'item,city,qty\n"Lamp, red",Kobe,2\nDesk,Nara,5\n'],
  ["semicolons", "item;city;qty\nLamp, red;Kobe;2\nDesk;Nara;5"],
  ["tabs and old Mac line ends", "item\tcity\tqty\rLamp, red\tKobe\t2\rDesk\tNara\t5\r"],
  ["mixed line ends", 'item,city,qty\r\n"Lamp, red",Kobe,2\nDesk,Nara,5\r\n'],
  ["spaces around values", 'item , city , qty\n "Lamp, red" , Kobe, 2\nDesk, Nara, 5\n'],
  ["Excel's separator line", "sep=|\nitem|city|qty\nLamp, red|Kobe|2\nDesk|Nara|5\n"],
  ["a code fence", '```csv\nitem,city,qty\n"Lamp, red",Kobe,2\nDesk,Nara,5\n```\n'],
  ["empty rows and columns", 'item,city,qty,\n"Lamp, red",Kobe,2,\n  \n,,,\nDesk,Nara,5,\n,,,\n'],
  ["a title", 'Stock,,\n,,\nitem,city,qty\n"Lamp, red",Kobe,2\nDesk,Nara,5\n'],
  ["export details", 'Exported,2024-05-01\nBy,shop\n\nitem,city,qty\n"Lamp, red",Kobe,2\nDesk,Nara,5\n'],
])("reads the same table with %s", (_, text) => {
  expect(grid(text)).toEqual([
    ["item", "city", "qty"],
    ["Lamp, red", "Kobe", "2"],
    ["Desk", "Nara", "5"],
  ]);
});

test("gives each row the line on which it starts, and keeps what stood above the header", () => {
  expect(readTable('Stock\r\n\r\nitem,note\r\nLamp,"two\r\nlines"\r\n\r\nDesk,27" wide\r\n')).toEqual({
    columns: ["item", "note"],
    header: ["item", "note"],
    headerLine: 3,
    preamble: [{ line: 1, cells: ["Stock"] }],
    rows: [
      { line: 4, cells: ["Lamp", "two\nlines"] },
      { line: 7, cells: ["Desk", '27" wide'] },
    ],
    separator: ",",
  });
});

test.each([
  [",name,Name\n0,a,b\n", ["column_1", "name", "Name_2"]],
  ["Sales,,\nshop,2023,2024\nKobe,1,2\n", ["shop", "2023", "2024"]],
  ["item,qty,\nLamp,2,late\nDesk,3,late\n", ["item", "qty", "column_3"]],
  ["item,qty,note,owner\nLamp,2\nDesk,3\n", ["item", "qty", "note", "owner"]],
  ["item;price\nLamp;1,5\nDesk;2,5\n", ["item", "price"]],
  ["item,tags\nLamp,a;b;c\nDesk,d;e;f\n", ["item", "tags"]],
  ["question\nWhy; and how?\nWhen; and where?\nWho?\n", ["question"]],
])("finds the columns of %j", (text, columns) => {
  expect(readTable(text).columns).toEqual(columns);
});

test.each([
  ["item,qty\nLamp,2\nDesk,1,200\nSofa,3\n", "Line 3 has 3 values, but the header on line 1 has 2"],
  ["item,qty\nLamp,1,200\nDesk,1,300\n", "Line 2 has 3 values"],
  ["question\nWhy, then?\nWhen?\nWho?\n", "Line 2 has 2 values"],
  ['item,qty\nLamp,2\n"Desk,3\nSofa,4\n', "Line 3 has a stray quote"],
  ["\n\n", "The file is empty"],
])("names the fault in %j", (text, message) => {
  expect(() => readTable(text)).toThrow(message);
});

test("quoted cells come back whatever they hold", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1 ,;\t|"\n語') }).map((text) => `x${text}x`);
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 5 });
  const property = fc.property(rows, fc.constantFrom(",", ";", "\t"), (body, separator) => {
    const table = [["a", "b", "c"], ...body];
    const lines = table.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join(separator));
    expect(grid(lines.join("\r\n"))).toEqual(table);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
