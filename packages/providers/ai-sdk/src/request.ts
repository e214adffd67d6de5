import type { JsonObject, ModelRequest } from "@kangae/core";
import { memoise, type Offer, portableToolSchema, strictSchema, withSchemaInWords } from "@kangae/core/provider";
import { promptOf } from "./prompt.js";
import type { AiSdkModel } from "./spec.js";

const toolSchema = memoise(portableToolSchema);
const strictForm = memoise((schema: JsonObject) => strictSchema(schema, { keywords: [], optional: false }));

/** The options of `doStream`. `offer` is for what a model may refuse, and `once` for what one history may spoil. */
export function callOptions(request: ModelRequest, model: AiSdkModel, offer: Offer, once: Offer): object {
  const { outputSchema: schema, toolChoice, reasoning, temperature } = request;
  // Providers differ on tools that may not be called: Bedrock's drops the history of calls, Anthropic's sends one that
  // is refused, and Gemini refuses tools beside JSON. So none are listed, and the history of calls is sent as text.
  const tools = toolChoice === "none" ? [] : (request.tools ?? []);
  const hasTools = tools.length > 0;
  const given = request.system?.trim() ? request.system.toWellFormed() : undefined;
  // In words too, since a provider that cannot enforce a schema does not show it to the model either.
  const system = schema ? withSchemaInWords(given, schema) : given;
  const strict = schema && strictForm(schema);
  const enforces = strict && offer(`format ${JSON.stringify(schema)}`, /schema|format|json|grammar|tool.?choice/i);
  const keepsReasoning = once("earlier reasoning", /signature|encrypted|thinking. block|'reasoning'/i);
  const setsEffort = reasoning && model.specificationVersion === "v4";

  return {
    prompt: [
      ...(system ? [{ role: "system", content: system }] : []),
      ...promptOf(request.messages, model, { hasTools, keepsReasoning }),
    ],
    ...(hasTools && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: "function",
        name,
        description: description.toWellFormed(),
        inputSchema: toolSchema(inputSchema),
      })),
    }),
    ...(hasTools &&
      toolChoice === "required" &&
      offer("required call", /tool.?choice|forces tool use/i) && { toolChoice: { type: "required" } }),
    ...(enforces && { responseFormat: { type: "json", schema: strict } }),
    ...(temperature !== undefined && offer("temperature", /temperature/i) && { temperature }),
    ...(setsEffort && offer(`effort ${reasoning}`, /reasoning|thinking|budget|effort/i) && { reasoning }),
    maxOutputTokens: request.maxOutputTokens,
    // A ping arrives only as a raw chunk, and it holds off the stall timer.
    includeRawChunks: true,
  };
}
