import type { Message, ModelRequest, ToolSpec } from "@kangae/core";
import { memoise, type Offer, unsupported } from "@kangae/core/provider";
import { chooseEffort, chooseOutput, chooseTemperature, chooseTools, functionOf } from "../parameters.js";
import { opaqueOwner, type Target } from "../target.js";
import { type ItemOrigin, inputItems } from "./items.js";

const MIN_OUTPUT_TOKENS = 16;

const NO_SUMMARY = /reasoning[. ]summar|'reasoning'/i;
const NO_INCLUDE = unsupported("include|encrypted content");
const NO_OUTPUT_LIMIT = unsupported("max_output_tokens");
const BAD_REASONING = /invalid_encrypted_content|of type 'reasoning'|required 'reasoning' item|item with id 'rs_/i;

export function responsesRequests(target: Target): (request: ModelRequest, offer: Offer) => object {
  const owner = opaqueOwner("responses", target.endpoint);
  const withReasoning = memoise((message: Message) => inputItems(message, owner, true));
  const withoutReasoning = memoise((message: Message) => inputItems(message, owner, false));
  const unreadable = new WeakSet<Message>();

  /** Reasoning that was sealed for another account or model is refused. Only the turns sent then are given up. */
  function input({ messages }: ModelRequest, offer: Offer): object[] {
    const oldest = messages.find((message) => !unreadable.has(message) && reasoningId(message));
    if (oldest && !offer(`reasoning from ${reasoningId(oldest)}`, BAD_REASONING)) {
      for (const message of messages) unreadable.add(message);
    }
    return messages.flatMap((message) => (unreadable.has(message) ? withoutReasoning : withReasoning)(message));
  }

  function reasoningId({ content }: Message): string | undefined {
    const part = content.find((candidate) => candidate.type === "reasoning");
    return part?.opaque?.provider === owner ? (part.opaque.data as ItemOrigin).id : undefined;
  }

  return (request: ModelRequest, offer: Offer): object => {
    const { tools, choice } = chooseTools(request, target, offer);
    const { system, format } = chooseOutput(request, target, offer);
    const effort = chooseEffort(request, offer);
    const reasons = effort === undefined ? target.capabilities.reasoning : effort !== "none";
    const summary = reasons && offer("summary", NO_SUMMARY) ? "auto" : undefined;
    const limited = request.maxOutputTokens !== undefined && offer("max_output_tokens", NO_OUTPUT_LIMIT);
    // This mode looks for the word "JSON" in the input, and not in the instructions.
    const reminder =
      format?.type === "json_object" ? [{ type: "message", role: "user", content: "Reply in JSON." }] : [];
    return {
      model: target.endpoint.modelId,
      instructions: system,
      input: [...input(request, offer), ...reminder],
      stream: true,
      // The journal is the only record: nothing is kept on the server, so reasoning travels encrypted.
      store: false,
      include: reasons && offer("include", NO_INCLUDE) ? ["reasoning.encrypted_content"] : undefined,
      reasoning: effort || summary ? { effort, summary } : undefined,
      tools: tools?.map((tool) => responsesTool(tool, target)),
      tool_choice: choice,
      text: format && { format },
      temperature: chooseTemperature(request, target, offer),
      max_output_tokens: limited ? Math.max(MIN_OUTPUT_TOKENS, request.maxOutputTokens ?? 0) : undefined,
    };
  };
}

/** Unless told otherwise, this API rewrites the schema as strict, which makes optional arguments required. */
function responsesTool(tool: ToolSpec, target: Target): object {
  return { type: "function", ...functionOf(tool, target), strict: false };
}
