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
const [EARLY, LATE] = [100, 3000];
/** Each sample is the mean of this many turns, so that it has its share of summaries. */
const SPAN = 100;
const STRETCH = 25;

interface Caller {
  say(threadId: string, text: string): Promise<Pick<RunResult, "status" | "error">>;
  close?(): Promise<void>;
}

const CALLERS: Record<string, (options: AgentOptions) => Promise<Caller>> = {
  "`agent.run`": async (options) => {
    const agent = createAgent(options);
    return { say: (threadId, text) => agent.run(text, { threadId }) };
  },
  "The server's handler, with `Idempotency-Key`": async ({ store, ...agent }) => {
    const { fetch, close } = await createHandler({
      agents: { agent },
      store,
      authenticate: () => ({ owner: "bench" }),
      env: { KANGAE_REQUESTS_PER_MINUTE: "1000000" },
      onLog: () => {},
    });
    async function say(threadId: string, input: string): ReturnType<Caller["say"]> {
      const headers = { "content-type": "application/json", "idempotency-key": randomUUID() };
      const body = JSON.stringify({ input, threadId, wait: true });
      const response = await fetch(new Request("http://localhost/v1/runs", { method: "POST", headers, body }));
      return (await response.json()) as RunResult;
    }
    return { say, close };
  },
};

/**
 * A thread on SQLite outgrows its window within 100 turns. Each round gives turns to a new thread and to the long one
 * alternately, so that a slow spell of the machine falls on both.
 */
async function cpuMsPerTurn(
  callerOf: (options: AgentOptions) => Promise<Caller>,
  rounds: number,
): Promise<{ early: number[]; late: number[] }> {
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
  let said = 0;
  async function talk(threadId: string, turns: number): Promise<number> {
    const before = cpuMs();
    for (let turn = 0; turn < turns; turn++) {
      const { status, error } = await caller.say(threadId, `Message ${said++}. ${"Some more words. ".repeat(12)}`);
      if (status !== "completed") throw new Error(error?.message ?? "The turn fell short.");
    }
    return cpuMs() - before;
  }
  await talk("long", LATE);
  const times = { early: [] as number[], late: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    await talk(`new-${round}`, EARLY - SPAN / 2);
    let [early, late] = [0, 0];
    for (let turns = 0; turns < SPAN; turns += STRETCH) {
      early += await talk(`new-${round}`, STRETCH);
      late += await talk("long", STRETCH);
    }
    times.early.push(early / SPAN);
    times.late.push(late / SPAN);
  }
  await caller.close?.();
  await store.close();
  rmSync(dir, { recursive: true });
  return times;
}

export async function turns(rounds: number): Promise<string> {
  const rows: string[][] = [];
  for (const [name, callerOf] of Object.entries(CALLERS)) {
    const { early, late } = await cpuMsPerTurn(callerOf, rounds);
    rows.push([name, withSpread(early), withSpread(late), (median(late) / median(early)).toFixed(2)]);
  }
  return table(["CPU ms a turn", `Turn ${EARLY}`, `From turn ${LATE}`, "Ratio"], rows);
}
