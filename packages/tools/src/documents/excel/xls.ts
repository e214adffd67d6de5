import CFB from "cfb";
import { type Cell, columnLetters } from "../grid/cells.js";
import { checkCellCount, checkSheetCount, damaged, locked, unreadable } from "../limits.js";
import { type Unread, unreadNotes } from "../office/drawing.js";
import { markedText, type Run } from "../runs.js";
import {
  type BiffRecord,
  BOF,
  cursorOver,
  type Font,
  objectText,
  sharedStrings,
  shortNumber,
  stringAt,
  substream,
} from "./biff.js";
import { builtInFormat, disguise, numberDisplay } from "./numbers.js";
import {
  addMargins,
  emptySheet,
  finishSheet,
  hiddenSheetNotes,
  noteDisguise,
  type Sheet,
  type Workbook,
} from "./sheet.js";
import { type CellStyle, plainStyle } from "./xlsx-book.js";

interface Globals {
  sheets: { name: string; offset: number; isHidden: boolean; isGrid: boolean }[];
  fonts: Font[];
  styles: CellStyle[];
  strings: Run[][];
  cellCount: number;
}

const globalIds = {
  password: 0x2f,
  dateMode: 0x22,
  font: 0x31,
  format: 0x41e,
  style: 0xe0,
  sheet: 0x85,
  strings: 0xfc,
};
const cellIds = { shared: 0xfd, label: 0x204, number: 0x203, short: 0x27e, shorts: 0xbd, flag: 0x205, formula: 0x06 };
const sheetIds = {
  result: 0x207,
  row: 0x208,
  columns: 0x7d,
  merges: 0xe5,
  shape: 0xec,
  object: 0x5d,
  text: 0x1b6,
  note: 0x1c,
  header: 0x14,
  footer: 0x15,
  condition: 0x1b1,
};
const errors: Record<number, string> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
};
const unreadObjects: Record<number, string> = {
  5: "chart",
  8: "picture",
  11: "check box state",
  12: "option button state",
};
/** Indexes into the palette. */
const [blacks, whites] = [
  [0, 8, 64, 0x7fff],
  [1, 9, 65],
];
const commentObject = 0x19;
/** The head of the drawing record that says which cells a shape lies over. */
const anchorHead = Buffer.from("000010f012000000", "hex");

/** The libraries that read this format drop struck-out text and text boxes, so only its container is left to one. */
export function readXls(bytes: Uint8Array): Workbook {
  try {
    const stream = workbookStream(bytes);
    const globals = readGlobals(stream);
    const visible = globals.sheets.filter(({ isHidden }) => !isHidden);
    const notes = [
      ...hiddenSheetNotes(globals.sheets.flatMap(({ name, isHidden }) => (isHidden ? name : []))),
      ...visible.flatMap(({ name, isGrid }) => (isGrid ? [] : `Not read: sheet ${name}, which is a chart or a macro.`)),
    ];
    const grids = visible.filter(({ isGrid }) => isGrid);
    return { sheets: grids.map(({ name, offset }) => readSheet(name, substream(stream, offset), globals)), notes };
  } catch (error) {
    throw /^(unreadable_file|file_too_large)$/.test((error as NodeJS.ErrnoException).code ?? "")
      ? error
      : damaged(error);
  }
}

function workbookStream(bytes: Uint8Array): Buffer {
  const container = CFB.read(Buffer.from(bytes), { type: "buffer" });
  if (CFB.find(container, "/EncryptedPackage")) throw locked();
  const stream = CFB.find(container, "/Workbook");
  if (!stream) throw unreadable("It is in an older Office format. Save it as .docx, .xlsx or .pptx.");
  return Buffer.from(stream.content as Uint8Array);
}

function readGlobals(stream: Buffer): Globals {
  const globals: Globals = { sheets: [], fonts: [], styles: [], strings: [], cellCount: 0 };
  const { fonts } = globals;
  const formats = new Map<number, string>();
  const inks: number[] = [];
  let from1904 = false;
  for (const record of substream(stream, 0)) {
    const { id, data } = record;
    if (id === BOF && data.readUInt16LE() !== 0x600) throw unreadable("It is older than Excel 97. Save it as .xlsx.");
    if (id === globalIds.password) throw locked();
    if (id === globalIds.dateMode) from1904 = data.readUInt16LE() === 1;
    if (id === globalIds.format) formats.set(data.readUInt16LE(), stringAt(record, 2));
    if (id === globalIds.strings) globals.strings = sharedStrings(record, fonts);
    if (id === globalIds.font) {
      // No font has the index 4.
      if (fonts.length === 4) fonts.push({});
      inks[fonts.length] = data.readUInt16LE(4);
      fonts.push({
        struck: (data.readUInt16LE(2) & 8) > 0,
        shift: ([undefined, "^", "_"] as const)[data.readUInt16LE(8)],
      });
    }
    if (id === globalIds.style) {
      const format = data.readUInt16LE(2);
      const display = numberDisplay(formats.get(format) ?? builtInFormat(format), from1904);
      const [ink = 0, pattern, fill] = [inks[data.readUInt16LE()], data.readUInt8(17) >> 2, data.readUInt8(18) & 0x7f];
      const isWhite = pattern === 0 || (pattern === 1 && whites.includes(fill));
      const colour = `${isWhite ? "" : `${pattern}/${fill}`} ${blacks.includes(ink) ? "" : ink}`.trimEnd();
      globals.styles.push({
        ...plainStyle,
        display,
        disguise: disguise(formats.get(format)),
        colour,
        font: fonts[data.readUInt16LE()] ?? {},
      });
    }
    if (id === globalIds.sheet) {
      const name = cursorOver([data], 7).characters(data.readUInt8(6));
      globals.sheets.push({
        name,
        offset: data.readUInt32LE(),
        isHidden: (data.readUInt8(4) & 3) > 0,
        isGrid: data[5] === 0,
      });
      checkSheetCount(globals.sheets.length);
    }
  }
  return globals;
}

