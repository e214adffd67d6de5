import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { MockRequest } from "@kangae/testing/mocks";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../packages/tools/test/support.js";
import { MAIN, served, terminal } from "./terminal.js";

/** The task is the call to make, as JSON, and the answer is its result. */
function obedient({ messages, tools }: MockRequest) {
  const { role, text } = messages.at(-1);
  if (tools.length === 0) return "Out of steps.";
  return role === "tool" ? text : { toolCalls: [JSON.parse(text)] };
}

const task = (name: string, input: object) => JSON.stringify({ name, input });

async function serve(files: Record<string, string>, ...flags: string[]) {
  const { dir: cwd, start } = terminal(files);
  const home = join(cwd, "home");
  const model = await served(obedient);
  const args = [MAIN, "mcp", ...model.flags, ...flags];
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd, env: { KANGAE_HOME: home }, stderr: "ignore" }),
  );
  onTestFinished(() => client.close());
  const ask = async (name: string, text: string) =>
    (await client.callTool({ name, arguments: { task: text } })).structuredContent as { runId: string };
  return { client, ask, cwd, start };
}

const office = {
  "kangae.config.json": JSON.stringify({
    agents: { adder: { description: "Does sums" }, writer: { tools: ["files"] } },
  }),
};

test("with no config it serves the default agent, within the limit flags", async () => {
  const { ask } = await serve({}, "--max-steps", "1");
  expect(await ask("agent", task("calculator", { expression: "6 * 7" }))).toMatchObject({ stopReason: "modelCalls" });
});

test("every agent of the config is a tool, unless --agent names one", async () => {
  const { client, ask } = await serve(office);
  expect((await client.listTools()).tools).toMatchObject([
    { name: "adder", description: "Does sums" },
    { name: "writer" },
  ]);
  expect(await ask("adder", task("calculator", { expression: "6 * 7" }))).toMatchObject({ answer: "42" });
  const one = await serve(office, "--agent", "writer");
  expect((await one.client.listTools()).tools).toMatchObject([{ name: "writer" }]);
});

test("a suspended run is resumed from another folder while the server is still up", async () => {
  const { ask, cwd, start } = await serve(office);
  const waiting = await ask("writer", task("write_file", { path: "memo.txt", content: "明日" }));
  expect(waiting).toMatchObject({ status: "suspended" });
  expect(existsSync(join(cwd, "memo.txt"))).toBe(false);

  const resumed = await start(["resume", waiting.runId, "--approve"], { cwd: folderWith() }).done;
  expect(resumed).toMatchObject({ code: 0, stdout: "Created memo.txt.\n" });
  expect(readFileSync(join(cwd, "memo.txt"), "utf8")).toBe("明日");
});

test.each(["closed input", "SIGTERM"])("what a config logs goes to stderr, and %s ends the server", async (ending) => {
  const { start } = terminal({ "kangae.config.mjs": 'console.log("loading"); export default {};' });
  const { child, output, done } = start(["mcp", ...(await served([])).flags], { input: null });
  await expect.poll(() => output.stderr, { timeout: 60_000 }).toMatch(/loading\nServing agent/);
  if (ending === "SIGTERM") child.kill();
  else child.stdin.end();
  expect(await done).toMatchObject({ code: 0, stdout: "" });
});

test("an mcpServers block gives kangae run the real filesystem server, and leaves no process behind", async () => {
  const shelf = folderWith({ "stock.txt": "12 lamps" });
  const server = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js");
  const mcpServers = { shelf: { command: process.execPath, args: [server, shelf], trusted: ["read_text_file"] } };
  const isServing = () => spawnSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" }).stdout.includes(shelf);
  const whileRunning: boolean[] = [];
  const { flags } = await served((request) => {
    whileRunning.push(isServing());
    return obedient(request);
  });
  const { kangae } = terminal({ "kangae.config.json": JSON.stringify({ mcpServers }) });
  const path = join(shelf, "stock.txt");

  const reading = await kangae("run", task("shelf__read_text_file", { path }), ...flags);
  expect(reading, reading.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining("12 lamps") });
  expect(isServing()).toBe(false);
  const writing = await kangae("run", task("shelf__write_file", { path, content: "0" }), ...flags);
  expect(writing.code).toBe(3);
  expect(isServing()).toBe(false);
  expect(whileRunning).toEqual([true, true, true]);
});

test("runs have the server's owner and vars, and from the client only the vars that the agent lists", async () => {
  const config = `const whoami = { name: "whoami", description: "", input: { type: "object" }, execute: (_, { vars, owner }) => [owner, vars] };
    export default { agents: { desk: { tools: [whoami], requestVars: ["locale", "plan"] } } };`;
  const { client, start } = await serve({ "kangae.config.mjs": config }, "--owner", "u1", "--var", "plan=free");
  const ask = (vars, more = {}) =>
    client.callTool({ name: "desk", arguments: { task: task("whoami", {}), ...more }, _meta: { "kangae/vars": vars } });
  const { structuredContent } = await ask({ locale: "ja", plan: "pro" });
  expect(JSON.parse(structuredContent.answer)).toEqual(["u1", { locale: "ja", plan: "free" }]);
  expect(JSON.stringify((await ask({ admin: true })).content)).toContain("may not set the var");

  const { flags } = await served(() => "Hi");
  expect((await start(["run", "Hi", "--thread", "mcp_x", "--owner", "u2", ...flags]).done).code).toBe(0);
  expect(JSON.stringify((await ask({}, { threadId: "mcp_x" })).content)).toContain("no such thread");
});
