import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Attempt, answerSchema, readRows, type Setting, type Split, type Task, typedAnswer } from "./task.js";

interface Reading {
  name: string;
  instructions: string;
  /** Says what the typed answer holds. */
  answer: string;
}

interface Row {
  id: string;
  question: string;
  answer: string | string[];
}

export function hotpotqa(setting: Setting, split: Split, count: number): Task[] {
  const instructions = "Answer the question from the documents.";
  const answer = "The answer alone, in as few words as possible: a name, a date, a number, yes or no.";
  return readingTasks({ name: "hotpotqa", instructions, answer }, setting, split, count);
}

export function jsquad(setting: Setting, split: Split, count: number): Task[] {
  const instructions = "文書を調べて、質問に答えてください。";
  const answer = "答えの語句だけを、文書の表記のまま書く。";
  return readingTasks({ name: "jsquad", instructions, answer }, setting, split, count);
}

function readingTasks({ name, instructions, answer }: Reading, setting: Setting, split: Split, count: number): Task[] {
  const tools = [setting.tools.searchDocs({ dir: corpusFolder(setting, name) })];
  const output = answerSchema({ type: "string", description: answer });
  return readRows<Row>(setting, name, split, count).map((row) => {
    const isRight = (attempt: Attempt): boolean => isExactMatch([row.answer].flat(), typedAnswer(attempt));
    const { id, question } = row;
    return { id, question, instructions, tools, output, agent: name, expect: { answer: row.answer }, isRight };
  });
}

/** A Markdown file for each passage, under its title. */
function corpusFolder(setting: Setting, name: string): string {
  const folder = join(setting.work, name);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.${process.pid}`;
  mkdirSync(draft, { recursive: true });
  const passages = readRows<{ title: string; text?: string; sentences?: string[] }>(setting, name, "corpus");
  for (const [index, { title, text, sentences }] of passages.entries()) {
    writeFileSync(join(draft, `${index}.md`), `# ${title}\n\n${text ?? sentences?.join("")}\n`);
  }
  renameSync(draft, folder);
  return folder;
}

export function isExactMatch(expected: readonly string[], answer: string): boolean {
  return expected.some((right) => normalised(right) === normalised(answer));
}

function normalised(text: string): string {
  const bare = text.toLowerCase().replace(/[!-/:-@[-`{-~。]/g, "");
  return bare
    .replace(/\b(?:an?|the)\b/g, " ")
    .replace(/\s+/g, " ")
    .trim();
}
