import { type Cell, columnLetters, columnOf, parseRange } from "../grid/cells.js";
import { checkCellCount, damaged, unreadable } from "../limits.js";
import { countUnread, shapeText, type Unread, unreadNotes } from "../office/drawing.js";
import { type Package, readPart, relationships } from "../office/package.js";
import { child, descendants, type Element, eachElement, isTrue } from "../office/xml.js";
import { markedText, type Run } from "../runs.js";
import {
  addMargins,
  columnCount,
  emptySheet,
  finishSheet,
  hiddenSheetNotes,
  noteDisguise,
  type Sheet,
  type Workbook,
} from "./sheet.js";
import { type Book, plainStyle, readBook, richText, unescapeControls } from "./xlsx-book.js";

/** What reading a sheet needs, and how far it has got. */
interface Reading {
  book: Book;
  strings: Run[][];
  cellCount: number;
  lastRow: number;
}

const sheetElements = [
  "row",
  "col",
  "mergeCell",
  "sheetFormatPr",
  "conditionalFormatting",
  "headerFooter",
  "oleObjects",
  "controls",
];

export async function readXlsx(file: Package, key: string): Promise<Workbook> {
  const book = await readBook(file, key);
  const visible = book.sheets.filter(({ isHidden }) => !isHidden);
  checkCellCount(visible.reduce((count, sheet) => count + filledCells(file.parts.get(sheet.key)), 0));
  const reading: Reading = { book, strings: [], cellCount: 0, lastRow: 0 };
  const strings = file.parts.get(book.stringsKey);
  if (strings) await eachElement(strings, ["si"], (string) => reading.strings.push(richText(string)));
  const sheets: Sheet[] = [];
  for (const { name, key } of visible) {
    const part = file.parts.get(key);
    if (!part) throw unreadable(`Its sheet "${name}" is missing. Save it again.`);
    const sheet = emptySheet(name);
    reading.lastRow = 0;
    await eachElement(part, sheetElements, (element) => readElement(element, sheet, reading));
    await readAttached(file, key, sheet);
    sheets.push(finishSheet(sheet));
  }
  return { sheets, notes: hiddenSheetNotes(book.sheets.flatMap(({ name, isHidden }) => (isHidden ? name : []))) };
}

/** A count from the bytes, so that a workbook far over the limit is refused without being parsed. */
function filledCells(part: Uint8Array = new Uint8Array()): number {
  const bytes = Buffer.from(part.buffer, part.byteOffset, part.byteLength);
  const end = Buffer.from("</c>");
  let count = 0;
  for (let at = bytes.indexOf(end); at >= 0; at = bytes.indexOf(end, at + 4)) count++;
  return count;
}

function readElement(element: Element, sheet: Sheet, reading: Reading): void {
  const { name, attributes } = element;
  const onSheet = `sheet ${sheet.name}`;
  if (name === "row") readRow(element, sheet, reading);
  else if (name === "mergeCell")
    sheet.merges.push(parseRange(attributes.ref ?? "") ?? { top: 0, left: 0, bottom: 0, right: 0 });
  else if (name === "col" || name === "sheetFormatPr") {
    const { min = "1", max = columnCount, defaultColWidth, width = defaultColWidth, hidden } = attributes;
    sheet.columns.push({
      first: Number(min) - 1,
      last: Number(max) - 1,
      width: Number(width),
      isHidden: isTrue(hidden),
    });
  } else if (name === "conditionalFormatting") {
    if (element.children.some((rule) => reading.book.striking.has(rule.attributes.dxfId ?? ""))) {
      sheet.notes.push(`Not marked: what a conditional format strikes out in ${attributes.sqref} of ${onSheet}.`);
    }
  } else if (name === "headerFooter") {
    addMargins(
      sheet,
      element.children.map(({ text }) => text),
      reading.lastRow,
    );
  } else {
    sheet.notes.push(
      `Not read: the ${name === "controls" ? "check boxes and other controls" : "embedded objects"} on ${onSheet}.`,
    );
  }
}

