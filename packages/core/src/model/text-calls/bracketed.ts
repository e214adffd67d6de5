export const CLOSERS: Record<string, string> = { "[": "]", "(": ")", "{": "}", "［": "］" };

export interface Argument {
  argument: string;
  /** The argument's end was seen: a closing bracket, or a later line. */
  closed: boolean;
  end: number;
}

/** Quotes count only in JSON: in `Search[O'Hare]` an apostrophe opens nothing. */
export function readBracketed(
  text: string,
  start: number,
  nextLabel: number | undefined,
  isJson: boolean = /^[[(]?\s*\{/.test(text.slice(start, start + 8)),
): Argument {
  const opener = text[start] ?? "";
  const inner = opener === "{" ? 0 : 1;
  let depth = 0;
  let quote: string | undefined;
  for (let index = start; index < text.length; index++) {
    const char = text[index];
    if (quote) {
      if (char === "\\") index++;
      else if (char === quote) quote = undefined;
    } else if (isJson && (char === '"' || char === "'")) {
      quote = char;
    } else if (char === opener) {
      depth++;
    } else if (char === CLOSERS[opener] && --depth === 0) {
      return { argument: text.slice(start + inner, index + 1 - inner), closed: true, end: index + 1 };
    }
  }
  const end = nextLabel ?? text.length;
  return { argument: text.slice(start + inner, end), closed: false, end };
}
