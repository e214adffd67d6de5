import { randomBytes } from "node:crypto";
import { exportRun, readExport } from "@kangae/core";
import { postgresStore } from "@kangae/postgres";
import { afterAll, expect, test } from "vitest";
import { expectToFinish, RELEASED_RUNS, releasedExport } from "./shop.js";

const url = process.env.KANGAE_TEST_POSTGRES_URL ?? "";
if (!url) throw new Error("These tests need KANGAE_TEST_POSTGRES_URL. Run: source .ci/postgres.sh");

const store = postgresStore(url, { schema: `test_${randomBytes(6).toString("hex")}` });
afterAll(store.close);

test.each(RELEASED_RUNS)("the run %s, stored in format 1, opens and finishes on PostgreSQL", async (threadId) => {
  const exported = releasedExport(threadId);
  const { record } = readExport(exported);
  await store.append(threadId, 0, exported.trimEnd().split("\n"), { run: record });
  expect(await exportRun(store, record.runId)).toBe(exported);
  await expectToFinish(store, threadId, { instructions: "Be brief." });
});
