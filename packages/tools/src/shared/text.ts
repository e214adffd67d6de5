import { clip } from "@kangae/core/helpers";

/** Cuts `text` to `length` characters and says how much is missing. */
export function clipValue(text: string, length: number): string {
  return clip(text, length, `… (${text.length - length} more characters)`);
}

/** Cuts a whole result, and says so on a line of its own. */
export function clipResult(text: string, length: number): string {
  return clip(text, length, `\n[Cut at ${length} characters]`);
}

/** Splits at Windows, Unix and old Mac line ends. A final line end starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** As many leading lines as fit in `length` characters, and always at least one. */
export function linesWithin(lines: string[], length: number): string[] {
  let used = 0;
  const end = lines.findIndex((line, index) => {
    used += line.length + 1;
    return index > 0 && used > length;
  });
  return end < 0 ? lines : lines.slice(0, end);
}

/** The first `count` of a list, and how many more there are. */
export function firstFew(items: string[], count: number, separator = ", "): string {
  const more = items.length > count ? ` and ${items.length - count} more` : "";
  return items.slice(0, count).join(separator) + more;
}
