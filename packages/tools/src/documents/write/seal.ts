import { zipSync } from "fflate";

/** An arbitrary time on every entry marks a file as ours. Any program that saves the file again puts its own. */
const mtime = "2001-02-03T04:05:06";
const timeField = { start: 10, end: 14 };

export function pack(entries: Record<string, Uint8Array>, isOurs: boolean): Uint8Array {
  const files = Object.entries(entries).filter(([name]) => !name.endsWith("/"));
  return zipSync(Object.fromEntries(files), isOurs ? { mtime } : {});
}

/** Whether the file was made from Markdown here, and so holds nobody's layout or later changes. */
export function isOurs(bytes: Uint8Array): boolean {
  const time = (zip: Uint8Array): Buffer => Buffer.from(zip.subarray(timeField.start, timeField.end));
  return time(bytes).equals(time(pack({ sample: new Uint8Array() }, true)));
}
