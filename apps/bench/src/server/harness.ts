import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { cpus, loadavg } from "node:os";
import { createInterface } from "node:readline";
import { json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const LATENCY_MS = 500;

const MAIN = fileURLToPath(new URL("main.js", import.meta.resolve("@kangae/server")));
const LONGEST_MS = 15 * 60_000;
const children = new Set<ChildProcess>();

process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
setTimeout(() => finish(["The benchmark did not end in 15 minutes."]), LONGEST_MS).unref();

export interface Launched {
  child: ChildProcess;
  url: string;
}

/** Starts the built server or a worker, and waits until it is ready. */
export function launch(args: string[], cwd: string, env: Record<string, string>): Promise<Launched> {
  const child = spawn(process.execPath, [MAIN, ...args, "--no-auth"], {
    cwd,
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  children.add(child);
  return new Promise((resolve, reject) => {
    child.on("exit", (code) => reject(new Error(`${args.join(" ")} exited with status ${code}.`)));
    createInterface(child.stderr).on("line", (line) => {
      if (!/"level":"(info|warn)"/.test(line)) console.error(line);
      if (/"event":"(listening|working)"/.test(line)) resolve({ child, url: JSON.parse(line).url });
    });
  });
}

export type Turn = { call: string; input: object } | { words: string[] };

/** Chat Completions on loopback. `decide` gets the task and how many tool results there have been. */
export async function startMock(decide: (task: string, results: number) => Turn | Promise<Turn>): Promise<string> {
  const server = createServer(async (incoming, response) => {
    const body = await json(incoming).catch(() => undefined);
    const { messages } = (body ?? {}) as { messages?: { role: string; content: string }[] };
    if (!messages) return void response.writeHead(404).end();
    const task = messages.find(({ role }) => role === "user")?.content ?? "";
    const turn = await decide(task, messages.filter(({ role }) => role === "tool").length);
    await sleep(LATENCY_MS);
    reply(response, turn);
  });
  server.keepAliveTimeout = LONGEST_MS;
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

function reply(response: ServerResponse, turn: Turn): void {
  const send = (fields: object): unknown => response.write(`data: ${JSON.stringify({ id: "c", ...fields })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  if ("call" in turn) {
    const call = { index: 0, type: "function", function: { name: turn.call, arguments: JSON.stringify(turn.input) } };
    send({ choices: [{ index: 0, delta: { tool_calls: [call] }, finish_reason: "tool_calls" }] });
  } else {
    for (const content of turn.words) send({ choices: [{ index: 0, delta: { content } }] });
    send({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] });
  }
  send({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 20 } });
  response.end("data: [DONE]\n\n");
}

/** On `node:http`, which costs the machine that is being measured less than `fetch` does. */
export function call(url: string, body?: object, onOpen?: () => void): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { method: body ? "POST" : "GET", headers: { "content-type": "application/json" } };
    request(url, options, (response) => {
      onOpen?.();
      const isOk = (response.statusCode ?? 500) < 300;
      text(response).then((whole) => (isOk ? resolve(whole) : reject(new Error(whole))), reject);
    })
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

export function eventsIn<Event>(stream: string): Event[] {
  return [...stream.matchAll(/^data: (.*)$/gm)].map(([, data = ""]) => JSON.parse(data));
}

export function finish(failures: string[]): never {
  const machine = `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`;
  console.log(`${machine}, load average ${loadavg()[0]?.toFixed(1)}`);
  for (const failure of failures) console.error(`FAILED: ${failure}`);
  process.exit(failures.length > 0 ? 1 : 0);
}
