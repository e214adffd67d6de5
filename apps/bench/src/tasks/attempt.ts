import { fileURLToPath } from "node:url";
import { createAgent, type Message, type Model, type RunResult, type Strategy } from "@kangae/core";
import { calculator } from "@kangae/tools/calculator";
import { clock } from "@kangae/tools/clock";
import { searchDocs } from "@kangae/tools/docs";

/** Room for a plan of four steps, and a revision of it. */
const maxModelCalls = 14;

export interface Attempt {
  result: RunResult;
  /** The tools' names, in the order they were called. */
  calls: string[];
}

export interface Setting {
  model: Model;
  strategy: Strategy;
  /** The folder under `fixtures` that `search_docs` reads. Without it there are only the two default tools. */
  notes?: string;
  /** Given each reply and each tool result. */
  onMessage?(message: Message): void;
}

export async function attempt(question: string, { model, strategy, notes, onMessage }: Setting): Promise<Attempt> {
  const docs = notes ? [searchDocs({ dir: fileURLToPath(new URL(`../../fixtures/${notes}`, import.meta.url)) })] : [];
  const tools = [calculator(), clock(), ...docs];
  const agent = createAgent({ model, strategy, tools, limits: { modelCalls: maxModelCalls } });
  const calls: string[] = [];
  for await (const event of agent.stream(question)) {
    if (event.type === "tool-call") calls.push(event.name);
    if ((event.type === "model-result" || event.type === "tool-result") && event.message) onMessage?.(event.message);
    if (event.type === "result") return { result: event.result, calls };
  }
  throw new Error("The run ended without a result.");
}
