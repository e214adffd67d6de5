import type { Block } from "../content.js";
import { applyMerges, type Cell, type Range, type Row } from "./cells.js";
import { layOutTable, regionBlocks } from "./layout.js";

/** A cell as Word, PowerPoint and HTML list them: each in the next free column of its row. */
export interface FlowCell {
  text: string;
  columns?: number;
  rows?: number;
  /** Word's way to merge downwards: the cell is the lower part of the one above it. */
  joinsAbove?: boolean;
}

const maxSpan = 1000;

export function flowTableBlocks(table: FlowCell[][], section: string | undefined): Block[] {
  const merges: Range[] = [];
  /** The range that last covered each column. */
  const covering: Range[] = [];
  const rows = table.map((listed, index): Row => {
    const number = index + 1;
    const cells: Cell[] = [];
    let left = 0;
    for (const { text, columns, rows, joinsAbove } of listed) {
      while ((covering[left]?.bottom ?? 0) >= number) left++;
      const right = left + span(columns) - 1;
      const above = joinsAbove ? covering[left] : undefined;
      const range = above ?? { top: number, left, right, bottom: number + span(rows) - 1 };
      if (above) above.bottom = number;
      else merges.push(range);
      if (text.trim()) cells.push({ column: left, lastColumn: right, text, isValue: /^\P{L}*\d\P{L}*$/u.test(text) });
      for (; left <= right; left++) covering[left] = range;
    }
    return { number, cells };
  });
  applyMerges(rows, merges);
  const filled = rows.filter(({ cells }) => cells.length > 0);
  const blocks = regionBlocks(layOutTable(filled), section);
  return blocks.flatMap(({ at: _, ...block }) => (block.text ? [block] : []));
}

function span(count = 1): number {
  return Math.min(Math.max(Math.floor(count) || 1, 1), maxSpan);
}
