import { createAgent, memoryStore, readRun } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { code } from "@kangae/tools/code";
import { expect, test } from "vitest";
import { call, dice, pick, spy, strategy, toolTexts, write } from "./support.js";

// Each program takes a thread and an interpreter, so there are fewer trials here than in deploys.test.ts.
const TRIALS = Number(process.env.KANGAE_TRIALS ?? 16);
const ORDERS = [0, 1, 2, 3, 4];
const SHAPES = [
  "for (const n of orders) await handle(n)",
  "await Promise.all(orders.map(handle))",
  "orders.forEach(handle)",
];
const CHANGES = {
  none: () => ({}),
  text: (roll) => ({ instructions: `It is day ${roll(1000)}.` }),
  moved: (_roll, { isMoved }) => ({ isMoved: !isMoved }),
  renamed: (roll) => ({ payName: `pay_v${roll(1000)}` }),
};

/** Writes a program with a fault, then one without, and goes on with that until one has ended well. */
function modelFor({ shape, faultAt }, payName) {
  return scriptedModel((request) => {
    const results = toolTexts(request);
    if (results.at(-1)?.startsWith("handled")) return "Done.";
    const source = `const orders = ${JSON.stringify(ORDERS)};
      const refs = orders.map(() => Date.now() + ":" + Math.random());
      async function handle(n) {
        await tools.look({ n });
        if (n === ${results.length === 0 ? faultAt : -1}) null.total;
        await tools.${payName}({ n, ref: refs[n] }).catch((error) => { if (!error.denied) throw error });
      }
      ${results.length === 0 ? shape : shape.replace(SHAPES[2], SHAPES[1])}; "handled"`;
    return call("code", { code: source });
  });
}

function agentOf({ payName, instructions, isMoved }, world, store) {
  const pay = write(payName, { needsApproval: ({ n }) => n === world.guarded }, ({ n }) => ++world.paid[n]);
  const look = spy("look", () => new Promise((resolve) => setTimeout(resolve, world.roll(3))));
  const moved = strategy((run, input) => run.child(react(), input), "react");
  const tools = [code({ tools: ["look", payName], timeoutMs: 100_000 }), look, pay];
  return createAgent({
    model: modelFor(world, payName),
    tools,
    store,
    instructions,
    strategy: isMoved ? moved : react(),
  });
}

/** A person who checks the real world. */
function answerTo({ kind, input }, { paid }) {
  if (!paid[input.n]) return kind === "approval" || { action: "retry" };
  return kind === "approval" ? false : { action: "result", result: 1 };
}

/** Runs to the end, keeping each append and what had been paid by then: a process can die between any two. */
async function finish(version, world, saved) {
  const store = memoryStore();
  for (const { args } of saved) await store.append(...args);
  const appends = [...saved];
  const append = (...args) => appends.push({ args, paid: [...world.paid] }) && store.append(...args);
  const agent = agentOf(version, world, { ...store, append });
  const { runId } = saved[0]?.args[3].run ?? (await agent.submit("Pay every order."));
  let { questions } = await readRun(store, runId);
  for (let round = 0; round === 0 || questions.length > 0; round++) {
    expect(round).toBeLessThan(20);
    const answers = Object.fromEntries(questions.map((question) => [question.id, answerTo(question, world)]));
    ({ questions } = await agent.resume(runId, answers));
  }
  const { result, events } = await readRun(store, runId);
  expect([result.answer, world.paid]).toEqual(["Done.", ORDERS.map(() => 1)]);
  return { appends, events };
}

const seen = new Set();

test.each(Array.from({ length: TRIALS }, (_, seed) => seed))(
  "a program pays each order once, whatever its fault, the stop and the change of code: seed %i",
  async (seed) => {
    const roll = dice(`program ${seed}`);
    const shape = SHAPES[seed % SHAPES.length];
    const world = { roll: dice(seed), shape, faultAt: roll(7), guarded: roll(7), paid: ORDERS.map(() => 0) };
    const version = { payName: "pay" };
    const { appends } = await finish(version, world, []);

    // Half of the stops come just after the start of a write, which may or may not have begun.
    const starts = appends.flatMap(({ args }, index) => (args[2].join().includes('"tool-start"') ? [index + 1] : []));
    const lost = roll(2) === 0 ? pick(roll, starts) : 1 + roll(appends.length - 1);
    world.paid = [...appends[starts.includes(lost) && roll(2) === 0 ? lost - 1 : lost].paid];
    const [name, change] = Object.entries(CHANGES)[seed % 4];
    const { events } = await finish({ ...version, ...change(roll, version) }, world, appends.slice(0, lost));
    const kinds = events.map((event) => event.question?.kind ?? event.type);
    if (name === "none" || name === "text") expect(kinds).not.toContain("restart");
    for (const kind of kinds) seen.add(kind);
  },
);

test("the trials reached every way of going on", () => {
  expect([...seen]).toEqual(expect.arrayContaining(["approval", "unknown-outcome", "drift", "restart"]));
});
