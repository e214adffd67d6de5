import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent, giveFeedback, memoryStore, textOf, tool } from "@kangae/core";
import { direct } from "@kangae/cot";
import { inEnvironment } from "@kangae/environment";
import { evaluate, formatTable, replyCache } from "@kangae/eval";
import { caseFromRun, createPlaybook, learn, markedRuns } from "@kangae/learn";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, it, onTestFinished } from "vitest";

const row = (id, input, expect) => ({ id: String(id), turns: [{ input, expect }] });
const rows = (count, make) => Array.from({ length: count }, (_, n) => row(n, ...make(n)));
const tickets = rows(30, (n) =>
  n % 2 ? [`Parcel ${n} is late`, { answer: "delivery" }] : [`Invoice ${n} is wrong`, { answer: "billing" }],
);
const prices = rows(12, (n) => [`Price of item ${n}?`, { answer: `${n}00 yen` }]);
const task = ({ messages }) => messages.findLast(({ role }) => role === "user").content.at(-1).text;
const summary = ({ stages }) => stages.map(({ stage, entries, kept, correct }) => [stage, entries, kept, correct]);

/** Copies the answer of the last example. */
const copier = (options = {}) =>
  scriptedModel(({ messages }) => textOf(messages.findLast(({ role }) => role === "assistant")) || "no idea", options);

const lookUp = tool({
  name: "look_up",
  description: "Finds a price",
  input: { type: "object" },
  effect: "read",
  execute: ({ item }) => `${"Other goods. ".repeat(40)}It costs ${item}00 yen. ${"More goods. ".repeat(40)}`,
});

/** Looks the price up if `knowsHow`, and guesses otherwise. It first calls a tool that does not exist. */
const clerk = (knowsHow, id = "clerk") =>
  scriptedModel(
    (request) => {
      const last = request.messages.at(-1);
      if (last.role === "tool" && !last.isError) return /\d+ yen/.exec(textOf(last))[0];
      const input = { item: /\d+/.exec(task(request))[0] };
      return knowsHow(request) ? { calls: [{ name: last.isError ? "look_up" : "lookup_price", input }] } : "1 yen";
    },
    { id },
  );
const sawCall = ({ messages }) => messages.some(({ role }) => role === "tool");

it("makes examples of labelled rows with no model call", async () => {
  const model = copier();
  const learned = await learn({ agent: { model, strategy: direct() }, cases: tickets, validation: 0 });
  expect(learned.playbook.examples).toHaveLength(30);
  expect(learned.playbook.examples[1]).toEqual({ id: "1", question: "Parcel 1 is late", answer: "delivery" });
  expect([model.requests.length, learned.before]).toEqual([0, undefined]);
});

it("scores before and after on rows that it keeps out of the playbook, even when they are repeated", async () => {
  const cases = [
    ...tickets,
    ...tickets.map(({ id, turns: [turn] }) => row(`${id}b`, turn.input.toUpperCase(), turn.expect)),
  ];
  const learned = await learn({ agent: { model: copier(), strategy: direct() }, cases, validation: 8 });
  expect(learned).toMatchObject({ status: "complete", before: 0, after: 8, modelCalls: 16 });
  expect(learned.comparison).toMatchObject({ first: "after", wins: 8, withinNoise: false });
  const numbers = (ids) => ids.map((id) => Number.parseInt(id, 10));
  const ids = [...numbers(learned.validation), ...numbers(learned.playbook.examples.map(({ id }) => id))];
  expect([ids.length, new Set(ids).size]).toEqual([30, 30]);
});

it("drops a stage that scores lower", async () => {
  const model = scriptedModel((request) =>
    request.messages.length > 1 ? "lost" : /Parcel/.test(task(request)) ? "delivery" : "billing",
  );
  const learned = await learn({ agent: { model, strategy: direct() }, cases: tickets });
  expect(learned).toMatchObject({ before: 6, after: 6, playbook: { format: 1 } });
  expect([learned.stages[0].reason, learned.playbook.examples]).toEqual(["it scored lower", undefined]);
});

it("takes expected calls as they stand, and gives an agent with tools no bare answer that is not scored", async () => {
  const cases = [row("a", "Price of 3?", { calls: [{ name: "look_up", input: { item: 3 } }] }), ...prices];
  const agent = { model: scriptedModel([]), strategy: react(), tools: [lookUp] };
  const learned = await learn({ agent, cases, stages: ["labels"], validation: 0 });
  expect(learned.playbook.examples).toEqual([
    { id: "a", question: "Price of 3?", calls: [{ tool: "look_up", input: { item: 3 } }] },
  ]);
  expect(summary(learned).at(-1)).toEqual(["answers", 12, false, undefined]);
});

