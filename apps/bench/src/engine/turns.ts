import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { contextManager } from "@kangae/context";
import { type AgentOptions, createAgent, type RunResult } from "@kangae/core";
import { react } from "@kangae/react";
import { createHandler } from "@kangae/server";
import { sqliteStore } from "@kangae/sqlite";
import { cpuMs, median, table, withSpread } from "../peers/figures.js";
import { inProcessModel } from "./reader.js";

const WINDOW = 8000;
const MARKS = [100, 1000, 3000];
/** Each figure is the mean of this many turns around its mark, so that it has its share of summaries. */
const SPAN = 100;

interface Caller {
  say(text: string): Promise<Pick<RunResult, "status" | "error">>;
  close?(): Promise<void>;
}

const CALLERS: Record<string, (options: AgentOptions) => Promise<Caller>> = {
  "`agent.run`": async (options) => {
    const agent = createAgent(options);
    return { say: (text) => agent.run(text, { threadId: "long" }) };
  },
  "The server's handler, with `Idempotency-Key`": async ({ store, ...agent }) => {
    const { fetch, close } = await createHandler({
      agents: { agent },
      store,
      authenticate: () => ({ owner: "bench" }),
      env: { KANGAE_REQUESTS_PER_MINUTE: "1000000" },
      onLog: () => {},
    });
    async function say(input: string): ReturnType<Caller["say"]> {
      const headers = { "content-type": "application/json", "idempotency-key": randomUUID() };
      const body = JSON.stringify({ input, threadId: "long", wait: true });
      const response = await fetch(new Request("http://localhost/v1/runs", { method: "POST", headers, body }));
      return (await response.json()) as RunResult;
    }
    return { say, close };
  },
};

/** One thread on SQLite, which outgrows its window within 100 turns. */
async function cpuMsPerTurn(callerOf: (options: AgentOptions) => Promise<Caller>, marks: number[]): Promise<number[]> {
  const dir = mkdtempSync(join(tmpdir(), "kangae-turns-"));
  const store = sqliteStore(join(dir, "runs.db"));
  let replies = 0;
  const model = inProcessModel(async () => ({
    content: [{ type: "text", text: `Reply ${replies++}. ${"Some more words. ".repeat(12)}` }],
    finish: "stop",
    usage: { inputTokens: 0, outputTokens: 50 },
  }));
  model.capabilities.contextWindow = WINDOW;
  const caller = await callerOf({ model, strategy: react(), store, context: contextManager() });
  let turn = 0;
  async function talkUntil(last: number): Promise<void> {
    while (turn < last) {
      const { status, error } = await caller.say(`Message ${turn++}. ${"Some more words. ".repeat(12)}`);
      if (status !== "completed") throw new Error(error?.message ?? "The turn fell short.");
    }
  }
  const times: number[] = [];
  for (const mark of marks) {
    await talkUntil(mark - SPAN / 2);
    const before = cpuMs();
    await talkUntil(mark + SPAN / 2);
    times.push((cpuMs() - before) / SPAN);
  }
  await caller.close?.();
  await store.close();
  rmSync(dir, { recursive: true });
  return times;
}

export async function turns(rounds: number): Promise<string> {
  const rows: string[][] = [];
  for (const [name, callerOf] of Object.entries(CALLERS)) {
    // Warming up, or the first mark would pay for the compiler.
    await cpuMsPerTurn(callerOf, [1000]);
    const results: number[][] = [];
    for (let round = 0; round < rounds; round++) results.push(await cpuMsPerTurn(callerOf, MARKS));
    const columns = MARKS.map((_, index) => results.map((times) => times[index] as number));
    const ratio = median(columns.at(-1) ?? []) / median(columns[0] ?? []);
    rows.push([name, ...columns.map(withSpread), ratio.toFixed(2)]);
  }
  return table(["CPU ms a turn", ...MARKS.map((mark) => `Turn ${mark}`), "Last over first"], rows);
}
