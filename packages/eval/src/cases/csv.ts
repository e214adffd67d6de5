import type { TableRow } from "@kangae/formats";
import { quote } from "../values.js";
import { findColumn, requireColumn } from "./columns.js";
import { tableOf } from "./header.js";
import type { ReadOptions } from "./options.js";
import { badLine, type Row } from "./row.js";

const WITH_COMMA = /^\D{0,3}(\d+|\d{1,3}([. \u00a0\u202f']\d{3})+)(,\d+)?\D{0,4}$/;
const WITH_POINT = /^\D{0,3}(\d+|[1-9]\d{0,2}([, \u00a0\u202f']\d{3})+)(\.\d+)?\D{0,4}$/;
const TOTAL = /^((grand )?total|sum|合計|総計|計)[:：]?$/i;
const ACCOUNTING_NEGATIVE = /^(\(\p{Sc}?[\d.,]+\)|[\d.,]+-)$/u;
const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|#+)$/;

export function csvRows(text: string, options: ReadOptions): Row[] {
  const { columns, headerLine, rows, separator } = tableOf(text, options);
  requireColumn(columns, "question", headerLine, options.questionColumn);
  const answerColumn = options.answerColumn
    ? requireColumn(columns, "answer", headerLine, options.answerColumn)
    : findColumn(columns, "answer", headerLine);
  const answerAt = columns.indexOf(answerColumn ?? "");
  // Files that were joined, or printed in pages, repeat their header.
  const body = rows.filter(({ cells }) => cells.some((cell, index) => cell && cell !== columns[index]));
  if (body.length > 1 && TOTAL.test(body.at(-1)?.cells.find(Boolean) ?? "")) body.pop();
  checkNegatives(body, answerAt);
  const decimal = options.decimal ?? decimalMark(body, answerAt, separator);

  return body.map(({ line, cells }) => {
    const answer = cells[answerAt] ?? "";
    if (SPREADSHEET_ERROR.test(answer))
      throw badLine(line, `the answer is the spreadsheet error ${answer}. Mend the cell.`);
    const isEuropean = decimal === "comma" && WITH_COMMA.test(answer);
    const read = isEuropean
      ? cells.with(answerAt, answer.replace(/(?<=\d)\.(?=\d)/g, "").replace(/(?<=\d),(?=\d)/, "."))
      : cells;
    return { line, value: Object.fromEntries(columns.map((column, index) => [column, read[index] ?? ""])) };
  });
}

/** Among plain numbers, `(7)` may be a negative as accountants write it, or the seventh choice. */
function checkNegatives(rows: TableRow[], answerAt: number): void {
  const doubtful = rows.find(({ cells }) => ACCOUNTING_NEGATIVE.test(cells[answerAt] ?? ""));
  if (!doubtful || !rows.some(({ cells }) => /^\d[\d.,]*$/.test(cells[answerAt] ?? ""))) return;
  const answer = quote(doubtful.cells[answerAt]);
  throw badLine(
    doubtful.line,
    `the answer ${answer} may be negative. Write it as a plain number, with any minus sign first.`,
  );
}

/** `1,250` is 1250 or 1.25. Other answers such as `0,5` settle that, and so does a separator other than the semicolon. */
function decimalMark(rows: TableRow[], answerAt: number, separator: string): "point" | "comma" {
  const answers = rows.map(({ line, cells }) => ({ line, text: cells[answerAt] ?? "" }));
  const comma = answers.find(({ text }) => WITH_COMMA.test(text) && !WITH_POINT.test(text));
  const point = answers.find(({ text }) => WITH_POINT.test(text) && !WITH_COMMA.test(text));
  if (comma && !point) return "comma";
  if (point && !comma) return "point";
  const doubtful =
    comma ?? answers.find(({ text }) => separator === ";" && WITH_COMMA.test(text) && /\d[.,]\d/.test(text));
  if (!doubtful) return "point";
  const mend = "Say which mark is the decimal one with --decimal point or --decimal comma.";
  throw badLine(doubtful.line, `the answer ${quote(doubtful.text)} can be read in two ways. ${mend}`);
}
