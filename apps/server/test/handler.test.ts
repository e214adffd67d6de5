import { getRequestListener } from "@hono/node-server";
import { createAgent, memoryStore, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import express from "express";
import { Hono } from "hono";
import { describe, expect, test, vi } from "vitest";
import { ANSWER, all, clerk, client, gate, handlerFor, listen, problem } from "./support.js";

const basePath = "/api/v1/agent";
const viaFetch = (fetch) => getRequestListener(fetch, { overrideGlobalObjects: false });

const hosts = {
  "a Hono route": (handler) => viaFetch(new Hono().all(`${basePath}/*`, (c) => handler.fetch(c.req.raw, c)).fetch),
  "Hono's mount": (handler) => viaFetch(new Hono().mount(basePath, handler.fetch).fetch),
  Express: (handler) => express().use(basePath, handler.listener),
  "Express, behind its JSON parser": (handler) => express().use(express.json()).use(basePath, handler.listener),
  "a Next.js route": ({ fetch }) => {
    const route = { GET: fetch, POST: fetch, DELETE: fetch };
    return viaFetch((request) => route[request.method](request, { params: Promise.resolve({ path: [] }) }));
  },
};

async function mounted(agents, options = {}) {
  const handler = await handlerFor(agents, options);
  const url = await listen(handler.listener);
  return { ...handler, url, ...client(url, "ann") };
}

describe.each(Object.keys(hosts))("in %s", (host) => {
  test("a run is started, followed and approved by its owner, and by nobody else", async () => {
    const { agents, pay } = clerk({ needsApproval: true });
    const url = (await listen(hosts[host](await handlerFor(agents, { basePath })))) + basePath;
    const ann = client(url, "ann");
    const { body, headers } = await ann.post("/v1/runs", { input: "支払って", wait: true });
    const run = `/v1/runs/${body.runId}`;
    expect([body.task, headers.get("location")]).toEqual(["支払って", basePath + run]);
    const yes = { answers: { q1: true } };
    expect(await client(url).post(`${run}/answers`, yes)).toMatchObject(problem(401, "unauthorized"));
    expect(await client(url, "bob").post(`${run}/answers`, yes)).toMatchObject(problem(404, "run_not_found"));
    expect(pay).not.toHaveBeenCalled();

    await ann.post(`${run}/answers`, yes);
    const events = await all(ann.events(body.runId));
    expect(events).toContainEqual(expect.objectContaining({ type: "answer", actor: "ann" }));
    expect(events.at(-1).result.answer).toBe(ANSWER);
    expect((await ann.send("DELETE", run)).status).toBe(204);

    const page = await fetch(host === "Hono's mount" ? `${url}/` : url);
    const script = new URL(/<script[^>]+src="([^"]+)"/.exec(await page.text())[1], page.url);
    expect((await fetch(script)).headers.get("content-type")).toContain("javascript");
  });
});

test("vars come from authenticate, and from a request only where the agent lists them", async () => {
  const seen = [];
  const execute = (_, { vars, owner }) => seen.push({ vars, owner });
  const model = scriptedModel(({ messages }) => (messages.length > 1 ? "Done" : { calls: [{ name: "look" }] }));
  const tools = [tool({ name: "look", description: "Looks", input: { type: "object" }, execute })];
  const authenticate = (_, incoming) => ({ owner: "shop", vars: { plan: "free", via: incoming.method } });
  const { post } = await mounted({ a: { model, tools, requestVars: ["page", "plan"] } }, { authenticate });
  expect(await post("/v1/runs", { input: "Go", vars: { admin: true } })).toMatchObject(problem(400, "invalid_request"));
  await post("/v1/runs", { input: "Go", vars: { page: "/cart", plan: "pro" }, wait: true });
  await post("/v1/chat/completions", { model: "a", messages: [{ role: "user", content: "Go" }] });
  expect(seen).toEqual([
    { owner: "shop", vars: { page: "/cart", plan: "free", via: "POST" } },
    { owner: "shop", vars: { plan: "free", via: "POST" } },
  ]);
});

test.each([{}, { owner: "" }, { owner: null }, { owner: 7 }, true, "ann", { isOperator: "false" }])(
  "%j from authenticate lets nobody in, and the log says why",
  async (identity) => {
    const { get, logs } = await mounted(clerk().agents, { authenticate: async () => identity });
    expect(await get("/v1/runs")).toMatchObject(problem(500, "internal_error"));
    expect(logs.join()).toContain("authenticate must give { owner }");
  },
);

