import { type AssistantMessage, type ContentPart, type Message, type ToolCall, textOf } from "@kangae/core";
import { memoise, portableContent, portableToolName } from "@kangae/core/provider";
import { dataURL, fileFields } from "../parameters.js";
import type { ChatCall, ChatMessage, ChatPart, ChatReasoning, ReasoningOrigin } from "./wire.js";

/** What this server needs of the assistant's earlier turns. */
export interface HistoryStyle {
  /** Return reasoning in the fields that it came in. */
  echoReasoning: boolean;
  /** DeepSeek wants `reasoning_content` on every turn, even one that had none. */
  alwaysReasoning: boolean;
  /** Gemini wants a signature on every turn's first call, even one that another model made. */
  alwaysSigned: boolean;
}

/** A tool message holds only text, so its images follow in a user message. */
type Converted = { message?: ChatMessage; images?: ChatPart[] };

const FOREIGN_SIGNATURE = { google: { thought_signature: "skip_thought_signature_validator" } };

export function chatHistory(owner: string, style: HistoryStyle): (messages: readonly Message[]) => ChatMessage[] {
  const convert = memoise((message: Message): Converted => {
    if (message.role === "assistant") return { message: assistantTurn(message, owner, style) };
    const content = portableContent(message.content);
    const images = content.filter((part) => part.type === "image").map(chatPart);
    if (message.role === "user") {
      const parts = content.map(chatPart);
      return {
        message: { role: "user", content: parts.every(({ type }) => type === "text") ? textOf({ content }) : parts },
      };
    }
    const text = textOf({ content }) || "The result is an image, which follows.";
    // There is no error flag, so the text has to say it.
    const result = message.isError && !/^error/i.test(text) ? `Error: ${text}` : text;
    return {
      message: { role: "tool", tool_call_id: message.callId, content: result },
      images: images.length > 0 ? [{ type: "text", text: `From the result of ${message.name}:` }, ...images] : [],
    };
  });

  return (messages: readonly Message[]): ChatMessage[] => {
    const history: ChatMessage[] = [];
    let waitingImages: ChatPart[] = [];
    for (const [index, original] of messages.entries()) {
      const { message, images } = convert(original);
      if (message) append(history, message);
      if (images?.length) waitingImages.push(...images);
      if (waitingImages.length === 0 || messages[index + 1]?.role === "tool") continue;
      append(history, { role: "user", content: waitingImages });
      waitingImages = [];
    }
    return history;
  };
}

/** Many chat templates insist that user and assistant take turns, so neighbours of one role are joined. */
function append(history: ChatMessage[], next: ChatMessage): void {
  const last = history.at(-1);
  if (last?.role !== next.role || next.role === "tool") {
    history.push(next);
    return;
  }
  const contents = [last.content, next.content];
  const content = contents.every((item) => typeof item === "string")
    ? contents.filter(Boolean).join("\n\n")
    : contents.flatMap((item): ChatPart[] => (typeof item === "string" ? [{ type: "text", text: item }] : item));
  history[history.length - 1] = { ...last, ...next, content };
}

function chatPart(part: ContentPart): ChatPart {
  const file = fileFields(part);
  if (file) return { type: "file", file };
  return part.type === "text" ? part : { type: "image_url", image_url: { url: dataURL(part) } };
}

function assistantTurn(message: AssistantMessage, owner: string, style: HistoryStyle): ChatMessage | undefined {
  const content = textOf(message).toWellFormed();
  const calls = message.content.filter((part) => part.type === "tool-call").map((call) => chatCall(call, owner));
  if (!content.trim() && calls.length === 0) return undefined;
  if (style.alwaysSigned && calls[0]) calls[0].extra_content ??= FOREIGN_SIGNATURE;
  return {
    role: "assistant",
    content,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(style.alwaysReasoning && { reasoning_content: "" }),
    ...(style.echoReasoning && echoedReasoning(message, owner)),
  };
}

function chatCall({ id, name, input, opaque }: ToolCall, owner: string): ChatCall {
  return {
    id,
    type: "function",
    function: { name: portableToolName(name), arguments: JSON.stringify(input) },
    ...(opaque?.provider === owner && { extra_content: opaque.data }),
  };
}

function echoedReasoning(message: AssistantMessage, owner: string): ChatReasoning {
  const part = message.content.find(({ type, opaque }) => type === "reasoning" && opaque?.provider === owner);
  if (part?.type !== "reasoning") return {};
  const { field, details } = (part.opaque?.data ?? {}) as ReasoningOrigin;
  if (details) return { reasoning_details: details };
  return field ? { [field]: part.text.toWellFormed() } : {};
}
