import type { ModelRequest } from "@kangae/core";
import { type Offer, unsupported } from "@kangae/core/provider";
import { chooseEffort, chooseOutput, chooseTemperature, chooseTools, functionOf } from "../parameters.js";
import { opaqueOwner, type Target, type Warn } from "../target.js";
import { withCacheMarks } from "./cache.js";
import { chatHistory, type HistoryStyle } from "./messages.js";
import type { ChatMessage } from "./wire.js";

const NO_STREAM_OPTIONS = /stream_options|include_usage/;
const NO_ECHO = unsupported("reasoning_content|reasoning_details|messages.*reasoning");
const NEEDS_REASONING = /reasoning_content.*(passed back|missing|required)|missing.*reasoning_content/i;
const NEEDS_SIGNATURE = /thought.?signature/i;
const NO_TOOLS_WHILE_REASONING = /function tools with reasoning_effort/i;
const REASONING_OFF =
  'This model cannot both reason and call tools on Chat Completions, so its reasoning is off. To keep it, set api: "responses".';

export function chatRequests(target: Target): (request: ModelRequest, offer: Offer, warn: Warn) => object {
  const owner = opaqueOwner("chat", target.endpoint);
  const { modelId } = target.endpoint;
  const needsMarks = /^~?anthropic\//.test(modelId) && (target.options.cache ?? true);
  const converters = new Map<string, ReturnType<typeof chatHistory>>();

  function history({ messages }: ModelRequest, offer: Offer): ChatMessage[] {
    const style: HistoryStyle = {
      alwaysReasoning: !offer("turns without reasoning", NEEDS_REASONING),
      alwaysSigned: !offer("unsigned calls", NEEDS_SIGNATURE),
      echoReasoning: offer("echoed reasoning", NO_ECHO),
    };
    const key = Object.values(style).join();
    const convert = converters.get(key) ?? chatHistory(owner, style);
    converters.set(key, convert);
    return convert(messages);
  }

  return (request: ModelRequest, offer: Offer, warn: Warn): object => {
    const { tools, choice } = chooseTools(request, target, offer);
    const { system, format } = chooseOutput(request, target, offer);
    const { type, ...details } = format ?? {};
    const opening: ChatMessage[] = system ? [{ role: "system", content: system }] : [];
    const messages = [...opening, ...history(request, offer)];
    return {
      model: modelId,
      messages: needsMarks && offer("cache_control", /cache_control/) ? withCacheMarks(messages) : messages,
      stream: true,
      stream_options: offer("stream_options", NO_STREAM_OPTIONS) ? { include_usage: true } : undefined,
      tools: tools?.map((tool) => ({ type: "function", function: functionOf(tool, target) })),
      tool_choice: choice,
      response_format: type === "json_schema" ? { type, json_schema: details } : format,
      temperature: chooseTemperature(request, target, offer),
      reasoning_effort: chatEffort(request, tools !== undefined, offer, warn),
      ...outputLimit(request, target, offer),
    };
  };
}

/** Some OpenAI models call tools in this API only when told not to reason. */
function chatEffort(request: ModelRequest, hasTools: boolean, offer: Offer, warn: Warn): ModelRequest["reasoning"] {
  if (!hasTools || offer("tools while reasoning", NO_TOOLS_WHILE_REASONING)) return chooseEffort(request, offer);
  if (request.reasoning !== "none") warn("reasoning_off", REASONING_OFF);
  return "none";
}

/** OpenAI's newer models refuse the older name, and several compatible servers silently ignore the newer one. */
function outputLimit({ maxOutputTokens }: ModelRequest, target: Target, offer: Offer): object {
  if (maxOutputTokens === undefined) return {};
  const names = target.endpoint.official ? ["max_completion_tokens"] : ["max_tokens", "max_completion_tokens"];
  const name = names.find((candidate) => offer(candidate, unsupported(candidate)));
  return name ? { [name]: maxOutputTokens } : {};
}
