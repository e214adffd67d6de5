import { type ActionTool, type ContentPart, kangaeError, type Schema, type ToolContext } from "@kangae/core";
import type { FlexibleSchema } from "ai";

/** What is used of a tool of the AI SDK 6 or 7. */
interface AiSdkTool {
  type?: string;
  description?: string | ((options: never) => string);
  inputSchema: unknown;
  needsApproval?: boolean | ((input: never, options: never) => boolean | PromiseLike<boolean>);
  execute?: (input: never, options: never) => unknown;
  toModelOutput?: (options: never) => unknown;
}

type Settings = Pick<ActionTool<unknown>, "effect" | "timeoutMs">;

type OutputPart = { type: string; text?: string; mediaType?: string; data?: string | { data?: string | Uint8Array } };

/** A set of AI SDK tools as Kangae's. Each counts as a write, unless `settings` gives it another `effect`. */
export async function fromAiSdkTools<Name extends string>(
  tools: Record<Name, AiSdkTool>,
  settings: { [Key in NoInfer<Name>]?: Settings } = {},
): Promise<ActionTool<unknown>[]> {
  const unknown = Object.keys(settings).find((name) => !Object.hasOwn(tools, name));
  if (unknown)
    throw kangaeError("invalid_option", `There are settings for "${unknown}", which is not among the tools.`);
  const named = Object.entries(tools) as [Name, AiSdkTool][];
  return Promise.all(named.map(async ([name, tool]) => ({ ...(await convert(name, tool)), ...settings[name] })));
}

async function convert(name: string, tool: AiSdkTool): Promise<ActionTool<unknown>> {
  const { description = "", needsApproval, execute, toModelOutput } = tool;
  if (tool.type === "provider" || !execute) {
    const cause = tool.type === "provider" ? "is defined by a provider" : "has no execute function";
    throw kangaeError("invalid_tool", `The tool "${name}" ${cause}. Kangae runs only tools that carry their own code.`);
  }
  return {
    name,
    description: typeof description === "string" ? description : description({ context: {} } as never),
    input: await schemaOf(tool.inputSchema),
    needsApproval:
      typeof needsApproval === "function"
        ? async (input, run) => needsApproval(input as never, { toolCallId: name, ...contextOf(run) } as never)
        : needsApproval,
    async execute(input: unknown, { key: toolCallId, signal: abortSignal, ...run }: ToolContext): Promise<unknown> {
      const options = { toolCallId, abortSignal, ...contextOf(run) };
      const output = await lastOf(await execute.call(tool, input as never, options as never));
      return toModelOutput ? resultOf(await toModelOutput({ toolCallId, input, output } as never)) : output;
    },
  };
}

/** Version 6 of the AI SDK has the second name for it. */
function contextOf({ vars, owner }: Pick<ToolContext, "vars" | "owner">): object {
  return { messages: [], context: { vars, owner }, experimental_context: { vars, owner } };
}

async function schemaOf(given: unknown): Promise<Schema> {
  const { asSchema } = await import("ai");
  const schema = asSchema(given as FlexibleSchema);
  const json = (await schema.jsonSchema) as Record<string, unknown>;
  const { validate: check } = schema;
  if (!check) return json;
  const standard = {
    version: 1 as const,
    vendor: "ai",
    jsonSchema: { input: () => json },
    async validate(value: unknown): Promise<{ value: unknown } | { issues: { message: string }[] }> {
      const result = await check(value);
      if (result.success) return { value: result.value };
      return { issues: Object(result.error).issues ?? [{ message: result.error.message }] };
    },
  };
  return { "~standard": standard };
}

/** A tool that reports its progress yields its result last. */
async function lastOf(output: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(output))) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}

function resultOf(shown: unknown): unknown {
  const { type, value, reason } = shown as { type: string; value?: unknown; reason?: string };
  if (type === "text" || type === "json") return value;
  if (type !== "content") throw new Error(typeof value === "string" ? value : (reason ?? JSON.stringify(value)));
  const parts = (value as OutputPart[]).map(contentPart);
  return parts.every((part) => part.type === "text") ? parts.map(({ text }) => text).join("\n") : parts;
}

function contentPart({ type, text, mediaType, data }: OutputPart): ContentPart {
  if (text !== undefined) return { type: "text", text };
  const bytes = typeof data === "string" ? data : data?.data;
  if (!bytes || !mediaType?.startsWith("image/")) {
    return { type: "text", text: `[A part of type ${mediaType ?? type}, which cannot be shown]` };
  }
  return { type: "image", mediaType, data: typeof bytes === "string" ? bytes : Buffer.from(bytes).toString("base64") };
}
