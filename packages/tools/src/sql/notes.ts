import type { TypedTable } from "./typing.js";

/** What is kept of a table once its rows are in the database. */
export interface TableNotes {
  notes: string[];
  columns: Omit<TypedTable["columns"][number], "values">[];
}

/** The notes on the tables that a statement names. Those on the columns that it names come first. */
export function notesFor(statement: string, tables: Map<string, TableNotes>): string[] {
  const folded = statement.normalize("NFC").toLowerCase();
  const mentions = (name: string): boolean => folded.includes(name.toLowerCase());
  const summed = [
    ...folded.matchAll(/\b(?:sum|avg|total)\s*\(\s*(?:distinct\s+)?(?:[^\s.()]+\.)?["`[]?([^"`\]]+?)["`\]]?\s*\)/g),
  ];
  const [near, far]: [string[], string[]] = [[], []];
  for (const [table, { notes, columns }] of tables) {
    const wholeName = new RegExp(`(?<![\\p{L}\\p{N}_])${table}(?![\\p{L}\\p{N}_])`, "u");
    if (!wholeName.test(folded)) continue;
    for (const { name, type, notes: own } of columns) {
      const isSummedText = type === "TEXT" && summed.some(([, column]) => column === name.toLowerCase());
      const said = isSummedText && own.length === 0 ? ["is text, so it does not add up"] : own;
      (mentions(name) ? near : far).push(...said.map((note) => `${table}: column ${name} ${note}`));
    }
    near.push(...notes.map((note) => `${table}: ${note}`));
  }
  return [...near, ...far];
}
