import { randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import { access, constants, mkdir, open, readFile, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { kangaeError } from "@kangae/core";
import { type DecodedText, decodeText } from "@kangae/formats";
import { formatOf } from "../documents/formats.js";

const maxFileBytes = 20 * 1024 * 1024;

export async function readTextFile(real: string): Promise<DecodedText> {
  const stats = await stat(real);
  checkIsFile(stats);
  if (stats.size > maxFileBytes) throw tooLarge();
  return decodeText(await readFile(real));
}

export function checkIsFile(stats: Stats): void {
  if (stats.isDirectory()) throw kangaeError("not_a_file", "That is a folder. Use list_files to see what it holds.");
  // Reading a pipe or a device would never end.
  if (!stats.isFile()) throw kangaeError("not_a_file", "That is not a regular file.");
}

/** Writes beside the file and renames, so that a crash leaves the old content or the new and never half. */
export async function writeAtomically(real: string, bytes: Uint8Array, signal: AbortSignal): Promise<void> {
  if (bytes.length > maxFileBytes && formatOf(real) !== "office") throw tooLarge();
  const before = await stat(real).catch(() => undefined);
  // A rename would replace a read-only file without complaint.
  if (before) await access(real, constants.W_OK);
  await mkdir(dirname(real), { recursive: true });
  const temporary = join(dirname(real), `.kangae-${randomUUID()}.tmp`);
  try {
    const file = await open(temporary, "wx", before?.mode);
    try {
      await file.writeFile(bytes);
      if (before) {
        // Only root may give a file away. For anyone else the new file is simply theirs.
        await file.chown(before.uid, before.gid).catch(() => undefined);
        await file.chmod(before.mode);
      }
      await file.sync();
    } finally {
      await file.close();
    }
    signal.throwIfAborted();
    await rename(temporary, real);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** `text` with the line end that `original` mostly uses. */
export function withLineEndsOf(original: string, text: string): string {
  const ends = original.match(/\r\n?|\n/g) ?? [];
  const count = (end: string): number => ends.filter((found) => found === end).length;
  const [usual = "\n"] = [...new Set(ends)].sort((a, b) => count(b) - count(a));
  return ends.length > 0 ? text.replace(/\r\n?|\n/g, usual) : text;
}

function tooLarge(): Error {
  return kangaeError("file_too_large", "The file is over the limit of 20 MB.");
}
