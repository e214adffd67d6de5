import type { EntryOf } from "../journal/entries.js";
import type { Pool } from "../journal/pool.js";
import type { JsonObject } from "../types/json.js";
import type { Choice } from "./words.js";

/** Names the entries that a run was given, nearest first. Their text may be other people's, so events leave it out. */
export function playbookNote(pool: Pool, { choice, holdsTask = false }: EntryOf<"playbook">): JsonObject {
  const given = pool.get<Choice>(choice);
  const lessons = given.lessons.map(({ id }) => id);
  const examples = given.examples.map(({ id }) => id).reverse();
  const parts = [
    given.instructions && "instructions",
    lessons.length > 0 && `lessons ${lessons.join(", ")}`,
    examples.length > 0 && `examples ${examples.join(", ")}`,
  ];
  return { text: parts.filter(Boolean).join("; ") || "no entry suits this task", lessons, examples, holdsTask };
}
