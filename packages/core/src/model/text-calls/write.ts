import type { IntendedRequest } from "../../journal/requests.js";
import { assistantMessage, textOf, userMessage } from "../../messages.js";
import type { AssistantMessage, Message, ToolCall, ToolMessage } from "../../types/message.js";
import type { ModelCapabilities, ToolSpec } from "../../types/model.js";
import { memoise } from "../../values/memoise.js";
import { hasLabel } from "./scan.js";

const HOW_TO_CALL =
  "To use a tool, write these two lines and stop. The result will come back as an Observation.\nAction: the tool's name\nAction Input: its arguments, as JSON";
const HOW_TO_ANSWER = "When you know the answer, write:\nFinal Answer: the answer";
const MUST_CALL = "This reply must use a tool.";

/** How a request goes to a model that is not to use tool calling of its own. */
export interface TextForm {
  /** System text. */
  explanation?: string;
  /** The tools that the reply may call. Left out when it is to be a plain one, which is taken as it comes. */
  callable?: readonly ToolSpec[];
}

export function textFormOf(request: IntendedRequest, can: ModelCapabilities): TextForm | undefined {
  const { tools = [], toolChoice, toolsInText } = request;
  if (can.tools && !toolsInText) return undefined;
  const list = `Tools:\n${tools.map(describeTool).join("\n") || "(none)"}`;
  const isExplained = toolsInText === "explained";
  if (toolChoice === "none" || (tools.length === 0 && !toolsInText)) {
    return { explanation: tools.length > 0 && !isExplained ? list : undefined };
  }
  const explanation = [list, HOW_TO_CALL, toolChoice === "required" ? MUST_CALL : HOW_TO_ANSWER].join("\n\n");
  return { explanation: isExplained ? undefined : explanation, callable: tools };
}

function describeTool({ name, description, inputSchema }: ToolSpec): string {
  return `- ${name}: ${description} Arguments: ${JSON.stringify(inputSchema)}`;
}

/** The conversation with no tool parts. A model imitates its history, so labels are used only where it may reply in them. */
export function messagesInText(messages: readonly Message[], { callable }: TextForm): Message[] {
  const style = callable ? labelled : prose;
  const turns = new Map<string, Message>();
  return messages.flatMap((message) => {
    if (message.role === "user") return [message];
    // Each call goes just before its result, since a reply can make only one.
    if (message.role === "tool") return [turns.get(message.callId) ?? [], style.result(message)].flat();
    if (!message.content.some(({ type }) => type === "tool-call")) return style.answer(message);
    for (const [id, turn] of style.calls(message)) turns.set(id, turn);
    return [];
  });
}

/** Each function remembers its results, because later stages recognise a message by its identity. */
interface Style {
  calls(message: AssistantMessage): [id: string, turn: Message][];
  result(message: ToolMessage): Message;
  answer(message: AssistantMessage): Message[];
}

const labelled: Style = {
  calls: callsAs((thought, { name, input }) => [
    thought && `Thought: ${thought}`,
    `Action: ${name}`,
    `Action Input: ${JSON.stringify(input)}`,
  ]),
  result: resultAs(({ isError }) => (isError ? "Observation: Error: " : "Observation: ")),
  answer: memoise((message) => {
    const text = textOf(message);
    // Reasoning of several lines, or with a provider's data, is a model's own thinking and no written thought.
    const reasoning = message.content.findLast((part) => part.type === "reasoning");
    const thought = reasoning?.opaque || reasoning?.text.includes("\n") ? "" : reasoning?.text;
    // A worked example, or a turn of an older thread, may be in this form already.
    if (!reasoning && hasLabel(text)) return [message];
    const written = lines([thought && `Thought: ${thought}`, text && `Final Answer: ${text}`]);
    return written ? [assistantMessage(written)] : [];
  }),
};

const prose: Style = {
  calls: callsAs((thought, { name, input }) => [thought, `I used ${name} with ${JSON.stringify(input)}.`]),
  result: resultAs(({ name, isError }) => `${isError ? "Error from" : "Result of"} ${name}:\n`),
  answer: (message) => (textOf(message) ? [message] : []),
};

function callsAs(write: (thought: string, call: ToolCall) => string[]): Style["calls"] {
  return memoise((message: AssistantMessage) =>
    message.content
      .filter((part) => part.type === "tool-call")
      .map((call, index) => [call.id, assistantMessage(lines(write(index === 0 ? textOf(message) : "", call)))]),
  );
}

function resultAs(label: (message: ToolMessage) => string): Style["result"] {
  return memoise((message: ToolMessage) => {
    const [first, ...rest] = message.content;
    return userMessage(
      first?.type === "text"
        ? [{ type: "text", text: label(message) + first.text }, ...rest]
        : [{ type: "text", text: label(message) }, ...message.content],
    );
  });
}

function lines(texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n");
}
