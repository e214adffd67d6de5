import { Template } from "@huggingface/jinja";
import { kangaeError } from "@kangae/core";
import type { Chat, Dialect } from "./dialect.js";
import { labelledDialect } from "./labelled-dialect.js";
import { taggedDialect } from "./tagged-dialect.js";
import { findToolSupport } from "./tool-support.js";

/** A Unicode noncharacter, which is reserved for uses like this: it marks where the prompt is cut into pieces. */
const cut = "\ufdd0";

export interface TemplateSource {
  source: string;
  bosToken: string;
  eosToken: string;
  /** The text of every token that the tokenizer matches before all others, such as `<|im_end|>`. */
  specialTokens: readonly string[];
  /** The date for a template that states one. Default: the day of each call. */
  today?: Date;
}

export interface ChatTemplate {
  dialect: Dialect;
  /** Why a template that has a place for tools is not given them. */
  problem?: string;
  /** The model can write its reasoning in `<think>` tags. */
  canThink: boolean;
  /**
   * The prompt, in pieces to be tokenized separately. Special-token text in the chat is cut in two, so that
   * only the template's own can become a special token, and no message can end its turn or forge another.
   */
  render(chat: Chat, thinking: boolean): string[];
}

export function chatTemplate({ source, bosToken, eosToken, specialTokens, today }: TemplateSource): ChatTemplate {
  // The library's own clock cannot be replaced under its name.
  const template = explainFailure(() => new Template(source.replaceAll("strftime_now", "format_today")));
  // A template may look for switches such as "/think" in a message, where they would change how the reply is written.
  const switches = [...source.matchAll(/"(\/\w+)" in /g)].map(([, name = ""]) => name);
  const defuse = defuser([...specialTokens, ...switches]);

  function fill(chat: object, thinking: boolean = false): string {
    const settings = { bos_token: bosToken, eos_token: eosToken, enable_thinking: thinking };
    const format_today = (format: string): string => formatDate(today ?? new Date(), format);
    return template.render({ ...chat, ...settings, format_today, add_generation_prompt: true });
  }

  // Templates do not say what they support, and some drop what they do not, so each feature is tried.
  function shows(chat: Chat, expected: RegExp): boolean {
    try {
      return expected.test(fill(chat));
    } catch {
      return false;
    }
  }
  const hasSystemRole = shows(systemProbe, /probe-system/);
  const { write, problem } = findToolSupport(fill);

  return {
    dialect: write ? taggedDialect : labelledDialect,
    problem: source.includes("tools") ? problem : undefined,
    canThink: source.includes("</think>"),
    render(chat: Chat, thinking: boolean): string[] {
      const defused = mapStrings(hasSystemRole ? chat : withoutSystemRole(chat), defuse) as Chat;
      return explainFailure(() => fill(write?.(defused) ?? defused, thinking)).split(cut);
    },
  };
}

function formatDate(date: Date, format: string): string {
  const fields: Record<string, Intl.DateTimeFormatOptions> = {
    Y: { year: "numeric" },
    m: { month: "2-digit" },
    b: { month: "short" },
    B: { month: "long" },
    d: { day: "2-digit" },
  };
  return format.replace(/%([YmbBd])/g, (_, field: string) => date.toLocaleDateString("en-US", fields[field]));
}

const systemProbe: Chat = {
  messages: [
    { role: "system", content: "probe-system" },
    { role: "user", content: "Hello" },
  ],
};

function withoutSystemRole(chat: Chat): Chat {
  const [first, second, ...rest] = chat.messages;
  if (first?.role !== "system" || !second) return chat;
  return { ...chat, messages: [{ ...second, content: `${first.content}\n\n${second.content}` }, ...rest] };
}

/** Returns a function that puts a cut after the first character of each special token in a text. */
function defuser(specialTokens: readonly string[]): (text: string) => string {
  // Some vocabularies count runs of spaces as special; those carry no authority.
  const markers = specialTokens.filter((token) => token.trim().length > 1);
  return (text) => {
    let result = text.toWellFormed();
    for (const marker of markers) {
      const [first = ""] = marker;
      while (result.includes(marker))
        result = result.replaceAll(marker, () => first + cut + marker.slice(first.length));
    }
    return result;
  };
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), mapStrings(item, change)]));
}

function explainFailure<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw kangaeError(
      "unsupported_model",
      `The model's chat template failed (${(error as Error).message}). Use another model.`,
      error,
    );
  }
}
