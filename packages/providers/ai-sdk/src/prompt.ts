import type { AssistantMessage, ContentPart, Message, ToolMessage } from "@kangae/core";
import { portableContent, portableInput, portableToolName } from "@kangae/core/provider";
import { type AiSdkModel, opaqueOwner, type PromptMessage, type PromptPart } from "./spec.js";

interface Form {
  /** Without tools, calls and their results are written as text. */
  hasTools: boolean;
  keepsReasoning: boolean;
}

export function promptOf(messages: readonly Message[], model: AiSdkModel, form: Form): PromptMessage[] {
  const prompt: PromptMessage[] = [];
  /** Few APIs take an image in a result, so they follow the turn's last result, as the user's. */
  let attachments: PromptPart[] = [];

  // Neighbours of one role are joined: Gemini wants all of a turn's results in one message.
  function add(role: PromptMessage["role"], content: PromptPart[]): void {
    const last = prompt.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) prompt.push({ role, content });
  }

  for (const [index, message] of messages.entries()) {
    if (message.role === "assistant") add("assistant", assistantParts(message, model, form));
    if (message.role === "user") add("user", userParts(message.content, model));
    if (message.role !== "tool") continue;
    const { text, others } = splitResult(message);
    const toolName = portableToolName(message.name);
    const output = { type: message.isError ? "error-text" : "text", value: text };
    if (form.hasTools) add("tool", [{ type: "tool-result", toolCallId: message.callId, toolName, output }]);
    else add("user", [{ type: "text", text: `[The tool ${toolName} returned this]\n${text}` }]);
    if (others.length > 0) {
      attachments.push({ type: "text", text: `[Attached by the tool ${toolName}]` }, ...userParts(others, model));
    }
    if (messages[index + 1]?.role === "tool") continue;
    add("user", attachments);
    attachments = [];
  }
  return prompt;
}

function userParts(content: readonly ContentPart[], { specificationVersion }: AiSdkModel): PromptPart[] {
  return portableContent(content).map((part) => {
    if (part.type === "text") return { type: "text", text: part.text };
    const data = specificationVersion === "v3" ? part.data : { type: "data", data: part.data };
    return { type: "file", mediaType: part.mediaType, data };
  });
}

function splitResult({ content, isError }: ToolMessage): { text: string; others: ContentPart[] } {
  const parts = portableContent(content);
  const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n") || "(attached below)";
  // Most providers send an error just as they send a result.
  return { text: isError ? `Error: ${text}` : text, others: parts.filter(({ type }) => type !== "text") };
}

function assistantParts({ content }: AssistantMessage, model: AiSdkModel, form: Form): PromptPart[] {
  const isVerbatim = form.hasTools && form.keepsReasoning;
  const parts = content.flatMap((part): PromptPart[] => {
    const providerOptions = isVerbatim && part.opaque?.provider === opaqueOwner(model) ? part.opaque.data : undefined;
    if (part.type === "reasoning")
      return providerOptions ? [{ type: "reasoning", text: part.text, providerOptions }] : [];
    if (part.type === "text") {
      return /\S/.test(part.text) ? [{ type: "text", text: part.text.toWellFormed(), providerOptions }] : [];
    }
    const [toolName, input] = [portableToolName(part.name), portableInput(part.input)];
    if (form.hasTools) return [{ type: "tool-call", toolCallId: part.id, toolName, input, providerOptions }];
    return [{ type: "text", text: `[I called the tool ${toolName} with ${JSON.stringify(input)}]` }];
  });
  // A turn may not end in reasoning.
  return parts.slice(0, parts.findLastIndex(({ type }) => type !== "reasoning") + 1);
}
