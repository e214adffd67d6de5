import { type AssistantMessage, type ContentPart, type JsonObject, type Message, textOf } from "@kangae/core";
import { portableContent, portableToolName } from "@kangae/core/provider";
import { dataURL } from "../parameters.js";

/** A part's opaque data: what is needed to replay the output item that it came from. */
export type ItemOrigin = {
  id?: string;
  phase?: string;
  /** The encrypted reasoning and its summary. */
  sealed?: JsonObject;
  /** How many items the turn had. Set only when it had reasoning, all of which can be replayed. */
  turnSize?: number;
};

type AssistantPart = AssistantMessage["content"][number];

export function inputItems(message: Message, owner: string, withReasoning: boolean): object[] {
  if (message.role === "assistant") return assistantItems(message, owner, withReasoning);
  const content = portableContent(message.content);
  if (message.role === "user") return [{ type: "message", role: "user", content: content.map(inputPart) }];
  // There is no error flag, so the text has to say it.
  if (message.isError && !/^error/i.test(textOf({ content }))) content.unshift({ type: "text", text: "Error:" });
  const output = content.some((part) => part.type === "image") ? content.map(inputPart) : textOf({ content });
  return [{ type: "function_call_output", call_id: message.callId, output }];
}

function inputPart(part: ContentPart): object {
  if (part.type === "text") return { type: "input_text", text: part.text };
  return { type: "input_image", image_url: dataURL(part), detail: "auto" };
}

/** Item ids tie reasoning to what followed it. So a turn is replayed whole with its ids, or with neither. */
function assistantItems({ content }: AssistantMessage, owner: string, withReasoning: boolean): object[] {
  const originOf = ({ opaque }: AssistantPart): ItemOrigin =>
    opaque?.provider === owner ? (opaque.data as ItemOrigin) : {};
  const isBlank = (part: AssistantPart): boolean => part.type === "text" && !part.text.trim();
  const parts = content.filter((part) => !isBlank(part));
  const whole = withReasoning && parts.every((part) => originOf(part).turnSize === parts.length);

  // DeepSeek refuses a message between a call and its output.
  if (!whole) parts.sort((a, b) => Number(a.type === "tool-call") - Number(b.type === "tool-call"));

  return parts.flatMap((part): object[] => {
    const { id, phase, sealed } = originOf(part);
    const identity = whole ? { id } : {};
    if (part.type === "reasoning") return whole ? [{ type: "reasoning", id, ...sealed }] : [];
    if (part.type === "text") {
      const text = { type: "output_text", text: part.text.toWellFormed(), annotations: [] };
      return [{ type: "message", ...identity, role: "assistant", status: "completed", phase, content: [text] }];
    }
    const call = { call_id: part.id, name: portableToolName(part.name), arguments: JSON.stringify(part.input) };
    return [{ type: "function_call", ...identity, ...call }];
  });
}
