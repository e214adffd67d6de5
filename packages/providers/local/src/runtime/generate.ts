import { randomInt } from "node:crypto";
import { kangaeError, type ModelDelta, type ModelReply, type ModelRequest } from "@kangae/core";
import { LlamaGrammarEvaluationState, type LlamaModel, type Token } from "node-llama-cpp";
import type { ReplyParts } from "../chat/dialect.js";
import { planExchange } from "../chat/exchange.js";
import type { LoadedModel } from "./load.js";
import { defaultOutputTokens } from "./output-limit.js";
import { readPrompt } from "./read-prompt.js";

/** A prompt that leaves less room than this cannot get a useful reply. */
const minOutputTokens = 16;

export interface Call {
  signal: AbortSignal;
  onDelta(delta: ModelDelta): void;
}

/** Calls must not overlap. */
export async function generate(
  loaded: LoadedModel,
  request: ModelRequest,
  { signal, onDelta }: Call,
): Promise<ModelReply> {
  const { model, sequenceFor, openings, template, contextWindow } = loaded;
  const exchange = planExchange(request, template);
  const prompt = tokenize(model, exchange.prompt);
  const room = contextWindow - prompt.length - 1;
  if (room < minOutputTokens) {
    throw kangaeError(
      "context_overflow",
      `The prompt has ${prompt.length} tokens, which leaves no room in a context window of ${contextWindow}. Shorten it, or raise contextWindow.`,
    );
  }
  const limit = Math.min(room, request.maxOutputTokens ?? defaultOutputTokens[exchange.thinks ? "thinking" : "plain"]);

  const grammar = exchange.grammar && (await model.llama.createGrammar({ grammar: exchange.grammar }));
  const sequence = await sequenceFor(prompt);
  const emptyPrompt = (): Token[] => tokenize(model, exchange.emptyPrompt());
  const cacheReadTokens = await readPrompt(prompt.slice(0, -1), { sequence, openings, emptyPrompt, signal });
  const tokens = sequence.evaluate(prompt.slice(-1), {
    temperature: request.temperature ?? 0,
    // The default seed is the time in seconds, which gives calls made together the same sample.
    seed: randomInt(2 ** 31),
    grammarEvaluationState: grammar ? new LlamaGrammarEvaluationState({ model, grammar }) : undefined,
  });

  const decode = decoder(model);
  const stream = streamer(onDelta);
  let text = "";
  let outputTokens = 0;
  for await (const token of tokens) {
    signal.throwIfAborted();
    text += decode(token);
    stream(exchange.read(text, false));
    if (++outputTokens >= limit || exchange.hasRunOn(text)) break;
  }

  const content = exchange.read(text, true);
  stream(content);
  return {
    content,
    finish: outputTokens >= limit ? "length" : "stop",
    usage: { inputTokens: prompt.length, outputTokens, cacheReadTokens },
  };
}

function tokenize(model: LlamaModel, pieces: readonly string[]): Token[] {
  const tokens = pieces.flatMap((piece, index) =>
    model.tokenize(piece, true, index > 0 ? "trimLeadingSpace" : undefined),
  );
  const { bos, shouldPrependBosToken } = model.tokens;
  return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
}

/** A Japanese character can span three tokens, so text is held back while it ends in part of one. */
function decoder(model: LlamaModel): (token: Token) => string {
  const maxHeld = 16;
  const decoded: Token[] = [];
  const held: Token[] = [];
  return (token) => {
    held.push(token);
    const text = model.detokenize(held, true, decoded);
    if (text.endsWith("\ufffd") && held.length < maxHeld) return "";
    decoded.push(...held.splice(0));
    return text;
  };
}

/** Given the reply so far, emits the text that is new. */
function streamer(onDelta: Call["onDelta"]): (parts: ReplyParts) => void {
  const sent: number[] = [];
  return (parts) => {
    for (const [index, part] of parts.entries()) {
      if (part.type === "tool-call") continue;
      const text = part.text.slice(sent[index]);
      sent[index] = part.text.length;
      if (text) onDelta({ type: part.type, text });
    }
  };
}
