import { firstFew } from "../../shared/text.js";
import { type Cell, columnLetters } from "./cells.js";
import type { Region } from "./layout.js";

/** What a person sees in a table on a sheet, and its text does not show. */
export function tableDoubts(region: Region, sheet: string): string[] {
  const rows = (numbers: number[]): string =>
    `row${numbers.length > 1 ? "s" : ""} ${firstFew(numbers.map(String), 12)} of sheet ${sheet}`;
  const [gap, headers] = [gapColumn(region), furtherHeaders(region)];
  const coloured = oddlyColoured(region).filter((number) => !headers.includes(number));
  return [
    gap &&
      `Two tables may stand side by side on sheet ${sheet}: the one from column ${gap} on was joined to the first.`,
    headers.length > 0 &&
      `Another table may start at ${rows(headers)}, which looks like a header but was read as data.`,
    coloured.length > 0 && `Not marked: the colour that sets apart cells in ${rows(coloured)}.`,
  ].filter((note) => typeof note === "string");
}

/** The first column after an empty one that has several named columns on each side. */
export function gapColumn({ header, isGraphPaper }: Region): string | undefined {
  const names = header?.names ?? [];
  const steps = names.slice(1).map(({ column }, index) => column - (names[index] as Cell).lastColumn);
  // Where most names stand apart, as on graph paper, a gap is only spacing.
  if (isGraphPaper || steps.filter((step) => step > 1).length * 2 > steps.length) return undefined;
  const after = names.slice(0, -1).find((_, index) => index > 1 && (steps[index - 1] as number) > 1);
  return after && columnLetters(after.column);
}

/** Rows of other words in the header's own style, which the rows around them lack. */
function furtherHeaders({ header, body }: Region): number[] {
  const names = header?.names ?? [];
  const isLikeHeader = ({ cells }: Region["body"][number]): boolean =>
    cells.filter(Boolean).length > 1 &&
    cells.every((cell) => !cell || (!cell.isValue && cell.style === names[0]?.style));
  const like = body.filter(isLikeHeader);
  if (!names[0]?.style || like.length * 2 >= body.length) return [];
  return like
    .filter(({ cells }) => cells.some((cell, index) => cell && cell.text !== names[index]?.text))
    .map(({ number }) => number);
}

/** Rows with a cell whose colour is not the usual one of its column. Stripes mean nothing. */
function oddlyColoured({ header, body }: Region): number[] {
  const usual = (header?.names ?? []).map((_, column) => {
    const counts = new Map([["", 0]]);
    for (const { cells } of body) {
      const colour = cells[column]?.colour;
      if (colour !== undefined) counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
  });
  const isOdd = body.map(({ cells }) =>
    cells.some((cell, at) => cell?.colour !== undefined && cell.colour !== usual[at]),
  );
  const isStriped = body.length > 4 && isOdd.every((odd, index) => odd !== isOdd[index - 1]);
  return isStriped ? [] : body.filter((_, index) => isOdd[index]).map(({ number }) => number);
}
