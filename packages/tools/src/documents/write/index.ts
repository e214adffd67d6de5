import { unzip } from "../office/package.js";
import { parseMarkdown } from "./markdown.js";
import { pack } from "./seal.js";

/** A workbook or a Word document made from Markdown, and how many tables it has. */
export async function writeDocument(
  markdown: string,
  kind: "xlsx" | "docx",
): Promise<{ bytes: Uint8Array; tables: number }> {
  const items = parseMarkdown(markdown);
  const write = kind === "xlsx" ? (await import("./xlsx.js")).writeXlsx : (await import("./docx.js")).writeDocx;
  return { bytes: pack(unzip(await write(items)), true), tables: items.filter((item) => item.kind === "table").length };
}
