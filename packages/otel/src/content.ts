import { type AssistantMessage, type Json, type Message, type ModelRequest, textOf } from "@kangae/core";
import { clip } from "@kangae/core/helpers";
import type { Attributes } from "@opentelemetry/api";

// A collector refuses a whole batch that is too large. Cutting each piece keeps the attributes valid JSON.
const MAX_TEXT_LENGTH = 4000;
const MAX_MESSAGES = 20;

export function clipText(text: string): string {
  return clip(text, MAX_TEXT_LENGTH, "…");
}

/** The value itself if it is small, and otherwise the start of its JSON. */
export function clipJson(value: Json): Json {
  const text = JSON.stringify(value);
  return text.length > MAX_TEXT_LENGTH ? clipText(text) : value;
}

export function requestContent({ system, messages }: ModelRequest): Attributes {
  return {
    "gen_ai.system_instructions": system && JSON.stringify([{ type: "text", content: clipText(system) }]),
    "gen_ai.input.messages": JSON.stringify(messages.slice(-MAX_MESSAGES).map(conventional)),
  };
}

export function replyContent(message: AssistantMessage): Attributes {
  return { "gen_ai.output.messages": JSON.stringify([conventional(message)]) };
}

/** Images and providers' opaque data are left out. */
function conventional(message: Message): Json {
  if (message.role === "tool") {
    const response = { type: "tool_call_response", id: message.callId, response: clipText(textOf(message)) };
    return { role: "tool", parts: [response] };
  }
  const parts = message.content.map((part): Json => {
    if (part.type === "tool-call")
      return { type: "tool_call", id: part.id, name: part.name, arguments: clipJson(part.input) };
    if (part.type === "image") return { type: "text", content: `[${part.mediaType}]` };
    return { type: part.type, content: clipText(part.text) };
  });
  return { role: message.role, parts };
}
