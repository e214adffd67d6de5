// The records and strings of Excel 97-2003, as [MS-XLS] lays them out.
import type { Run } from "../runs.js";

export interface BiffRecord {
  id: number;
  data: Buffer;
  /** The data of the CONTINUE records that follow it. */
  more: Buffer[];
}

export type Font = Omit<Run, "text">;

const CONTINUE = 0x3c;
export const BOF = 0x809;
const EOF = 0x0a;

/** The records of the workbook's globals or of one sheet, without those of the charts inside it. */
export function* substream(stream: Buffer, start: number): Generator<BiffRecord> {
  let depth = 0;
  let at = start;
  const next = (): Buffer => {
    const end = at + 4 + stream.readUInt16LE(at + 2);
    const data = stream.subarray(at + 4, end);
    at = end;
    return data;
  };
  do {
    const record: BiffRecord = { id: stream.readUInt16LE(at), data: next(), more: [] };
    while (at + 4 <= stream.length && stream.readUInt16LE(at) === CONTINUE) record.more.push(next());
    if (record.id === BOF) depth++;
    if (depth === 1) yield record;
    if (record.id === EOF) depth--;
  } while (depth > 0);
}

/** Reads across the ends of records. */
export interface Cursor {
  bytes(count: number): Buffer;
  /** `count` characters, after a byte of flags if `isWide` is not given. */
  characters(count: number, isWide?: boolean): string;
}

export function cursorOver(chunks: Buffer[], start = 0): Cursor {
  let [index, at] = [0, start];
  const take = (most: number): Buffer => {
    if (at >= (chunks[index]?.length ?? 0)) [index, at] = [index + 1, 0];
    const piece = chunks[index]?.subarray(at, at + most);
    if (!piece) throw new RangeError("A record ends too soon.");
    at += piece.length;
    return piece;
  };
  const isWideNext = (): boolean => (take(1).readUInt8() & 1) === 1;
  return {
    bytes(count: number): Buffer {
      const pieces: Buffer[] = [];
      for (let left = count; left > 0; left -= pieces.at(-1)?.length ?? 0) pieces.push(take(left));
      return Buffer.concat(pieces);
    },
    characters(count: number, isWide = isWideNext()): string {
      let [text, wide] = ["", isWide];
      while (text.length < count) {
        // Each record that a string runs on into says again how wide its characters are.
        if (at >= (chunks[index]?.length ?? 0)) wide = isWideNext();
        text += take((count - text.length) * (wide ? 2 : 1)).toString(wide ? "utf16le" : "latin1");
      }
      return text;
    },
  };
}

/** A string that starts with its length in two bytes. */
export function stringAt({ data, more }: BiffRecord, offset: number): string {
  return cursorOver([data, ...more], offset + 2).characters(data.readUInt16LE(offset));
}

export function sharedStrings({ data, more }: BiffRecord, fonts: Font[]): Run[][] {
  const cursor = cursorOver([data, ...more], 8);
  const strings: Run[][] = [];
  for (let left = data.readUInt32LE(4); left > 0; left--) {
    const head = cursor.bytes(3);
    const flags = head.readUInt8(2);
    const runCount = flags & 8 ? cursor.bytes(2).readUInt16LE() : 0;
    const readingBytes = flags & 4 ? cursor.bytes(4).readUInt32LE() : 0;
    const text = cursor.characters(head.readUInt16LE(), (flags & 1) === 1);
    strings.push(splitRuns(text, cursor.bytes(runCount * 4), 4, fonts));
    cursor.bytes(readingBytes);
  }
  return strings;
}

/** The text of a comment or a text box, which follows its record. */
export function objectText({ data, more }: BiffRecord, fonts: Font[]): Run[] {
  const length = data.readUInt16LE(10);
  if (length === 0) return [];
  const cursor = cursorOver(more);
  return splitRuns(cursor.characters(length), cursor.bytes(data.readUInt16LE(12)), 8, fonts);
}

/** `changes` lists, in `size` bytes each, where a font starts and which it is. */
function splitRuns(text: string, changes: Buffer, size: number, fonts: Font[]): Run[] {
  const runs: Run[] = [];
  let [start, font] = [0, undefined as Font | undefined];
  for (let at = 0; at + size <= changes.length; at += size) {
    const end = Math.max(start, changes.readUInt16LE(at));
    runs.push({ text: text.slice(start, end), ...font });
    [start, font] = [end, fonts[changes.readUInt16LE(at + 2)]];
  }
  return [...runs, { text: text.slice(start), ...font }];
}

/** Excel's short form of a number: 30 bits of an integer or of a double, perhaps times 100. */
export function shortNumber(bits: number): number {
  const double = Buffer.alloc(8);
  double.writeInt32LE(bits & ~3, 4);
  return (bits & 2 ? bits >> 2 : double.readDoubleLE()) / (bits & 1 ? 100 : 1);
}
