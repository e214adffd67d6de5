import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { inspect } from "node:util";
import { readThread } from "@kangae/core";
import { postgresQueue, postgresStore } from "@kangae/postgres";
import { checkStore } from "@kangae/testing";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";

const url = process.env.KANGAE_TEST_POSTGRES_URL ?? "";
if (!url) throw new Error("These tests need KANGAE_TEST_POSTGRES_URL. Run: source .ci/postgres.sh");

const newSchema = () => `test_${randomBytes(6).toString("hex")}`;

function open(schema = newSchema(), address = url) {
  const store = postgresStore(address, { schema });
  onTestFinished(store.close);
  return store;
}

test("passes the conformance suite", async () => {
  await expect(checkStore(() => postgresStore(url, { schema: newSchema() }))).resolves.toBeUndefined();
});

test("stores that start together migrate once, and one of their identical appends wins", async () => {
  const schema = newSchema();
  const appends = await Promise.allSettled([1, 2, 3, 4].map(() => open(schema).append("t", 0, ["same"])));
  const outcomes = appends.map((append) => (append.status === "fulfilled" ? "saved" : append.reason.code));
  expect(outcomes.sort()).toEqual(["conflict", "conflict", "conflict", "saved"]);
});

test("what the first release stored opens whole and can be searched, until it is deleted", async () => {
  const schema = newSchema();
  const dump = readFileSync(new URL("fixtures/schema-1.sql", import.meta.url), "utf8");
  const admin = new pg.Pool({ connectionString: url });
  await admin.query(dump.replaceAll("released", schema)).finally(() => admin.end());
  const store = open(schema);
  expect((await readThread(store, "first")).map(({ result }) => result?.answer)).toEqual(["完了", "完了"]);
  expect(await store.listThreads?.({ agent: "sample" })).toMatchObject([{ threadId: "second" }, { turns: 2 }]);
  expect(await store.listThreads?.({ terms: ["led", "返金"] })).toMatchObject([{ threadId: "first" }]);
  await store.deleteThread("first");
  expect(await store.listThreads?.({ terms: ["返金"] })).toEqual([]);
});

test("refuses a schema from a newer version", async () => {
  const schema = newSchema();
  await open(schema).read("t");
  const admin = new pg.Pool({ connectionString: url });
  await admin.query(`INSERT INTO ${schema}.migrations VALUES (99)`).finally(() => admin.end());
  await expect(open(schema).read("t")).rejects.toMatchObject({ code: "store_newer" });
});

test("a claim does not keep another process from taking over", async () => {
  const schema = newSchema();
  await open(schema).claim("t");
  expect(await open(schema).claim("t")).toBeTypeOf("function");
});

test("an append whose acknowledgement is lost is saved once, and succeeds", async () => {
  const target = new URL(url);
  let cuts = 0;
  const proxy = createServer((near) => {
    const far = connect(Number(target.port), target.hostname);
    let isDoomed = false;
    near.on("data", (bytes) => {
      if (bytes.includes("lose-my-reply") && cuts++ === 0) isDoomed = true;
      far.write(bytes);
    });
    far.on("data", (bytes) => (isDoomed ? near.destroy() : near.write(bytes)));
    near.on("close", () => far.end());
    for (const socket of [near, far]) socket.on("error", () => {});
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  const port = (proxy.address() as AddressInfo).port;
  const store = open(newSchema(), Object.assign(new URL(url), { hostname: "127.0.0.1", port }).href);
  await store.append("t", 0, ["first"]);
  await store.append("t", 1, ["lose-my-reply"]);
  expect(cuts).toBe(2);
  expect(await store.read("t")).toEqual(["first", "lose-my-reply"]);
});

test("errors name the cause and never the password", async () => {
  const wrong = Object.assign(new URL(url), { password: "wrong-secret" }).href;
  const errors = await Promise.all([
    open(newSchema(), wrong)
      .read("t")
      .catch((error) => error),
    postgresQueue(wrong, { onError: () => {} }).catch((error) => error),
  ]);
  for (const error of errors) {
    expect(error).toMatchObject({ code: "store_failed", message: expect.stringContaining("password authentication") });
    expect(inspect(error)).not.toContain("wrong-secret");
  }
  await expect(open().append("t", 0, ["a\0b"])).rejects.toMatchObject({ code: "invalid_argument" });
  expect(() => postgresStore(url, { schema: 'a"b' })).toThrow("schema");
});

test("a run that is sent again while its job is ending is not lost", async () => {
  const queue = await postgresQueue(url, { schema: newSchema(), onError: () => {} });
  const execute = vi.fn((runId: string) => (execute.mock.calls.length === 1 ? queue.send(runId) : Promise.resolve()));
  await Promise.all([queue.send("r"), queue.send("r")]);
  const work = queue.work({ concurrency: 5, execute, isStillWanted: async () => execute.mock.calls.length < 2 });
  await vi.waitFor(() => expect(execute).toHaveBeenCalledTimes(2), 60_000);
  await work.stop();
  await queue.close();
  expect(execute.mock.calls.map(([runId]) => runId)).toEqual(["r", "r"]);
});

test("a worker that has been silent for too long is told that its run may be lost", async () => {
  const queue = await postgresQueue(url, { schema: newSchema(), onError: () => {} });
  const execute = vi.fn(async (_runId: string, lost: AbortSignal) => void (await once(lost, "abort")));
  await queue.send("r");
  const work = queue.work({ concurrency: 1, execute, isStillWanted: async () => false });
  await vi.waitFor(() => expect(execute).toHaveBeenCalled(), 60_000);
  expect(await queue.isActive("r")).toBe(true);

  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 60_000);
  await work.stop();
  clock.mockRestore();
  expect(await queue.isActive("r")).toBe(false);
  await queue.close();
});
