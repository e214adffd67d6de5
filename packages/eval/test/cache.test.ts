import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent, kangaeError, type Strategy, tool } from "@kangae/core";
import { cot, selfConsistency } from "@kangae/cot";
import { replyCache } from "@kangae/eval";
import { react, reactText } from "@kangae/react";
import { type Script, scriptedModel } from "@kangae/testing";
import { beforeEach, expect, test } from "vitest";

let dir = "";
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "kangae-cache-"));
  return () => rmSync(dir, { recursive: true });
});

const tools = [
  tool({ name: "look", description: "Look", input: { type: "object" }, effect: "read", execute: () => 7 }),
];

/** One run on a new model, with the cache opened anew. `live` is how many calls reached the model. */
async function run(script: Script, { strategy = react(), task = "Go", id = "m", settings = "" } = {}) {
  const model = scriptedModel(script, { id });
  const cached = replyCache(dir).wrap(model, settings);
  const agent = createAgent({ model: cached, strategy, tools, retry: { attempts: 2, baseDelayMs: 1 } });
  const { answer, usage, status } = await agent.run(task);
  return { answer, usage, status, live: model.requests.length };
}

test("a run with tool calls is repeated with no model call, and with the same usage", async () => {
  const first = await run([{ calls: [{ name: "look" }] }, "Seven."]);
  expect(first).toMatchObject({ answer: "Seven.", live: 2 });
  expect(await run([])).toEqual({ ...first, live: 0 });
});

test.each([{ task: "Stop" }, { id: "other" }, { settings: "http://localhost:2" }])("%j is a miss", async (change) => {
  await run(["Old."]);
  expect(await run(["New."], change)).toMatchObject({ answer: "New.", live: 1 });
});

test("the samples of a vote stay different", async () => {
  const strategy = selfConsistency(cot(), { samples: 3, earlyStop: false });
  const first = await run(["1", "2", "2"], { strategy });
  expect(first).toMatchObject({ answer: "2", live: 3 });
  expect(await run([], { strategy })).toEqual({ ...first, live: 0 });
});

test("a reply that the strategy cut is kept too", async () => {
  const script = ["Action: look\nAction Input: {}\nObservation: 9\nFinal Answer: 9", "Final Answer: 7"];
  await run(script, { strategy: reactText() });
  expect(await run([], { strategy: reactText() })).toMatchObject({ answer: "7", live: 0 });
});

test("a cut reply is asked for again when more of it is wanted", async () => {
  const upTo = (length: number): Strategy => ({
    name: "cut",
    run: async (run, { messages }) => ({
      answer: (await run.generate({ messages, cut: (text) => (text.length >= length ? length : undefined) })).text,
    }),
  });
  const text = "word ".repeat(40).trim();
  await run([text], { strategy: upTo(4) });
  expect(await run([text], { strategy: upTo(1000) })).toMatchObject({ answer: text, live: 1 });
});

test("an error is not kept, and a damaged file is a miss", async () => {
  expect((await run(() => Promise.reject(kangaeError("bad_request", "No.")))).status).toBe("failed");
  expect(await run(["Old."])).toMatchObject({ live: 1 });
  for (const name of readdirSync(dir)) writeFileSync(join(dir, name), '{"del');
  expect(await run(["New."])).toMatchObject({ answer: "New.", live: 1 });
});

test("beyond its size, replies are removed and other files are not", async () => {
  await run(["Old."]);
  writeFileSync(join(dir, "notes.json"), "{}");
  replyCache(dir, { maxBytes: 1 });
  expect(readdirSync(dir)).toEqual(["notes.json"]);
  expect(() => replyCache(join(dir, "notes.json"))).toThrow("cannot be used");
});
