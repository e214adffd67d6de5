import type { Json, JsonObject } from "@kangae/core";
import type { Charged } from "../target.js";

// Chat Completions as compatible servers really speak it, which is looser and wider than the SDK's types.

export type ChatPart =
  | { type: "text"; text: string }
  | { type: "image_url"; image_url: { url: string } }
  | { type: "file"; file: { filename: string; file_data: string } };

export interface ChatCall {
  index?: number | null;
  id?: string | null;
  type?: "function";
  function?: { name?: string | null; arguments?: Json };
  /** Gemini's thought signature. */
  extra_content?: Json;
}

/** The names under which servers send reasoning, and expect it back. */
export type ChatReasoning = { reasoning_content?: string; reasoning?: string; reasoning_details?: JsonObject[] };

export interface ChatMessage extends ChatReasoning {
  role: "system" | "user" | "assistant" | "tool";
  content: string | ChatPart[];
  tool_calls?: ChatCall[];
  tool_call_id?: string;
}

/** Mistral's content is a list of these. */
export type ChatPiece = { type: string; text?: string; thinking?: string | ChatPiece[] };

export interface ChatDelta extends ChatReasoning {
  content?: string | ChatPiece[] | null;
  refusal?: string | null;
  tool_calls?: ChatCall[] | null;
}

export interface ChatChunk {
  choices?: {
    delta?: ChatDelta;
    message?: ChatDelta;
    finish_reason?: string | null;
    /** The word of the vendor behind OpenRouter. */
    native_finish_reason?: string | null;
    error?: Json;
  }[];
  usage?: ChatUsage | null;
}

interface ChatUsage extends Charged {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
  /** DeepSeek's name for cached tokens. */
  prompt_cache_hit_tokens?: number;
}

/** A reasoning part's opaque data: the field that its text came in, and OpenRouter's signed blocks. */
export type ReasoningOrigin = { field?: "reasoning_content" | "reasoning"; details?: JsonObject[] };
