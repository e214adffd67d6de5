import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { client } from "./support.js";

const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));

// A task names the tool to call. Any other task waits for its model, until the file "go" exists and then for a second.
const CONFIG = `
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
const toolOf = (name, execute) => ({ name, description: name, input: { type: "object" }, effect: "read", execute });
const tools = [
  toolOf("reject", async () => { Promise.reject(new Error("PRIVATE")); return sleep(100, "ok"); }),
  toolOf("crash", async () => { if (!existsSync("mended")) await sleep(300).then(() => process.exit(9)); return "ok"; }),
];
const model = { provider: "scripted", id: "told", capabilities: { tools: true }, async stream({ messages }) {
  const name = messages.at(-1).content[0].text;
  const isCall = tools.some((tool) => tool.name === name);
  if (!isCall) do await sleep(1000); while (!existsSync("go"));
  return { content: [isCall ? { type: "tool-call", name, arguments: "{}" } : { type: "text", text: "Done." }], finish: "stop" };
} };
export default { agents: { told: { model, tools } } };`;

function site() {
  const cwd = mkdtempSync(join(tmpdir(), "kangae-crashes-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  writeFileSync(join(cwd, "kangae.config.mjs"), CONFIG);
  async function serve() {
    const child = spawn(process.execPath, [MAIN, "--port", "0", "--no-auth"], { cwd, env: { KANGAE_HOME: cwd } });
    const exited = once(child, "exit");
    onTestFinished(async () => void (await Promise.all([child.kill("SIGKILL"), exited])));
    const log = [];
    createInterface(child.stderr).on("line", (line) => log.push(line));
    const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
    return { exited, log, ...client(url) };
  }
  return { serve, touch: (name) => writeFileSync(join(cwd, name), "") };
}

test("a tool's stray rejection is logged without its message, and the server goes on", async () => {
  const { serve, touch } = site();
  touch("go");
  const server = await serve();
  expect(await server.start({ input: "reject", wait: true })).toMatchObject({ status: "completed" });
  expect(server.log.join()).toContain("unhandled_rejection");
  expect(server.log.join()).not.toContain("PRIVATE");
});

test("of the runs that were going at each crash, only the one that causes it is stopped, and it can be resumed", async () => {
  const { serve, touch } = site();
  let server = await serve();
  const bystanders = [];
  for (let count = 0; count < 5; count++) bystanders.push((await server.start({ input: "wait" })).runId);
  const { runId } = await server.start({ input: "crash" });
  await server.exited;
  touch("go");
  let result = null;
  while (!result) {
    server = await serve();
    result = await server.stopped(runId).catch(() => undefined);
    if (!result) await server.exited;
  }
  expect(result).toMatchObject({ status: "failed", error: { code: "keeps_crashing" } });
  for (const id of bystanders) expect(await server.stopped(id)).toMatchObject({ status: "completed" });
  touch("mended");
  expect((await server.post(`/v1/runs/${runId}/resume`, { wait: true })).body).toMatchObject({ status: "completed" });
});
