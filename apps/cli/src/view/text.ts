import { clip, oneLine } from "@kangae/core/helpers";

/** Control characters, which could move the cursor or rewrite the screen, and those that reorder text. */
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

function escaped(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from a model, a tool or a file, made inert for a terminal. */
export function safeText(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, escaped);
}

/** Still valid JSON for the same value. */
export function jsonForTerminal(value: unknown, indent?: number): string {
  const text = JSON.stringify(value, (_key, inner) => (typeof inner === "bigint" ? String(inner) : inner), indent);
  return (text ?? "null").replace(UNSAFE, escaped);
}

export function safeLine(text: string, length = 160): string {
  return clip(safeText(oneLine(text.slice(0, length * 8))), length);
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en-US")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 5 : 2)}`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
