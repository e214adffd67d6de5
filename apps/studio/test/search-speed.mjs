// Times the store's search among 100,000 runs. After a build: node apps/studio/test/search-speed.mjs [POSTGRES_URL]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { searchTerms } from "@kangae/core";
import { postgresStore } from "../../../packages/stores/postgres/dist/index.js";
import { sqliteStore } from "../../../packages/stores/sqlite/dist/index.js";

const RUNS = 100_000;
const TURNS = 4;
const url = process.argv[2];
const folder = mkdtempSync(join(tmpdir(), "kangae-search-"));
const schema = `search_${Date.now()}`;
const store = url ? postgresStore(url, { schema }) : sqliteStore(join(folder, "runs.db"));
const id = (number) => String(number).padStart(26, "0");

/** About 400 bytes, and every third one in Japanese. */
function wordsOf(number) {
  const word = (index) => ((number * 7919 + index * 104_729) % 60_466_176).toString(36);
  const filler = Array.from({ length: number % 3 ? 55 : 12 }, (_, index) => word(index)).join(" ");
  return searchTerms(
    `order ${number} ${number % 3 ? "refund" : "ご注文の返金を承りました。".repeat(8)} ${filler}`,
  ).join(" ");
}

for (let number = 0; number < RUNS; number++) {
  const threadId = id(Math.floor(number / TURNS));
  const words = wordsOf(number);
  const status = number % 5000 ? "completed" : "failed";
  const names = { owner: "shop", agent: number % 2 ? "clerk" : "judge", strategy: "react", model: "test:model" };
  const run = { runId: id(number), threadId, status, ...names, task: words.slice(0, 100), createdAt: 0, updatedAt: 0 };
  await store.append(threadId, number % TURNS, ["{}"], { run: number % 9000 ? run : { ...run, mark: "bad" }, words });
}

const queries = [
  {},
  { terms: ["返金"] },
  { terms: ["order", "99"], agent: "judge" },
  { terms: ["在庫切れ"] },
  { terms: ["refund", "nowhere"] },
  { status: "failed" },
  { mark: "bad" },
  { strategy: "cot" },
];
for (const query of queries) {
  const times = [];
  let found = [];
  for (let repeat = 0; repeat < 5; repeat++) {
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    found = await store.listThreads({ ...query, owner: "shop", limit: 41 });
    const { user, system } = process.cpuUsage(cpu);
    times.push([performance.now() - start, (user + system) / 1000]);
  }
  const median = (column) =>
    times
      .map((pair) => pair[column])
      .sort((a, b) => a - b)[2]
      .toFixed(1);
  console.log(
    `${JSON.stringify(query)}: ${found.length} threads in ${median(0)} ms, ${median(1)} ms of this process's CPU`,
  );
}
await store.close();
rmSync(folder, { recursive: true });
if (url) console.log(`Its tables are left in the schema ${schema}.`);
