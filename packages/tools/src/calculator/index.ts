import { type ActionTool, checkOptions, type ToolContext } from "@kangae/core";
import { inPool } from "../pool/index.js";
import { argumentsSchema } from "../shared/options.js";
import { calculate, isCostly } from "./evaluate.js";

/** The `calculator` tool: decimal arithmetic on a parsed expression. */
export function calculator(options: Record<never, never> = {}): ActionTool<{ expression: string }> {
  checkOptions("calculator", options, {});
  return {
    name: "calculator",
    description: "Calculate a math expression, such as (12.5 + 7) * 3 or sqrt(2) ^ 3.",
    input: argumentsSchema({ expression: { type: "string" } }),
    effect: "read",
    timeoutMs: 10_000,
    execute: ({ expression }: { expression: string }, context?: ToolContext): string | Promise<string> =>
      isCostly(expression) ? inPool("calculate", [expression], context?.signal) : calculate(expression),
  };
}
