import { type ModelRequest, type ToolSpec, userMessage } from "@kangae/core";
import { involvesTools, part, type ReplyParts, withoutPartialTag } from "./dialect.js";
import { createRules, literal, type Rules, textUntil } from "./gbnf.js";
import { jsonRule } from "./json-grammar.js";
import type { ChatTemplate } from "./template.js";

const openThinking = "<think>";
const closeThinking = "</think>";

/** One request, as text: what the model reads, what it may write, and what that means. */
export interface Exchange {
  /** In pieces to be tokenized separately. */
  prompt: string[];
  /** The prompt as it would be with no conversation, which shows where the instructions and tools end. */
  emptyPrompt(): string[];
  /** GBNF. Left out when the reply is free text. */
  grammar: string | undefined;
  thinks: boolean;
  /** Until the reply is `complete`, returns only the text that later tokens cannot change. */
  read(text: string, complete: boolean): ReplyParts;
  /** Nothing that follows would be read. */
  hasRunOn(text: string): boolean;
}

export function planExchange(request: ModelRequest, template: ChatTemplate): Exchange {
  const { dialect } = template;
  const { tools = [], toolChoice = "auto", outputSchema, reasoning = "none" } = request;
  const wantsThinking = template.canThink && reasoning !== "none";
  const chat = dialect.chat(describeOutput(request));
  const prompt = template.render(chat, wantsThinking);

  // Some templates open the thinking block themselves, whatever was asked.
  const isOpen = (prompt.at(-1) ?? "").trimEnd().endsWith(openThinking);
  if (wantsThinking && !isOpen) prompt.push(`${openThinking}\n`);
  const thinks = wantsThinking || isOpen;

  const rules = createRules();
  const usesDialect = !outputSchema && involvesTools(request);
  // The first call may change which values are allowed.
  const calls = { mustCall: toolChoice === "required", atMostOne: request.allowedValues !== undefined };
  const reply = outputSchema
    ? jsonRule(outputSchema, rules)
    : usesDialect && dialect.replyRule(toolChoice === "none" ? [] : narrowed(request), calls, rules);
  const readReply: Exchange["read"] = (text, complete) =>
    usesDialect ? dialect.read(text, complete, tools) : part("text", text);

  return {
    prompt,
    emptyPrompt(): string[] {
      const system = chat.messages.filter(({ role }) => role === "system");
      return template.render({ ...chat, messages: [...system, { role: "user", content: "" }] }, wantsThinking);
    },
    grammar: reply ? rules.grammar(thinks ? afterThinking(reply, rules) : reply) : undefined,
    thinks,
    read: thinks ? (text, complete) => readThinking(text, complete, readReply) : readReply,
    // Thinking may hold any text.
    hasRunOn: (text) => usesDialect && !thinks && Boolean(dialect.hasRunOn?.(text)),
  };
}

/** The tools as the grammar sees them. The prompt lists them unchanged, so its start is not read again. */
function narrowed({ tools = [], allowedValues }: ModelRequest): ToolSpec[] {
  return tools.map((tool) => {
    const choices = Object.entries(allowedValues?.[tool.name] ?? {}).map(([name, values]) => [name, { enum: values }]);
    if (choices.length === 0) return tool;
    const properties = { ...Object(tool.inputSchema.properties), ...Object.fromEntries(choices) };
    return { ...tool, inputSchema: { ...tool.inputSchema, properties } };
  });
}

/** A grammar fixes the shape, but only the schema's text tells the model what each field means. */
function describeOutput(request: ModelRequest): ModelRequest {
  if (!request.outputSchema) return request;
  const { $schema: _, ...schema } = request.outputSchema;
  const instruction = `Reply with JSON that fits this schema: ${JSON.stringify(schema)}`;
  // Listed tools mean that earlier steps share this prompt's start, which a change to the system text would spoil.
  if (request.tools?.length) return { ...request, messages: [...request.messages, userMessage(instruction)] };
  return { ...request, system: [request.system, instruction].filter(Boolean).join("\n\n") };
}

function afterThinking(reply: string, rules: Rules): string {
  return textUntil(closeThinking, `${literal("\n\n")} ${rules.add(reply)}`, rules);
}

function readThinking(text: string, complete: boolean, readReply: Exchange["read"]): ReplyParts {
  const end = text.indexOf(closeThinking);
  if (end < 0) return part("reasoning", complete ? text : withoutPartialTag(text, closeThinking));
  const reply = text.slice(end + closeThinking.length).trimStart();
  return [...part("reasoning", text.slice(0, end)), ...readReply(reply, complete)];
}
