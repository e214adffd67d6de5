import type { JsonObject, ModelReply, ReasoningPart } from "@kangae/core";
import { clip } from "@kangae/core/helpers";
import {
  type Endpoint,
  type ProviderError,
  providerError,
  readFinish,
  streamInterrupted,
  thinkingSplitter,
} from "@kangae/core/provider";
import { chargeOf, type OnDelta, opaqueOwner, type ReplyReader } from "../target.js";
import { addFragment, type OpenCall } from "./calls.js";
import { refusedGeneration } from "./refused.js";
import type { ChatChunk, ChatDelta, ChatPiece, ReasoningOrigin } from "./wire.js";

interface Sent {
  max_tokens?: number;
  max_completion_tokens?: number;
  tools?: unknown;
  tool_choice?: unknown;
}

export function chatReader(endpoint: Endpoint, onDelta: OnDelta, sent: Sent): ReplyReader<ChatChunk> {
  const owner = opaqueOwner("chat", endpoint);
  const splitter = thinkingSplitter(endpoint.modelId, onDelta);
  const calls: OpenCall[] = [];
  const origin: ReasoningOrigin = {};
  let reasoning = "";
  let refused = false;
  let finishReason: string | undefined;
  let usage: ModelReply["usage"];

  function think(text: string): void {
    reasoning += text;
    onDelta({ type: "reasoning", text });
  }

  function readPiece({ type, text = "", thinking = [] }: ChatPiece): void {
    if (type === "text") splitter.push(text);
    if (type !== "thinking") return;
    think(typeof thinking === "string" ? thinking : thinking.map((inner) => inner.text ?? "").join(""));
  }

  function readDelta(delta: ChatDelta): void {
    const field = delta.reasoning_content ? "reasoning_content" : "reasoning";
    const thought = delta[field];
    if (thought && typeof thought === "string") {
      origin.field = field;
      think(thought);
    }
    for (const detail of delta.reasoning_details ?? []) origin.details = withDetail(origin.details ?? [], detail);
    if (typeof delta.content === "string") splitter.push(delta.content);
    if (Array.isArray(delta.content)) delta.content.forEach(readPiece);
    if (delta.refusal) {
      refused = true;
      splitter.push(delta.refusal);
    }
    for (const fragment of delta.tool_calls ?? []) addFragment(calls, fragment, owner);
  }

  function read(chunk: ChatChunk): boolean {
    const choice = chunk.choices?.[0];
    if (choice?.error) throw providerError({ body: choice }, endpoint);
    // `message` comes from a server that ignored `stream`.
    readDelta(choice?.delta ?? choice?.message ?? {});
    finishReason = choice?.finish_reason || finishReason;
    // OpenRouter calls a failed call of Gemini's a stop.
    if (/malformed/i.test(choice?.native_finish_reason ?? "")) finishReason = choice?.native_finish_reason ?? "";
    usage = readUsage(chunk) ?? usage;
    // Usage follows the finish reason, so only the end of the stream is the end.
    return false;
  }

  function finish(): ModelReply["finish"] {
    const stated = refused ? "refusal" : readFinish(finishReason ?? "", endpoint);
    // Some servers never say that the limit cut a reply. One that ignored the limit goes past it.
    const isUsedUp = usage && usage.outputTokens === (sent.max_tokens ?? sent.max_completion_tokens);
    return stated === "stop" && isUsedUp ? "length" : stated;
  }

  function gathered(how: ModelReply["finish"]): ModelReply {
    const { reasoning: inline, text, calls: written } = splitter.end(how === "length");
    const thought: ReasoningPart = { type: "reasoning", text: reasoning + inline };
    if (origin.field || origin.details) thought.opaque = { provider: owner, data: origin };
    const content: ModelReply["content"] = thought.text || thought.opaque ? [thought] : [];
    if (text) content.push({ type: "text", text });
    // A server that half knows gpt-oss's markup leaves some of it on the tool's name.
    const parsed = calls.map(({ call }) => ({ ...call, name: call.name.replace(/<\|.*/s, "") }));
    return { content: [...content, ...(parsed.length > 0 ? parsed : written)], finish: how, usage };
  }

  function reply(isEndMarked: boolean): ModelReply {
    if (finishReason === undefined && !isEndMarked) throw streamInterrupted(endpoint);
    const whole = gathered(finish());
    if (finishReason === undefined && whole.content.length === 0) throw streamInterrupted(endpoint);
    return whole;
  }

  function recover(thrown: unknown): ModelReply {
    const error = Object(thrown) as ProviderError;
    if (typeof error.body !== "function") throw thrown;
    usage = readUsage(Object(error.body())) ?? usage;
    // OpenRouter follows a reply that the limit cut with an error that says so.
    if (finishReason === "length") return gathered("length");
    const written = refusedGeneration(error);
    if (!written) throw thrown;
    const mayCall = sent.tools !== undefined && sent.tool_choice !== "none";
    if (!written.some(({ type }) => type === "text" || mayCall)) {
      throw streamInterrupted(endpoint, `the server refused what the model wrote (${clip(error.complaint, 200)})`);
    }
    const { content } = gathered("stop");
    const kept = content.filter(({ type }) => type === "reasoning" || type !== written[0]?.type);
    return { content: [...kept, ...written], finish: "stop", usage };
  }

  return { read, reply, recover };
}

/** OpenRouter streams one block of reasoning in many pieces, and its signature holds only for the whole. */
function withDetail(details: JsonObject[], next: JsonObject): JsonObject[] {
  const last = details.at(-1);
  const field = next.type === "reasoning.summary" ? "summary" : "text";
  const continues = last && last.type === next.type && last.index === next.index && next.type !== "reasoning.encrypted";
  if (!continues || last.signature) return [...details, next];
  return details.with(-1, { ...last, ...next, [field]: `${last[field] ?? ""}${next[field] ?? ""}` });
}

function readUsage({ usage }: ChatChunk): ModelReply["usage"] {
  if (!usage?.prompt_tokens) return undefined;
  return {
    inputTokens: usage.prompt_tokens,
    // Gemini counts reasoning in the total alone.
    outputTokens: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - usage.prompt_tokens),
    cacheReadTokens: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0,
    cacheWriteTokens: usage.prompt_tokens_details?.cache_write_tokens ?? 0,
    ...chargeOf(usage),
  };
}
