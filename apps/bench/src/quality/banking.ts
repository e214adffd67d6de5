import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Attempt, answerSchema, readRows, type Setting, type Split, type Task, typedAnswer } from "./task.js";

export function banking77(setting: Setting, split: Split, count: number): Task[] {
  const labels: string[] = JSON.parse(readFileSync(join(setting.data, "banking77", "labels.json"), "utf8"));
  const instructions = "Classify the bank customer's message by its intent.";
  const output = answerSchema({ enum: labels });
  const rows = readRows<{ id: string; question: string; answer: string }>(setting, "banking77", split, count);
  return rows.map(({ id, question, answer }) => {
    const isRight = (attempt: Attempt): boolean => typedAnswer(attempt) === answer;
    return { id, question, instructions, tools: [], output, agent: "banking77", expect: { answer }, isRight };
  });
}
