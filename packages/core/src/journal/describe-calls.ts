import { textOf } from "../messages.js";
import type { ToolResult } from "../types/tool.js";

/** Shared among the calls, each of which gets at least `MIN_SHARE`. */
const MAX_LENGTH = 12_000;
const MIN_SHARE = 200;
const CALLS_AT_EACH_END = 25;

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

/** For a program, which may have made thousands: the first and last calls, and a count of those between. */
export function describeEnds(results: readonly ToolResult[]): string {
  const between = results.slice(CALLS_AT_EACH_END, -CALLS_AT_EACH_END);
  if (between.length === 0) return describeCalls(results);
  const counts = new Map<string, number>();
  for (const { call, isError, uncertain } of between) {
    const kind = `${call.name} that ${uncertain ? "may or may not have taken effect" : isError ? "failed" : "succeeded"}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  return [
    describeCalls(results.slice(0, CALLS_AT_EACH_END)),
    `- then, not listed here, ${[...counts].map(([kind, count]) => `${count} to ${kind}`).join(", ")}`,
    describeCalls(results.slice(-CALLS_AT_EACH_END)),
  ].join("\n");
}
