import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { asJson, served, terminal, toolCall } from "./terminal.js";

const CASES = { "cases.csv": "question,answer\nDouble 1,2\nDouble 2,4\nDouble 3,6\nDouble 4,8\n" };
const asked = ({ messages }) => Number(/\d+/.exec(messages.at(-1).text)[0]);
const double = (request) => `Answer: ${request.model === "weak" && asked(request) > 1 ? 0 : 2 * asked(request)}`;

it("runs every strategy with every model, and writes the table, the CSV and the page", async () => {
  const { kangae, dir } = terminal(CASES);
  const { baseURL } = await served(double);
  const models = ["-m", "openai:weak,openai:strong", "--base-url", baseURL];
  const { code, stdout, stderr } = await kangae(
    "eval",
    "cases.csv",
    "-s",
    "cot,react",
    ...models,
    "--csv",
    "out.csv",
    "--html",
    "out.html",
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(/^cot · openai:weak +1\/4 +25\.0%/m);
  expect(stdout).toMatch(/^react · openai:strong +4\/4 +100\.0%/m);
  expect(stdout).toContain("is within noise");
  expect(stderr).toContain("16/16");
  expect(readFileSync(join(dir, "out.csv"), "utf8").trim().split("\r\n")).toHaveLength(17);
  expect(readFileSync(join(dir, "out.html"), "utf8")).toContain("Expected 8, got 0.");
});

it("takes a part of the file, and its runs can be shown", async () => {
  const { json, kangae } = terminal(CASES);
  const { flags } = await served(double);
  const report = await json("eval", "cases.csv", ...flags, "--offset", "1", "--limit", "2");
  expect(report).toMatchObject({
    code: 0,
    candidates: [{ name: "react", accuracy: 1 }],
    results: [{ caseId: "2" }, { caseId: "3" }],
  });
  expect((await kangae("show", report.results[1].turns[0].runId)).stdout).toContain("Double 3");
});

it.each([
  ["0.25", 0],
  ["26%", 1],
  ["80", 2],
])("with one case in four right, --min-accuracy %s exits %i", async (minimum, code) => {
  const { flags } = await served((request) => double({ ...request, model: "weak" }));
  expect((await terminal(CASES).kangae("eval", "cases.csv", ...flags, "--min-accuracy", minimum)).code).toBe(code);
});

it.each([
  ["SIGINT", 130],
  ["SIGKILL", null],
])("goes on after %s without repeating a finished case", async (signal, code) => {
  const { start, json } = terminal(CASES);
  const server = await served((request, index) => {
    if (index !== 2) return double(request);
    first.child.kill(signal);
    return { fault: "stall" };
  });
  const args = ["eval", "cases.csv", ...server.flags, "--concurrency", "1"];
  const first = start(args);
  expect((await first.done).code).toBe(code);
  expect(await json(...args)).toMatchObject({ code: 0, candidates: [{ correct: 4 }] });
  expect(server.requests.map(asked)).toEqual([1, 2, 3, 3, 4]);
});

it("fails CI on an outage without calling it a wrong answer, and then retries that case alone", async () => {
  const { json } = terminal({
    ...CASES,
    "kangae.config.json": asJson({ agents: { sums: { retry: { attempts: 1 } } } }),
  });
  const server = await served((request, index) => (index === 0 ? { error: { status: 503 } } : double(request)));
  const args = ["eval", "cases.csv", ...server.flags, "--min-accuracy", "0.5"];
  expect(await json(...args)).toMatchObject({
    code: 1,
    status: "errors",
    candidates: [{ name: "sums", errors: 1, accuracy: 1 }],
  });
  expect(await json(...args)).toMatchObject({ code: 0, candidates: [{ correct: 4 }] });
  expect(server.requests).toHaveLength(5);
});

it("reuses saved runs only while the flags, the config and the server are the same", async () => {
  const { kangae, dir } = terminal(CASES);
  const [server, other] = [await served(double), await served(double)];
  async function calls(...flags) {
    const before = server.requests.length + other.requests.length;
    expect((await kangae("eval", "cases.csv", "--limit", "1", "--resume", ...flags)).code).toBe(0);
    return server.requests.length + other.requests.length - before;
  }
  expect(await calls(...server.flags)).toBe(1);
  expect(await calls(...server.flags, "--scorer", "f1")).toBe(0);
  expect(await calls(...other.flags)).toBe(1);
  expect(await calls(...server.flags, "--tools", "clock")).toBe(1);
  expect(await calls(...server.flags, "--max-steps", "9")).toBe(1);
  for (const modelCalls of [5, 6]) {
    writeFileSync(join(dir, "kangae.config.json"), asJson({ agents: { sums: { limits: { modelCalls } } } }));
    expect(await calls(...server.flags)).toBe(1);
  }
});

it("approves a write only with --yes", async () => {
  const { json, dir } = terminal({
    "cases.jsonl": asJson({ turns: [{ input: "Refund it", expect: { tools: ["refund"] } }] }),
    "ledger.txt": "",
    "shop.mjs": `import { appendFileSync } from "node:fs";
      const execute = () => appendFileSync("ledger.txt", "paid");
      const refund = { name: "refund", description: "Refund", input: { type: "object" }, needsApproval: true, execute };
      export default { agents: { other: {}, clerk: { tools: [refund] } } };`,
  });
  const { flags } = await served(({ messages }) => (messages.at(-1).role === "tool" ? "Done." : toolCall("refund")));
  const args = ["eval", "cases.jsonl", "--config", "shop.mjs", "--agent", "clerk", ...flags];
  expect(await json(...args)).toMatchObject({ code: 0, candidates: [{ correct: 1 }] });
  expect(readFileSync(join(dir, "ledger.txt"), "utf8")).toBe("");
  await json(...args, "--yes");
  expect(readFileSync(join(dir, "ledger.txt"), "utf8")).toBe("paid");
});

it("scores with a judge, or with a function from a file", async () => {
  const { json } = terminal({ ...CASES, "score.mjs": "export default ({ expected }) => expected[0] / 10;" });
  const verdict = ({ messages }) => asJson({ reason: "Compared.", correct: messages[0].text.includes("Double 1") });
  const { flags } = await served((request) => (request.model === "marker" ? verdict(request) : double(request)));
  expect(await json("eval", "cases.csv", ...flags, "--judge", "openai:marker")).toMatchObject({
    candidates: [{ accuracy: 0.25 }],
  });
  expect(await json("eval", "cases.csv", ...flags, "--scorer", "score.mjs")).toMatchObject({
    candidates: [{ accuracy: 0.5 }],
  });
});

it("stops at the spending cap", async () => {
  const server = await served((request) => ({ text: double(request), usage: { inputTokens: 1000, outputTokens: 0 } }));
  const model = { use: "openai:test", baseURL: server.baseURL, price: { input: 10, output: 0 } };
  const { json } = terminal({ ...CASES, "kangae.config.json": asJson({ agents: { sums: { model } } }) });
  const report = await json("eval", "cases.csv", "--max-cost", "0.02", "--concurrency", "1");
  expect(report).toMatchObject({ code: 1, status: "cost-limit", usd: 0.02, candidates: [{ correct: 2, pending: 2 }] });
});

it.each([
  [["absent.csv"], /no such file/],
  [["cases.csv", "--answer-column", "gold"], /Line 1: there is no column named "gold"/],
  [["cases.csv", "--offset", "4"], /leaves nothing/],
  [["cases.csv", "--scorer", "fuzzy"], /Unknown scorer/],
  [["cases.csv", "-s", "cot,cott"], /Unknown strategy "cott"/],
  [["cases.csv", "--csv", "./cases.csv"], /holds the cases/],
  [["cases.csv", "--html", "absent/out.html"], /cannot be written/],
])("refuses %j before any call", async (args, message) => {
  const server = await served(double);
  expect(await terminal(CASES).kangae("eval", ...args, ...server.flags)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
  expect(server.requests).toHaveLength(0);
});

it("with --cache pays only for requests that are new to that server, and its tools still run", async () => {
  const { kangae, dir } = terminal({ "cases.csv": "question,answer\nRead it,4\n", "data/n.txt": "4" });
  const reply = ({ messages }) =>
    messages.at(-1).role === "tool" ? `Answer: ${messages.at(-1).text}` : toolCall("read_file", { path: "n.txt" });
  const [server, other] = [await served(reply), await served(reply)];
  const run = ({ flags }) => kangae("eval", "cases.csv", "--cache", "--tools", "files:data", ...flags);
  expect((await run(server)).stderr).toContain("0 of 2 model calls came from the cache");
  expect(await run(server)).toMatchObject({
    stdout: expect.stringContaining("1/1"),
    stderr: expect.stringContaining("2 of 2"),
  });
  writeFileSync(join(dir, "data/n.txt"), "5");
  expect((await run(server)).stdout).toContain("0/1");
  await run(other);
  expect([server.requests.length, other.requests.length]).toEqual([3, 2]);
});

it("sends a case's story and choices, and says what it leaves out", async () => {
  const row = {
    context: "Mika has 4 red pens and 6 blue pens.",
    question: "Which?",
    choices: ["red", "blue"],
    answer: 1,
  };
  const { kangae } = terminal({ "cases.jsonl": JSON.stringify({ ...row, level: "easy" }) });
  const { flags, requests } = await served(() => "Answer: B");
  const { stdout, stderr } = await kangae("eval", "cases.jsonl", "--answer-is", "from-0", ...flags);
  expect(requests[0].messages.at(-1).text).toBe(`${row.context}\n\nWhich?\n\nA. red\nB. blue`);
  expect(stdout).toContain("1/1");
  expect(stderr).toContain('Not sent to the model: "level"');
});
