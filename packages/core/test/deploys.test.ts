import { createAgent, memoryStore, readRun, textOf } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { clerkTurn, STRATEGIES, shopTools, TASK } from "./shop.js";
import { dice, pick, spy } from "./support.js";

const TRIALS = Number(process.env.KANGAE_TRIALS ?? 400);
const BATCH = 50;
const NAMES = Object.keys(STRATEGIES);
const WRITES = ["pay", "ship"];

const CHANGES = {
  none: () => ({}),
  text: (roll) => ({ instructions: `It is day ${roll(1000)}.`, description: `Now does ${roll(1000)}` }),
  added: () => ({ hasExtraTool: true }),
  removed: (roll) => ({ removed: pick(roll, ["look", ...WRITES]) }),
  renamed(roll, { names }) {
    const kind = pick(roll, ["look", ...WRITES]);
    return { names: { ...names, [kind]: `${kind}_v${roll(1000)}` } };
  },
  moved: (_roll, { isMoved }) => ({ isMoved: !isMoved }),
  strategy: (roll) => ({ strategy: pick(roll, NAMES) }),
};

/** The clerk, who when unreliable goes empty, is cut off or filtered, or as a judge sends the work back. */
function modelFor(roll, isUnreliable) {
  return scriptedModel((request) => {
    const turn = clerkTurn(request);
    if (!isUnreliable) return turn;
    const verdicts = request.outputSchema?.properties.verdict?.enum;
    if (verdicts && roll(2) === 0) return { json: { reason: "Try again.", verdict: verdicts.at(-1) } };
    // Three empty replies in a row end a loop, so some places are empty every time.
    if (request.messages.some((message) => textOf(message).includes("reply was empty")) && roll(4) > 0) return "";
    return [{ text: "" }, { ...turn, finish: "length" }, { finish: "refusal" }][roll(14)] ?? turn;
  });
}

function agentOf(code, world, store) {
  const { names, description, instructions, removed, hasExtraTool, isMoved } = code;
  const act = (kind) => void (kind in world.done && world.done[kind]++);
  const kept = shopTools(act, { names, description }).filter(({ name }) => !removed || !name.startsWith(removed));
  const tools = hasExtraTool ? [...kept, spy("weather")] : kept;
  const { strategy, ...rest } = STRATEGIES[code.strategy]({ tools, model: world.model });
  const moved = {
    name: strategy.name,
    run: async (run, input) => (await run.map("part", [input], (_, inner) => strategy.run(inner, input)))[0],
  };
  return createAgent({ model: world.model, tools, store, instructions, ...rest, strategy: isMoved ? moved : strategy });
}

/** A person who checks the real world, and now and then wants a write a second time. */
function answerTo({ kind, tool }, world, roll) {
  const write = WRITES.find((name) => tool?.includes(name));
  if (!write) return true;
  if (world.done[write] === 0) return kind === "approval" || { action: "retry" };
  const wantsAnother = world.isUnreliable && roll(5) === 0;
  if (wantsAnother) world.allowed[write]++;
  if (kind === "approval") return wantsAnother;
  return wantsAnother ? { action: "retry" } : { action: "result", result: `${write} done` };
}

/** Runs to the end, keeping each append and the world as it then was: a process can die between any two. */
async function runToEnd(code, world, saved, roll) {
  const store = memoryStore();
  for (const { args } of saved) await store.append(...args);
  const appends = [...saved];
  const append = (...args) =>
    appends.push({ args, done: { ...world.done }, allowed: { ...world.allowed } }) && store.append(...args);
  const agent = agentOf(code, world, { ...store, append });
  const { runId, threadId } = saved[0]?.args[3].run ?? (await agent.submit(TASK));

  let result = { status: "suspended", questions: (await readRun(store, runId)).questions };
  for (let round = 0; result.status === "suspended"; round++) {
    expect(round).toBeLessThan(40);
    const answers = result.questions.map((question) => [question.id, answerTo(question, world, roll)]);
    result = await agent.resume(runId, Object.fromEntries(answers));
    if (result.status === "suspended") expect(result.questions).not.toEqual([]);
  }
  for (const write of WRITES) expect(world.done[write], write).toBeLessThanOrEqual(world.allowed[write]);
  // Only the model itself can fail a run, by refusing or by never writing a plan that can be read.
  const mayEndAs = world.isUnreliable ? [undefined, "model_refused", "invalid_output"] : [undefined];
  expect(mayEndAs, result.error?.message).toContain(result.error?.code);

  const next = await agentOf(code, world, store).submit("And then?", { threadId });
  const history = JSON.stringify((await readRun(store, next.runId)).messages);
  for (const write of WRITES.filter((name) => world.done[name] > 0)) {
    expect(history, "the next turn").toMatch(new RegExp(`("name":"|Action: |- )${write}`));
  }
  return { appends, result, events: (await readRun(store, runId)).events };
}

async function trial(seed, tally) {
  const roll = dice(`deploy ${seed}`);
  const isUnreliable = roll(3) > 0;
  const model = modelFor(dice(`model ${seed}`), isUnreliable);
  const world = { model, isUnreliable, done: { pay: 0, ship: 0 }, allowed: { pay: 1, ship: 1 } };
  let code = { strategy: NAMES[seed % NAMES.length] };
  let hasFullTools = true;
  let last = await runToEnd(code, world, [], roll);

  for (let stops = 1 + roll(2), from = 1; stops > 0 && from < last.appends.length; stops--) {
    const lost = from + roll(last.appends.length - from);
    from = lost + 1;
    // A write whose start was the last thing saved may or may not have begun.
    const endsInStart = last.appends[lost - 1].args[2].some((text) => text.includes('"tool-start"'));
    world.done = { ...last.appends[endsInStart && roll(2) === 0 ? lost - 1 : lost].done };
    world.allowed = { ...last.appends[lost].allowed };
    code = { ...code, ...pick(roll, Object.values(CHANGES))(roll, code) };
    hasFullTools &&= !code.removed;
    last = await runToEnd(code, world, last.appends.slice(0, lost), roll);
  }

  const isPlain = !isUnreliable && hasFullTools && !code.names && !STRATEGIES[code.strategy].isToolless;
  if (isPlain) expect(world.done, "a reliable clerk does the whole job").toEqual({ pay: 1, ship: 1 });
  const seen = new Set(last.events.map((event) => event.question?.kind ?? event.type));
  for (const name of ["drift", "restart", "unknown-outcome"]) if (seen.has(name)) tally[name]++;
  if (last.events.some(({ message }) => textOf(message).includes("already done"))) tally.reused++;
  if (last.events.some(({ question }) => question?.prompt.includes("already run"))) tally["asked about a repeat"]++;
  tally[last.result.status]++;
}

const tally = {
  completed: 0,
  failed: 0,
  drift: 0,
  restart: 0,
  "unknown-outcome": 0,
  reused: 0,
  "asked about a repeat": 0,
};

test.each(Array.from({ length: Math.ceil(TRIALS / BATCH) }, (_, batch) => batch * BATCH))(
  "no stop, change of code or bad reply repeats a write, from seed %i",
  async (first) => {
    for (let seed = first; seed < first + BATCH; seed++) {
      await trial(seed, tally).catch((error) => {
        throw Object.assign(error, { message: `Seed ${seed}: ${error.message}` });
      });
    }
  },
);

test("a write is not repeated when its tool has moved into an inner agent", () => trial(7727, tally));

test("the trials reached every way of going on", () => {
  if (process.env.KANGAE_TRIALS) console.log(tally);
  expect(Object.entries(tally).filter(([, count]) => count === 0)).toEqual([]);
});
