import { sleep, withTimeout } from "../engine/timers.js";
import { errorInfo, kangaeError } from "../errors.js";
import type { RetryOptions } from "../types/agent.js";
import type { Model, ModelDelta, ModelReply, ModelRequest } from "../types/model.js";
import type { GenerateRequest } from "../types/strategy.js";
import { modelName } from "./catalogue.js";

const TRANSIENT = ["rate_limited", "provider_unavailable", "provider_unreachable", "stream_interrupted"];
const MAX_REPLY_LENGTH = 4_000_000;

export interface StreamCall {
  id: string;
  signal: AbortSignal;
  retry: RetryOptions;
  cut?: GenerateRequest["cut"];
  onText(type: "text" | "reasoning", text: string): void;
  /** The attempt's output is void. */
  onReset(): void;
  onRetry(message: string): void;
  onWarning(code: string, message: string): void;
}

/** Whether another model might succeed where this one failed. */
export function isOutage(error: unknown): boolean {
  return [...TRANSIENT, "quota_exhausted"].includes(errorInfo(error, "").code);
}

/** The engine's only retry layer: the providers have their SDKs' retries turned off. */
export async function streamWithRetries(model: Model, request: ModelRequest, call: StreamCall): Promise<ModelReply> {
  const { attempts = 4, baseDelayMs = 500, maxDelayMs = 120_000 } = call.retry;
  for (let attempt = 1; ; attempt++) {
    try {
      return await streamOnce(model, request, call);
    } catch (error) {
      call.signal.throwIfAborted();
      call.onReset();
      const { code, message } = errorInfo(error, "model_failed");
      const asked = (error as { retryAfterMs?: number } | undefined)?.retryAfterMs ?? 0;
      if (!TRANSIENT.includes(code) || attempt >= attempts || asked > maxDelayMs) {
        throw code === "model_failed" ? kangaeError(code, `${modelName(model)} failed: ${message}`, error) : error;
      }
      const backoff = baseDelayMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 4);
      const delay = Math.max(asked, Math.min(backoff, maxDelayMs));
      call.onRetry(`${message} Trying again in ${(delay / 1000).toFixed(1)} s (${attempt + 1} of ${attempts}).`);
      await sleep(delay, call.signal);
    }
  }
}

async function streamOnce(model: Model, request: ModelRequest, call: StreamCall): Promise<ModelReply> {
  const { stallMs = 300_000 } = call.retry;
  const streamed = { text: "", reasoning: "" };
  let early: ModelReply | undefined;
  const timeoutError = (): Error =>
    kangaeError("stream_interrupted", `${modelName(model)} sent nothing for ${stallMs / 1000} s.`);

  try {
    const reply = await withTimeout({ ms: stallMs, outer: call.signal, timeoutError }, ({ signal, feed, abort }) => {
      function onDelta(delta: ModelDelta): void {
        if (signal.aborted) return;
        feed();
        if (delta.type === "alive") return;
        if (delta.replacesText) {
          streamed.text = "";
          call.onReset();
          if (streamed.reasoning) call.onText("reasoning", streamed.reasoning);
        }
        if (!delta.text) return;
        const before = streamed[delta.type].length;
        streamed[delta.type] += delta.text;
        const cutAt = delta.type === "text" ? call.cut?.(streamed.text) : undefined;
        const kept = cutAt === undefined ? delta.text : streamed.text.slice(before, cutAt);
        if (kept) call.onText(delta.type, kept);
        if (cutAt === undefined && before < MAX_REPLY_LENGTH) return;
        early = replyOf(streamed.reasoning, streamed.text.slice(0, cutAt), cutAt === undefined ? "length" : "stop");
        abort(undefined);
      }
      return model.stream(request, { signal, onDelta, onWarning: call.onWarning, id: call.id });
    });
    return streamed.text ? reply : withUnstreamedText(reply, call);
  } catch (error) {
    if (early) return early;
    throw error;
  }
}

/** A model that sent no deltas still has its text cut, and shown to listeners. */
function withUnstreamedText(reply: ModelReply, call: StreamCall): ModelReply {
  const text = reply.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  const cutAt = call.cut?.(text);
  if (text) call.onText("text", text.slice(0, cutAt));
  return cutAt === undefined ? reply : { ...replyOf("", text.slice(0, cutAt), "stop"), usage: reply.usage };
}

function replyOf(reasoning: string, text: string, finish: ModelReply["finish"]): ModelReply {
  const content: ModelReply["content"] = reasoning ? [{ type: "reasoning", text: reasoning }] : [];
  return { content: [...content, { type: "text", text }], finish };
}
