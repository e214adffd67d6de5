import type { JsonObject } from "../types/json.js";
import type { PlaybookEntries } from "../types/playbook.js";
import type { EntryOf } from "./entries.js";
import type { Pool } from "./pool.js";

/** What one run was given. The examples are in the order shown, which has the nearest last. */
export interface Choice extends PlaybookEntries {
  instructions?: string;
}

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
