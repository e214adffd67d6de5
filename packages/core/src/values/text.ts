/** Like `slice`, but an end that would split a surrogate pair moves to just before it. */
export function sliceWhole(text: string, start: number, end = text.length): string {
  const whole = (index: number): number => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index);
  return text.slice(whole(Math.max(start, 0)), whole(end));
}

/**
 * The text, or its start if it is over `length` UTF-16 units. The ellipsis counts towards `length`. A `mark` of the
 * caller's takes its place, and does not count.
 */
export function clip(text: string, length: number, mark?: string): string {
  if (text.length <= length) return text;
  const kept = mark === undefined ? length - 1 : length;
  return (sliceWhole(text, 0, kept) + (mark ?? "…")).toWellFormed();
}

/** As `clip`, but it keeps both ends, for text whose point may come last. */
export function clipMiddle(text: string, length: number, mark?: string): string {
  if (text.length <= length) return text;
  const half = Math.floor((mark === undefined ? length - 1 : length) / 2);
  // A pair that the cut would split is left out whole.
  const end = text.slice(text.length - half).replace(/^[\udc00-\udfff]/, "");
  return (sliceWhole(text, 0, half) + (mark ?? "…") + end).toWellFormed();
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
