import type { Message, RawContentBlockDelta, RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages";
import type { ModelDelta, ModelReply, TokenUsage } from "@kangae/core";
import {
  type Endpoint,
  readFinish,
  separateThinking,
  streamInterrupted,
  thinkingSplitter,
} from "@kangae/core/provider";
import { type Binding, digest, OWNER, type Signed } from "./blocks.js";

/** A content block of any type, as it grows. */
interface Block {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  data?: string;
  id?: string;
  name?: string;
  /** The text of the object that the block started with. */
  input?: string;
  /** A call's arguments as written. They stay unparsed, so that a truncated call cannot pass for a whole one. */
  json?: string;
}

type Counts = Record<string, unknown>;

/** Gathers one reply. `read` returns true at the last event; `reply` throws unless the stream was complete. */
export function messageReader(
  endpoint: Endpoint,
  binding: Binding,
  onDelta: (delta: ModelDelta) => void,
): { read(event: RawMessageStreamEvent): boolean; reply(): ModelReply } {
  const blocks = new Map<number, Block>();
  const counts: Counts = {};
  let stopReason = "";
  let explanation = "";
  let complete = false;
  let messageId: string | undefined;
  // Claude's reasoning has blocks of its own, but a compatible server may leave another model's in the text.
  const splitter = /claude/i.test(endpoint.modelId) ? undefined : thinkingSplitter(endpoint.modelId, onDelta);

  function show(delta: ModelDelta): void {
    if (splitter && delta.type === "text") splitter.push(delta.text);
    else onDelta(delta);
  }

  function separated(part: ModelReply["content"][number], isCut: boolean): ModelReply["content"] {
    if (!splitter || part.type !== "text") return [part];
    const { reasoning, text, calls } = separateThinking(endpoint.modelId, part.text, isCut);
    const said = [{ type: "reasoning", text: reasoning } as const, { type: "text", text } as const];
    return [...said.filter((piece) => piece.text), ...calls];
  }

  /** From a server that ignored `stream`. */
  function readWhole({ content, usage, stop_reason: reason, stop_details: details }: Message): void {
    for (const [index, block] of content.entries()) blocks.set(index, block as Block);
    overwrite(counts, usage);
    stopReason = reason ?? "";
    explanation = details?.explanation ?? "";
  }

  function read(event: RawMessageStreamEvent | Message): boolean {
    if (event.type === "message") readWhole(event);
    if (event.type === "message_start") {
      const isSpliced = blocks.size > 0 && event.message.id !== messageId;
      if (isSpliced) throw streamInterrupted(endpoint, "a second reply began inside it");
      messageId = event.message.id;
      overwrite(counts, event.message.usage);
    }
    if (event.type === "content_block_start") blocks.set(event.index, event.content_block as Block);
    if (event.type === "content_block_delta") {
      const block = blocks.get(event.index);
      if (!block) throw streamInterrupted(endpoint, "a part of it was missing");
      grow(block, event.delta, show);
    }
    if (event.type === "message_delta") {
      overwrite(counts, event.usage);
      stopReason = event.delta.stop_reason ?? stopReason;
      explanation = event.delta.stop_details?.explanation ?? explanation;
    }
    complete = event.type === "message_stop" || event.type === "message";
    return complete;
  }

  function reply(): ModelReply {
    if (!complete) throw streamInterrupted(endpoint);
    const finish = readFinish(stopReason, endpoint);
    splitter?.end(finish === "length");
    const content = partsOf([...blocks.values()], binding).flatMap((part) => separated(part, finish === "length"));
    if (finish === "refusal" && explanation) content.push({ type: "text", text: explanation });
    return { content, finish, usage: usageOf(counts) };
  }

  return { read, reply };
}

function grow(block: Block, delta: RawContentBlockDelta, onDelta: (delta: ModelDelta) => void): void {
  if (delta.type === "input_json_delta") block.json = (block.json ?? "") + delta.partial_json;
  if (delta.type === "signature_delta") block.signature = delta.signature;
  if (delta.type === "text_delta") {
    block.text = (block.text ?? "") + delta.text;
    onDelta({ type: "text", text: delta.text });
  }
  if (delta.type === "thinking_delta") {
    block.thinking = (block.thinking ?? "") + delta.thinking;
    onDelta({ type: "reasoning", text: delta.thinking });
  }
}

function partsOf(blocks: Block[], binding: Binding): ModelReply["content"] {
  const parts: ModelReply["content"] = [];
  let { after } = binding;
  for (const { type, text, thinking = "", signature, data, id, name = "", input, json } of blocks) {
    if (type === "text" && text) parts.push({ type: "text", text });
    // A compatible server may send a call whole, in the block's start.
    if (type === "tool_use") parts.push({ type: "tool-call", id, name, arguments: json || argumentsOf(input) });
    if (type !== "thinking" && type !== "redacted_thinking") continue;
    const seal = signature || data;
    if (!seal) {
      parts.push({ type: "reasoning", text: thinking });
      continue;
    }
    const signed: Signed = { prefix: binding.prefix, after, signature: seal, ...(data && { redacted: true }) };
    parts.push({ type: "reasoning", text: thinking, opaque: { provider: OWNER, data: signed } });
    after = digest(seal);
  }
  return parts;
}

/** An empty input is only the placeholder that every call starts with. */
function argumentsOf(input: string | undefined): string {
  return typeof input === "string" && !/^\{\s*\}$/.test(input) ? input : "";
}

/** The counts are cumulative, and a null means no news. */
function overwrite(counts: Counts, update: object | undefined): void {
  for (const [name, value] of Object.entries(update ?? {})) counts[name] = value ?? counts[name];
}

function usageOf(counts: Counts): TokenUsage | undefined {
  const count = (name: string): number => Number(counts[name] ?? 0);
  const cacheReadTokens = count("cache_read_input_tokens");
  const cacheWriteTokens = count("cache_creation_input_tokens");
  const inputTokens = count("input_tokens") + cacheReadTokens + cacheWriteTokens;
  if (inputTokens === 0) return undefined;
  return { inputTokens, outputTokens: count("output_tokens"), cacheReadTokens, cacheWriteTokens };
}
