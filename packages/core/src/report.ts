import { textsOf } from "./journal/describe-calls.js";
import type { ImagePart, UserMessage } from "./types/message.js";
import type { ToolResult } from "./types/tool.js";

/** Setting aside a shorter text would save nothing. */
const LEAST_QUOTE = 240;

/**
 * A message in which a strategy shows a model the work so far. `quoted` are the results, drafts and described calls that
 * its text holds. They are sent whole unless they pass the model's window or `maxTokens`. Then the engine sets aside the
 * middles of the longest, warns of it, and lets the model read them.
 */
export function reportMessage(
  content: string | readonly [string, ...ImagePart[]],
  quoted: readonly (string | ToolResult | undefined)[],
  { maxTokens }: { maxTokens?: number } = {},
): UserMessage {
  const [text, ...images] = typeof content === "string" ? [content] : content;
  const texts = new Set(quoted.flatMap((item) => (typeof item === "object" ? textsOf(item) : (item ?? []))));
  const found: [number, number][] = [];
  for (const quote of [...texts].filter(({ length }) => length > LEAST_QUOTE)) {
    for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + quote.length))
      found.push([at, at + quote.length]);
  }
  const quotes: typeof found = [];
  for (const span of found.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (span[0] >= (quotes.at(-1)?.[1] ?? 0)) quotes.push(span);
  }
  const report = Number.isFinite(maxTokens) ? { quotes, maxTokens } : { quotes };
  return { role: "user", content: [{ type: "text", text, report }, ...images] };
}
