import { oneLine } from "@kangae/core/helpers";

/** A stretch of text with the formatting that changes its meaning. */
export interface Run {
  text: string;
  struck?: boolean;
  /** `^` for superscript and `_` for subscript. */
  shift?: "^" | "_";
}

/** Without the marks, a struck-out 500 before 800 would read as 500800, and 10 to the power of 3 as 103. */
export function markedText(runs: Run[]): string {
  const joined: Run[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    if (last && !last.struck === !run.struck && last.shift === run.shift) last.text += run.text;
    else if (run.text) joined.push({ ...run });
  }
  return joined.map(({ text, struck, shift = "" }) => (struck || shift ? mark(text, struck, shift) : text)).join("");
}

/** Each line is marked by itself, so that a passage or a page that starts in the middle still shows it. */
function mark(text: string, struck: boolean | undefined, shift: string): string {
  return text.replace(/\S(?:.*\S)?/g, (line) => (struck ? `~~${shift}${line}~~` : shift + line));
}

export function withoutStruck(text: string): string {
  return text.includes("~~") ? text.replace(/~~.+?~~/g, "").trim() : text;
}

export function commentText(comment: string): string {
  return `[comment: ${oneLine(comment)}]`;
}
