import { textOf } from "../messages.js";
import type { ToolResult } from "../types/tool.js";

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
