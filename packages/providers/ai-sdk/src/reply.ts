import type { JsonObject, ModelCall, ModelReply, RawToolCall, TokenUsage } from "@kangae/core";
import { cutShort, inStream } from "./errors.js";
import { type AiSdkModel, type Finish, opaqueOwner, type StreamPart, type Warning } from "./spec.js";

type Part = ModelReply["content"][number];

const FINISHES: Record<string, ModelReply["finish"]> = {
  stop: "stop",
  "tool-calls": "stop",
  length: "length",
  "content-filter": "refusal",
};

/** Gathers one reply, and throws unless the model finished it. */
export async function readReply(
  stream: ReadableStream<StreamPart>,
  model: AiSdkModel,
  call: ModelCall,
): Promise<ModelReply> {
  const content: Part[] = [];
  /** The parts that are still arriving, by kind and id. An id may be used again once its part has ended. */
  const open = new Map<string, Part>();
  let finish: Finish | undefined;

  function begin<Kind extends Part>(key: string, part: Kind): Kind {
    open.set(key, part);
    content.push(part);
    return part;
  }

  function keepMetadata(part: Part, { providerMetadata = {} }: StreamPart): void {
    const entries = Object.entries(providerMetadata);
    // Reasoning is marked even with none, because some servers want their own back.
    if (entries.length === 0 && part.type !== "reasoning") return;
    part.opaque ??= { provider: opaqueOwner(model), data: {} };
    const data = part.opaque.data as Record<string, JsonObject>;
    for (const [name, values] of entries) data[name] = { ...data[name], ...JSON.parse(JSON.stringify(values)) };
  }

  function readText(event: Extract<StreamPart, { type: `${"text" | "reasoning"}-${string}` }>): void {
    const type = event.type.startsWith("text") ? "text" : "reasoning";
    const key = `${type} ${event.id}`;
    const part = (open.get(key) ?? begin(key, { type, text: "" })) as Exclude<Part, RawToolCall>;
    part.text += event.delta ?? "";
    keepMetadata(part, event);
    if (event.delta) call.onDelta({ type, text: event.delta });
    if (event.type.endsWith("-end")) open.delete(key);
  }

  function read(event: StreamPart): void {
    switch (event.type) {
      case "stream-start":
        for (const warning of event.warnings) call.onWarning?.("provider", `${model.provider}: ${describe(warning)}`);
        return;
      case "text-start":
      case "text-delta":
      case "text-end":
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end":
        readText(event);
        return;
      // Arguments are gathered too, since a provider may never complete a call that the output limit cut.
      case "tool-input-start":
        if (event.providerExecuted) return;
        begin(`call ${event.id}`, { type: "tool-call", id: event.id, name: event.toolName, arguments: "" });
        return;
      case "tool-input-delta": {
        const part = open.get(`call ${event.id}`);
        if (part?.type === "tool-call") part.arguments += event.delta;
        return;
      }
      case "tool-call": {
        if (event.providerExecuted) return;
        const key = `call ${event.toolCallId}`;
        const whole: RawToolCall = {
          type: "tool-call",
          id: event.toolCallId,
          name: event.toolName,
          arguments: event.input,
        };
        keepMetadata(Object.assign(open.get(key) ?? begin(key, whole), whole), event);
        open.delete(key);
        return;
      }
      case "file":
        call.onWarning?.("provider", `${model.provider}: The model made a file, which was left out of its reply.`);
        return;
      case "finish":
        finish = event;
        return;
      case "error":
        throw inStream(event.error, model);
    }
  }

  for await (const event of stream) {
    call.signal.throwIfAborted();
    call.onDelta({ type: "alive" });
    read(event);
  }
  call.signal.throwIfAborted();
  const { unified = "", raw } = finish?.finishReason ?? {};
  const reason = raw === "model_context_window_exceeded" ? "length" : FINISHES[unified];
  if (!finish || !reason) throw cutShort(model, raw && `the model stopped with ${raw}`);
  const said = content.filter((part) => part.type !== "text" || part.text);
  return { content: said, finish: reason, usage: usageOf(finish) };
}

function describe({ type, feature, setting, details, message }: Warning): string {
  const headlines: Record<string, string> = {
    unsupported: `${feature} is not supported.`,
    compatibility: `${feature} is used in a compatibility mode.`,
    deprecated: `${setting} is deprecated.`,
  };
  return [headlines[type], details, message].filter(Boolean).join(" ");
}

function usageOf({ usage: { inputTokens, outputTokens } }: Finish): TokenUsage | undefined {
  if (!inputTokens.total) return undefined;
  return {
    inputTokens: inputTokens.total,
    outputTokens: outputTokens.total ?? 0,
    cacheReadTokens: inputTokens.cacheRead ?? 0,
    cacheWriteTokens: inputTokens.cacheWrite ?? 0,
  };
}
