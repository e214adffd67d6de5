import { markedText, type Run } from "../runs.js";
import type { Box, Marks } from "./marks.js";

/** Text that stands in one piece. `y` is its baseline. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

/** Sizes are in ems. */
const wordGap = 0.15;
const columnGap = 1.5;

/** Pieces stay in the order of the file, which follows the columns of a page better than their positions do. */
export function toLines(pieces: Piece[], marks: Marks): Piece[][] {
  const lines: Piece[][] = [];
  for (const piece of pieces) {
    const last = lines.at(-1)?.at(-1);
    const size = Math.max(piece.size, last?.size ?? 0);
    if (last && Math.abs(piece.y - last.y) < size * 0.65 && piece.left > last.left - size) lines.at(-1)?.push(piece);
    else lines.push([piece]);
  }
  return rejoinRows(lines, marks);
}

/** Spreadsheets draw some cells after all the others. Such a cell goes back to its row, but a column of prose does not. */
function rejoinRows(lines: Piece[][], marks: Marks): Piece[][] {
  const rows = new Map<number, Piece[]>();
  const joined: Piece[][] = [];
  for (const line of lines) {
    const first = line[0] as Piece;
    const row = [0, 1, -1, 2, -2].map((offset) => rows.get(Math.round(first.y) + offset)).find(Boolean);
    if (row) {
      for (const piece of line) row.splice(row.findLastIndex(({ left }) => left <= piece.left) + 1, 0, piece);
      continue;
    }
    const isAfterGap = (piece: Piece, index: number): boolean =>
      piece.left - (line[index - 1]?.right ?? Infinity) > piece.size * columnGap;
    const isRow = line.filter(isAfterGap).length > 1 || bordersAcross(first, marks).length > 2;
    if (isRow) rows.set(Math.round(first.y), line);
    // A tall cell is drawn first, though its text stands lower than that of the row beside it.
    const rise = first.y - (joined.at(-1)?.[0]?.y ?? Infinity);
    joined.splice(joined.length - (isRow && rise > 0 && rise < first.size * 3 ? 1 : 0), 0, line);
  }
  return joined;
}

/** Where upright lines cross a piece's line, from left to right. A double line counts once. */
function bordersAcross({ y, size }: Piece, { upright }: Marks): number[] {
  return upright
    .filter(({ bottom, top }) => bottom < y + size / 3 && top > y + size / 3)
    .map(({ left }) => left)
    .sort((a, b) => a - b)
    .filter((x, index, all) => x - (all[index - 1] ?? -Infinity) > 4);
}

/** Puts a form's value in the line of its label, or else between the lines above and below it. */
export function insertField(lines: Piece[][], text: string, box: Box): void {
  const beside = lines.filter(([first]) => first && first.y > box.bottom - first.size / 2 && first.y < box.top);
  const line = beside.findLast(([first]) => (first?.left ?? 0) <= box.left) ?? beside[0];
  const { y = box.bottom, size = 10 } = line?.[0] ?? {};
  const piece = { text: ` ${text} `, left: box.left, right: box.right, y, size };
  if (line) line.splice(line.findLastIndex(({ left }) => left <= box.left) + 1, 0, piece);
  else lines.splice(lines.findLastIndex(([first]) => (first?.y ?? 0) > y) + 1, 0, [piece]);
}

/** `struckOut` holds what a reviewer has struck out, as opposed to lines that are drawn on the page. */
export function lineText(line: Piece[], marks: Marks, struckOut: Box[]): string {
  const main = line.reduce((largest, piece) => (piece.size > largest.size ? piece : largest));
  const { y, size } = main;
  const crossesMiddle = ({ bottom, top }: Box): boolean => Math.abs((bottom + top) / 2 - y - size * 0.33) < size * 0.22;
  // A chart's grid lines run behind text too, but begin and end away from it.
  const isOnText = (x: number): boolean => line.some(({ left, right }) => x > left - size && x < right + size);
  const strikes = [
    ...marks.level.filter((box) => crossesMiddle(box) && isOnText(box.left) && isOnText(box.right)),
    ...struckOut.filter(({ bottom, top }) => bottom < y + size / 3 && top > y + size / 3),
  ];
  const borders = bordersAcross(main, marks);

  const runs = line.flatMap((piece, index): Run[] => {
    const before = line[index - 1];
    // Counting the borders keeps a value under its heading when the cells before it are empty.
    const passed = borders.filter(
      (x) => x <= piece.left + 1 && x > (before ? before.left + 1 : (borders[0] as number)),
    );
    const gap = before ? (piece.left - before.right) / size : 0;
    const bars = passed.length || (gap > columnGap ? 1 : 0);
    const rise = piece.size < size * 0.9 && gap < wordGap * 2 && before ? (piece.y - y) / size : 0;
    const shift = rise > 0.2 ? "^" : rise < -0.07 ? "_" : undefined;
    const own = splitAtStrikes(piece, strikes, marks.widths).map((run): Run => ({ ...run, shift }));
    return [
      { text: bars > 0 ? " | ".repeat(bars) : Math.abs(gap) > (gap > 0 ? wordGap : 1) && !shift ? " " : "" },
      ...own,
    ];
  });
  return markedText(runs).replace(/ {2,}/g, " ").trim();
}

function splitAtStrikes({ text, left, right }: Piece, strikes: Box[], widths: Marks["widths"]): Run[] {
  if (strikes.length === 0) return [{ text }];
  const characters = [...text].map((character) => ({ character, width: widths.get(character) || 300 }));
  const scale = (right - left) / characters.reduce((sum, { width }) => sum + width, 0);
  let x = left;
  return characters.map(({ character, width }) => {
    const middle = x + (width * scale) / 2;
    x += width * scale;
    return { text: character, struck: strikes.some((box) => box.left <= middle && middle <= box.right) };
  });
}
