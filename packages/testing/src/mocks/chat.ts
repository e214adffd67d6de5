import { errorBody, overflow, readArguments, readContent, readFormat, readTools } from "./openai-rules.js";
import { demand, demandName, demandPairedCalls, message, pieces } from "./rules.js";
import type { Conversation, MockMessage, Protocol, Turn, Wire } from "./types.js";

export const chat: Protocol = {
  basePath: "/v1",
  path: "/v1/chat/completions",
  read,
  callIds: { pattern: /^.{1,40}$/, refusal: "Invalid tool call id: longer than 40 characters." },
  events,
  whole,
  errorBody,
  overflow,
  overloadedEvent: errorBody({ status: 503, code: "server_is_overloaded", message: "The server is overloaded." }),
};

function read(body: Wire): Conversation {
  demand(body.messages?.length > 0, "Invalid 'messages': expected at least one message.");
  demand(body.tools?.length !== 0, "Invalid 'tools': empty array.");
  demand(body.stream || !body.stream_options, "'stream_options' is only allowed when 'stream' is true.");
  const isSystem = ({ role }: Wire): boolean => role === "system" || role === "developer";
  const system = body.messages.filter(isSystem).map((entry: Wire): string => readContent(entry.content, "text").text);
  const messages = body.messages.filter((entry: Wire): boolean => !isSystem(entry)).map(readMessage);
  demandPairedCalls(
    messages,
    (ids) => `A message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id': ${ids}`,
  );
  const functions = (body.tools ?? []).map((tool: Wire): Wire => tool.function);
  return {
    system: system.join("\n"),
    messages,
    ...readTools(functions, body),
    ...readFormat({ ...body.response_format, ...body.response_format?.json_schema }, body.messages),
  };
}

function readMessage({ role, content, tool_calls: calls, tool_call_id: callId }: Wire): MockMessage {
  if (role === "user") return message("user", readContent(content, "text", "image_url"));
  if (role === "tool") return message("tool", { ...readContent(content, "text"), callId });
  demand(role === "assistant", `Invalid role '${role}'.`);
  demand(calls?.length !== 0, "Invalid 'tool_calls': empty array.");
  const toolCalls = (calls ?? []).map(({ id, function: call }: Wire): Wire => {
    demandName(call.name, 64);
    return { id, name: call.name, input: readArguments(call.arguments) };
  });
  return message("assistant", { ...readContent(calls ? (content ?? "") : content, "text"), toolCalls });
}

function events(turn: Turn, body: Wire): { content: Wire[]; ending: Wire[] } {
  const envelope = { id: `chatcmpl-${turn.serial}`, object: "chat.completion.chunk", created: 0, model: body.model };
  const chunk = (delta: Wire, reason: string | null = null): Wire => ({
    ...envelope,
    choices: [{ index: 0, delta, finish_reason: reason }],
  });
  const deltas = [
    { role: "assistant", content: "" },
    ...pieces(turn.reasoning).map((piece) => ({ reasoning_content: piece })),
    ...pieces(turn.text).map((piece) => (turn.finish === "refusal" ? { refusal: piece } : { content: piece })),
    ...turn.calls.flatMap((call, index) => [
      { tool_calls: [{ index, id: call.id, type: "function", function: { name: call.name, arguments: "" } }] },
      ...pieces(call.arguments).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
  const usageChunks = body.stream_options?.include_usage ? [{ ...envelope, choices: [], usage: usage(turn) }] : [];
  return {
    content: deltas.map((delta) => chunk(delta)),
    ending: [chunk({}, finishReason(turn)), ...usageChunks, "data: [DONE]\n\n"],
  };
}

function whole(turn: Turn, body: Wire): Wire {
  const calls = turn.calls.map(({ id, ...call }) => ({ id, type: "function", function: call }));
  const reply = {
    role: "assistant",
    content: null,
    refusal: null,
    [turn.finish === "refusal" ? "refusal" : "content"]: turn.text ?? null,
    reasoning_content: turn.reasoning,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
  return {
    id: `chatcmpl-${turn.serial}`,
    object: "chat.completion",
    created: 0,
    model: body.model,
    choices: [{ index: 0, message: reply, finish_reason: finishReason(turn) }],
    usage: usage(turn),
  };
}

function finishReason(turn: Turn): string {
  if (turn.finish === "length") return "length";
  return turn.calls.length > 0 ? "tool_calls" : "stop";
}

function usage({ usage: tokens }: Turn): Wire {
  return {
    prompt_tokens: tokens.inputTokens,
    completion_tokens: tokens.outputTokens,
    total_tokens: tokens.inputTokens + tokens.outputTokens,
    prompt_tokens_details: {
      cached_tokens: tokens.cacheReadTokens ?? 0,
      cache_write_tokens: tokens.cacheWriteTokens ?? 0,
    },
  };
}
