import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore, tool } from "@kangae/core";
import { createHandler, type ServerOptions, startServer } from "@kangae/server";
import { scriptedModel } from "@kangae/testing";
import { onTestFinished, vi } from "vitest";

/** A folder whose config file exports `agents`, and whose runs are kept beside it. */
export function project(agents: object): string {
  const cwd = mkdtempSync(join(tmpdir(), "kangae-server-"));
  const name = randomUUID();
  Object.assign(globalThis, { [name]: { agents } });
  writeFileSync(join(cwd, "kangae.config.mjs"), `export default globalThis["${name}"];`);
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  return cwd;
}

export async function serve(cwd: string, env: Record<string, string> = {}, options: ServerOptions = {}) {
  vi.stubEnv("KANGAE_HOME", cwd);
  const logs: string[] = [];
  const server = await startServer({
    cwd,
    port: 0,
    noAuth: !env.KANGAE_API_KEYS,
    env: { KANGAE_DRAIN_SECONDS: "0", ...env },
    onLog: (line) => logs.push(line),
    ...options,
  });
  onTestFinished(server.close);
  return { ...server, logs, ...client(server.url, server.token) };
}

export function client(url: string, key?: string) {
  async function send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(url + path, {
      method,
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }), ...headers },
      body: body === undefined || typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  async function* events(runId: string, headers: Record<string, string> = {}) {
    const response = await fetch(`${url}/v1/runs/${runId}/events`, {
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
    });
    let pending = "";
    for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const messages = (pending + text).split("\n\n");
      pending = messages.pop() ?? "";
      for (const message of messages) {
        const data = /^data: (.*)$/m.exec(message)?.[1];
        if (data) yield { ...JSON.parse(data), sseId: /^id: (.*)$/m.exec(message)?.[1] };
      }
    }
  }

  return {
    send,
    events,
    get: (path: string, headers?: Record<string, string>) => send("GET", path, undefined, headers),
    post: (path: string, body?: unknown, headers?: Record<string, string>) => send("POST", path, body, headers),
    start: async (body: object) => (await send("POST", "/v1/runs", body)).body,
    stopped: async (runId: string) => (await all(events(runId))).at(-1).result,
  };
}

export async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const list: Item[] = [];
  for await (const item of items) list.push(item);
  return list;
}

/** A place where a model or a tool waits until the test lets it through. */
export function gate() {
  let open = () => {};
  let arrive = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const reached = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  function pass() {
    arrive();
    return opened;
  }
  return { open, reached, pass };
}

/** An agent that pays once and then says so. */
export function clerk({ needsApproval = false, beforePaying = async () => {}, beforeReplying = async () => {} } = {}) {
  const pay = vi.fn(async () => {
    await beforePaying();
    return "receipt 7";
  });
  const model = scriptedModel(async ({ messages, tools }) => {
    if (tools?.length && messages.at(-1)?.role !== "tool") return { calls: [{ name: "pay", input: { yen: 500 } }] };
    await beforeReplying();
    return "支払い ました。 All done.";
  });
  const tools = [tool({ name: "pay", description: "Pays", input: { type: "object" }, needsApproval, execute: pay })];
  const agents = { clerk: { model, tools } };
  return { pay, model, agents, cwd: project(agents) };
}

export const ANSWER = "支払い ました。 All done.";

export function problem(status: number, code: string) {
  return { status, body: { error: { code } } };
}

/** Serves a Node listener, such as an Express app, until the test ends. */
export async function listen(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A handler that takes the bearer's word for who it is. */
export async function handlerFor(agents: object, options = {}) {
  const logs: string[] = [];
  const handler = await createHandler({
    agents,
    store: memoryStore(),
    authenticate: ({ headers }) => headers.has("authorization") && { owner: headers.get("authorization").slice(7) },
    env: { KANGAE_DRAIN_SECONDS: "0" },
    onLog: (line) => logs.push(line),
    ...options,
  });
  onTestFinished(handler.close);
  return { ...handler, logs };
}
