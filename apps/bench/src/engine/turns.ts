import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { contextManager } from "@kangae/context";
import { createAgent } from "@kangae/core";
import { react } from "@kangae/react";
import { sqliteStore } from "@kangae/sqlite";
import { cpuMs, median, table, withSpread } from "../peers/figures.js";
import { inProcessModel } from "./reader.js";

const WINDOW = 8000;
const MARKS = [100, 1000, 3000];
/** Each figure is the mean of this many turns around its mark, so that it has its share of summaries. */
const SPAN = 100;

/** One thread on SQLite, which outgrows its window within 100 turns. */
async function cpuMsPerTurn(marks: number[]): Promise<number[]> {
  const dir = mkdtempSync(join(tmpdir(), "kangae-turns-"));
  const store = sqliteStore(join(dir, "runs.db"));
  let replies = 0;
  const model = inProcessModel(async () => ({
    content: [{ type: "text", text: `Reply ${replies++}. ${"Some more words. ".repeat(12)}` }],
    finish: "stop",
    usage: { inputTokens: 0, outputTokens: 50 },
  }));
  model.capabilities.contextWindow = WINDOW;
  const agent = createAgent({ model, strategy: react(), store, context: contextManager() });
  let turn = 0;
  async function talkUntil(last: number): Promise<void> {
    while (turn < last) {
      const { error } = await agent.run(`Message ${turn++}. ${"Some more words. ".repeat(12)}`, { threadId: "long" });
      if (error) throw new Error(error.message);
    }
  }
  const times: number[] = [];
  for (const mark of marks) {
    await talkUntil(mark - SPAN / 2);
    const before = cpuMs();
    await talkUntil(mark + SPAN / 2);
    times.push((cpuMs() - before) / SPAN);
  }
  await store.close();
  rmSync(dir, { recursive: true });
  return times;
}

export async function turns(rounds: number): Promise<string> {
  // Warming up, or the first mark would pay for the compiler.
  await cpuMsPerTurn([1000]);
  const results: number[][] = [];
  for (let round = 0; round < rounds; round++) results.push(await cpuMsPerTurn(MARKS));
  const columns = MARKS.map((_, index) => results.map((times) => times[index] as number));
  const ratio = median(columns.at(-1) ?? []) / median(columns[0] ?? []);
  const heads = ["CPU ms a turn", ...MARKS.map((mark) => `Turn ${mark}`), "Last over first"];
  return table(heads, [["One thread", ...columns.map(withSpread), ratio.toFixed(2)]]);
}
