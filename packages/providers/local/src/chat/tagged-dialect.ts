import { type Message, type ModelRequest, type RawToolCall, type ToolSpec, textOf } from "@kangae/core";
import {
  type CallCount,
  type Chat,
  type ChatMessage,
  type Dialect,
  part,
  type ReplyParts,
  withoutPartialTag,
} from "./dialect.js";
import { literal, oneOf, type Rules, textUntil } from "./gbnf.js";
import { jsonRule } from "./json-grammar.js";

const openTag = "<tool_call>";
const closeTag = "</tool_call>";
const callLine = /^\{"name": ("(?:[^"\\]|\\.)*"), "arguments": (.*)$/s;

/** For a model such as Qwen3, whose own template lists the tools and writes each call as JSON in `<tool_call>` tags. */
export const taggedDialect: Dialect = { chat, replyRule, read };

function chat({ system, messages, tools }: ModelRequest): Chat {
  return {
    messages: [...(system ? [{ role: "system" as const, content: system }] : []), ...messages.map(chatMessage)],
    tools: tools?.length
      ? tools.map(({ name, description, inputSchema: { $schema: _, ...parameters } }) => ({
          type: "function",
          function: { name, description, parameters },
        }))
      : undefined,
  };
}

function chatMessage(message: Message): ChatMessage {
  const content = textOf(message);
  if (message.role === "user") return { role: "user", content };
  if (message.role === "tool") return { role: "tool", content: message.isError ? `Error: ${content}` : content };

  const calls = message.content
    .filter((item) => item.type === "tool-call")
    .map(({ name, input }) => ({ type: "function" as const, function: { name, arguments: input } }));
  if (calls.length === 0) return { role: "assistant", content };
  const thinking = message.content.find((item) => item.type === "reasoning")?.text;
  return { role: "assistant", content, tool_calls: calls, ...(thinking && { reasoning_content: thinking }) };
}

function replyRule(callable: readonly ToolSpec[], { mustCall, atMostOne }: CallCount, rules: Rules): string {
  // With nothing to call, the tag can never be completed.
  if (callable.length === 0) return textUntil(openTag.slice(0, -1), "[^>] anything", rules);

  const json = oneOf(
    callable.map(
      ({ name, inputSchema }) =>
        `${literal(`{"name": ${JSON.stringify(name)}, "arguments": `)} ${jsonRule(inputSchema, rules)} "}"`,
    ),
  );
  const call = rules.add(`"\\n" ${json} ${literal(`\n${closeTag}`)}`);
  const calls = atMostOne ? call : rules.add(`${call} (${literal(`\n${openTag}`)} ${call})*`);
  return mustCall ? `${literal(openTag)} ${calls}` : textUntil(openTag, calls, rules);
}

function read(text: string, complete: boolean): ReplyParts {
  const start = text.indexOf(openTag);
  if (start < 0) return part("text", complete ? text : withoutPartialTag(text, openTag));

  // The grammar keeps each call on a line of its own, so a tag inside an argument cannot be taken for a real one.
  const lines = text.slice(start).split("\n");
  const calls = lines.flatMap((line, index): RawToolCall[] => {
    const [, name, rest] = line.match(callLine) ?? [];
    if (name === undefined || rest === undefined) return [];
    const isWhole = index < lines.length - 1;
    return [{ type: "tool-call", name: JSON.parse(name), arguments: isWhole ? rest.slice(0, -1) : rest }];
  });
  return [...part("text", text.slice(0, start)), ...calls];
}
