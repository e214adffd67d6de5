import { JAPANESE } from "./japanese.js";

/** The interface's English wording, which is also the key to its translation. */
export type Phrase = keyof typeof JAPANESE;

/** The first of the browser's languages that Studio has. */
export const language = globalThis.navigator?.languages?.find((tag) => /^(en|ja)\b/.test(tag))?.slice(0, 2) ?? "en";

/** Each `{name}` in the phrase is replaced by that value. */
export function t(phrase: Phrase, values: Record<string, string | number> = {}): string {
  const text: string = language === "ja" ? JAPANESE[phrase] : phrase;
  return text.replace(/\{(\w+)\}/g, (_whole, name) => values[name]?.toLocaleString("en") ?? "");
}

export function plural(phrase: Phrase & `{n} ${string}s`, n: number): string {
  return n === 1 ? t(phrase, { n }).replace(/s$/, "") : t(phrase, { n });
}
