import { extractAnswer, plainText } from "@kangae/formats/answers";

export const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** `B`, `(b)`, `Option B`, `B. blue` and `blue (B)`, but not `A blue pen`. */
const LEADING = /^(?:(?:option|choice) |選択肢)?[(「]?([a-z])(?:[)」.:、]\s*|$|(?=です))/i;
const TRAILING = /\(([A-Z])\)\.?$/;
const HEDGE = /^(?:or|and) \(?[A-Z]\b|\b[A-Z]\)? (?:or|and)$/;

/** The text of the choice that a reply names by its letter. Any other reply is left as it is. */
export function chosenText(reply: string, choices: readonly string[]): string {
  const line = plainText(extractAnswer(reply)).split("\n", 1)[0]?.trim() ?? "";
  // A choice such as "E. coli" begins as a letter does.
  if (line.length > 2 && choices.includes(line.replace(/\.$/, ""))) return reply;
  const [label = "", letter = ""] = TRAILING.exec(line) ?? LEADING.exec(line) ?? [];
  const chosen = choices[LETTERS.indexOf(letter.toUpperCase())];
  const rest = line.replace(label, "").replace(/\.$/, "").trim();
  const namesAnother = (rest !== chosen && choices.includes(rest)) || HEDGE.test(rest);
  if (chosen === undefined) return reply;
  return namesAnother ? "" : chosen;
}
