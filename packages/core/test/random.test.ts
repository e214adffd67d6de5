import { contextManager } from "@kangae/context";
import { createAgent, exportRun, forkRun, memoryStore, readRun, textOf, tool, userMessage } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { dice, pick, strategy } from "./support.js";

const SEEDS = 25;

async function dawdle(roll) {
  for (let turns = roll(4); turns > 0; turns--) await new Promise(setImmediate);
}

function randomLimits(roll) {
  return pick(roll, [{}, {}, { modelCalls: 1 + roll(12) }, { toolCalls: roll(8) }, { tokens: 500 + roll(4000) }]);
}

/** ReAct, or strategies in sequence or side by side, each with limits of its own. */
function randomStrategy(roll, depth) {
  const shape = depth === 0 ? "react" : pick(roll, ["react", "sequence", "map", "all"]);
  if (shape === "react") return react();
  const parts = [0, 1].map(() => ({ child: randomStrategy(roll, depth - 1), limits: randomLimits(roll) }));
  return strategy(async (run, input) => {
    const start = ({ child, limits }, inner, index) =>
      inner.child(
        child,
        { messages: [userMessage(`${textOf(input.messages.at(-1))}.${index}`)], state: {} },
        { limits },
      );
    const results = [];
    if (shape === "map") results.push(...(await run.map("part", parts, start)));
    if (shape === "all") results.push(...(await Promise.all(parts.map((part, index) => start(part, run, index)))));
    if (shape === "sequence") for (const [index, part] of parts.entries()) results.push(await start(part, run, index));
    const summary = results.map(({ answer, toolResults }) => `${answer} (${toolResults.length})`).join(", ");
    return { answer: (await run.generate({ messages: [userMessage(summary)] })).text };
  }, shape);
}

function randomModel(seed, timing) {
  function reply({ messages, tools = [], toolChoice }) {
    const roll = dice(`${seed} ${messages.map(textOf)}`);
    const names = tools.map(({ name }) => name);
    if (names.length === 0 || toolChoice === "none" || roll(3) === 0) return `answer ${roll(100)}`;
    const calls = Array.from({ length: 1 + roll(3) }, () => ({
      name: pick(roll, [...names, "missing"]),
      input: { task: `task ${roll(20)}` },
    }));
    return { calls, usage: { inputTokens: 200, outputTokens: 20 } };
  }
  return scriptedModel((request) => dawdle(timing).then(() => reply(request)), {
    capabilities: { contextWindow: 3000 },
  });
}

/** The agent of this seed, as a new process would build it. Only its timing differs from life to life. */
function build(seed, life, store) {
  const roll = dice(seed);
  const timing = dice(`${seed} ${life}`);
  const seen = { writes: [], sent: [], overlaps: 0 };
  const input = z.object({ task: z.string() });
  const define = (name, rest) => tool({ name, description: name, input, ...rest });
  let isWriting = false;
  const write =
    (name) =>
    async (given, { key, signal }) => {
      seen.writes.push({ name, key, ...given });
      if (isWriting) seen.overlaps++;
      isWriting = true;
      signal.addEventListener("abort", () => (isWriting = false));
      await dawdle(timing);
      if (!signal.aborted) isWriting = false;
      return "written";
    };
  const own = [
    define("find", { effect: "read", execute: ({ task }) => dawdle(timing).then(() => `${task} `.repeat(150)) }),
    define("dump", { effect: "read", execute: ({ task }) => `${task}\n`.repeat(2000) }),
    define("log", { execute: write("log") }),
    define("pay", { needsApproval: true, execute: write("pay") }),
    define("consult", { needsApproval: roll(2) === 0, flow: ({ task }, run) => run.ask({ prompt: task }) }),
  ];
  const scripted = randomModel(seed, timing);
  const stream = (request, call) => seen.sent.push(call.id) && scripted.stream(request, call);
  const model = { ...scripted, stream };
  const helper = createAgent({ name: "helper", model, strategy: react(), tools: own, limits: randomLimits(roll) });
  const limits = { modelCalls: 30, ...randomLimits(roll) };
  const tools = [...own, helper.asTool({ description: "Helps" })];
  const context = contextManager();
  return {
    seen,
    limits,
    agent: createAgent({ model, strategy: randomStrategy(roll, 2), tools, limits, context, store }),
  };
}

function answerTo({ kind, input }, roll) {
  if (kind === "input") return "a value";
  if (kind === "unknown-outcome") return pick(roll, [{ action: "fail" }, { action: "result", result: "written" }]);
  // Even tasks are never approved as they are, so running one would be a fault.
  return /[02468]$/.test(input.task) ? pick(roll, [false, { approve: true, input: { task: "edited" } }]) : true;
}

/** Goes on to the end, answering some of the questions at each pause, and now and then pressing Ctrl-C. */
async function finish({ agent, seen, limits }, runId, roll) {
  let result = { status: "cancelled", questions: [] };
  while (result.status === "cancelled" || result.status === "suspended") {
    const chosen = result.questions.filter(() => roll(4) > 0);
    const answers = Object.fromEntries(chosen.map((question) => [question.id, answerTo(question, roll)]));
    const before = await readRun(agent.store, runId);
    const sentBefore = seen.sent.length;
    const controller = new AbortController();
    let patience = roll(60);
    const onEvent = () => patience-- === 0 && controller.abort();
    result = await agent.resume(runId, answers, { signal: controller.signal, onEvent });
    const settled = before.events.filter(({ type }) => type === "model-result").map(({ id }) => id);
    expect(seen.sent.slice(sentBefore).filter((id) => settled.includes(id))).toEqual([]);
  }
  expect(result.error).toBeUndefined();
  expect(result.answer).not.toBe("");
  expect(result.usage.modelCalls).toBeLessThanOrEqual(limits.modelCalls);
  expect(result.usage.toolCalls).toBeLessThanOrEqual(limits.toolCalls ?? 500);
  expect(new Set(seen.writes.map(({ key }) => key)).size).toBe(seen.writes.length);
  expect(seen.writes.filter(({ name, task }) => name === "pay" && /[02468]$/.test(task))).toEqual([]);
  expect(seen.overlaps).toBe(0);
  expect(await agent.replay(await exportRun(agent.store, runId))).toMatchObject({
    status: "completed",
    answer: result.answer,
  });
  return result;
}

/** Keeps each append, with the writes that had begun by then: a crash can fall between any two. */
function recordingStore(writesSoFar) {
  const store = memoryStore();
  const appends = [];
  const append = (...args) => appends.push({ args, writes: writesSoFar() }) && store.append(...args);
  return { appends, store: { ...store, append } };
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
  "random agent %i survives pauses, Ctrl-C, a crash, a fork and a second turn",
  async (seed) => {
    const roll = dice(`person ${seed}`);
    const { store, appends } = recordingStore(() => [...first.seen.writes]);
    const first = build(seed, "first", store);
    const { runId, threadId } = await first.agent.submit("Do the job");
    const { usage } = await finish(first, runId, roll);

    const lost = 1 + roll(appends.length - 1);
    const revived = build(seed, "revived", memoryStore());
    for (const { args } of appends.slice(0, lost)) await revived.agent.store.append(...args);
    revived.seen.writes.push(...appends[lost].writes);
    await finish(revived, runId, roll);

    const fork = await forkRun(store, runId, { step: 1 + roll(usage.modelCalls + usage.toolCalls + 1) });
    await finish(build(seed, "fork", store), fork.runId, roll);

    const next = build(seed, "next", store);
    await finish(next, (await next.agent.submit("And again", { threadId })).runId, roll);
  },
);
