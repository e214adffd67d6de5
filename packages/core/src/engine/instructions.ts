import { errorInfo, kangaeError } from "../errors.js";
import type { Instructions, RunContext } from "../types/run-context.js";

export function instructionsFor(context: RunContext, instructions: Instructions | undefined): string | undefined {
  if (typeof instructions !== "function") return instructions;
  let text: unknown;
  try {
    text = instructions(context);
  } catch (error) {
    throw kangaeError("instructions_failed", `The instructions function threw: ${errorInfo(error, "").message}`, error);
  }
  if (typeof text === "string") return text;
  // An async function's rejection would otherwise end the process.
  Promise.resolve(text).catch(() => {});
  throw kangaeError("instructions_failed", "The instructions function must return a string, and cannot be async.");
}