it("keeps bare answers for an agent with tools where they gain", async () => {
  const learned = await learn({
    agent: { model: copier(), strategy: react(), tools: [lookUp] },
    cases: tickets,
    stages: ["labels"],
  });
  expect(summary(learned).at(-1)).toEqual(["answers", 24, true, 6]);
});

it("learns from its own right runs, without their failed calls, and keeps the part of a result that held the answer", async () => {
  const model = clerk((request) => sawCall(request) || /[02468]\?/.test(task(request)));
  const learned = await learn({ agent: { model, strategy: react(), tools: [lookUp] }, cases: prices, validation: 4 });
  expect([learned.before < 4, learned.after]).toEqual([true, 4]);
  expect(learned.stages.map(({ stage, kept }) => `${stage} ${kept}`)).toEqual([
    "labels false",
    "runs true",
    "answers false",
  ]);
  for (const { id, calls, answer } of learned.playbook.examples) {
    expect([id % 2, answer]).toEqual([0, `${id}00 yen`]);
    expect(calls).toEqual([{ tool: "look_up", input: { item: id }, result: expect.stringContaining(answer) }]);
    expect(calls[0].result.length).toBeLessThan(210);
  }
});

it("has a teacher solve the rows, and never answer those that are set aside", async () => {
  const teacher = clerk(() => true, "teacher");
  const agent = { model: clerk(sawCall), strategy: react(), tools: [lookUp] };
  const learned = await learn({ agent, teacher, cases: prices, validation: 3, attempts: 2 });
  expect(learned).toMatchObject({ before: 0, after: 3, playbook: { examples: { length: 2 } } });
  expect(teacher.requests.map(task).filter((asked) => learned.validation.includes(/\d+/.exec(asked)[0]))).toEqual([]);
  expect(learned.stages.at(-1)).toMatchObject({ stage: "instructions", reason: "no run failed" });
});

it("keeps what a model writes only if it gains, and never a lesson that copies a row", async () => {
  const cases = rows(40, (n) => [
    `${"Long preamble. ".repeat(2000)}Name the harbour of island ${n}`,
    { answer: `Port ${n}x` },
  ]);
  const model = scriptedModel((request) => {
    const [, n] = /(\d+)$/.exec(task(request));
    return request.system?.includes("Add an x") && n % 2 ? `Port ${n}x` : "Port";
  });
  const teacher = scriptedModel((request) => {
    const [, answer] = /The right answer: (.*)/.exec(task(request));
    return /lessons that/.test(task(request))
      ? `Here:\n- Say ${answer}.\n- For long preamble. Name the harbour of island, guess.\n- Add an x.`
      : "Be calm.";
  });
  const learned = await learn({
    agent: { model, strategy: direct() },
    teacher,
    cases,
    stages: ["lessons", "instructions"],
    attempts: 8,
  });
  expect(learned.playbook).toEqual({ format: 1, lessons: ["Add an x."] });
  expect(learned.stages[1]).toMatchObject({ entries: 1, kept: false, reason: "it gained nothing" });
  expect(Math.max(...teacher.requests.map((request) => task(request).length))).toBeLessThan(4000);
});

it("learns the moves of episodes that it won", async () => {
  const door = () => ({
    reset: (seed) => ({ observation: `Room ${seed}` }),
    step: (action) => ({ observation: "It is over.", reward: Number(action === "pull"), done: true }),
  });
  const model = scriptedModel((request) => ({
    calls: [
      { name: "act", input: { action: sawCall(request) || /Room [0-2]$/.test(task(request)) ? "pull" : "push" } },
    ],
  }));
  const cases = Array.from({ length: 10 }, (_, seed) => ({
    id: `s${seed}`,
    seed,
    turns: [{ input: "Open the door" }],
  }));
  const agent = { model, strategy: inEnvironment(door) };
  const { playbook, after, before } = await learn({ agent, cases, validation: 2 });
  expect([before < 2, after]).toEqual([true, 2]);
  expect(playbook.examples[0]).toMatchObject({
    question: "Open the door",
    calls: [{ input: { action: "pull" } }],
    answer: undefined,
  });
  const taught = createAgent({ ...agent, playbook: createPlaybook(playbook) });
  const report = await evaluate({ cases, candidates: [{ name: "taught", agent: taught, model }] });
  expect(formatTable(report)).toContain(`The playbook of taught holds the answer to ${playbook.examples.length} case`);
});