test.each([
  [undefined, 403],
  [true, 200],
])("with isOperator %s, a strategy, a prompt, a fork and a write in doubt give %i", async (isOperator, status) => {
  const { agents } = clerk({ beforePaying: gate().pass });
  agents.clerk.tools[0].timeoutMs = 1;
  // The first try times out, so the second is asked about.
  agents.clerk.model = scriptedModel(({ messages, tools }) =>
    tools && messages.length < 4 ? { calls: [{ name: "pay" }] } : "Done.",
  );
  const { post, get, start } = await mounted(agents, { authenticate: () => ({ owner: "ann", isOperator }) });
  const { runId, questions } = await start({ input: "Pay", strategy: "react", wait: true });
  expect(questions).toMatchObject([{ kind: "unknown-outcome" }]);
  const replies = [
    await post("/v1/runs", { input: "Hi", strategy: "direct", wait: true }),
    await post("/v1/chat/completions", { model: "direct", messages: [{ role: "user", content: "Hi" }] }),
    await get(`/v1/runs/${runId}/steps/1/sent`),
    await post(`/v1/runs/${runId}/fork`, { wait: true }),
    await post(`/v1/runs/${runId}/answers`, { answers: { q1: { action: "result", result: 1 } }, wait: true }),
  ];
  expect(replies.map((reply) => reply.status)).toEqual(Array(5).fill(status));
});

test("another site cannot use the cookie, and the app's own page can from behind a proxy", async () => {
  const { post } = await mounted(clerk().agents);
  const from = (site) => post("/v1/runs", { input: "Pay" }, { origin: "https://shop.example", "sec-fetch-site": site });
  for (const site of ["cross-site", "same-site"])
    expect(await from(site)).toMatchObject(problem(403, "origin_refused"));
  expect((await from("same-origin")).status).toBe(202);
});

test("a release in another folder takes up the runs of the last, and the app's DATABASE_URL is left alone", async () => {
  const [store, reply] = [memoryStore(), gate()];
  const env = { KANGAE_DRAIN_SECONDS: "0", DATABASE_URL: "mysql://the-apps-own" };
  const old = await mounted(clerk({ beforeReplying: reply.pass }).agents, { store, env, cwd: "/releases/1" });
  const { runId } = await old.start({ input: "Pay" });
  await reply.reached;
  await old.close();
  expect(await old.get("/v1/runs")).toMatchObject(problem(503, "draining"));
  const { agents, pay } = clerk();
  expect((await (await mounted(agents, { store, env, cwd: "/releases/2" })).stopped(runId)).answer).toBe(ANSWER);
  expect(pay).not.toHaveBeenCalled();
});

test("a stream gives up its place however it ends", async () => {
  const env = { KANGAE_DRAIN_SECONDS: "0", KANGAE_MAX_STREAMS: "1" };
  const { start, fetch } = await mounted(clerk({ beforeReplying: gate().pass }).agents, { env });
  const { runId } = await start({ input: "Pay" });
  const headers = { authorization: "Bearer ann" };
  const open = (init?) => fetch(new Request(`http://app.test/v1/runs/${runId}/events`, { headers, ...init }));
  expect((await open({ method: "HEAD" })).status).toBe(200);
  const cancelled = await open();
  expect([cancelled.status, (await open()).status]).toEqual([200, 429]);
  await cancelled.body.cancel();
  const leaving = new AbortController();
  expect((await open({ signal: leaving.signal })).status).toBe(200);
  leaving.abort();
  await vi.waitFor(async () => expect((await open()).status).toBe(200));
});

test("a mistake in setting it up is named", async () => {
  const { agents, model } = clerk();
  await expect(handlerFor(agents, { authenticate: undefined })).rejects.toThrow("needs authenticate");
  await expect(handlerFor(agents, { store: undefined })).rejects.toThrow("needs a store");
  await expect(handlerFor(agents, { basePath: "/api/*" })).rejects.toThrow("basePath");
  await expect(handlerFor([agents.clerk])).rejects.toThrow("{ NAME: { ... } }");
  await expect(handlerFor({ a: createAgent({ model, strategy: react() }) })).rejects.toThrow("made by createAgent");
  expect((await (await mounted(agents)).get("/api/v1/runs")).body.error.message).toContain("basePath");
});
