import { errorBody, overflow, readArguments, readContent, readFormat, readTools } from "./openai-rules.js";
import { demand, demandAbsent, demandName, demandPairedCalls, digest, message, pieces } from "./rules.js";
import type { Conversation, MockMessage, Protocol, Turn, Wire } from "./types.js";

export const responses: Protocol = {
  basePath: "/v1",
  path: "/v1/responses",
  read,
  events,
  errorBody,
  overflow,
  overloadedEvent: { type: "error", code: "server_is_overloaded", message: "The server is overloaded.", param: null },
};

function read(body: Wire): Conversation {
  demandAbsent(body, ["n", "stop", "seed", "messages", "max_tokens", "response_format"]);
  demand(!(body.max_output_tokens < 16), "Invalid 'max_output_tokens': the minimum is 16.");
  const items: Wire[] = typeof body.input === "string" ? [{ role: "user", content: body.input }] : body.input;
  demand(items?.length > 0, "Missing required parameter: 'input'.");
  demandWholeReasoning(items);
  const system: string[] = body.instructions ? [body.instructions] : [];
  const messages: MockMessage[] = [];
  for (const item of items) {
    if (item.role === "system" || item.role === "developer") system.push(readContent(item.content, "input_text").text);
    else if (item.type !== "reasoning") addItem(messages, item);
  }
  demandPairedCalls(messages, (ids) => `No tool output found for function call ${ids}.`);
  return {
    system: system.join("\n"),
    messages,
    ...readTools(body.tools ?? [], body),
    ...readFormat(body.text?.format, [body.instructions, items]),
  };
}

function addItem(messages: MockMessage[], item: Wire): void {
  if (item.role === "user") {
    messages.push(message("user", readContent(item.content, "input_text", "input_image")));
    return;
  }
  if (item.type === "function_call_output") {
    messages.push(message("tool", { ...readContent(item.output, "input_text", "input_image"), callId: item.call_id }));
    return;
  }
  // The items of one turn make one message.
  if (messages.at(-1)?.role !== "assistant") messages.push(message("assistant"));
  const turn = messages.at(-1) as MockMessage;
  if (item.type === "function_call") {
    demandName(item.name, 64);
    turn.toolCalls.push({ id: item.call_id, name: item.name, input: readArguments(item.arguments) });
  } else {
    demand(item.role === "assistant", `Invalid input item of type '${item.type}'.`);
    turn.text += readContent(item.content, "output_text").text;
  }
}

/** An item that came after reasoning carries that reasoning's id in its own, so the mock needs no memory. */
function demandWholeReasoning(items: Wire[]): void {
  for (const [index, { type, id, summary, encrypted_content: encrypted }] of items.entries()) {
    if (type === "reasoning") {
      demand(encrypted, `Item with id '${id}' not found. Items are not kept when 'store' is false.`, { status: 404 });
      demand(encrypted === digest(id), `The encrypted content for item ${id} could not be verified.`, {
        code: "invalid_encrypted_content",
      });
      demand(Array.isArray(summary), `Missing required parameter: 'input[${index}].summary'.`);
      const followed = items[index + 1]?.id?.endsWith(`_${id}`);
      demand(followed, `Item '${id}' of type 'reasoning' was provided without its required following item.`);
      continue;
    }
    const needed = /_(rs_\d+)$/.exec(id ?? "")?.[1];
    const present = !needed || items.some((item) => item.id === needed);
    demand(present, `Item '${id}' of type '${type}' was provided without its required 'reasoning' item: '${needed}'.`);
  }
}

function outputItems(turn: Turn): Wire[] {
  const items: Wire[] = [];
  const reasoningId = `rs_${turn.serial}`;
  const suffix = turn.reasoning === undefined ? turn.serial : reasoningId;
  if (turn.reasoning !== undefined) {
    const summary = turn.reasoning ? [{ type: "summary_text", text: turn.reasoning }] : [];
    items.push({ type: "reasoning", id: reasoningId, summary, encrypted_content: digest(reasoningId) });
  }
  if (turn.text !== undefined) {
    const part =
      turn.finish === "refusal"
        ? { type: "refusal", refusal: turn.text }
        : { type: "output_text", text: turn.text, annotations: [] };
    const phase = turn.calls.length > 0 ? "commentary" : "final_answer";
    items.push({
      type: "message",
      id: `msg_${suffix}`,
      role: "assistant",
      status: "completed",
      phase,
      content: [part],
    });
  }
  for (const [index, { id, ...call }] of turn.calls.entries()) {
    items.push({ type: "function_call", id: `fc_${index}_${suffix}`, call_id: id, status: "completed", ...call });
  }
  return items;
}

function itemEvents(item: Wire, index: number, turn: Turn): Wire[] {
  const place = { item_id: item.id, output_index: index };
  const deltas = (name: string, text: string | undefined, more: Wire = {}): Wire[] =>
    pieces(text).map((delta) => ({ type: `response.${name}.delta`, ...place, ...more, delta }));
  const between = (empty: Wire, progress: Wire[]): Wire[] => [
    { type: "response.output_item.added", output_index: index, item: { ...item, ...empty } },
    ...progress,
    { type: "response.output_item.done", output_index: index, item },
  ];
  if (item.type === "function_call") {
    return between({ arguments: "", status: "in_progress" }, deltas("function_call_arguments", item.arguments));
  }
  if (item.type === "reasoning") {
    return between({ summary: [], encrypted_content: "partial" }, [
      { type: "response.reasoning_summary_part.added", ...place, summary_index: 0, part: summaryStart },
      ...deltas("reasoning_summary_text", turn.reasoning, { summary_index: 0 }),
    ]);
  }
  const [part] = item.content;
  const emptyPart = { ...part, [part.type === "refusal" ? "refusal" : "text"]: "" };
  return between({ content: [], status: "in_progress" }, [
    { type: "response.content_part.added", ...place, content_index: 0, part: emptyPart },
    ...deltas(part.type, turn.text, { content_index: 0 }),
  ]);
}

const summaryStart = { type: "summary_text", text: "" };

function events(turn: Turn, body: Wire): { content: Wire[]; ending: Wire[] } {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = turn.usage;
  const output = outputItems(turn);
  const started = {
    id: `resp_${turn.serial}`,
    object: "response",
    created_at: 0,
    model: body.model,
    status: "in_progress",
  };
  const status = turn.finish === "length" ? "incomplete" : "completed";
  const finished = {
    ...started,
    status,
    output,
    incomplete_details: turn.finish === "length" ? { reason: "max_output_tokens" } : null,
    usage: {
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      total_tokens: inputTokens + outputTokens,
      input_tokens_details: { cached_tokens: cacheReadTokens, cache_write_tokens: cacheWriteTokens },
    },
  };
  return {
    content: [
      { type: "response.created", response: { ...started, output: [] } },
      ...output.flatMap((item, index) => itemEvents(item, index, turn)),
    ],
    ending: [{ type: `response.${status}`, response: finished }],
  };
}
