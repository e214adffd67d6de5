import { readFile, stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import type { ContentPart, FilePart } from "@kangae/core";
import { decodeText } from "@kangae/formats";
import { usageError } from "./exit.js";
import { printStatus } from "./view/output.js";

const MAX_STDIN_BYTES = 10_000_000;
const MAX_IMAGE_BYTES = 5 * 1024 * 1024;
const MAX_FILE_BYTES = 10 * 1024 * 1024;
const IMAGE_TYPES: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
};

/** The words on the command line, followed by stdin when there are none or one of them is `-`. */
export async function readTask(
  positionals: string[],
  { image = [], file = [] }: { image?: string[]; file?: string[] },
): Promise<(ContentPart | FilePart)[]> {
  const words = positionals.filter((word) => word !== "-").join(" ");
  const wantsStdin = positionals.includes("-") || (positionals.length === 0 && !process.stdin.isTTY);
  const text = [words, wantsStdin ? await readStdin() : ""].filter(Boolean).join("\n\n").trim();
  if (!text) throw usageError('There is no task. Write kangae run "task", or pipe it in.');
  return [{ type: "text", text }, ...(await Promise.all([...image.map(readImage), ...file.map(readAttachment)]))];
}

async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_STDIN_BYTES) throw usageError("The task on stdin is over 10 MB. Put it in a folder and use --docs.");
    chunks.push(chunk);
  }
  try {
    const { text, doubt } = decodeText(Buffer.concat(chunks));
    if (doubt) printStatus(`Warning: the task on stdin: ${doubt}`);
    return text;
  } catch (error) {
    throw usageError(`The task on stdin cannot be read: ${(error as Error).message}`);
  }
}

async function readImage(file: string): Promise<ContentPart> {
  const mediaType = IMAGE_TYPES[extname(file).toLowerCase()];
  if (!mediaType) throw usageError(`--image takes a PNG, JPEG, GIF or WebP file, not ${file}.`);
  const found = await stat(file).catch(() => undefined);
  if (!found?.isFile()) throw usageError(`There is no image at ${file}.`);
  if (found.size > MAX_IMAGE_BYTES) throw usageError(`${file} is over the limit of 5 MB. Make it smaller.`);
  return { type: "image", mediaType, data: await readFile(file, "base64") };
}

async function readAttachment(file: string): Promise<ContentPart | FilePart> {
  if (IMAGE_TYPES[extname(file).toLowerCase()]) return readImage(file);
  const found = await stat(file).catch(() => undefined);
  if (!found?.isFile()) throw usageError(`There is no file at ${file}.`);
  if (found.size === 0) throw usageError(`${file} is empty.`);
  if (found.size > MAX_FILE_BYTES)
    throw usageError(`${file} is over the limit of 10 MB. Put it in a folder and use --docs.`);
  return { type: "file", name: basename(file), data: await readFile(file, "base64") };
}
