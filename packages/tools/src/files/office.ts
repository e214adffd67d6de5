import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { kangaeError } from "@kangae/core";
import { containerOf } from "../documents/formats.js";
import { checkFileSize } from "../documents/limits.js";
import type { Filling } from "../documents/write/fill.js";
import { firstFew } from "../shared/text.js";
import { type Area, locate } from "./area.js";
import { checkIsFile, writeAtomically } from "./text-file.js";

export interface FillInput {
  path: string;
  sheet?: string;
  cells: Filling[];
  save_as?: string;
}

/** Makes a workbook or a Word document. Markdown cannot hold a person's layout, so their file is never replaced. */
export async function writeOffice(real: string, path: string, content: string, signal: AbortSignal): Promise<string> {
  const [{ writeDocument }, { isOurs }] = await Promise.all([
    import("../documents/write/index.js"),
    import("../documents/write/seal.js"),
  ]);
  const kind = extname(real).toLowerCase() === ".xlsx" ? "xlsx" : "docx";
  const before = await readIfPresent(real);
  if (before && containerOf(before) && !isOurs(before)) {
    const other = kind === "xlsx" ? ", or use fill_cells" : "";
    throw kangaeError(
      "not_replaceable",
      `${path} was saved by another program, and would lose its layout. Write to a new name${other}.`,
    );
  }
  const { bytes, tables } = await writeDocument(content, kind);
  await writeAtomically(real, bytes, signal);
  const advice =
    tables === 0 && kind === "xlsx" ? " For cells, write a Markdown table with |---| under its header." : "";
  return `${before ? "Replaced" : "Created"} ${path}, with ${tables} ${tables === 1 ? "table" : "tables"}.${advice}`;
}

export async function fill(
  area: Area,
  { path, sheet, cells, save_as }: FillInput,
  signal: AbortSignal,
): Promise<string> {
  const real = locate(area, path);
  const destination = save_as ? locate(area, save_as) : real;
  const extension = extname(real).toLowerCase();
  const template = await readBytes(real);
  if (!/^\.xls[xm]$/.test(extension) || containerOf(template) !== "zip") {
    throw kangaeError(
      "not_a_workbook",
      "Only an .xlsx or .xlsm workbook with no password can be filled in. Ask for one.",
    );
  }
  if (extname(destination).toLowerCase() !== extension)
    throw kangaeError("not_a_workbook", `save_as must end in ${extension}.`);
  if (destination !== real && (await stat(destination).catch(() => undefined))) {
    throw kangaeError("not_replaceable", `${save_as} exists. Give it as path to fill in more, or choose a new name.`);
  }
  const { fillCells } = await import("../documents/write/fill.js");
  const filled = await fillCells(template, sheet, cells);
  await writeAtomically(destination, filled.bytes, signal);
  const pending = filled.formulas > 0 ? " Its formulas have no results until a spreadsheet program opens it." : "";
  const asText =
    filled.asText.length > 0
      ? ` Stored as text, which formulas do not add up: ${firstFew(filled.asText, 30)}. Give plain digits, with % for a percentage, and dates as 2024-04-01.`
      : "";
  return `Filled ${firstFew(filled.addresses, 30)} on sheet ${filled.sheet} of ${save_as || path}.${asText}${pending}`;
}

async function readBytes(real: string): Promise<Uint8Array> {
  const stats = await stat(real);
  checkIsFile(stats);
  checkFileSize(stats.size);
  return readFile(real);
}

function readIfPresent(real: string): Promise<Uint8Array | undefined> {
  return readBytes(real).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    return undefined;
  });
}
