// The latency of ordinary runs while another run does one bad thing, each on a new server. Linux only: it reads /proc.
// Usage: node apps/bench/dist/server/isolation.js [CASE...]
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sqliteStore } from "@kangae/sqlite";
import { table } from "../peers/figures.js";
import { call, finish, launch } from "./harness.js";

const CLIENTS = 4;
const MODEL_MS = 50;
const SHORTEST_MS = 4000;

/** The model makes the calls that the task lists, and then answers. */
const CONFIG = `
import { setTimeout as sleep } from "node:timers/promises";
const model = { provider: "bench", id: "told", capabilities: { tools: true, images: true, contextWindow: 1e6 },
  async stream({ messages }) {
    await sleep(${MODEL_MS});
    const { role, content: [{ text }] } = messages.at(-1);
    const calls = role === "user" ? JSON.parse(text) : [];
    const content = calls.map(([name, input]) => ({ type: "tool-call", name, arguments: JSON.stringify(input) }));
    return { content: calls.length ? content : [{ type: "text", text: "Done." }], finish: "stop", usage: { inputTokens: 1, outputTokens: 1 } };
  } };
const stray = { name: "stray", description: "Forgets a promise", input: { type: "object" }, effect: "read",
  execute() { Promise.reject(new Error("Forgotten")); return "ok"; } };
export default { agents: {
  usual: { model, tools: ["calculator", "code", "files:text", "sql:few", "search_docs:log", stray] },
  calling: { model, tools: ["calculator", { use: "code", tools: ["calculator"] }] },
  large: { model, tools: ["sql:rows"] },
} };`;

const home = mkdtempSync(join(tmpdir(), "kangae-isolation-"));
process.on("exit", () => rmSync(home, { recursive: true, force: true }));
const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");
const files = {
  "kangae.config.mjs": CONFIG,
  "text/a.txt": `${"word ".repeat(40)}!`,
  "few/t.csv": "id,name\n1,lamp",
  "rows/t.csv": `id,name,amount,day\n${lines(500_000, (n) => `${n},item ${n % 977},${n % 1013}.5,2026-01-${10 + (n % 19)}`)}`,
  "log/a.log": lines(30_000, (n) => `2026-01-15 10:00:00 worker ${n % 17} finished job ${n} with no error at all`),
};
for (const [name, text] of Object.entries(files)) {
  mkdirSync(join(home, name, ".."), { recursive: true });
  writeFileSync(join(home, name), text);
}

type Case = (url: string) => Promise<unknown>;

function calling(count: number, name: string, inputOf: (index: number) => object, agent = "usual"): Case {
  const input = JSON.stringify(Array.from({ length: count }, (_, index) => [name, inputOf(index)]));
  return async (url) => {
    const { status } = JSON.parse(await call(`${url}/v1/runs`, { agent, input, wait: true }));
    if (status !== "completed") throw new Error(`A run of ${name} was ${status}.`);
  };
}

async function manyReaders(url: string): Promise<void> {
  const turn = (input: unknown): Promise<string> =>
    call(`${url}/v1/runs`, { agent: "usual", input, threadId: "images", wait: true });
  for (const fill of "abc") {
    await turn([
      { type: "text", text: "[]" },
      { type: "image", mediaType: "image/png", data: fill.repeat(4e6) },
    ]);
  }
  const { runId } = JSON.parse(await turn("[]"));
  await Promise.all(Array.from({ length: 50 }, () => call(`${url}/v1/runs/${runId}/events`)));
}

async function deleting(url: string): Promise<void> {
  const { runId } = JSON.parse(await call(`${url}/v1/runs`, { agent: "usual", input: "[]", wait: true }));
  const { status } = await fetch(`${url}/v1/runs/${runId}`, { method: "DELETE" });
  if (status !== 204) throw new Error(`Deleting gave status ${status}.`);
}

async function fillStore(folder: string): Promise<void> {
  const store = sqliteStore(join(folder, "runs.db"));
  const entries = Array(100).fill("x".repeat(900));
  for (let thread = 0; thread < 1000; thread++) await store.append(`old-${thread}`, 0, entries);
  await store.close();
}

