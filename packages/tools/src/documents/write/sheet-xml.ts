// A sheet's XML is edited as text, because whatever parses and rewrites a workbook loses what it does not know.
import { columnLetters, columnOf } from "../grid/cells.js";
import { damaged } from "../limits.js";

/** A sheet, cut so that cells can be replaced and all else stays byte for byte. */
export interface SheetXml {
  before: string;
  rows: Map<number, { open: string; body: string; cells?: Map<number, string> }>;
  after: string;
  /** The namespace prefix of its elements, such as `x:`. Mostly empty. */
  prefix: string;
}

export function cutSheet(xml: string): SheetXml {
  const opening = /<(\w+:|)sheetData\s*(\/?)>/.exec(xml);
  if (!opening) throw damaged();
  const [tag, prefix = "", isEmpty] = opening;
  const [start, closing] = [opening.index + tag.length, `</${prefix}sheetData>`];
  const end = isEmpty ? start : xml.indexOf(closing, start);
  if (end < 0) throw damaged();
  const rows: SheetXml["rows"] = new Map();
  let number = 0;
  for (const [, attributes = "", body = ""] of xml.slice(start, end).matchAll(elementPattern(`${prefix}row`))) {
    number = Number(attribute(attributes, "r") ?? number + 1);
    // `spans` is a hint about the row's cells, which may now be wrong.
    rows.set(number, { open: `<${prefix}row r="${number}"${without(attributes, "r|spans")}>`, body });
  }
  const before = `${xml.slice(0, opening.index)}<${prefix}sheetData>`;
  return { before, rows, after: (isEmpty ? closing : "") + xml.slice(end), prefix };
}

/** The XML of each cell of a row, by column. Changing the map changes the sheet. */
export function cellsOf({ rows, prefix }: SheetXml, number: number): Map<number, string> {
  const row = rows.get(number) ?? { open: `<${prefix}row r="${number}">`, body: "" };
  rows.set(number, row);
  if (row.cells) return row.cells;
  row.cells = new Map();
  let column = -1;
  for (const [, attributes = "", body = ""] of row.body.matchAll(elementPattern(`${prefix}c`))) {
    const reference = attribute(attributes, "r");
    column = reference ? columnOf(reference) : column + 1;
    row.cells.set(
      column,
      `<${prefix}c r="${columnLetters(column)}${number}"${without(attributes, "r")}>${body}</${prefix}c>`,
    );
  }
  return row.cells;
}

/** A cell's own style, or for a new cell that of its row or its column. */
export function styleAt(sheet: SheetXml, number: number, column: number): string {
  const own = cellsOf(sheet, number).get(column);
  if (own) return attribute(own, "s") ?? "0";
  const columns = sheet.before.match(/<(?:\w+:)?col\s[^>]*>/g) ?? [];
  const covering = columns.find(
    (tag) => Number(attribute(tag, "min")) <= column + 1 && column < Number(attribute(tag, "max")),
  );
  const { open = "" } = sheet.rows.get(number) ?? {};
  const ofRow = /^(1|true)$/.test(attribute(open, "customFormat") ?? "") ? attribute(open, "s") : undefined;
  return ofRow ?? attribute(covering ?? "", "style") ?? "0";
}

export function joinSheet({ before, rows, after, prefix }: SheetXml): string {
  const inOrder = <Value>(map: Map<number, Value>): Value[] =>
    [...map].sort(([a], [b]) => a - b).map(([, value]) => value);
  const body = inOrder(rows).map(
    ({ open, body, cells }) => `${open}${cells ? inOrder(cells).join("") : body}</${prefix}row>`,
  );
  // Some readers stop at the stated extent, which is optional and may have grown.
  return before.replace(/<(?:\w+:)?dimension\s[^>]*\/>/, "") + body.join("") + after;
}

/** Results that may be out of date are worse than none. Returns the sheet and how many formulas it has. */
export function withoutResults(xml: string): { xml: string; count: number } {
  let count = 0;
  const cleared = xml.replace(elementPattern("(?:\\w+:)?c"), (cell, attributes: string, body = "") => {
    if (!hasFormula(body)) return cell;
    count++;
    return cell.replace(attributes, () => without(attributes, "t")).replace(elementPattern("(?:\\w+:)?v"), "");
  });
  return { xml: cleared, count };
}

export function hasFormula(cell: string): boolean {
  return /<(?:\w+:)?f[\s/>]/.test(cell);
}

/** An attribute of the first tag. */
export function attribute(xml: string, name: string): string | undefined {
  return new RegExp(`^[^>]*?\\s${name}=["']([^"']*)`).exec(xml)?.[1];
}

function without(attributes: string, names: string): string {
  return attributes.replace(new RegExp(`\\s(?:${names})=("[^"]*"|'[^']*')`, "g"), "");
}

/** Captures the attributes and the content. */
function elementPattern(name: string): RegExp {
  return new RegExp(`<${name}((?:\\s[^>]*?)?)(?:/>|>(.*?)(?:</${name}>|$))`, "gs");
}
