import { functions } from "./functions.js";
import { invalid } from "./numbers.js";

export const groupedNumber = /^[1-9]\d{0,2}(,\d{3})+(?!\d)(\.\d+)?/;

/**
 * For the bracket after `name`, tells whether the commas of something like 1,200 group its digits or separate
 * arguments. Where the rest of the bracket leaves both possible, that is an error.
 */
export function commaGroups(name: string, fromBracket: string): (number: string) => boolean {
  const [fewest, most] = functions.get(name)?.arity ?? [1, 1];
  if (most === 1) return () => true;
  const own = ownText(fromBracket);
  const hasSpacedComma = /,\s/.test(own);
  const hasBareSeparator = /,(?!\s|\d{3}(?!\d))/.test(own);
  return (number) => {
    // An argument does not begin with a zero, and these functions take no third.
    if (hasSpacedComma && (most === 2 || !/,[1-9]/.test(number))) return true;
    const isEvenList = /^\d{3},/.test(number);
    if (!hasSpacedComma && (fewest === 2 || hasBareSeparator || isEvenList)) return false;
    throw invalid(
      `In ${name}(), "${number}" is ambiguous: one number, or several? Write the numbers without thousands separators, and a space after each comma.`,
    );
  };
}

/** What a bracket holds, with each bracket inside it emptied. */
function ownText(fromBracket: string): string {
  let text = "";
  let depth = 0;
  for (const char of fromBracket) {
    if (char === ")" && --depth === 0) break;
    if (depth === 1) text += char;
    if (char === "(") depth++;
  }
  return text;
}
