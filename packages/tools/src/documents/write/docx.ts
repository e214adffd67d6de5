import { Document, type IParagraphOptions, Packer, Paragraph, Table, TableCell, TableRow, TextRun } from "docx";
import { columnWidths, type Item, type Span } from "./markdown.js";

/** In twentieths of a point: A4 less its margins, and one step of indent. */
const [textWidth, indentStep] = [9026, 400];
const [narrowest, widest] = [4, 40];
const bulletLevels = 8;

export function writeDocx(items: Item[]): Promise<Uint8Array> {
  const children = items.flatMap((item) =>
    item.kind === "table" ? [table(item), new Paragraph({})] : [paragraph(item)],
  );
  const styles = { default: { document: { run: { size: 21 } } } };
  return Packer.toBuffer(new Document({ creator: "Kangae", styles, sections: [{ children }] }));
}

function paragraph(item: Exclude<Item, { kind: "table" }>): Paragraph {
  const children = runs(item.spans);
  if (item.kind === "heading") {
    const heading = `Heading${item.level}` as IParagraphOptions["heading"];
    return new Paragraph({ children, heading, keepNext: true, spacing: { before: 240, after: 120 } });
  }
  const { depth, marker } = item;
  if (marker === "•") return new Paragraph({ children, bullet: { level: Math.min(depth - 1, bulletLevels) } });
  const indent = { left: depth * indentStep, hanging: marker ? indentStep : 0 };
  const label = marker ? runs([{ text: `${marker} ` }]) : [];
  return new Paragraph({ children: [...label, ...children], indent, spacing: { after: marker ? 0 : 120 } });
}

function table({ rows, aligns }: Item & { kind: "table" }): Table {
  const needed = columnWidths(rows).map((width) => Math.min(Math.max(width, narrowest), widest) + 3);
  const total = needed.reduce((sum, width) => sum + width, 0);
  const widths = needed.map((width) => Math.floor((width / total) * textWidth));
  const cell = (spans: Span[], column: number, isHeader: boolean): TableCell => {
    const children = runs(isHeader ? spans.map((span) => ({ ...span, bold: true })) : spans);
    return new TableCell({
      children: [new Paragraph({ children, alignment: aligns[column] ?? undefined })],
      width: { size: widths[column] ?? 0, type: "dxa" },
      shading: isHeader ? { fill: "DDE6F0" } : undefined,
    });
  };
  return new Table({
    columnWidths: widths,
    width: { size: textWidth, type: "dxa" },
    layout: "fixed",
    margins: { left: 80, right: 80, top: 30, bottom: 30 },
    rows: rows.map((row, index) => {
      const children = row.map((spans, column) => cell(spans, column, index === 0));
      return new TableRow({ children, tableHeader: index === 0 || undefined });
    }),
  });
}

function runs(spans: Span[]): TextRun[] {
  return spans.flatMap(({ text, bold, italic, struck, code }) =>
    text.split("\n").map((line, index) => {
      const look = { bold, italics: italic, strike: struck, font: code ? "Consolas" : undefined };
      return new TextRun({ text: line, break: index > 0 ? 1 : undefined, ...look });
    }),
  );
}
