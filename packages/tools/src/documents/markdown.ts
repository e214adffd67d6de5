import type { Block } from "./content.js";
import { readLines } from "./text.js";

const tableRule = /^(?=.*\|)(?=.*-)[\s|:-]+$/;

export function readMarkdown(source: string): Block[] {
  const lines = readLines(source);
  let section: string | undefined;
  let header: string | undefined;
  let inFence = false;
  return lines.map((line, index) => {
    if (/^\s*(```|~~~)/.test(line.text)) inFence = !inFence;
    const [, marks, title] = inFence ? [] : (/^ {0,3}(#{1,6})\s+(\S.*)/.exec(line.text) ?? []);
    section = title?.trim() ?? section;
    if (!line.text.includes("|")) header = undefined;
    if (!inFence && tableRule.test(line.text)) {
      header = unpadded(lines[index - 1]?.text ?? "");
      return { ...line, source: line.text, text: "", section };
    }
    const text = !inFence && line.text.startsWith("|") ? unpadded(line.text) : line.text;
    return { ...line, source: line.text, text, section, header, heading: marks?.length };
  });
}

/** The spaces that line up a table would only fill a passage. */
function unpadded(row: string): string {
  return row.replace(/ {2,}/g, " ");
}