const manyItems = `{"input":[${"{},".repeat(2_700_000)}{}]}`;
const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1e6)";
const greedy = (n: number): object => ({ code: `const a = [${n}]; while (true) a.push("x".repeat(1e6) + a.length)` });
const CASES: Record<string, Case> = {
  nothing: async () => {},
  "stray rejection": calling(1, "stray", () => ({})),
  "16 slow patterns": calling(16, "grep_files", (n) => ({ pattern: `^(\\w+\\s*)+$|z${n}` })),
  "2.7 million items": (url) =>
    fetch(`${url}/v1/runs`, { method: "POST", headers: { "content-type": "application/json" }, body: manyItems }),
  "24 programs": calling(24, "code", greedy),
  "24 programs with tools": calling(24, "code", greedy, "calling"),
  "24 queries": calling(24, "sql_query", (n) => ({ query: `${endless} SELECT sum(i) + ${n} FROM n` })),
  "500,000 rows": calling(1, "sql_query", () => ({ query: "SELECT sum(amount) FROM t" }), "large"),
  "50 readers after 3 images": manyReaders,
  "2 MB log": calling(1, "search_docs", () => ({ query: "job 7" })),
  "47 fractional powers": calling(1, "calculator", () => ({
    expression: lines(47, (n) => `${n + 2}^0.37`).replaceAll("\n", "+"),
  })),
  "deleting from 100 MB": deleting,
};
const ordinary = calling(1, "calculator", () => ({ expression: "6 * 7" }));

/** With its child processes. */
function megabytes(pid: number | string): number {
  try {
    const own = Number(readFileSync(`/proc/${pid}/statm`, "utf8").split(" ")[1]) / 244;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return children.reduce((sum, child) => sum + megabytes(child), own);
  } catch {
    return 0;
  }
}

async function measure(bad: Case, index: number): Promise<{ p99: number; runs: number; lost: number; peak: number }> {
  const env = { KANGAE_HOME: join(home, `home-${index}`), KANGAE_REQUESTS_PER_MINUTE: "1000000" };
  if (bad === deleting) await fillStore(env.KANGAE_HOME);
  const { child, url } = await launch(["--port", "0"], home, env);
  for (let round = 0; round < 4; round++) await Promise.all(Array.from({ length: 25 }, () => ordinary(url)));
  const times: number[] = [];
  let [lost, peak, isOver] = [0, 0, false];
  async function client(): Promise<void> {
    while (!isOver) {
      const began = performance.now();
      await ordinary(url).catch(() => lost++);
      times.push(performance.now() - began);
    }
  }
  const sampling = setInterval(() => {
    peak = Math.max(peak, megabytes(child.pid ?? 0));
  }, 20);
  const clients = Array.from({ length: CLIENTS }, client);
  await Promise.all([bad(url), sleep(SHORTEST_MS)]);
  isOver = true;
  await Promise.all(clients);
  clearInterval(sampling);
  child.kill("SIGKILL");
  return { p99: times.sort((a, b) => a - b)[Math.floor(times.length * 0.99)] ?? 0, runs: times.length, lost, peak };
}

const chosen = process.argv.slice(2);
const rows: string[][] = [];
let baseline = 0;
for (const [index, [name, bad]] of Object.entries(CASES).entries()) {
  if (index > 0 && chosen.length > 0 && !chosen.includes(name)) continue;
  const { p99, runs, lost, peak } = await measure(bad, index);
  baseline ||= p99;
  rows.push([name, String(runs), String(lost), p99.toFixed(0), (p99 / baseline).toFixed(1), peak.toFixed(0)]);
}
console.log(table(["Beside", "Ordinary runs", "Lost", "p99 ms", "Ratio", "Peak MB"], rows));
finish(rows.flatMap(([name, , lost]) => (lost === "0" ? [] : `${lost} runs were lost beside ${name}.`)));