function readRow(row: Element, sheet: Sheet, reading: Reading): void {
  const number = Number(row.attributes.r ?? reading.lastRow + 1);
  const cells: Cell[] = [];
  let column = -1;
  for (const stored of row.children) {
    if (stored.name !== "c") continue;
    const { r, s = "0", t: type = "n" } = stored.attributes;
    column = r ? columnOf(r) : column + 1;
    const style = reading.book.styles[Number(s)] ?? plainStyle;
    const [value, formula] = [child(stored, "v")?.text ?? "", child(stored, "f")];
    // A program that writes formulas without calculating them leaves no result, or a zero.
    const isPending = formula && ((value === "" && type !== "str") || (value === "0" && reading.book.isStale));
    if (isPending) sheet.uncalculated.push(`${columnLetters(column)}${number}`);
    const isValue = type === "d" || (type === "n" && (value !== "" || formula !== undefined));
    let runs: Run[] | undefined;
    if (isPending) runs = [{ text: `=${formula.text || "…"}` }];
    else if (type === "inlineStr") runs = richText(child(stored, "is"));
    else if (type === "s" && value) runs = reading.strings[Number(value)];
    else runs = [{ text: value && storedText(value, type, style.display) }];
    if (!runs) throw damaged();
    if (style.disguise && type === "n" && value && !isPending)
      noteDisguise(sheet, `${columnLetters(column)}${number}`, Number(value), style.disguise);
    const text = markedText(runs.map((run) => ({ ...style.font, ...run })));
    if (text.trim()) cells.push({ column, lastColumn: column, text, isValue, style: Number(s), colour: style.colour });
    else if (style.hasBorder) sheet.boxes.push({ row: number, column });
  }
  reading.lastRow = number;
  reading.cellCount += cells.length;
  checkCellCount(reading.cellCount);
  if (isTrue(row.attributes.hidden)) sheet.hiddenRows.add(number);
  if (cells.length > 0) sheet.rows.push({ number, cells: cells.sort((a, b) => a.column - b.column) });
}

function storedText(value: string, type: string, display: (value: number) => string): string {
  if (type === "b") return isTrue(value) ? "TRUE" : "FALSE";
  if (type === "d") return value.replace(/T00:00:00(\.0+)?Z?$/, "").replace("T", " ");
  return type === "n" && Number.isFinite(Number(value)) ? display(Number(value)) : unescapeControls(value);
}

/** Comments and drawings, which are parts of their own. */
async function readAttached(file: Package, key: string, sheet: Sheet): Promise<void> {
  const related = await relationships(file, key);
  const unread: Unread = new Map();
  const threaded = new Set<string | undefined>();
  // A threaded comment is stored twice, the second time with a notice for older programs.
  for (const wanted of ["threadedComment", "comments", "drawing"]) {
    for (const { target } of related.filter(({ type }) => type === wanted)) {
      const part = await readPart(file, target);
      for (const comment of descendants(part, "threadedComment", "comment")) {
        const { ref } = comment.attributes;
        const [at, body] = [parseRange(ref ?? ""), child(comment, "text")];
        if (!at || (comment.name === "comment" && threaded.has(ref))) continue;
        if (comment.name !== "comment") threaded.add(ref);
        sheet.comments.push({ row: at.top, column: at.left, text: markedText(richText(body)) || (body?.text ?? "") });
      }
      for (const anchor of descendants(part, "twoCellAnchor", "oneCellAnchor", "absoluteAnchor")) {
        const row = Number(child(anchor, "from", "row")?.text ?? 0) + 1;
        const shapes = descendants(anchor, "sp").filter(
          (shape) => !isTrue(child(shape, "nvSpPr", "cNvPr")?.attributes.hidden),
        );
        for (const text of shapes.map(shapeText)) if (text) sheet.textBoxes.push({ row, text });
        countUnread(anchor, unread);
      }
    }
  }
  sheet.notes.push(...unreadNotes(unread, ` on sheet ${sheet.name}`));
}
