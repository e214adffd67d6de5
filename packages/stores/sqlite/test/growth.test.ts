import { statSync } from "node:fs";
import { contextManager } from "@kangae/context";
import { createAgent, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { open, temporaryPath } from "./helpers.js";

/** Closing moves the write-ahead log into the file. */
async function sizeAfter(work: (store: ReturnType<typeof open>) => Promise<unknown>) {
  const path = temporaryPath();
  const store = open(path);
  await work(store);
  await store.close();
  expect(statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0).toBe(0);
  return statSync(path).size;
}

/** The bytes that a run adds to an empty store. Every result differs, so that none is stored once for two calls. */
async function growth(steps: number, resultBytes: number, contextWindow?: number) {
  const fetchPage = tool({
    name: "fetch_page",
    description: "Fetch a page",
    input: { type: "object", properties: { page: { type: "integer" } } },
    execute: ({ page }) => `${page} `.padEnd(resultBytes, "some words "),
  });
  const model = scriptedModel(
    (_, { index }) => (index < steps ? { calls: [{ name: "fetch_page", input: { page: index } }] } : "Done."),
    { capabilities: { contextWindow } },
  );
  const summariser = scriptedModel(() => "Some pages were read.", { capabilities: { contextWindow } });
  const options = { model, models: { summariser }, strategy: react(), tools: [fetchPage], context: contextManager() };
  const size = await sizeAfter(async (store) => {
    const result = await createAgent({ ...options, store, limits: { modelCalls: 1000 } }).run("Read every page.");
    expect(result).toMatchObject({ stopReason: "answered", usage: { toolCalls: steps } });
  });
  return size - (await sizeAfter((store) => store.listRuns()));
}

// The results alone are less than the transcript, so this bound is the stricter.
// A summary's request is recorded too, and quotes the results that it replaces.
test.each([10, 100, 300])("%i steps take at most three times their results, or 3.5 when compacted", async (steps) => {
  for (const window of [undefined, 8192]) {
    const ratio = (await growth(steps, 1024, window)) / (steps * 1024);
    expect(ratio).toBeGreaterThan(1);
    expect(ratio).toBeLessThanOrEqual(window ? 3.5 : 3);
  }
});

test("twice the steps cost about twice the bytes", async () => {
  expect((await growth(200, 2048)) / (await growth(100, 2048))).toBeCloseTo(2, 1);
});
