import {
  type AssistantMessage,
  type Message,
  type ModelRequest,
  type ToolSpec,
  textOf,
  userMessage,
} from "@kangae/core";
import { readReplyText } from "@kangae/core/provider";
import {
  type CallCount,
  type Chat,
  type ChatMessage,
  type Dialect,
  involvesTools,
  type ReplyParts,
  spacedJson,
  withoutPartialTag,
} from "./dialect.js";
import { literal, oneOf, type Rules } from "./gbnf.js";
import { jsonRule } from "./json-grammar.js";

/** A small model can think in circles; at this length it has to act or answer. */
const maxThoughtLength = 600;

const nextReply = "\nThought:";

const format = `Begin each reply with a line "Thought:". Then write either "Action:" with a tool's name and its arguments as JSON, or "Answer:" with your answer to the user.`;

const noMoreCalls = "No more tools can be used. Give your answer from the results so far.";

/** For a model whose template has no place for tools: they are listed in the system text, and replies have labelled lines. */
export const labelledDialect: Dialect = { chat, replyRule, read, hasRunOn: (text) => text.includes(nextReply) };

function chat(request: ModelRequest): Chat {
  const { system, messages, tools = [] } = request;
  const hasTools = involvesTools(request);
  const content = [system, tools.length > 0 && `Tools:\n${tools.map(describeTool).join("\n")}`, hasTools && format]
    .filter(Boolean)
    .join("\n\n");
  const turns: ChatMessage[] = content ? [{ role: "system", content }] : [];

  // The grammar forbids a call, but a model that is not told so writes one as its answer.
  const mustAnswer = request.toolChoice === "none" && messages.at(-1)?.role === "tool";
  const closing = mustAnswer ? [userMessage(noMoreCalls)] : [];

  // Many templates insist that the user and the assistant alternate.
  for (const turn of [...messages, ...closing].map((message) => chatMessage(message, hasTools))) {
    const previous = turns.at(-1);
    if (previous?.role === turn.role) previous.content += `\n\n${turn.content}`;
    else turns.push(turn);
  }
  return { messages: turns };
}

function describeTool({ name, description, inputSchema }: ToolSpec): string {
  const { $schema: _, type: __, additionalProperties: ___, ...schema } = inputSchema;
  return `- ${name}: ${description} Arguments: ${JSON.stringify(schema)}`;
}

function chatMessage(message: Message, hasTools: boolean): ChatMessage {
  if (message.role === "assistant") return { role: "assistant", content: assistantText(message, hasTools) };
  if (message.role === "user") return { role: "user", content: textOf(message) };
  return {
    role: "user",
    content: `${message.isError ? "Error from" : "Result of"} ${message.name}: ${textOf(message)}`,
  };
}

/** Writes a turn as the model did, so that its tokens are reused rather than read again. */
function assistantText(message: AssistantMessage, hasTools: boolean): string {
  const calls = message.content.filter((item) => item.type === "tool-call");
  if (calls.length === 0 && !hasTools) return textOf(message);

  const thought = calls.length > 0 ? textOf(message) : message.content.find((item) => item.type === "reasoning")?.text;
  const actions = calls.map(({ name, input }) => `Action: ${name} ${spacedJson(input)}`);
  return [
    ...(thought ? [`Thought: ${thought}`] : []),
    ...(calls.length > 0 ? actions : [`Answer: ${textOf(message)}`]),
  ].join("\n");
}

function replyRule(callable: readonly ToolSpec[], { mustCall }: CallCount, rules: Rules): string {
  const actions = callable.map(
    ({ name, inputSchema }) => `${literal(`Action: ${name} `)} ${jsonRule(inputSchema, rules)}`,
  );
  const answer = String.raw`"Answer:" [ \n] [^ \n] anything`;
  return String.raw`"Thought: " [^\n]{1,${maxThoughtLength}} "\n" ${oneOf(mustCall ? actions : [...actions, answer])}`;
}

/** The grammar puts the move on the second line, and leaves only the end of an answer open. */
function read(text: string, complete: boolean, tools: readonly ToolSpec[]): ReplyParts {
  const [reply = ""] = text.replace(/^([^\n]*\n)Answer:/, "$1Final Answer:").split(nextReply);
  return readReplyText(complete ? reply : withoutPartialTag(reply, nextReply), tools, complete);
}
