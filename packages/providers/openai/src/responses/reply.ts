import type { ModelReply } from "@kangae/core";
import {
  type Endpoint,
  providerError,
  readFinish,
  separateThinking,
  streamInterrupted,
  thinkingSplitter,
} from "@kangae/core/provider";
import type { Response, ResponseOutputItem, ResponseStreamEvent } from "openai/resources/responses/responses";
import { type Charged, chargeOf, type OnDelta, opaqueOwner, type ReplyReader } from "../target.js";
import type { ItemOrigin } from "./items.js";

type Part = ModelReply["content"][number];

export function responsesReader(
  endpoint: Endpoint,
  onDelta: OnDelta,
  sent: { max_output_tokens?: number },
): ReplyReader<ResponseStreamEvent> {
  const splitter = thinkingSplitter(endpoint.modelId, onDelta);
  const finishedItems: ResponseOutputItem[] = [];
  let response: Response | undefined;

  function read(event: ResponseStreamEvent | (Response & { type?: undefined })): boolean {
    switch (event.type) {
      case "response.output_text.delta":
      case "response.refusal.delta":
        splitter.push(event.delta);
        break;
      case "response.reasoning_summary_part.added":
        if (event.summary_index > 0) onDelta({ type: "reasoning", text: "\n\n" });
        break;
      case "response.reasoning_summary_text.delta":
      case "response.reasoning_text.delta":
        onDelta({ type: "reasoning", text: event.delta });
        break;
      case "response.output_item.done":
        finishedItems.push(event.item);
        break;
      case undefined:
        // From a server that ignored `stream`.
        if (event.object === "response") response = event;
        break;
      case "response.failed":
        throw providerError({ body: event.response.error }, endpoint);
      case "response.completed":
      case "response.incomplete":
        response = event.response;
        return true;
    }
    return false;
  }

  function reply(): ModelReply {
    if (!response) throw streamInterrupted(endpoint);
    // An item that the output limit cut short may appear only in the final response, and some servers leave that empty.
    const items = (response.output?.length ?? 0) > finishedItems.length ? response.output : finishedItems;
    if (response.status && response.status !== "incomplete") readFinish(response.status, endpoint);
    const finish = finishOf(response, items, sent.max_output_tokens);
    splitter.end(finish === "length");
    return { content: partsOf(items, endpoint, finish === "length"), finish, usage: usageOf(response) };
  }

  return { read, reply };
}

function partsOf(items: ResponseOutputItem[], endpoint: Endpoint, isCut: boolean): Part[] {
  const owner = opaqueOwner("responses", endpoint);
  const read = items.flatMap((item) => readItem(item, endpoint, isCut));
  const thoughts = read.filter(({ part }) => part.type === "reasoning");
  const replayable =
    read.length === items.length &&
    thoughts.length > 0 &&
    thoughts.every(({ origin }) => origin.sealed) &&
    read.at(-1)?.part.type !== "reasoning";
  return read.map(({ part, origin }): Part => {
    if (replayable) return { ...part, opaque: { provider: owner, data: { ...origin, turnSize: read.length } } };
    return origin.phase ? { ...part, opaque: { provider: owner, data: { phase: origin.phase } } } : part;
  });
}

function readItem(
  item: ResponseOutputItem,
  { modelId }: Endpoint,
  isCut: boolean,
): { part: Part; origin: ItemOrigin }[] {
  const identity = item.id ? { id: item.id } : {};
  if (item.type === "function_call") {
    const part: Part = { type: "tool-call", id: item.call_id, name: item.name, arguments: item.arguments ?? "" };
    return [{ part, origin: identity }];
  }
  if (item.type === "reasoning") {
    const summary = (item.summary ?? []).map(({ type, text }) => ({ type, text }));
    const text = (summary.length > 0 ? summary : (item.content ?? [])).map((piece) => piece.text).join("\n\n");
    const sealed = item.encrypted_content ? { sealed: { summary, encrypted_content: item.encrypted_content } } : {};
    return [{ part: { type: "reasoning", text }, origin: { ...identity, ...sealed } }];
  }
  if (item.type !== "message") return [];
  const pieces = item.content.map((piece) => (piece.type === "refusal" ? piece.refusal : piece.text));
  const { reasoning, text, calls } = separateThinking(modelId, pieces.join(""), isCut);
  const origin = { ...identity, ...(item.phase && { phase: item.phase }) };
  return [
    ...(reasoning ? [{ part: { type: "reasoning" as const, text: reasoning }, origin: {} }] : []),
    ...(text ? [{ part: { type: "text" as const, text }, origin }] : []),
    ...calls.map((part) => ({ part, origin: {} })),
  ];
}

function finishOf(response: Response, items: ResponseOutputItem[], limit = Infinity): ModelReply["finish"] {
  const refused = items.some((item) => item.type === "message" && item.content.some(({ type }) => type === "refusal"));
  if (refused || response.incomplete_details?.reason === "content_filter") return "refusal";
  // llama-server calls a reply complete even when the limit cut it. A server that ignored the limit goes past it.
  const usedUp = response.usage?.output_tokens === limit;
  return response.status === "incomplete" || usedUp ? "length" : "stop";
}

function usageOf({ usage }: Response): ModelReply["usage"] {
  if (!usage?.input_tokens) return undefined;
  const details: { cached_tokens?: number; cache_write_tokens?: number } = usage.input_tokens_details ?? {};
  return {
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens,
    cacheReadTokens: details.cached_tokens ?? 0,
    cacheWriteTokens: details.cache_write_tokens ?? 0,
    ...chargeOf(usage as Charged),
  };
}
