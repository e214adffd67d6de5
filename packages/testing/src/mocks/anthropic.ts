import { read, sign } from "./anthropic-rules.js";
import { pieces } from "./rules.js";
import type { MockError, Protocol, Turn, Wire } from "./types.js";

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export const anthropic: Protocol = {
  basePath: "",
  path: "/v1/messages",
  read,
  callIds: { pattern: /^[\w-]+$/, refusal: "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'" },
  events,
  errorBody,
  overflow: (tokens, window) => ({ status: 400, message: `prompt is too long: ${tokens} tokens > ${window} maximum` }),
  overloadedEvent: errorBody({ status: 529, message: "Overloaded" }),
};

function errorBody({ status, message = "Scripted error.", type, code }: MockError): Wire {
  const details = code ? { error_code: code } : undefined;
  return { type: "error", error: { type: type ?? ERROR_TYPES[status] ?? "api_error", message, details } };
}

/** Each block as it starts, with the deltas that complete it. */
function blocks(turn: Turn, body: Wire): { start: Wire; deltas: Wire[] }[] {
  const list: { start: Wire; deltas: Wire[] }[] = [];
  const signed: Wire[] = [];
  if (turn.reasoning !== undefined) {
    const signature = sign(body, turn.reasoning, []);
    const deltas = pieces(turn.reasoning).map((thinking) => ({ type: "thinking_delta", thinking }));
    signed.push({ type: "thinking", signature });
    list.push({
      start: { type: "thinking", thinking: "", signature: "" },
      deltas: [...deltas, { type: "signature_delta", signature }],
    });
  }
  if (turn.redactedReasoning) {
    list.push({ start: { type: "redacted_thinking", data: sign(body, "", signed) }, deltas: [] });
  }
  if (turn.text !== undefined) {
    list.push({
      start: { type: "text", text: "" },
      deltas: pieces(turn.text).map((text) => ({ type: "text_delta", text })),
    });
  }
  for (const { id, name, arguments: json } of turn.calls) {
    list.push({
      start: { type: "tool_use", id, name, input: {} },
      deltas: pieces(json).map((piece) => ({ type: "input_json_delta", partial_json: piece })),
    });
  }
  return list;
}

function stopReason(turn: Turn): string {
  if (turn.finish === "length") return "max_tokens";
  if (turn.finish === "refusal") return "refusal";
  return turn.calls.length > 0 ? "tool_use" : "end_turn";
}

function events(turn: Turn, body: Wire): { content: Wire[]; ending: Wire[] } {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = turn.usage;
  const usage = {
    input_tokens: inputTokens - cacheReadTokens - cacheWriteTokens,
    cache_read_input_tokens: cacheReadTokens,
    cache_creation_input_tokens: cacheWriteTokens,
    output_tokens: 1,
  };
  const message = { id: `msg_${turn.serial}`, type: "message", role: "assistant", model: body.model, content: [] };
  return {
    content: [
      { type: "message_start", message: { ...message, stop_reason: null, usage } },
      { type: "ping" },
      ...blocks(turn, body).flatMap(({ start, deltas }, index) => [
        { type: "content_block_start", index, content_block: start },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
    ],
    ending: [
      {
        type: "message_delta",
        delta: { stop_reason: stopReason(turn), stop_sequence: null },
        usage: { input_tokens: null, output_tokens: outputTokens },
      },
      { type: "message_stop" },
    ],
  };
}
