import { readTable, type Table, type TableRow } from "@kangae/formats";
import { type Block, rowText } from "./content.js";
import { readLines } from "./text.js";

export function readCsv(source: string): Block[] {
  let table: Table;
  try {
    table = readTable(source);
  } catch {
    // A file whose rows do not line up can still be searched and quoted as it is written.
    return readLines(source);
  }
  const width = table.columns.length;
  const header = { ...toBlock({ line: table.headerLine, cells: table.columns }), width, isHeader: true };
  const rows = table.rows.map((row) => ({ ...toBlock(row), width, header: header.text }));
  return [...table.preamble.map(toBlock), header, ...rows];
}

function toBlock({ line, cells }: TableRow): Block {
  return { text: rowText(cells), at: { unit: "line", number: line } };
}
