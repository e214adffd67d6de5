import { createContext, Script } from "node:vm";
import { kangaeError } from "@kangae/core";

const matchTimeoutMs = 2000;

// A regular expression can backtrack for hours, and a script's timeout interrupts it without ending the thread.
const matching = new Script("texts.map((text) => text.search(pattern))");
const context = createContext({});

/** Where the pattern first matches in each text, or -1. */
export function positions(texts: string[], pattern: RegExp): number[] {
  try {
    return matching.runInContext(Object.assign(context, { texts, pattern }), { timeout: matchTimeoutMs });
  } catch (error) {
    throw kangaeError("invalid_pattern", "The pattern takes too long to match. Use a simpler one.", error);
  } finally {
    context.texts = undefined;
  }
}
