import type { Json, Message } from "@kangae/core";
import { clip, oneLine } from "@kangae/core/helpers";
import { language, t } from "../language/index.js";

const MAX_PARSED_LENGTH = 2000;
const HIDDEN = /[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|[^\P{Cc}\n]/u;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const DAY = new Intl.DateTimeFormat(language, { month: "short", day: "numeric" });

export function count(value: number): string {
  return value < 100_000 ? value.toLocaleString("en") : COMPACT.format(value);
}

/** An unknown price is not zero. */
export function cost(usd: number | undefined): string {
  if (usd === undefined) return t("Unknown");
  if (usd === 0) return "$0";
  return usd < 0.0001 ? "<$0.0001" : `$${usd.toFixed(usd < 1 ? 4 : 2)}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function ago(at: number): string {
  const minutes = Math.floor((Date.now() - at) / 60_000);
  if (minutes < 1) return t("now");
  if (minutes < 60) return t("{n} min", { n: minutes });
  return minutes < 24 * 60 ? t("{n} h", { n: Math.floor(minutes / 60) }) : DAY.format(at);
}

export function shortLine(text: string, most = 200): string {
  return clip(oneLine(text.slice(0, most * 4)), most);
}

/** One line for a list. JSON loses its punctuation, which would otherwise take up most of the room. */
export function gist(text: string): string {
  if (!/^[[{]/.test(text) || text.length > MAX_PARSED_LENGTH) return shortLine(text);
  const leaves: unknown[] = [];
  try {
    JSON.parse(text, (_key, value) => typeof value === "object" || leaves.push(value));
  } catch {
    return shortLine(text);
  }
  return shortLine(leaves.join(" · ") || text);
}

export function textOf(message: Message | undefined): string {
  return message?.content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n") ?? "";
}

export function valueText(value: Json | undefined): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** Shows the characters that draw as nothing or reorder their neighbours, so that what is approved is what is seen. */
export function prettyJson(value: unknown): string {
  const escaped = (hidden: string): string =>
    hidden
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join("");
  return (JSON.stringify(value, null, 2) ?? "").replace(new RegExp(HIDDEN, "gu"), escaped);
}

export function hasHidden(text: string): boolean {
  return HIDDEN.test(text);
}

/** Whatever the order of their keys. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const [left, right] = [Object.entries(a), new Map(Object.entries(b))];
  const isSameShape = Array.isArray(a) === Array.isArray(b) && left.length === right.size;
  return isSameShape && left.every(([key, value]) => isSameJson(value, right.get(key)));
}
