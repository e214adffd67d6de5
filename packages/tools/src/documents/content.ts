import { oneLine } from "@kangae/core/helpers";

/** A line, paragraph or table row of a document. */
export interface Block {
  text: string;
  /** The heading, sheet, slide or page that it is under. */
  section?: string;
  /** Its line or row, in formats that number them. */
  at?: { unit: "line" | "row"; number: number };
  /** Its line as it is written, in a file that is Markdown already. */
  source?: string;
  /** The level of a heading, from 1. */
  heading?: number;
  /** For a row of a table, whose cells are joined in `text`: how many cells the table is wide. */
  width?: number;
  /** Whether the row holds the names of its table's columns. */
  isHeader?: boolean;
  /** The header row of its table, repeated when a passage starts further down. */
  header?: string;
  /** The place of the whole table that it belongs to, on a sheet. */
  table?: string;
}

/** What every reader gives. */
export interface Content {
  blocks: Block[];
  /** A sentence for each thing that was not read, or is in doubt. */
  notes: string[];
}

/** A table row on one line. */
export function rowText(cells: string[]): string {
  const flat = cells.map((cell) => oneLine(cell).replaceAll("|", "\\|"));
  return flat.slice(0, flat.findLastIndex(Boolean) + 1).join(" | ");
}

/** Numbers the blocks as the lines of the document's text, for a format that has no pages or rows to cite. */
export function numberLines(blocks: Block[]): Block[] {
  let number = 1;
  return blocks.map((block) => {
    const at = { unit: "line", number } as const;
    number += linesOf(block).length;
    return { ...block, at };
  });
}

/** A block as Markdown. */
export function linesOf({ text, source, heading, width, isHeader }: Block): string[] {
  if (source !== undefined) return [source];
  if (heading) return [`${"#".repeat(Math.min(heading, 6))} ${oneLine(text)}`];
  if (!width) return text.split(/\r\n?|\n/);
  const row = `| ${text} |${" |".repeat(Math.max(0, width - text.split(" | ").length))}`;
  return isHeader ? [row, `|${"---|".repeat(width)}`] : [row];
}
