import { kangaeError } from "@kangae/core";
import { decodeText } from "@kangae/formats";
import { firstFew } from "../../shared/text.js";
import { daysFrom1900To1904 } from "../excel/numbers.js";
import { columnCount } from "../excel/sheet.js";
import { type Book, type CellStyle, plainStyle, readBook } from "../excel/xlsx-book.js";
import { columnLetters, parseRange, type Range } from "../grid/cells.js";
import { damaged } from "../limits.js";
import { mainPart, openPackage, type Package, partKey, readPart, relationships, unzip } from "../office/package.js";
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
  /** The cells that were given a figure but hold it as text, which formulas pass over. */
  asText: string[];
  /** How many formulas now wait to be calculated. */
  formulas: number;
}

interface Reserved extends Range {
  holds: string;
}

const rowCount = 1_048_576;
const maxCellLength = 32_767;
/** An amount or a time with its sign and unit, but no code such as 007. */
const figure = /^[-+▲△]?\p{Sc}?(?!0\d+$)\d[\d,.:]*(%|[千万]?円)?$/u;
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
  const reserved = [...formulaRanges(source(target.key)), ...(await tableHeaders(file, target.key))];
  const filled = fillings.flatMap((filling) => fillRow(sheet, { merges, reserved }, filling, book));
  const addresses = filled.map(({ address }) => address);
  const asText = filled.filter(({ isFigureAsText }) => isFigureAsText).map(({ address }) => address);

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
  return { bytes: pack(entries, isOurs(bytes)), sheet: target.name, addresses, asText, formulas };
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

/** An array formula is stored only in the first of its cells. */
function formulaRanges(xml: string): Reserved[] {
  return (xml.match(/<(?:\w+:)?f\s[^>]*\bt=["'](?:array|dataTable)["'][^>]*>/g) ?? []).flatMap((tag) => {
    const range = parseRange(attribute(tag, "ref") ?? "");
    return range ? { ...range, holds: "a formula" } : [];
  });
}

/** A table's definition repeats its column names, and the two must agree. */
async function tableHeaders(file: Package, key: string): Promise<Reserved[]> {
  const tables = (await relationships(file, key)).filter(({ type }) => type === "table");
  const parts = await Promise.all(tables.map(({ target }) => readPart(file, target)));
  return parts.flatMap(({ attributes: { ref = "", headerRowCount } }) => {
    const range = headerRowCount === "0" ? undefined : parseRange(ref);
    return range ? { ...range, bottom: range.top, holds: "the name of a table's column" } : [];
  });
}

function fillRow(
  sheet: SheetXml,
  { merges, reserved }: { merges: Range[]; reserved: Reserved[] },
  { at, values }: Filling,
  book: Book,
): { address: string; isFigureAsText: boolean }[] {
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
    const holds = hasFormula(cells.get(column) ?? "")
      ? "a formula"
      : reserved.find(
          ({ top, bottom, left, right }) => top <= row && row <= bottom && left <= column && column <= right,
        )?.holds;
    if (holds) throw refusal(`${address} holds ${holds}. Fill the cells around it.`);
    const text = xmlSafe(value);
    if (text.length > maxCellLength) throw refusal(`The value for ${address} is over 32,767 characters.`);
    const style = styleAt(sheet, row, column);
    const number = storedNumber(text, Number(style), book);
    cells.set(column, cellXml(sheet.prefix, `r="${address}" s="${style}"`, text, number));
    column = (merge?.right ?? column) + 1;
    return {
      address,
      isFigureAsText: number === undefined && isFigure(text, book.styles[Number(style)] ?? plainStyle),
    };
  });
}

/** Whether a cell that is not formatted as text was given what looks like an amount, or digits where it expects a value. */
function isFigure(text: string, { display, isText }: CellStyle): boolean {
  return !isText && (display === plainStyle.display ? figure : /\d/).test(text.normalize("NFKC").trim());
}

/** A number, a percentage, a date or a time is stored as one only if the cell's format then shows the same value. */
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
  const [, hours, minutes, seconds = "00"] = /^(\d{1,3}):([0-5]\d)(?::([0-5]\d))?$/.exec(text) ?? [];
  if (hours) {
    const days = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / 86_400;
    return display(days).padStart(8, "0") === `${hours.padStart(2, "0")}:${minutes}:${seconds}` ? days : undefined;
  }
  if (!/^-?\d+(\.\d+)?%?$/.test(bare)) return undefined;
  const number = Number(bare.replace("%", "e-2"));
  const shown = display(number);
  // The format may add a currency or a unit, and pad a number that was not written as a code.
  // Only a cell with no format of its own keeps 1.10 as written, since there it may be a version.
  const short = display === plainStyle.display ? bare : bare.replace(/\.0*(?=%?$)|(?<=\.\d*[1-9])0+(?=%?$)/, "");
  const isSame =
    shown === bare ||
    shown === short ||
    (String(number) === short && Number(shown.replace(/[^\d.:%-]/g, "")) === number);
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
