import { textOf } from "../messages.js";
import type { ToolResult } from "../types/tool.js";

/** Shared among the calls, each of which gets at least `MIN_SHARE`. */
const MAX_LENGTH = 12_000;
const MIN_SHARE = 200;

/** Tool calls as text for a prompt, one line each. Long arguments and results are cut short, but no call is left out. */
export function describeCalls(results: readonly ToolResult[]): string {
  const share = Math.max(MIN_SHARE, Math.floor(MAX_LENGTH / results.length));
  const shorten = (text: string): string =>
    text.length > share ? `${text.slice(0, share).toWellFormed()} [cut short]` : text;
  function line({ call, message, isError, uncertain, hidden }: ToolResult): string {
    const called = hidden ? call.name : `${call.name} ${shorten(JSON.stringify(call.input))}`;
    if (uncertain) return `- ${called} may or may not have taken effect`;
    if (hidden) return `- ${called} ${isError ? "failed" : "succeeded"}`;
    return `- ${called} ${isError ? "failed" : "gave"}: ${shorten(textOf(message))}`;
  }
  return results.map(line).join("\n");
}
