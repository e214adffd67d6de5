import { readTable, type Table } from "@kangae/formats";
import { quote } from "../values.js";
import { findColumn, isColumnNumber } from "./columns.js";
import type { ReadOptions } from "./options.js";
import { badLine } from "./row.js";

/** A question, a sentence or a number, none of which is likely as a column's name. */
const LIKE_A_VALUE = /[?？。]|\S+ \S+ \S+ \S|^-?[\d.,]+$/;

/** The file's table, under its real header. A file that has none gets `column_1`, `column_2` and so on. */
export function tableOf(text: string, { questionColumn, onNotice }: ReadOptions): Table {
  const table = readTable(text);
  const { columns, headerLine, rows } = table;
  const isByNumber = isColumnNumber(questionColumn);
  const isHeader = (names: string[], line: number): boolean =>
    findColumn(names, "question", line, isByNumber ? undefined : questionColumn) !== undefined;
  // Some programs name the columns 0, 1 and so on.
  if (isHeader(columns, headerLine) || columns.every((name, index) => name === String(index))) return table;
  // A row of group names, or a title of two cells, passes for the header. The real one is then the next row.
  const [next] = rows;
  if (next && isHeader(next.cells, next.line)) {
    return { ...table, columns: next.cells, headerLine: next.line, rows: rows.slice(1) };
  }
  if (isByNumber) {
    onNotice?.(`The columns are given by number, so line ${headerLine} is read as a case and not as a header.`);
    return withoutHeader(text, table);
  }
  if (!columns.some((name) => LIKE_A_VALUE.test(name))) return table;
  const mend = "Add one, or give the columns by number, as in --question-column 1 --answer-column 2.";
  throw badLine(headerLine, `the file has no header: ${quote(columns)} looks like a case. ${mend}`);
}

/** Read again under a header, since the reader tidies the cells of the row that it takes for one. */
function withoutHeader(text: string, { columns, headerLine, separator }: Table): Table {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const header = columns.map((_, index) => `column_${index + 1}`).join(separator);
  const ending = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const table = readTable(lines.toSpliced(headerLine - 1, 0, header + ending).join(""));
  return { ...table, rows: table.rows.map((row) => ({ ...row, line: row.line - 1 })) };
}
