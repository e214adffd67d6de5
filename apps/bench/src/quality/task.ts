import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ActionTool, JsonObject, Tool } from "@kangae/core";
import type { Expectation } from "@kangae/eval";
import type { searchDocs } from "@kangae/tools/docs";
import type { sql } from "@kangae/tools/sql";

export type Split = "train" | "dev";

/** What an arm did with a task. */
export interface Attempt {
  answer: string;
  /** The typed answer, if the task has a schema and the arm gave a value. */
  output?: unknown;
  calls: { name: string; input: JsonObject }[];
}

/** One row, as every arm is given it. */
export interface Task {
  id: string;
  question: string;
  instructions?: string;
  tools: Tool[];
  output?: JsonObject;
  /** The attempt ends with the first reply, and its calls are not run. */
  firstReplyOnly?: boolean;
  /** Rows of the same agent share a playbook. */
  agent: string;
  /** What a playbook can learn from the row. */
  expect?: Expectation;
  isRight(attempt: Attempt): boolean;
}

export interface Setting {
  /** The folder that holds each set's folder. */
  data: string;
  /** For the databases and documents that are made from the data. */
  work: string;
  /** Today's tools, or those of an earlier release. */
  tools: { sql: typeof sql; searchDocs: typeof searchDocs };
}

export type TaskSet = (setting: Setting, split: Split, count: number) => Task[];

export function readRows<Row>({ data }: Pick<Setting, "data">, set: string, name: string, count?: number): Row[] {
  const lines = readFileSync(join(data, set, `${name}.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.slice(0, count).map((line) => JSON.parse(line));
}

export function answerSchema(answer: JsonObject): JsonObject {
  return { type: "object", properties: { answer }, required: ["answer"], additionalProperties: false };
}

export function typedAnswer({ output }: Attempt): string {
  return String(Object(output).answer ?? "");
}

export function isAction(tool: Tool): tool is ActionTool<JsonObject> {
  return "execute" in tool;
}
