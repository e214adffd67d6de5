import type { ToolSpec } from "./types/model.js";

/** The worked examples whose steps use only these tools, because a model that is shown a tool tries to use it. */
export function examplesFor<Example extends { steps: readonly { tool: string }[] }>(
  tools: readonly Pick<ToolSpec, "name">[],
  examples: readonly Example[],
): Example[] {
  const names = new Set(tools.map(({ name }) => name));
  return examples.filter(({ steps }) => steps.every(({ tool }) => names.has(tool)));
}
