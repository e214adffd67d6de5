import { createAgent, followRun, giveFeedback, memoryStore, readRun, readThread, textOf } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";

const LONG = "word ".repeat(12_000);
const threadId = "t";

/** `elsewhere` is the same store as another process has it, with nothing in memory. */
function setUp() {
  const memory = memoryStore();
  const log = { read: 0, isFull: false };
  const store = {
    ...memory,
    read: (...args) =>
      memory.read(...args).then((texts) => Object.assign(log, { read: log.read + texts.join("").length }) && texts),
    append: (...args) => (log.isFull ? Promise.reject(new Error("Full.")) : memory.append(...args)),
  };
  const model = scriptedModel(({ messages }) => messages.map((message) => textOf(message).slice(0, 3)).join());
  const agentOn = (own) => createAgent({ model, strategy: react(), store: own });
  return { store, log, agent: agentOn(store), elsewhere: () => ({ ...memory }), agentOn };
}
const view = (traces) =>
  traces.map(({ messages, events, feedback, result }) => ({ messages, events, feedback, result }));

test("a long thread is read once, by later turns and by a crowd of readers", async () => {
  const { agent, store, log } = setUp();
  const { runId } = await agent.run(LONG, { threadId });
  await Promise.all(Array.from({ length: 20 }, async () => (await followRun(store, runId))()));
  for (let turn = 0; turn < 10; turn++) await agent.run("More", { threadId });
  expect(log.read).toBeGreaterThan(LONG.length);
  expect(log.read).toBeLessThan(LONG.length * 2);
});

test("what is in memory is what the store holds, after other processes' turns, feedback and a failed append", async () => {
  const { agent, store, log, elsewhere, agentOn } = setUp();
  const first = await agent.run(LONG, { threadId });
  await agent.run("two", { threadId });
  await agentOn(elsewhere()).run("six", { threadId });
  const before = await readRun(store, first.runId);
  log.isFull = true;
  await expect(agent.run("bad", { threadId })).rejects.toThrow("Full");
  await expect(giveFeedback(store, first.runId, { good: false })).rejects.toThrow("Full");
  expect((await readRun(store, first.runId)).feedback).toBeUndefined();
  log.isFull = false;
  expect(await giveFeedback(store, first.runId, { good: true })).toMatchObject({ good: true });
  expect((await agent.run("ten", { threadId })).answer).toBe("wor,wor,two,wor,six,wor,ten");
  expect(view(await readThread(store, threadId))).toEqual(view(await readThread(elsewhere(), threadId)));
  expect(before.feedback).toBeUndefined();
});

test("a deleted thread is not taken for the next one with its id", async () => {
  const { agent, store, elsewhere, agentOn } = setUp();
  await agent.run(LONG, { threadId });
  await readThread(store, threadId);
  await elsewhere().deleteThread(threadId);
  await agentOn(elsewhere()).run("new", { threadId });
  await agentOn(elsewhere()).run("two", { threadId });
  expect((await agent.run("six", { threadId })).answer).toBe("new,new,two,new,six");
});

test("turns that replace others, and images, are seen as a process with nothing in memory sees them", async () => {
  const { store, elsewhere } = setUp();
  const model = scriptedModel(() => "Yes");
  model.capabilities.images = false;
  const agent = createAgent({ model, strategy: react(), store });
  const runs = [await agent.run(LONG, { threadId })];
  for (let turn = 1; turn < 30; turn++) runs.push(await agent.run(`Turn ${turn}`, { threadId }));
  const image = { type: "image", mediaType: "image/png", data: "iVBORw0KGgo=" };
  await agent.run([{ role: "user", content: [image] }], { threadId, replaces: runs[25].runId });
  for (let turn = 0; turn < 8; turn++) await agent.run(`Again ${turn}`, { threadId });

  const sent = model.requests.at(-1).messages;
  expect(sent).toHaveLength(2 * (25 + 1 + 8) - 1);
  expect(textOf(sent[50])).toContain("that this model cannot see");
  expect(view(await readThread(store, threadId))).toEqual(view(await readThread(elsewhere(), threadId)));
});

test("a step takes four appends, since values are saved with the entry that names them", async () => {
  const memory = memoryStore();
  let appends = 0;
  const store = { ...memory, append: (...args) => ++appends && memory.append(...args) };
  const tools = [{ name: "read", description: "Reads", input: {}, effect: "read", execute: ({ n }) => `Page ${n}` }];
  async function appendsFor(steps) {
    appends = 0;
    const model = scriptedModel((_, { index: n }) =>
      n < steps ? { calls: [{ name: "read", input: { n } }] } : "Done",
    );
    await createAgent({ model, strategy: react(), store, tools }).run("Read");
    return appends;
  }
  expect((await appendsFor(11)) - (await appendsFor(1))).toBe(40);
});
