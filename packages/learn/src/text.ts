import { clipMiddle, oneLine } from "@kangae/core/helpers";

/** A task as an example holds it. */
export function asQuestion(task: string): string {
  return clipMiddle(task.trim(), 2000);
}

export function folded(text: string): string {
  return oneLine(text.normalize("NFKC").toLowerCase());
}

/** Equal for one task, whatever its case, width and spacing. */
export function taskKey({ question, seed }: { question: string; seed?: unknown }): string {
  return `${seed ?? ""}\n${folded(asQuestion(question))}`;
}