it("stops at a cap on calls with what it has, and goes on without repeating a call", async () => {
  const model = clerk(() => true);
  const options = {
    agent: { model, strategy: react(), tools: [lookUp], store: memoryStore() },
    cases: prices,
    validation: 2,
    concurrency: 1,
  };
  const capped = await learn({ ...options, maxCalls: 10 });
  expect([capped.status, capped.playbook.examples.length, capped.modelCalls, model.requests.length]).toEqual([
    "cost-limit",
    3,
    10,
    10,
  ]);
  const whole = await learn(options);
  expect(whole).toMatchObject({ status: "complete", modelCalls: model.requests.length });
  await learn(options);
  expect(model.requests).toHaveLength(2 * whole.modelCalls);
});

it("keeps to a cap on money across its stages", async () => {
  const model = copier({ price: { input: 100_000, output: 0 } });
  const learned = await learn({ agent: { model, strategy: direct() }, cases: tickets, maxCost: 8, concurrency: 1 });
  expect([learned.status, learned.usd, model.requests.length, learned.after]).toEqual(["cost-limit", 8, 8, undefined]);
});

it("reports an outage, and does not take it for a low score", async () => {
  const model = scriptedModel(() => Object.assign(new Error("The key is wrong."), { code: "auth" }));
  const learned = await learn({ agent: { model, strategy: direct(), retry: { attempts: 1 } }, cases: tickets });
  expect(learned).toMatchObject({
    status: "errors",
    error: expect.stringContaining("The key is wrong"),
    before: undefined,
  });
});

it("makes the same playbook from cached replies alone", async () => {
  const dir = mkdtempSync(join(tmpdir(), "kangae-learn-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const model = clerk(() => true);
  const agent = { model: replyCache(dir).wrap(model), strategy: react(), tools: [lookUp] };
  const first = await learn({ agent, cases: prices, validation: 2 });
  const live = model.requests.length;
  expect((await learn({ agent, cases: prices, validation: 2 })).playbook).toEqual(first.playbook);
  expect(model.requests).toHaveLength(live);
});

it("learns from marked runs alone, and not the writes of one that was corrected", async () => {
  const pay = tool({
    name: "pay",
    description: "Pays",
    input: { type: "object" },
    needsApproval: false,
    execute: () => "paid",
  });
  const model = scriptedModel((request) =>
    /Pay/.test(task(request)) && !sawCall(request) ? { calls: [{ name: "pay" }] } : "Done",
  );
  const options = { model, strategy: react(), tools: [pay], store: memoryStore() };
  async function mark(input, feedback, more = {}) {
    const result = await createAgent(options).run(input, more);
    if (feedback) await giveFeedback(options.store, result.runId, feedback);
    return result;
  }
  await mark("Pay rent", { good: true }, { owner: "a" });
  await mark("Pay twice", { correct: "I will not." });
  await mark("Be rude", { good: false });
  await mark("Capital?", { correct: "Tokyo" });
  await mark("And then?", { good: true }, { threadId: (await mark("Unmarked")).threadId });
  const runs = await markedRuns(options.store);
  expect([runs.length, (await markedRuns(options.store, { owner: "a" })).length]).toEqual([5, 1]);
  expect(await markedRuns(options.store, { agent: "other" })).toEqual([]);
  expect(caseFromRun(runs[4]).turns).toEqual([
    { input: "Unmarked" },
    { input: "And then?", expect: { answer: "Done" } },
  ]);

  const start = { format: 1, lessons: ["Ours."], examples: [{ id: "old", question: "capital?", answer: "Kyoto" }] };
  const { playbook, modelCalls } = await learn({ agent: options, runs, start });
  expect([playbook.lessons, modelCalls]).toEqual([["Ours."], 0]);
  expect(playbook.examples).toMatchObject([
    { id: "old", answer: "Tokyo" },
    { question: "Pay rent", calls: [{ tool: "pay", result: "paid" }], answer: "Done" },
  ]);
});

it.each([
  [{ cases: [] }, "no cases"],
  [{ stages: ["magic"] }, 'no stage "magic"'],
  [{ validation: 30 }, "from 0 to 29"],
  [{ stages: ["labels", "instructions"] }, "need a teacher"],
  [{ validation: 0, stages: ["lessons"], teacher: scriptedModel([]) }, "need some cases set aside"],
  [{ maxCalls: 0 }, "above 0"],
])("refuses %j before any call", async (options, words) => {
  await expect(
    learn({ agent: { model: scriptedModel([]), strategy: direct() }, cases: tickets, ...options }),
  ).rejects.toThrow(words);
});
