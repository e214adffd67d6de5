import type { PreparedTool } from "../engine/scope-parts.js";
import { kangaeError } from "../errors.js";
import type { Tool } from "../types/tool.js";
import { type CompiledSchema, compileSchema } from "../values/schema.js";

/** The most that every provider accepts. */
const MAX_TOOLS = 128;
const EFFECTS = ["read", "idempotent", "write"];
const JSON_TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const SHAPING_KEYWORDS = ["properties", "items", "$ref", "anyOf", "oneOf", "allOf", "enum", "const"];

/** The flows that run an agent, with its tools. Known by the function, so that a copy of the tool is one too. */
export const agentFlows = new WeakMap<object, readonly Tool[]>();

const prepared = new WeakMap<Tool, PreparedTool>();

/** `outer` holds the tools that these replace, which a program may go on calling. */
export function prepareTools(
  tools: readonly Tool[],
  outer: ReadonlyMap<string, PreparedTool> = new Map(),
): Map<string, PreparedTool> {
  if (!Array.isArray(tools)) throw invalid("`tools` must be an array.");
  if (tools.length > MAX_TOOLS) throw invalid(`There are ${tools.length} tools, and models take ${MAX_TOOLS} at most.`);
  const byName = new Map<string, PreparedTool>();
  for (const tool of tools) {
    const ready = prepared.get(tool) ?? prepareTool(tool);
    if (byName.has(tool.name)) throw invalid(`Two tools are named "${tool.name}". Rename one.`);
    prepared.set(tool, ready);
    byName.set(tool.name, ready);
  }
  for (const [name, ready] of byName) {
    if (callsOf(ready.tool)) byName.set(name, withCallable(ready, callableBy(ready.tool, byName, outer)));
  }
  return byName;
}

/** A program stays on offer, with the reads among its tools. */
export function readsOnly(tools: ReadonlyMap<string, PreparedTool>): Map<string, PreparedTool> {
  const narrowed = [...tools.values()].map((tool) =>
    tool.callable ? withCallable(tool, readsOnly(tool.callable)) : tool,
  );
  return new Map(narrowed.filter(({ spec }) => spec.effect === "read").map((tool) => [tool.spec.name, tool]));
}

/** These tools, and those of the agents among them, however deeply. */
export function withInnerTools(tools: readonly Tool[]): Tool[] {
  return tools.flatMap((tool) => [tool, ...withInnerTools(("flow" in tool && agentFlows.get(tool.flow)) || [])]);
}

export function runsPrograms(tools: readonly Tool[]): boolean {
  return withInnerTools(tools).some(callsOf);
}

function callsOf(tool: Tool): readonly string[] | undefined {
  return "flow" in tool ? tool.calls : undefined;
}

function callableBy(
  program: Tool,
  own: ReadonlyMap<string, PreparedTool>,
  outer: ReadonlyMap<string, PreparedTool>,
): Map<string, PreparedTool> {
  const names = callsOf(program);
  if (!Array.isArray(names)) throw invalid(`The calls of tool "${program.name}" must be a list of tool names.`);
  const inherited = outer.get(program.name)?.tool === program ? outer.get(program.name)?.callable : undefined;
  const callable = new Map<string, PreparedTool>();
  for (const name of names) {
    const found = own.get(name) ?? (inherited ?? outer).get(name);
    if (found && callsOf(found.tool)) throw invalid(`A program cannot call "${name}", which runs programs itself.`);
    if (found) callable.set(name, found);
    // What a passed-on program has lost was withheld by a scope that only reads.
    if (found || inherited) continue;
    const others = [...own.keys()].filter((other) => other !== program.name).join(", ") || "none";
    throw invalid(
      `The programs of "${program.name}" are to call "${name}", but the agent has no such tool. Its other tools are: ${others}.`,
    );
  }
  return callable;
}

/** Strategies are told that it writes if it can, since they take more care over a write. */
function withCallable(program: PreparedTool, callable: ReadonlyMap<string, PreparedTool>): PreparedTool {
  const entries = [...callable.values()].map(({ spec, output }) =>
    [
      `${spec.name}: ${spec.description}`,
      `Input: ${JSON.stringify(spec.inputSchema)}`,
      `Output: ${output ? JSON.stringify(output.json) : "not declared, and may be text"}`,
    ].join("\n"),
  );
  const description = [program.tool.description, ...(entries.length > 0 ? entries : ["None here."])].join("\n\n");
  const effect = [...callable.values()].every(({ spec }) => spec.effect === "read") ? "read" : "write";
  return { ...program, callable, spec: { ...program.spec, description, effect } };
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
  const output = outputOf(tool);
  const spec = { name, description, inputSchema, effect, ...(output && { outputSchema: output.json }) };
  return { tool, schema, output, isAgent, spec };
}

/** Any object is a valid JSON Schema, so a sample value or a bare Zod shape would pass for one that allows anything. */
function outputOf({ name, output }: Tool): CompiledSchema | undefined {
  if (output === undefined) return undefined;
  const owner = `The output of tool "${name}"`;
  const given: Record<string, unknown> = Object(output);
  const isTyped = given.type !== undefined && [given.type].flat().every((type) => JSON_TYPES.includes(type as string));
  const isShaped = given.type === undefined && SHAPING_KEYWORDS.some((keyword) => keyword in given);
  if (given["~standard"] || isTyped || isShaped) return compileSchema(output, owner);
  throw kangaeError(
    "invalid_schema",
    `${owner} must be a Zod schema, such as z.object({ … }), or a JSON Schema, such as { type: "object", … }.`,
  );
}

function invalid(message: string): Error {
  return kangaeError("invalid_tool", message);
}
