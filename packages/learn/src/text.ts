/** At most `length` characters, from both ends: a question may come before or after the text that it is about. */
export function ends(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor((length - 1) / 2);
  return `${text.slice(0, half)}…${text.slice(-half)}`.toWellFormed();
}

/** A task as an example holds it. */
export function asQuestion(task: string): string {
  return ends(task.trim(), 2000);
}

export function folded(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

/** Equal for one task, whatever its case, width and spacing. */
export function taskKey({ question, seed }: { question: string; seed?: unknown }): string {
  return `${seed ?? ""}\n${folded(asQuestion(question))}`;
}
