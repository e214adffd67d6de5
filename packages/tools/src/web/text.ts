import { isUtf8 } from "node:buffer";
import { decodeText } from "@kangae/formats";

export function mediaTypeOf(contentType: string): string {
  return contentType.replace(/;.*/s, "").trim().toLowerCase();
}

/** Decodes a body by its byte order mark, else its header, else its own declaration, else its look. */
export function decodeBody(bytes: Buffer, contentType: string): string {
  if (/^(efbbbf|fffe|feff)/.test(bytes.toString("hex", 0, 3))) return decodeText(bytes).text;
  const start = /html|xml|^$/i.test(contentType) ? bytes.toString("latin1", 0, 8192).replace(/<!--.*?-->/gs, "") : "";
  const labels = [
    /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1],
    /<(?:meta\s[^>]*charset|\?xml\s[^>]*encoding)\s*=\s*["']?(?!utf-16)([\w.:-]+)/i.exec(start)?.[1],
  ];
  const declared = labels.flatMap((label) => (label ? (decodeAs(label, bytes) ?? []) : []));
  // A server's default charset is often wrong for an old page, so a reading without damage is preferred.
  const clean = declared.find((text) => !text.includes("\ufffd"));
  if (clean !== undefined) return clean;
  try {
    return isUtf8(bytes) ? bytes.toString("utf8") : decodeText(bytes).text;
  } catch (error) {
    if (declared[0] === undefined) throw error;
    return declared[0];
  }
}

function decodeAs(label: string, bytes: Buffer): string | undefined {
  try {
    const decoder = new TextDecoder(label.replace(/^(cp|windows-)932$/i, "shift_jis"));
    // Without `stream`, some versions of Node read windows-1252 as Latin-1 and lose its quotes and its euro sign.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}
