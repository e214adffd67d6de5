import type { ModelReply } from "../types/model.js";
import { clip } from "../values/text.js";
import { streamInterrupted } from "./classify.js";
import type { Endpoint } from "./endpoint.js";
import { redacted } from "./redact.js";

const FINISHES: [RegExp, ModelReply["finish"]][] = [
  [/^(|stop|end|end_turn|eos|eos_token|stop_sequence|completed?|tool_calls?|tool_use|function_call)$/i, "stop"],
  [/^((model_)?length|max_(output_)?tokens|model_context_window_exceeded)$/i, "length"],
  [/content_filter|refusal|safety|recitation|prohibited|blocklist|spii|sensitive|guardrail/i, "refusal"],
];

/** What a server's word for the end of a reply means. Any word that is not known is a failed attempt. */
export function readFinish(reason: string, endpoint: Endpoint): ModelReply["finish"] {
  const [, finish] = FINISHES.find(([pattern]) => pattern.test(reason)) ?? [];
  if (finish) return finish;
  throw streamInterrupted(endpoint, `the model stopped with ${clip(redacted(String(reason), endpoint), 100)}`);
}
