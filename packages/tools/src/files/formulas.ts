import { kangaeError } from "@kangae/core";
import { readTable } from "@kangae/formats";
import { clipValue } from "../shared/text.js";

const sampleLines = 200;
const onlySigns = /^[-+=@\s]+$/;
/** A signed number with its currency or unit, or a phone number. Neither can name a cell or a function. */
const figure =
  /^[-+] ?\p{Sc}?[\d ().,-]*[\d)](?:e[-+]?\d+| ?(?:ext\.?|x|内線) ?\d+|[\p{L}\p{Sc}%°. ]*(?:\/\p{L}+)?)$/iu;

/** Refuses to add a cell to a CSV or TSV file that a spreadsheet would run. Those that the file already has may stay. */
export function refuseNewFormulas(path: string, before: string, after: string): void {
  const usual = /\.csv$/i.test(path) ? "," : /\.tsv$/i.test(path) ? "\t" : undefined;
  if (!usual) return;
  const known = new Set(formulasIn(before, usual));
  const added = formulasIn(after, usual).find((cell) => !known.has(cell));
  if (added === undefined) return;
  throw kangaeError(
    "formula_refused",
    `A spreadsheet would run the cell ${JSON.stringify(clipValue(added, 60))} as a formula, so nothing was written. ` +
      "Write its result, start it with an apostrophe, or write an .xlsx file, in which it stays text.",
  );
}

function formulasIn(text: string, usual: string): string[] {
  const own = separatorOf(text) ?? usual;
  const isFormula = (cell: string): boolean => /^[-+=@]/.test(cell) && !onlySigns.test(cell) && !figure.test(cell);
  // A spreadsheet may split at the extension's separator, whichever one the file uses.
  const missplit = own === usual ? [] : cellsOf(text, usual).filter((cell) => cell.startsWith("="));
  return [...cellsOf(text, own), ...missplit].filter(isFormula);
}

function separatorOf(text: string): string | undefined {
  try {
    return readTable(text.split("\n", sampleLines).join("\n")).separator;
  } catch {
    return /[,;\t]/.exec(text)?.[0];
  }
}

/** Splits as a spreadsheet does, which opens even a file whose rows or quotes do not match up. */
function cellsOf(text: string, separator: string): string[] {
  const code = separator.charCodeAt(0).toString(16).padStart(4, "0");
  const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"?)?([^\\u${code}\\r\\n]*)[^]?`, "g");
  return Array.from(text.matchAll(cell), ([, quoted = "", rest]) => (quoted + rest).normalize("NFKC").trim());
}
