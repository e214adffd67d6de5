import { splitLines } from "../shared/text.js";
import type { Block } from "./content.js";

export function readLines(source: string): Block[] {
  return splitLines(source).map((text, index) => ({ text, at: { unit: "line", number: index + 1 } }));
}
