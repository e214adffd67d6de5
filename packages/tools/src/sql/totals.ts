import type { TableRow } from "@kangae/formats";
import { parseNumber } from "./values.js";

export interface Totals {
  /** Rows that repeat what others hold. */
  certain: Set<TableRow>;
  /** Rows that look like totals, but whose figures or label do not bear that out. */
  doubtful: TableRow[];
}

/** `plain` is a label that says only "total", `word` one that has the word in it, and `hint` one that may mean it. */
type Label = "plain" | "word" | "hint";

const plain = /^((grand|sub)?-?totals?|sum|summe|gesamt|総?合計|[総小中]?計)$/;
const word = /\b((sub-?)?totals?|sum|summe|gesamt|average|mean)\b|[合小総中累集]計|総[数額]|平均|[\s　]計$/i;
const hint = /計$|^(税[抜込]|[ご御]?(請求|見積)|差引)(後?(金?額|価格))?$|^(all|overall|全体|全[国社店].?)$/i;
const nestedTotals = 50;
const maxMeasures = 20;

export function findTotals(rows: TableRow[]): Totals {
  const sample = rows.slice(0, 100);
  const columns = (rows[0]?.cells ?? []).map((_, column) => column);
  const isNumeric = (column: number): boolean => {
    const filled = sample.map(({ cells }) => cells[column] ?? "").filter(Boolean);
    return filled.length > 0 && filled.filter((text) => amount(text) !== undefined).length * 2 >= filled.length;
  };
  // In a column that numbers the rows, 3 follows 1 and 2 without being their sum.
  const isCounter = (column: number): boolean =>
    sample.length > 3 &&
    sample.every(({ cells }, index) => Number(cells[column]) - index === Number(sample[0]?.cells[column]));
  const measures = columns.filter((column) => isNumeric(column) && !isCounter(column)).slice(-maxMeasures);
  const worded = columns.filter((column) => !isNumeric(column));
  const labels = new Map<TableRow, Label>();
  for (const row of rows) {
    const label = labelOf(row, worded);
    if (label) labels.set(row, label);
  }
  const certain = new Set<TableRow>();
  // A total stands below its rows, or in statistics often above them.
  if (labels.size > 0) for (const order of [rows, rows.toReversed()]) addSums(order, labels, measures, certain);
  for (const [row, label] of labels) {
    const [first = "", ...rest] = row.cells.filter(Boolean);
    const isPlaced = row === rows.at(-1) || /sub|小|中/i.test(first);
    if (label === "plain" && isPlaced && rest.every((text) => amount(text) !== undefined)) certain.add(row);
  }
  const hasFigure = ({ cells }: TableRow): boolean => measures.some((column) => amount(cells[column]) !== undefined);
  const named = rows.filter((row) => !certain.has(row) && (labels.get(row) ?? "hint") !== "hint" && hasFigure(row));
  const data = rows.filter((row) => !certain.has(row));
  return {
    certain,
    doubtful: [...new Set([...unnamedTotals(data, measures), ...runningTotals(data, measures), ...named])],
  };
}

function labelOf({ cells }: TableRow, worded: number[]): Label | undefined {
  let found: Label | undefined;
  // Later cells hold remarks, in which the word means nothing.
  const texts = cells.filter((text) => text && !/^[-+\d.,\s]+$/.test(text)).slice(0, 3);
  for (const text of texts.filter(({ length }) => length <= 60)) {
    const bare = text
      .normalize("NFKC")
      .replace(/[\s:*【】<>[\]()]/g, "")
      .toLowerCase();
    if (plain.test(bare)) return "plain";
    if (word.test(text) || word.test(bare)) found = "word";
    else if (hint.test(bare)) found ??= "hint";
  }
  return found ?? (worded.length > 0 && worded.every((column) => !cells[column]) ? "hint" : undefined);
}

/** Adds each labelled row that has the sum of the rows since the start, or since an earlier total. */
function addSums(rows: TableRow[], labels: Map<TableRow, Label>, measures: number[], certain: Set<TableRow>): void {
  const running = { count: 0, sums: measures.map(() => 0) };
  const start = structuredClone(running);
  const marks: (typeof running)[] = [];
  for (const row of rows) {
    const values = measures.map((column) => amount(row.cells[column]));
    const label = labels.get(row);
    const addsUp = (mark: typeof running): boolean => {
      const agreeing = values.filter((value, at) =>
        isSum(value, (running.sums[at] ?? 0) - (mark.sums[at] ?? 0)),
      ).length;
      const [filled, count] = [values.filter(Boolean).length, running.count - mark.count];
      if (label === "plain" || agreeing === 0) return agreeing > 0;
      // A clock, 時計, may well cost as much as the thing before it, and Total Recall sell as many copies.
      if (label === "hint") return count > 1 && agreeing * 2 > filled;
      return count > 1 ? agreeing * 2 >= filled : agreeing === filled;
    };
    if (label && (certain.has(row) || [start, ...marks.slice(-nestedTotals)].some(addsUp))) {
      certain.add(row);
      marks.push(structuredClone(running));
    } else {
      running.count++;
      running.sums = running.sums.map((sum, at) => sum + (values[at] ?? 0));
    }
  }
}

/** A first or last row that equals the sum of all the others, whatever it is called. */
function unnamedTotals(rows: TableRow[], measures: number[]): TableRow[] {
  if (rows.length < 4) return [];
  const sums = measures.map((column) => rows.reduce((sum, { cells }) => sum + (amount(cells[column]) ?? 0), 0));
  const holdsHalf = ({ cells }: TableRow): boolean =>
    measures.some((column, at) => isSum(amount(cells[column]), (sums[at] ?? 0) / 2));
  return [rows[0], rows.at(-1)].filter((row): row is TableRow => row !== undefined && holdsHalf(row));
}

/** Rows that leave out some of what the first row has, and equal the sum of all above, as a quotation's last lines do. */
function runningTotals(rows: TableRow[], measures: number[]): TableRow[] {
  const sums = measures.map(() => 0);
  return rows.filter(({ cells }, index) => {
    const values = measures.map((column) => amount(cells[column]));
    const addsUp = index > 1 && values.some((value, at) => isSum(value, sums[at] ?? 0));
    const isTotal = addsUp && cells.some((text, column) => !text && rows[0]?.cells[column]);
    if (!isTotal) for (const [at, value] of values.entries()) sums[at] = (sums[at] ?? 0) + (value ?? 0);
    return isTotal;
  });
}

function isSum(value: number | undefined, sum: number): boolean {
  return Boolean(value) && Math.abs((value as number) - sum) <= 0.005 + Math.abs(sum) * 1e-9;
}

function amount(text = ""): number | undefined {
  const parsed = text ? (parseNumber(text, "point") ?? parseNumber(text, "comma")) : undefined;
  return parsed && Number(parsed.digits);
}
