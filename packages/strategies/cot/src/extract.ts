import { answerNumber } from "@kangae/formats/answers";

/** The number that a reply gives as its answer, without its units. A formula such as `2π`, a time or a list gives none. */
export function extractNumber(reply: string): number | undefined {
  return answerNumber(reply)?.value;
}
