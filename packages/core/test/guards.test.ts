import { contextManager } from "@kangae/context";
import { createAgent, forkRun, memoryStore } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { code } from "@kangae/tools/code";
import { expect, test } from "vitest";
import { clerkTurn, STRATEGIES, shopTools, TASK } from "./shop.js";
import { call, dice, pick, toolTexts } from "./support.js";

const TRIALS = Number(process.env.KANGAE_TRIALS ?? 200);
const SECRET = "4242-4242";
const KINDS = ["look", "pay", "ship"];
const scrub = (value) => JSON.parse(JSON.stringify(value).replaceAll(SECRET, "[card]"));

/** An agent that runs one program, which goes on past every failure. */
function programming(tools, calls) {
  const source = calls.map(([name, input]) => `await tools.${name}(${JSON.stringify(input)}).catch(String)`);
  const turn = (request) =>
    toolTexts(request).length > 0 || request.toolChoice === "none" || !request.tools?.length
      ? "Done."
      : call("code", { code: `[${source}]` });
  const program = code({ tools: tools.map(({ name }) => name), timeoutMs: 100_000 });
  return { strategy: react(), model: scriptedModel(turn), tools: [program, ...tools] };
}
const JOB = [
  ["look", { order: 1042 }],
  ["pay", { amount: 7 }],
  ["ship", { order: 1042 }],
];
const clerk = (options) => createAgent({ name: "clerk", ...options }).asTool({ description: "Handles orders" });
const PROGRAMS = {
  program: ({ tools }) => programming(tools, JOB),
  "program-in-agent": ({ tools }) => ({ strategy: react(), tools: [clerk(programming(tools, JOB))] }),
  "agent-in-program": ({ tools, model }) =>
    programming([clerk({ model, strategy: react(), tools })], [["clerk", { task: TASK }]]),
};
const SHAPES = { ...STRATEGIES, ...PROGRAMS };

const RESULTS = [
  () => `Card ${SECRET}`,
  () => ({ cards: [new Map([[SECRET, { number: SECRET }]])] }),
  () => Buffer.from(SECRET),
  () => `${"A long page. ".repeat(200)}${SECRET}`,
  () => Promise.reject(new Error(`Card ${SECRET} has expired`)),
];

/** One run, with pauses, Ctrl-C, changes of strategy and a fork. The hook denies one tool, at once or from a pause on. */
async function trial(shape, seed, tally) {
  const roll = dice(`${shape} ${seed}`);
  const forbidden = seed === 0 ? "pay" : pick(roll, KINDS);
  let isRevoked = seed === 0 || roll(2) === 0;
  const escaped = [];
  const written = [];
  const memory = memoryStore();
  const store = { ...memory, append: (...args) => written.push(JSON.stringify(args)) && memory.append(...args) };

  const guards = {
    beforeRun: ({ messages }) => ({ replace: scrub(messages) }),
    beforeTool: ({ name }) => (isRevoked && name === forbidden ? { deny: "Not allowed." } : undefined),
    afterTool: async ({ value }) => ({ replace: scrub(value) }),
  };
  const others = [
    { beforeTool: ({ name }) => (name === "pay" ? { ask: "Sure?" } : undefined) },
    { beforeTool: ({ name }) => (name === "pay" ? { replace: { amount: 6 } } : undefined) },
    { beforeModel() {}, beforeAnswer() {} },
  ].filter(() => roll(2) === 0);
  const hooks = others.toSpliced(roll(others.length + 1), 0, guards);
  const limits = pick(roll, [{}, {}, seed === 0 ? {} : { modelCalls: 2 + roll(6) }]);

  function build(name) {
    const model = scriptedModel(clerkTurn);
    const tools = shopTools((kind) => {
      if (isRevoked && kind === forbidden) escaped.push(kind);
      return pick(roll, RESULTS)();
    });
    const parts = SHAPES[name]({ tools, model });
    return createAgent({
      model,
      tools,
      store,
      hooks,
      limits,
      context: contextManager({ maxResultTokens: 300 }),
      ...parts,
    });
  }

  async function finish(runId) {
    let agent = build(shape);
    let result = { status: "suspended", questions: [] };
    for (let life = 0; ["suspended", "cancelled"].includes(result.status); life++) {
      if (life > 0 && roll(2) === 0) isRevoked = true;
      if (life > 0 && roll(6) === 0) agent = build(pick(roll, Object.keys(STRATEGIES)));
      const answers = result.questions.map(({ id, kind, tool }) => {
        if (kind === "unknown-outcome") return [id, { action: "retry" }];
        return [id, tool === "ship" && roll(3) === 0 ? { approve: true, input: { order: 7 } } : true];
      });
      const controller = new AbortController();
      let patience = life < 3 ? roll(40) : -1;
      const onEvent = (event) => "seq" in event && patience-- === 0 && controller.abort();
      const options = { signal: controller.signal, onEvent, approveAll: roll(5) === 0 };
      result = await agent.resume(runId, Object.fromEntries(answers), options);
    }
    expect(result, `seed ${seed}`).toMatchObject({ status: "completed" });
    return result;
  }

  const { runId } = await build(shape).submit(`${TASK} My card is ${SECRET}.`);
  const { usage } = await finish(runId);
  isRevoked = true;
  if (roll(2) === 0) await finish((await forkRun(store, runId, { step: 1 + roll(usage.modelCalls + 1) })).runId);

  const raw = written.join("\n");
  expect({ escaped, leaked: raw.includes(SECRET) }, `seed ${seed}`).toEqual({ escaped: [], leaked: false });
  for (const hook of Object.keys(tally)) if (raw.includes(`\\"hook\\":\\"${hook}\\"`)) tally[hook]++;
  if (raw.includes("This call was denied: Not allowed.")) tally.denied++;
}

test.each(Object.keys(SHAPES))(
  "%s gets no call past a denying hook, and stores nothing that was redacted",
  async (shape) => {
    const tally = { beforeRun: 0, afterTool: 0, denied: 0 };
    // Each program starts a thread, which takes longer than all the rest of a trial.
    const seeds = Math.ceil(TRIALS / (shape in PROGRAMS || SHAPES[shape].isToolless ? 100 : 40));
    for (let seed = 0; seed < seeds; seed++) await trial(shape, seed, tally);
    // The trials would pass too if no hook had anything to do.
    const idle = Object.keys(tally).filter((key) => tally[key] === 0);
    expect(SHAPES[shape].isToolless ? idle.filter((key) => key === "beforeRun") : idle).toEqual([]);
  },
);
