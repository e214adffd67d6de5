import { lstatSync } from "node:fs";
import { extname, resolve } from "node:path";
import { kangaeError } from "@kangae/core";
import { type DecodedText, encodeText } from "@kangae/formats";
import { type Area, locate, shownPath } from "./area.js";
import { refuseNewFormulas } from "./formulas.js";
import { writeOffice } from "./office.js";
import { readTextFile, withLineEndsOf, writeAtomically } from "./text-file.js";

export interface WriteInput {
  path: string;
  content: string;
}

export interface EditInput {
  path: string;
  old_text: string;
  new_text: string;
  all?: boolean;
}

/** Text under one of these names would be a file that its program cannot open. */
const binaryExtensions = new Set(
  `xls xlsx xlsm xlsb xlt xltx xltm doc docx docm dotx dotm ppt pptx pptm ppsx potx odt ods odp pdf xps xdw jtd pages
   numbers epub msg vsd vsdx png jpg jpeg gif bmp tif tiff webp avif heic ico psd mp3 wav flac ogg m4a mp4 mov avi mkv
   webm zip gz tgz bz2 xz zst 7z rar lzh tar jar exe dll so dylib wasm class msi dmg iso db sqlite sqlite3 mdb accdb
   parquet ttf otf woff woff2`.split(/\s+/),
);

const newFile: DecodedText = { text: "", encoding: "utf-8", bom: false };

/** Replacing a file keeps its encoding and line ends. A file that is not text is never replaced. */
export async function writeWhole(area: Area, { path, content }: WriteInput, signal: AbortSignal): Promise<string> {
  if (path.endsWith("/")) {
    throw kangaeError("not_a_file", "That names a folder. Name a file in it, and the folder will be made.");
  }
  const real = locate(area, path);
  if (/\.(xlsx|docx)$/i.test(real)) return writeOffice(real, path, content, signal);
  refuseBinary(real, "Write .xlsx, .docx or a text format such as .md or .csv.");
  const before = await readTextFile(real).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    return newFile;
  });
  await save(real, before, withLineEndsOf(before.text, content), signal);
  const isLink = lstatSync(resolve(area.root, path), { throwIfNoEntry: false })?.isSymbolicLink();
  return `${before === newFile ? "Created" : "Replaced"} ${isLink ? `${shownPath(area, real)}, which ${path} links to` : path}.`;
}

export async function edit(area: Area, input: EditInput, signal: AbortSignal): Promise<string> {
  const { path, old_text, new_text, all } = input;
  const real = locate(area, path);
  refuseBinary(real, "Use fill_cells for a workbook, or write the whole file again with write_file.");
  const before = await readTextFile(real);
  const kept = splitAround(before.text, old_text);
  const count = kept.length - 1;
  if (count === 0)
    throw kangaeError("text_not_found", "old_text is not in the file. Read it and copy the text exactly.");
  if (count > 1 && !all) {
    throw kangaeError(
      "text_not_unique",
      `old_text occurs ${count} times. Include more of the text around it, or set all.`,
    );
  }
  await save(real, before, kept.join(withLineEndsOf(before.text, new_text)), signal);
  return `Made ${count} ${count === 1 ? "change" : "changes"} in ${path}.`;
}

async function save(real: string, before: DecodedText, text: string, signal: AbortSignal): Promise<void> {
  refuseNewFormulas(real, before.text, text);
  await writeAtomically(real, encodeText(text, before), signal);
}

function refuseBinary(real: string, advice: string): void {
  const extension = extname(real).toLowerCase();
  if (binaryExtensions.has(extension.slice(1)))
    throw kangaeError("binary_format", `${extension} is not a text format. ${advice}`);
}

/** Splits at each occurrence of `wanted`, whatever its line ends, and leaves those of the other lines as they are. */
function splitAround(text: string, wanted: string): string[] {
  const needle = wanted.replace(/\r\n?/g, "\n");
  const pieces = text.replace(/\r\n?/g, "\n").split(needle);
  let position = 0;
  const advance = (characters: number): number => {
    for (let step = 0; step < characters; step++) position += text.startsWith("\r\n", position) ? 2 : 1;
    return position;
  };
  return pieces.map((piece, index) => text.slice(advance(index > 0 ? needle.length : 0), advance(piece.length)));
}
