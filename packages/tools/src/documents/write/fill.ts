import { kangaeError } from "@kangae/core";
import { decodeText } from "@kangae/formats";
import { firstFew } from "../../shared/text.js";
import { daysFrom1900To1904 } from "../excel/numbers.js";
import { columnCount } from "../excel/sheet.js";
import { type Book, plainStyle, readBook } from "../excel/xlsx-book.js";
import { columnLetters, parseRange, type Range } from "../grid/cells.js";
import { damaged } from "../limits.js";
import { mainPart, openPackage, partKey, unzip } from "../office/package.js";
import { xmlSafe } from "./markdown.js";
import { isOurs, pack } from "./seal.js";
import {
  attribute,
  cellsOf,
  cutSheet,
  hasFormula,
  joinSheet,
  type SheetXml,
  styleAt,
  withoutResults,
} from "./sheet-xml.js";

/** Values for the cell `at` and for those to its right. A merged cell counts as one. */
export interface Filling {
  at: string;
  values: string[];
}

export interface Filled {
  bytes: Uint8Array;
  sheet: string;
  addresses: string[];
  /** How many formulas now wait to be calculated. */
  formulas: number;
}

const rowCount = 1_048_576;
const maxCellLength = 32_767;
const daysBefore1970 = 25_569;
const dayMs = 86_400_000;

export async function fillCells(
  bytes: Uint8Array,
  sheetName: string | undefined,
  fillings: Filling[],
): Promise<Filled> {
  const entries = unzip(bytes);
  const file = openPackage(bytes);
  const bookKey = await mainPart(file);
  const book = await readBook(file, bookKey);
  const target = chooseSheet(book, sheetName);
  const source = (key: string): string => {
    const part = file.parts.get(key);
    if (!part) throw damaged();
    return decodeText(part).text.replace(/^(<\?xml[^>]*encoding=)["'][^"']*["']/, '$1"UTF-8"');
  };
  const sheet = cutSheet(source(target.key));
  const tags = sheet.after.match(/<(?:\w+:)?mergeCell\s[^>]*>/g) ?? [];
  const merges = tags.flatMap((tag) => parseRange(attribute(tag, "ref") ?? "") ?? []);
  const addresses = fillings.flatMap((filling) => fillRow(sheet, merges, filling, book));

  const changed = new Map([[target.key, joinSheet(sheet)]]);
  let formulas = 0;
  for (const { key } of book.sheets) {
    const { xml, count } = withoutResults(changed.get(key) ?? source(key));
    if (count > 0) changed.set(key, xml);
    formulas += count;
  }
  if (formulas > 0) changed.set(bookKey, calculatingOnLoad(source(bookKey)));
  for (const name of Object.keys(entries)) {
    const xml = changed.get(partKey(name));
    if (xml) entries[name] = Buffer.from(xml);
  }
  return { bytes: pack(entries, isOurs(bytes)), sheet: target.name, addresses, formulas };
}

function chooseSheet({ sheets }: Book, name: string | undefined): Book["sheets"][number] {
  const visible = sheets.filter(({ isHidden }) => !isHidden);
  const folded = (text: string): string => text.normalize("NFKC").toLowerCase().trim();
  const named = (wanted: string): typeof visible => visible.filter((sheet) => folded(sheet.name) === wanted);
  const matches =
    name === undefined ? visible : [...named(folded(name)), ...named(folded(name).split(/^sheet /)[1] ?? "")];
  if (matches[0] && (name !== undefined || matches.length === 1)) return matches[0];
  const names = firstFew(
    visible.map((sheet) => sheet.name),
    50,
  );
  throw kangaeError("unknown_place", `Set sheet to one of: ${names || "(none: the file is not a workbook)"}`);
}

function fillRow(sheet: SheetXml, merges: Range[], { at, values }: Filling, book: Book): string[] {
  const start = parseRange(at.normalize("NFKC").trim());
  if (!start || start.top < 1 || start.top > rowCount) throw refusal(`"${at}" is not a cell. Write it like B7.`);
  const { top: row } = start;
  const inRow = merges.filter(({ top, bottom }) => top <= row && row <= bottom);
  const cells = cellsOf(sheet, row);
  let column = start.left;
  return values.map((value) => {
    const address = `${columnLetters(column)}${row}`;
    const merge = inRow.find(({ left, right }) => left <= column && column <= right);
    if (column >= columnCount) throw refusal(`${address} is beyond the last column.`);
    if (merge && (merge.top !== row || merge.left !== column)) {
      throw refusal(`${address} is covered by the merged cell ${columnLetters(merge.left)}${merge.top}. Use that.`);
    }
    if (hasFormula(cells.get(column) ?? "")) throw refusal(`${address} holds a formula. Fill the cells around it.`);
    const text = xmlSafe(value);
    if (text.length > maxCellLength) throw refusal(`The value for ${address} is over 32,767 characters.`);
    const style = styleAt(sheet, row, column);
    cells.set(
      column,
      cellXml(sheet.prefix, `r="${address}" s="${style}"`, text, storedNumber(text, Number(style), book)),
    );
    column = (merge?.right ?? column) + 1;
    return address;
  });
}

/** A number, a percentage or a date is stored as one only if the cell's format then shows the same value. */
function storedNumber(text: string, styleIndex: number, { styles, from1904 }: Book): number | undefined {
  const { display, isText } = styles[styleIndex] ?? plainStyle;
  const bare = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text) ? text.replaceAll(",", "") : text;
  if (isText || /\d{12}/.test(bare.split(".")[0] ?? "")) return undefined;
  const [, year, month, day] = /^(\d{4})[-/年](\d\d?)[-/月](\d\d?)日?$/.exec(text) ?? [];
  if (year) {
    const iso = `${year}-${month?.padStart(2, "0")}-${day?.padStart(2, "0")}`;
    const days = Date.parse(iso) / dayMs + daysBefore1970 - (from1904 ? daysFrom1900To1904 : 0);
    return days > 0 && display(days) === iso ? days : undefined;
  }
  if (!/^-?\d+(\.\d+)?%?$/.test(bare)) return undefined;
  const number = Number(bare.replace("%", "e-2"));
  const shown = display(number);
  // The format may add a currency or a unit, and pad a number that was not written as a code.
  const isSame = shown === bare || (String(number) === bare && Number(shown.replace(/[^\d.:%-]/g, "")) === number);
  return isSame ? number : undefined;
}

/** Text goes in as an inline string, which Excel never takes for a formula. */
function cellXml(prefix: string, attributes: string, text: string, number: number | undefined): string {
  const element = (name: string, content: string, more = ""): string =>
    `<${prefix}${name}${more}>${content}</${prefix}${name}>`;
  if (number !== undefined || !text) return element("c", text && element("v", String(number)), ` ${attributes}`);
  const escaped = text
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/_(?=x[\dA-F]{4}_)/gi, "_x005F_");
  return element("c", element("is", element("t", escaped, ' xml:space="preserve"')), ` ${attributes} t="inlineStr"`);
}

function calculatingOnLoad(workbook: string): string {
  return workbook.replace(/\sfullCalcOnLoad=["']\w+["']/, "").replace(/<(\w+:)?calcPr\b/, '$& fullCalcOnLoad="1"');
}

function refusal(reason: string): Error {
  return kangaeError("invalid_cell", `${reason} Nothing was changed.`);
}
