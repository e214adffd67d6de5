import { kangaeError } from "../errors.js";
import type { Run } from "../types/strategy.js";
import type { Tool } from "../types/tool.js";
import { type CompiledSchema, compileSchema } from "../values/schema.js";

/** The most that every provider accepts. */
const MAX_TOOLS = 128;
const EFFECTS = ["read", "idempotent", "write"];

export interface PreparedTool {
  tool: Tool;
  spec: Run["tools"][number];
  schema: CompiledSchema;
  isAgent: boolean;
}

/** The flows that run an agent. Known by the function, so that a copy of the tool with other options is one too. */
export const agentFlows = new WeakSet<object>();

const prepared = new WeakMap<Tool, PreparedTool>();

export function prepareTools(tools: readonly Tool[]): Map<string, PreparedTool> {
  if (!Array.isArray(tools)) throw invalid("`tools` must be an array.");
  if (tools.length > MAX_TOOLS) throw invalid(`There are ${tools.length} tools, and models take ${MAX_TOOLS} at most.`);
  const byName = new Map<string, PreparedTool>();
  for (const tool of tools) {
    const ready = prepared.get(tool) ?? prepareTool(tool);
    if (byName.has(tool.name)) throw invalid(`Two tools are named "${tool.name}". Rename one.`);
    prepared.set(tool, ready);
    byName.set(tool.name, ready);
  }
  return byName;
}

function prepareTool(tool: Tool): PreparedTool {
  if (Array.isArray(tool)) throw invalid("`tools` holds a list of tools. Spread it: [...list].");
  if (typeof tool?.name !== "string" || !/^[\w-]{1,64}$/.test(tool.name)) {
    throw invalid(
      `A tool's name must be 1 to 64 ASCII letters, digits, "_" or "-", not ${JSON.stringify(tool?.name)}.`,
    );
  }
  const { name, description } = tool;
  if (typeof description !== "string") throw invalid(`Tool "${name}" needs a description.`);
  if (typeof ("flow" in tool ? tool.flow : tool.execute) !== "function") {
    throw invalid(`Tool "${name}" needs an execute function.`);
  }
  // A flow has no effect of its own: the calls that it makes have theirs.
  const { effect = "write", timeoutMs = 1 } = "flow" in tool ? { effect: "read" as const } : tool;
  if (!EFFECTS.includes(effect)) throw invalid(`The effect of tool "${name}" must be one of ${EFFECTS.join(", ")}.`);
  if (!(timeoutMs > 0)) throw invalid(`The timeoutMs of tool "${name}" must be a positive number.`);

  const schema = compileSchema(tool.input, `The input of tool "${name}"`);
  if ((schema.json.type ?? "object") !== "object")
    throw invalid(`The input of tool "${name}" must be an object schema.`);
  // Providers refuse an object schema that lacks `properties`.
  const inputSchema = { type: "object", ...schema.json, properties: schema.json.properties ?? {} };
  const isAgent = "flow" in tool && agentFlows.has(tool.flow);
  return { tool, schema, isAgent, spec: { name, description, inputSchema, effect } };
}

function invalid(message: string): Error {
  return kangaeError("invalid_tool", message);
}
