import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { startWorker } from "@kangae/server";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { clerk, client, gate, problem, project, serve } from "./support.js";

const KEYS = ["first-key-0123456789", "second-key-0123456789"];
const withKeys = { KANGAE_API_KEYS: KEYS.join(", ") };

/** `fetch` sets Host and Content-Length itself. */
function statusOf(url: string, headers: Record<string, string>, pieces: string[] = []): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    const sending = request(url, { method: pieces.length ? "POST" : "GET", headers, agent: false }, (response) =>
      resolve(response.resume().statusCode),
    );
    for (const piece of pieces) sending.write(piece);
    sending.on("error", reject).end();
  });
}

test("binds to loopback, and refuses another address without keys before it listens", async () => {
  expect((await serve(clerk().cwd)).url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  await expect(serve(clerk().cwd, { KANGAE_API_KEYS: " , " }, { host: "0.0.0.0" })).rejects.toThrow("KANGAE_API_KEYS");
});

test("a web page cannot drive it, by Origin, by Host or by a form", async () => {
  const { cwd, model } = clerk();
  const { url, post, get } = await serve(cwd);
  for (const origin of ["https://page.example", "null", "http://127.0.0.1:1"]) {
    expect(await post("/v1/runs", { input: "Pay" }, { origin })).toMatchObject(problem(403, "origin_refused"));
  }
  expect(await get("/v1/runs", { "sec-fetch-site": "cross-site" })).toMatchObject(problem(403, "origin_refused"));
  for (const host of ["page.example", "127.0.0.1.page.example", "localhost.page.example:80"]) {
    expect(await statusOf(`${url}/v1/runs`, { host })).toBe(403);
  }
  expect(await post("/v1/runs", { input: "Pay" }, { "content-type": "text/plain" })).toMatchObject(
    problem(415, "unsupported_media_type"),
  );
  expect(model.requests).toEqual([]);
  expect(await statusOf(`${url}/v1/runs`, { host: "localhost:4747" })).toBe(200);
  expect((await post("/v1/runs", { input: "Pay" }, { origin: url })).status).toBe(202);
});

test("a listed origin passes its preflight, and can read errors too", async () => {
  const origin = "https://app.example";
  const { send, get } = await serve(clerk().cwd, { ...withKeys, KANGAE_ALLOWED_ORIGINS: `${origin}/` });
  const preflight = await send("OPTIONS", "/v1/runs", undefined, { origin, "access-control-request-method": "POST" });
  const refusal = await get("/v1/runs", { origin });
  expect([preflight.status, refusal.status]).toEqual([204, 401]);
  for (const { headers } of [preflight, refusal]) expect(headers.get("access-control-allow-origin")).toBe(origin);
});

test("with keys, every route under /v1 needs one", async () => {
  const { url, get } = await serve(clerk().cwd, withKeys);
  const { paths } = (await get("/openapi.json")).body;
  for (const [path, methods] of Object.entries<object>(paths).filter(([each]) => each !== "/health")) {
    for (const method of Object.keys(methods)) {
      for (const key of [undefined, "wrong"]) {
        expect(await client(url, key).send(method, path), path).toMatchObject(problem(401, "unauthorized"));
      }
    }
  }
  expect((await get("/health")).body).toEqual({ status: "ok" });
});

test("one key cannot see, answer or change another's runs", async () => {
  const { cwd, pay } = clerk({ needsApproval: true });
  const { url } = await serve(cwd, withKeys);
  const [mine, theirs] = [client(url, KEYS[0]), client(url, KEYS[1])];
  const { runId } = await mine.start({ input: "Pay", threadId: "t", wait: true });
  const run = `/v1/runs/${runId}`;
  const resume = [{ interruptId: `${runId}:q1`, status: "resolved", payload: true }];
  const tries = await Promise.all([
    ...[run, `${run}/events`, `${run}/steps/1/sent`, "/v1/threads/t"].map((path) => theirs.get(path)),
    ...["cancel", "fork", "resume"].map((verb) => theirs.post(`${run}/${verb}`)),
    theirs.post(`${run}/feedback`, { good: true }),
    ...[run, "/v1/threads/t"].map((path) => theirs.send("DELETE", path)),
    theirs.post(`${run}/answers`, { answers: { q1: true } }),
    theirs.post("/v1/ag-ui", { threadId: "t", runId: "r", messages: [], resume }),
  ]);
  expect(tries.map(({ status }) => status)).toEqual(Array(12).fill(404));
  expect(await theirs.post("/v1/runs", { input: "Pay", threadId: "t" })).toMatchObject(problem(409, "thread_taken"));
  for (const query of ["", "?threadId=t"]) expect((await theirs.get(`/v1/runs${query}`)).body.runs).toEqual([]);
  expect(pay).not.toHaveBeenCalled();

  await mine.post(`${run}/fork`);
  expect((await mine.get("/v1/runs")).body.runs).toHaveLength(2);
  const same = await Promise.all(
    [mine, theirs].map(({ post }) => post("/v1/runs", { input: "a" }, { "idempotency-key": "k" })),
  );
  expect(same.map(({ status }) => status < 300)).toEqual([true, true]);
  expect(same[0]?.body.runId).not.toBe(same[1]?.body.runId);
});

test("a request cannot add tools, load a package, name a base URL or raise limits", async () => {
  const { cwd, model } = clerk();
  writeFileSync(join(cwd, "own.mjs"), "globalThis.wasLoaded = true;");
  const { post, url } = await serve(cwd);
  for (const extra of [
    { tools: ["clock"] },
    { baseURL: url },
    { model: "openai:x" },
    { limits: { modelCalls: 999 } },
  ]) {
    expect(await post("/v1/runs", { input: "Go", ...extra })).toMatchObject(problem(400, "invalid_request"));
  }
  const deep = "reflexion/reflexion/reflexion/react";
  for (const strategy of ["./own.mjs", "reflexion/./own.mjs", "zod", "constructor", "react/react", deep]) {
    expect(await post("/v1/runs", { input: "Go", strategy })).toMatchObject(problem(400, "unknown_strategy"));
    const messages = [{ role: "user", content: "Go" }];
    for (const name of [strategy, `clerk:${strategy}`]) {
      expect((await post("/v1/chat/completions", { model: name, messages })).status).toBeOneOf([400, 404]);
    }
  }
  expect(await post("/v1/runs", { input: "Go", agent: "./x.agent" })).toMatchObject(problem(400, "unknown_agent"));
  expect(globalThis).not.toHaveProperty("wasLoaded");
  expect(model.requests).toEqual([]);
});

test("the server's limits apply to every run", async () => {
  const { start } = await serve(clerk().cwd, {}, { limits: { toolCalls: 0 } });
  expect(await start({ input: "Pay", wait: true })).toMatchObject({ stopReason: "toolCalls" });
});

test("bad input gets an error of the one shape, and stores nothing", async () => {
  const { post, get } = await serve(clerk().cwd);
  const deep = `{"input":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  for (const body of ["{", "null", "[]", "", deep, { input: 5 }, { input: "Go", threadId: "a\0" }]) {
    expect(await post("/v1/runs", body)).toMatchObject(problem(400, "invalid_request"));
  }
  expect(await post("/v1/runs", { input: "　" })).toMatchObject(problem(400, "invalid_input"));
  for (const path of ["/v1/runs?limit=0", "/v1/runs?status=x", "/v1/runs/%00"]) {
    expect(await get(path)).toMatchObject(problem(400, "invalid_request"));
  }
  for (const path of ["/v1/nothing", "/package.json", "/%2e%2e%2fpackage.json"]) {
    expect(await get(path)).toMatchObject(problem(404, "not_found"));
  }
  expect((await get("/v1/runs")).body.runs).toEqual([]);
});

test("a body over the limit gets 413, whether or not its length is declared", async () => {
  const { post, url } = await serve(clerk().cwd, { KANGAE_MAX_BODY_BYTES: "1000" });
  expect(await post("/v1/runs", { input: "あ".repeat(400) })).toMatchObject(problem(413, "body_too_large"));
  const json = { "content-type": "application/json" };
  expect(await statusOf(`${url}/v1/runs`, json, ['{"input":"', "a".repeat(2000), '"}'])).toBe(413);
  expect(await statusOf(`${url}/v1/runs`, json, ['{"input":"', "a", '"}'])).toBe(202);
});

test("each key has a rate of its own", async () => {
  const { url } = await serve(clerk().cwd, { ...withKeys, KANGAE_REQUESTS_PER_MINUTE: "1" });
  expect((await client(url, KEYS[0]).get("/v1/runs")).status).toBe(200);
  const refused = await client(url, KEYS[0]).get("/v1/runs");
  expect(refused).toMatchObject(problem(429, "rate_limited"));
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await client(url, KEYS[1]).get("/v1/runs")).status).toBe(200);
});

test("simultaneous requests cannot pass the limit on runs, and a cancelled run frees its place", async () => {
  const { post, get } = await serve(clerk({ beforeReplying: gate().pass }).cwd, { KANGAE_MAX_RUNS: "3" });
  const replies = await Promise.all(Array.from({ length: 10 }, () => post("/v1/runs", { input: "Pay" })));
  expect(replies.map(({ status }) => status).sort()).toEqual([...Array(3).fill(202), ...Array(7).fill(429)]);
  const { runs } = (await get("/v1/runs")).body;
  expect(runs).toHaveLength(3);
  await post(`/v1/runs/${runs[0].runId}/cancel`);
  expect((await post("/v1/runs", { input: "Pay" })).status).toBe(202);
});

test("the log is JSON with no prompt, answer or key, and the store has no key", async () => {
  const cwd = project({
    a: { model: scriptedModel(["private answer", new Error("private failure")]), retry: { attempts: 1 } },
  });
  const { url, logs, close } = await serve(cwd, withKeys);
  const { start, get } = client(url, KEYS[0]);
  for (const _ of [1, 2]) await start({ input: "private task", threadId: "private-thread", wait: true });
  await get("/v1/threads/private-thread?private=1");
  await close();
  expect(logs.map((line) => JSON.parse(line))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ event: "request", route: "/v1/threads/:id", status: 200 }),
      expect.objectContaining({ event: "run_stopped", status: "failed" }),
    ]),
  );
  expect(logs.join()).not.toMatch(/private|first-key/);
  expect(readFileSync(join(cwd, "runs.db")).includes("first-key")).toBe(false);
});

test("every response forbids outside scripts and framing", async () => {
  const { get } = await serve(clerk().cwd);
  for (const path of ["/", "/v1/runs", "/nothing"]) {
    const policy = (await get(path)).headers.get("content-security-policy");
    expect(policy).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'$/);
    expect(policy).not.toContain("unsafe");
  }
});

test("a bad setting stops the start and is named", async () => {
  const settings = {
    KANGAE_MAX_RUNS: "many",
    KANGAE_ALLOWED_ORIGINS: "*",
    DATABASE_URL: "mysql://",
    KANGAE_API_KEYS: "a b",
  };
  for (const [name, value] of Object.entries(settings)) {
    await expect(serve(clerk().cwd, { [name]: value })).rejects.toThrow(name);
  }
  await expect(startWorker({ env: {} })).rejects.toThrow("DATABASE_URL");
});
