import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { kangaeError } from "@kangae/core";
import iconv from "iconv-lite";
import { readsAsShiftJis } from "./shift-jis.js";

export interface TextFormat {
  /** Such as `utf-8`, `utf-16le`, `shift_jis`, `euc-jp` or `windows-1252`, or the one that was declared. */
  encoding: string;
  /** Whether the bytes start with a byte order mark. */
  bom: boolean;
}

export interface DecodedText extends TextFormat {
  /** Without the byte order mark, and with line ends as they were. */
  text: string;
  /** Set when the bytes say too little about their encoding. Tell whoever reads the text. */
  doubt?: string;
}

/** The detector's names and ours. With every encoding on offer, it takes short EUC-JP files for Chinese. */
const encodings: Record<string, string> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16": "utf-16",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp932: "shift_jis",
  euc_jis_2004: "euc-jp",
  cp949: "euc-kr",
  cp1251: "windows-1251",
  cp1252: "windows-1252",
};
const sureEnough = 0.1;
/** With fewer bytes outside ASCII, the detector is often sure and wrong. */
const enoughBytes = 8;

/**
 * Decodes a text file. Throws `not_text` for binary data and `unknown_encoding` for bytes that do not decode.
 * A `declared` charset is used only for bytes that are not Unicode, because labels outlive a conversion to UTF-8.
 */
export function decodeText(bytes: Uint8Array, declared?: string): DecodedText {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // Plain UTF-8 is spared the tenth of a second that the detector takes to load.
  const isPlain = isUtf8(buffer) && !buffer.includes(0) && !buffer.includes("\x1b$B");
  const { encoding, isSure } = isPlain ? { encoding: "utf-8", isSure: true } : detect(buffer, declared);
  const marked = iconv.decode(buffer, encoding, { stripBOM: false });
  const isDamaged = encoding === "utf-8" ? !isUtf8(buffer) : marked.includes("\ufffd");
  if (isDamaged) {
    const line = marked.slice(0, marked.indexOf("\ufffd")).split(/\r\n?|\n/).length;
    throw kangaeError("unknown_encoding", `Line ${line} is damaged or in an unknown encoding. Save the file as UTF-8.`);
  }
  if (encoding.startsWith("utf-16") && (buffer.length % 2 === 1 || !marked.isWellFormed())) throw notText();
  const bom = marked.startsWith("\ufeff");
  const doubt = `Its encoding was guessed to be ${encoding}. If the text is garbled, it must be saved as UTF-8.`;
  return { text: marked.slice(bom ? 1 : 0), encoding, bom, ...(isSure ? {} : { doubt }) };
}

/** The reverse of `decodeText`. Throws `unencodable_text` when the encoding lacks one of the characters. */
export function encodeText(text: string, { encoding, bom }: TextFormat): Uint8Array {
  const survives = (part: string): boolean =>
    iconv.decode(iconv.encode(part, encoding), encoding, { stripBOM: false }) === part;
  if (!survives(text)) {
    const lost = [...new Set(text)].find((character) => !survives(character));
    throw kangaeError("unencodable_text", `"${lost}" cannot be written in ${encoding}. Use another character.`);
  }
  return iconv.encode(text, encoding, { addBOM: bom });
}

function detect(buffer: Buffer, declared: string | undefined): { encoding: string; isSure: boolean } {
  const { chardet }: typeof import("jschardet") = createRequire(import.meta.url)("jschardet");
  // The detector looks only at the start, and in a long export the first name may come late.
  const telling = buffer.findIndex((byte) => byte === 0 || byte === 0x1b || byte > 0x7f);
  const sample = buffer.subarray(telling - (telling % 1024));
  const found = chardet.detect(sample, { includeEncodings: Object.keys(encodings), compatNames: false });
  const encoding = encodings[found.encoding ?? ""];
  if (!encoding) throw notText();
  if (encoding === "utf-16") return { encoding: buffer[0] === 0xff ? "utf-16le" : "utf-16be", isSure: true };
  if (encoding.startsWith("utf-16")) return { encoding, isSure: true };
  // As in browsers, a Latin-1 label means Windows-1252.
  const label = declared?.toLowerCase().replace(/^(iso-8859-1|latin1)$/, "windows-1252");
  const isFew = sample.filter((byte) => byte > 0x7f).length < enoughBytes;
  if (encoding === "utf-8" && (!isFew || isUtf8(buffer))) return { encoding, isSure: true };
  if (label && !label.startsWith("utf") && iconv.encodingExists(label)) return { encoding: label, isSure: true };
  // Other scripts pass for EUC-JP or a Windows code page, but seldom for Shift_JIS.
  if (encoding === "shift_jis") return { encoding, isSure: true };
  if (readsAsShiftJis(sample)) return { encoding: "shift_jis", isSure: false };
  return { encoding, isSure: !isFew && found.confidence >= sureEnough };
}

function notText(): Error {
  return kangaeError("not_text", "The file is binary or damaged, not text. If it is text, save it as UTF-8.");
}
