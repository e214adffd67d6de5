import type { ToolSpec } from "@kangae/core";
import { demand, demandName, demandPairedCalls, demandTools, digest, IMAGE_URL, message, subschemas } from "./rules.js";
import type { Conversation, MockMessage, Wire } from "./types.js";

const PARAMETERS = [
  ...["model", "max_tokens", "messages", "system", "stream", "tools", "tool_choice", "thinking", "output_config"],
  ...["cache_control", "stop_sequences", "metadata", "service_tier"],
];
const NOT_STRICT = [
  ...["oneOf", "not", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
  ...["minLength", "maxLength", "maxItems", "uniqueItems", "propertyNames"],
];

export function read(body: Wire): Conversation {
  for (const name of Object.keys(body)) demand(PARAMETERS.includes(name), `${name}: Extra inputs are not permitted`);
  demand(body.max_tokens >= 1, "max_tokens: Field required");
  demand(body.messages?.[0]?.role === "user", "messages: the first message must use the user role");
  demand(body.messages.at(-1).role === "user", "This model does not support assistant message prefill.");
  if (body.thinking?.type === "enabled") {
    const budget = body.thinking.budget_tokens;
    demand(budget >= 1024 && budget < body.max_tokens, "budget_tokens must be at least 1024 and below max_tokens");
  }
  const markers = JSON.stringify(body).match(/"cache_control":\{"type":"ephemeral"/g) ?? [];
  demand(markers.length <= 4, "A maximum of 4 blocks with cache_control may be provided.");
  const messages = body.messages.flatMap(readTurn);
  demandPairedCalls(messages, (ids) => `tool_use ids were found without tool_result blocks immediately after: ${ids}`);
  demandBoundThinking(body);
  const outputSchema = body.output_config?.format?.schema;
  if (outputSchema) demandStrict(outputSchema);
  return {
    system: readContent(body.system ?? []).text,
    messages,
    ...readTools(body, messages),
    ...(outputSchema && { outputSchema }),
  };
}

function readTools(body: Wire, messages: MockMessage[]): Pick<Conversation, "tools" | "toolChoice"> {
  const tools: ToolSpec[] = (body.tools ?? []).map(({ name, description = "", input_schema }: Wire): ToolSpec => {
    return { name, description, inputSchema: input_schema };
  });
  demandTools(tools, 128);
  for (const key of tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties ?? {}))) {
    demand(/^[\w.-]{1,64}$/.test(key), "input_schema.properties: keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'");
  }
  const usesTools = body.tool_choice || messages.some(({ role }) => role === "tool");
  demand(tools.length > 0 || !usesTools, "Requests with tool_choice, tool_use or tool_result must define tools.");
  const choice = body.tool_choice?.type ?? "auto";
  const forced = choice === "any" || choice === "tool";
  demand(
    !forced || /^claude-\w+-4/.test(body.model),
    'tool_choice: type "tool" and "any" are not supported for this model.',
  );
  return { tools, toolChoice: forced ? "required" : choice };
}

function blocksOf(content: Wire): Wire[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function readContent(content: Wire): { text: string; images: string[] } {
  const blocks = blocksOf(content);
  const texts = blocks.filter(({ type }) => type === "text").map(({ text }): string => text);
  const images = blocks
    .filter(({ type }) => type === "image")
    .map(({ source }) => `data:${source.media_type};base64,${source.data}`);
  for (const text of texts) demand(text.trim(), "text content blocks must contain non-whitespace text");
  for (const url of images) demand(IMAGE_URL.test(url), "image.source.media_type: must be PNG, JPEG, GIF or WebP");
  return { text: texts.join("\n"), images };
}

function readTurn({ role, content }: Wire): MockMessage[] {
  const blocks = blocksOf(content);
  demand(role === "user" || role === "assistant", `messages: Unexpected role "${role}"`);
  demand(blocks.length > 0, "messages: all messages must have non-empty content");
  if (role === "assistant") {
    demand(!isThinking(blocks.at(-1)), "The final block in an assistant message cannot be thinking.");
    const toolCalls = blocks.filter(({ type }) => type === "tool_use").map(readCall);
    return [message("assistant", { ...readContent(blocks), toolCalls })];
  }
  const results = blocks.filter(({ type }) => type === "tool_result");
  const rest = blocks.slice(results.length);
  demand(!rest.some(({ type }) => type === "tool_result"), "tool_result blocks must come before any other content");
  return [...results.map(readResult), ...(rest.length > 0 ? [message("user", readContent(rest))] : [])];
}

function readCall({ id, name, input }: Wire): MockMessage["toolCalls"][number] {
  demand(input?.constructor === Object, "tool_use.input: Input should be a valid dictionary");
  demandName(name, 128);
  return { id, name, input };
}

function readResult({ tool_use_id: callId, content = [], is_error: isError }: Wire): MockMessage {
  demand(!isError || content.length > 0, "tool_result: content cannot be empty if is_error is true");
  return message("tool", { ...readContent(content), callId });
}

function demandStrict(root: Wire): void {
  const invalid = "output_config.format.schema:";
  for (const schema of subschemas(root)) {
    for (const keyword of NOT_STRICT) demand(!(keyword in schema), `${invalid} '${keyword}' is not supported`);
    demand(!(schema.minItems > 1), `${invalid} 'minItems' above 1 is not supported`);
    demand(schema.$ref !== "#", `${invalid} recursive schemas are not supported`);
    if (schema.type !== "object") continue;
    demand(schema.additionalProperties === false, `${invalid} 'additionalProperties' must be false`);
  }
}

function isThinking({ type }: Wire): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

function signatureOf(block: Wire): string {
  return block.signature ?? block.data;
}

/** Key order and cache markers do not count as a change. */
function canonical(value: Wire): Wire {
  if (Array.isArray(value)) return value.map(canonical);
  if (typeof value !== "object" || value === null) return value;
  const keys = Object.keys(value).filter((key) => key !== "cache_control");
  return keys.sort().map((key) => [key, canonical(value[key])]);
}

function prefixDigest(body: Wire, messageCount: number): string {
  const blocks = body.messages.slice(0, messageCount).flatMap(({ role, content }: Wire): Wire[] =>
    blocksOf(content)
      .filter((block) => !isThinking(block))
      .map((block) => [role, block]),
  );
  return digest(canonical([blocksOf(body.system ?? []), body.tools ?? [], blocks]));
}

/** Signs the next block of a reply. It covers the request, the block's text and the thinking block before it. */
export function sign(body: Wire, text: string, earlierInReply: Wire[]): string {
  const sent = body.messages.flatMap(({ content }: Wire): Wire[] => blocksOf(content));
  const previous = [...sent, ...earlierInReply].findLast(isThinking);
  return [prefixDigest(body, body.messages.length), digest(text), digest(previous ? signatureOf(previous) : "")].join(
    ".",
  );
}

function demandBoundThinking(body: Wire): void {
  let previous: string | undefined;
  for (const [index, { content }] of body.messages.entries()) {
    for (const block of blocksOf(content).filter(isThinking)) {
      const invalid = `messages.${index}: Invalid \`signature\` in \`${block.type}\` block.`;
      const [prefix, text, before] = signatureOf(block).split(".");
      demand(!block.cache_control, `messages.${index}: a thinking block cannot have cache_control`);
      demand(text === digest(block.thinking ?? ""), invalid);
      demand(prefix === prefixDigest(body, index), `${invalid} The block is bound to a different conversation.`);
      demand(!previous || before === digest(previous), `${invalid} The thinking block before it has changed.`);
      previous = signatureOf(block);
    }
  }
}
