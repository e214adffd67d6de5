import { textOf } from "../messages.js";
import type { ToolResult } from "../types/tool.js";

const CALLS_AT_EACH_END = 25;

/** Tool calls as text for a prompt, with their whole arguments and results. Send it in a `reportMessage`. */
export function describeCalls(results: readonly ToolResult[]): string {
  function line(result: ToolResult): string {
    const { call, isError, uncertain, hidden } = result;
    const [input, output] = textsOf(result);
    const called = hidden ? call.name : `${call.name} ${input}`;
    if (uncertain) return `- ${called} may or may not have taken effect`;
    if (hidden) return `- ${called} ${isError ? "failed" : "succeeded"}`;
    return `- ${called} ${isError ? "failed" : "gave"}: ${output}`;
  }
  return results.map(line).join("\n");
}

export function textsOf({ call, message, whole }: ToolResult): [input: string, output: string] {
  return [JSON.stringify(call.input), whole ?? textOf(message)];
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
