import type { IntendedRequest } from "../../journal/requests.js";

/** A longer message is a document to work on, and not a question. */
export const MAX_QUESTION_LENGTH = 1000;

const IN_JAPANESE = "特に指定がなければ、日本語で答えてください。";

/** A small model answers in the language of its system text, even when that asks for the language of the task. */
export function inLanguageOf(task: string, request: IntendedRequest): IntendedRequest {
  // A task in another language may quote Japanese, but seldom ends in it.
  const lastLetter = task.slice(-100).match(/\p{L}/gu)?.at(-1) ?? "";
  if (!/\p{sc=Hiragana}/u.test(task) || !/[\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Han}]/u.test(lastLetter))
    return request;
  return { ...request, system: [request.system, IN_JAPANESE].filter(Boolean).join("\n\n") };
}
