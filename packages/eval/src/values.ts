import { clipMiddle } from "@kangae/core/helpers";

/** Cuts out the middle, because a reply's conclusion is at its end. */
export function shorten(text: string, length: number): string {
  return clipMiddle(text, length, " … ");
}

export function quote(value: unknown): string {
  return shorten(JSON.stringify(value) ?? "nothing", 120);
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
