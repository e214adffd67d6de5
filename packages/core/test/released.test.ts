import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listStrategies } from "@kangae/config";
import { exportRun, forkRun, memoryStore, readExport, readRun, textOf } from "@kangae/core";
import { sqliteStore } from "@kangae/sqlite";
import { describe, expect, it, onTestFinished } from "vitest";
import { expectToFinish, RELEASED, RELEASED_RUNS, releasedExport, STRATEGIES, shopAgent, TASK } from "./shop.js";
import { crashedCopy } from "./support.js";

function openReleased() {
  const folder = mkdtempSync(join(tmpdir(), "kangae-released-"));
  copyFileSync(new URL("runs.db", RELEASED), join(folder, "runs.db"));
  const store = sqliteStore(join(folder, "runs.db"));
  onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true })));
  return store;
}

const runIdOf = async (store, threadId) => (await store.listRuns({ threadId }))[0].runId;

it("the shop has every built-in strategy", () => {
  expect(Object.keys(STRATEGIES)).toEqual(expect.arrayContaining(listStrategies().map(({ name }) => name)));
});

describe.each(RELEASED_RUNS)("the run %s, stored in format 1", (threadId) => {
  const [name] = threadId.split(".");

  it("opens whole, and exports as it did", async () => {
    const store = openReleased();
    const runId = await runIdOf(store, threadId);
    const exported = releasedExport(threadId);
    const { record, events } = await readRun(store, runId);
    expect([record.task, events]).toEqual([TASK, readExport(exported).events]);
    expect(await exportRun(store, runId)).toBe(exported);
  });

  it("finishes with no write repeated", () => expectToFinish(openReleased(), threadId));

  it("finishes under other instructions", () =>
    expectToFinish(openReleased(), threadId, { instructions: "Be brief." }));

  if (STRATEGIES[name].isToolless) return;
  const strategy = name === "react" ? "plan-execute" : "react";
  it(`finishes under ${strategy}`, () => expectToFinish(openReleased(), threadId, { strategy }));
});

it("a resume marks the run so that code which reads only format 1 refuses it", async () => {
  const store = openReleased();
  const before = (await store.read("react.paused")).length;
  const { runId } = await shopAgent("react", { store }).agent.resume(await runIdOf(store, "react.paused"));
  // That code throws at any run-start with a higher format, wherever it is, and skips every other new entry.
  const marker = { type: "run-start", format: 2 };
  expect(JSON.parse((await store.read("react.paused", before))[0])).toMatchObject(marker);
  const exported = await exportRun(store, runId);
  expect(JSON.parse(exported.split("\n")[before])).toMatchObject(marker);
  expect(readExport(exported).questions).toMatchObject([{ tool: "ship" }]);
});

it("a thread of react-text goes on, with its earlier turn sent as it was written", async () => {
  const { agent, model, ran } = shopAgent("react-text", { store: openReleased() });
  expect(await agent.run("Thanks.", { threadId: "react-text.finished" })).toMatchObject({ answer: "All done." });
  const texts = model.requests[0].messages.map(textOf);
  expect([ran, texts.slice(-4)]).toEqual([
    [],
    ['Action: ship\nAction Input: {"order":1042}', "Observation: ship done", "Final Answer: All done.", "Thanks."],
  ]);
});

it("an action that react-text had not yet run is not taken for its answer", async () => {
  const store = openReleased();
  const threadId = "react-text.finished";
  const run = { runId: await runIdOf(store, threadId), threadId };
  const copy = await crashedCopy(store, memoryStore(), run, ({ type }) => type === "outcome");
  const { agent, ran } = shopAgent("react-text", { store: copy });
  expect([(await agent.resume(run.runId)).questions, ran]).toMatchObject([[{ tool: "ship" }], ["pay"]]);
});

it("a fork of a finished run asks before it pays again", async () => {
  const store = openReleased();
  const { agent, ran } = shopAgent("react", { store });
  const { questions } = await agent.resume((await forkRun(store, await runIdOf(store, "react.finished"))).runId);
  expect([questions, ran]).toMatchObject([[{ kind: "approval", tool: "pay" }], []]);
});