function readSheet(name: string, records: Iterable<BiffRecord>, globals: Globals): Sheet {
  const sheet = emptySheet(name);
  const rows = new Map<number, Cell[]>();
  const comments = new Map<number, string>();
  const unread: Unread = new Map();
  let object = { id: 0, type: 0 };
  const margins: string[] = [];
  let anchorRow = 1;
  let formula: Buffer | undefined;

  /** `head` starts with the cell's row. */
  function put(head: Buffer, value: Run[] | number, column = head.readUInt16LE(2), style = head.readUInt16LE(4)): void {
    const { display, disguise: shown, colour, font } = globals.styles[style] ?? plainStyle;
    const isValue = typeof value === "number";
    const text = markedText((isValue ? [{ text: display(value) }] : value).map((run) => ({ ...font, ...run })));
    const number = head.readUInt16LE() + 1;
    if (!text.trim()) return;
    if (shown && isValue) noteDisguise(sheet, `${columnLetters(column)}${number}`, value, shown);
    checkCellCount(++globals.cellCount);
    if (!rows.has(number)) rows.set(number, []);
    rows.get(number)?.push({ column, lastColumn: column, text, isValue, style, colour });
  }

  for (const record of records) {
    const { id, data } = record;
    const word = (offset: number): number => data.readUInt16LE(offset);
    const value = cellValue(record, globals);
    if (value !== undefined) put(data, value);
    if (id === cellIds.formula) formula = data;
    if (id === sheetIds.result && formula) put(formula, [{ text: stringAt(record, 0) }]);
    if (id === cellIds.shorts) {
      for (let at = 4; at + 6 < data.length; at += 6)
        put(data, shortNumber(data.readInt32LE(at + 2)), word(2) + (at - 4) / 6, word(at));
    }
    if (id === sheetIds.row && word(12) & 0x20) sheet.hiddenRows.add(word(0) + 1);
    if (id === sheetIds.columns)
      sheet.columns.push({ first: word(0), last: word(2), width: word(4) / 256, isHidden: (word(8) & 1) > 0 });
    if (id === sheetIds.merges) {
      for (let at = 2; at + 8 <= data.length; at += 8) {
        sheet.merges.push({ top: word(at) + 1, bottom: word(at + 2) + 1, left: word(at + 4), right: word(at + 6) });
      }
    }
    const anchor = id === sheetIds.shape ? data.lastIndexOf(anchorHead) : -1;
    if (anchor >= 0 && anchor + 16 <= data.length) anchorRow = word(anchor + 14) + 1;
    if (id === sheetIds.object) {
      object = { type: word(4), id: word(6) };
      const kind = unreadObjects[object.type];
      if (kind) unread.set(kind, (unread.get(kind) ?? 0) + 1);
    }
    if (id === sheetIds.text) {
      const text = markedText(objectText(record, globals.fonts));
      if (object.type === commentObject) comments.set(object.id, text);
      else if (text.trim()) sheet.textBoxes.push({ row: anchorRow, text });
    }
    if ((id === sheetIds.header || id === sheetIds.footer) && data.length > 2) margins.push(stringAt(record, 0));
    if (id === sheetIds.condition) unread.set("conditional format", (unread.get("conditional format") ?? 0) + 1);
    if (id === sheetIds.note)
      sheet.comments.push({ row: word(0) + 1, column: word(2), text: comments.get(word(6)) ?? "" });
  }
  sheet.rows = [...rows].map(([number, cells]) => ({ number, cells: cells.sort((a, b) => a.column - b.column) }));
  addMargins(sheet, margins, sheet.rows.at(-1)?.number ?? 0);
  sheet.notes.push(...unreadNotes(unread, ` on sheet ${name}`));
  return finishSheet(sheet);
}

/** The value of a record that holds one cell. A formula's text follows in a record of its own. */
function cellValue(record: BiffRecord, { strings }: Globals): Run[] | number | undefined {
  const { id, data } = record;
  const flag = (value: number, isError: boolean): Run[] => [
    { text: isError ? (errors[value] ?? "#N/A") : value ? "TRUE" : "FALSE" },
  ];
  if (id === cellIds.shared) {
    const string = strings[data.readUInt32LE(6)];
    if (!string) throw damaged();
    return string;
  }
  if (id === cellIds.label) return [{ text: stringAt(record, 6) }];
  if (id === cellIds.short) return shortNumber(data.readInt32LE(6));
  if (id === cellIds.flag) return flag(data.readUInt8(6), data[7] === 1);
  if (id === cellIds.number || (id === cellIds.formula && data.readUInt16LE(12) !== 0xffff))
    return data.readDoubleLE(6);
  return id === cellIds.formula && (data[6] === 1 || data[6] === 2)
    ? flag(data.readUInt8(8), data[6] === 2)
    : undefined;
}
