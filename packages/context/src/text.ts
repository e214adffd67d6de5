import { sliceWhole } from "@kangae/core/helpers";
import { textTokens } from "./estimate.js";

/** No realistic text has more characters to a token. It bounds the work done on a huge one. */
const mostCharactersPerToken = 16;

/** No text is estimated higher, so a short one need not be counted. */
const mostTokensPerCharacter = 4;

/**
 * Lowers a value from `most` until its size is within `room`, or it is 0. Sizes are roughly in proportion to values,
 * so this measures far less often than a binary search would.
 */
export function shrinkToFit(most: number, room: number, sizeOf: (value: number) => number): number {
  let value = Math.floor(most);
  while (value > 0) {
    const size = sizeOf(value);
    if (size <= room) return value;
    value = Math.floor(value * (room / size) * 0.99);
  }
  return 0;
}

export function fitsIn(text: string, tokens: number): boolean {
  if (text.length * mostTokensPerCharacter <= tokens) return true;
  return text.length <= tokens * mostCharactersPerToken && textTokens(text) <= tokens;
}

export function head(text: string, tokens: number): string {
  const most = Math.min(text.length, tokens * mostCharactersPerToken);
  const length = shrinkToFit(most, tokens, (end) => textTokens(text.slice(0, end)));
  return sliceWhole(text, 0, length);
}

function tail(text: string, tokens: number): string {
  const most = Math.min(text.length, tokens * mostCharactersPerToken);
  const length = shrinkToFit(most, tokens, (count) => textTokens(text.slice(-count)));
  return sliceWhole(text, text.length - length);
}

/** What `excerpt` needs to say that it cut something. */
const gapTokens = 16;

/** The text, or its start and end with the gap marked. It is never shorter than that mark. */
export function excerpt(text: string, tokens: number): string {
  if (fitsIn(text, Math.max(tokens, gapTokens))) return text;
  const room = Math.max(tokens - gapTokens, 0);
  const [start, end] = [head(text, room * 0.75), tail(text, room * 0.25)];
  return `${start}\n[${text.length - start.length - end.length} characters cut to save space]\n${end}`;
}

/** A cap on each size that brings their sum within `total`, so that only the largest are cut. */
export function fairShare(sizes: readonly number[], total: number): number {
  return shrinkToFit(total, total, (cap) => sizes.reduce((sum, size) => sum + Math.min(size, cap), 0));
}

/** A number with thousands separators, the same in every locale. */
export function figure(value: number): string {
  return Math.round(value).toLocaleString("en-US");
}
