import { contextManager } from "@kangae/context";
import { createAgent, kangaeError, textOf, userMessage } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { clerkTurn, STRATEGIES, shopTools, TASK } from "./shop.js";
import { deferred, dice, pick, reactAgent, strategy } from "./support.js";

const TRIALS = Number(process.env.KANGAE_TRIALS ?? 400);
const BATCH = 50;
const PRICE = { input: 3, output: 15 };

/** As a server does: it writes `length` tokens unless the request stops it sooner, and counts four bytes a token in. */
function billed(request, turn, length) {
  const { system = "", messages, maxOutputTokens = Infinity } = request;
  const inputTokens = Math.ceil((system + messages.map(textOf).join("")).length / 4);
  const finish = length > maxOutputTokens ? "length" : "stop";
  return { ...turn, finish, usage: { inputTokens, outputTokens: Math.min(length, maxOutputTokens) } };
}

async function trial(seed) {
  const roll = dice(`spend ${seed}`);
  const names = Object.keys(STRATEGIES);
  const longest = pick(roll, [50, 600, 4000, 30_000, 500_000]);
  const limits = pick(roll, [{ tokens: 1 + roll(40_000) }, { usd: roll(400) / 1000 }, { tokens: 300_000, usd: 2 }]);
  const bill = { tokens: 0, usd: 0 };
  async function reply(request) {
    const turn = billed(request, clerkTurn(request), 1 + roll(longest));
    bill.tokens += turn.usage.inputTokens + turn.usage.outputTokens;
    bill.usd += (turn.usage.inputTokens * PRICE.input + turn.usage.outputTokens * PRICE.output) / 1e6;
    for (let turns = roll(4); turns > 0; turns--) await new Promise(setImmediate);
    return turn;
  }
  const model = scriptedModel(reply, { price: PRICE, capabilities: pick(roll, [{}, { contextWindow: 2500 }]) });
  const tools = shopTools((kind) => `${kind} done. `.repeat(pick(roll, [1, 1, 150])));
  const parts = STRATEGIES[names[seed % names.length]]({ tools, model });
  const copies = Array.from({ length: pick(roll, [1, 1, 12]) });
  const together = strategy(async (run, input) => {
    const results = await run.map("copy", copies, (_, inner) => inner.child(parts.strategy, input).catch(() => {}));
    return results[0] ?? { answer: "" };
  });
  const agent = createAgent({ model, tools, ...parts, strategy: together, limits, context: contextManager() });

  let result = await agent.run(TASK);
  while (result.status === "suspended") {
    result = await agent.resume(result.runId, Object.fromEntries(result.questions.map(({ id }) => [id, true])));
  }
  expect(result.error).toBeUndefined();
  expect(bill.tokens).toBeLessThanOrEqual(limits.tokens ?? Infinity);
  expect(bill.usd).toBeLessThanOrEqual((limits.usd ?? Infinity) + 1e-9);
  return result.stopReason;
}

test.each(Array.from({ length: Math.ceil(TRIALS / BATCH) }, (_, batch) => batch * BATCH))(
  "every strategy keeps to its limits with replies of any length, from seed %i",
  async (first) => {
    const reasons = [];
    for (let seed = first; seed < first + BATCH; seed++) {
      reasons.push(
        await trial(seed).catch((error) => {
          throw Object.assign(error, { message: `Seed ${seed}: ${error.message}` });
        }),
      );
    }
    expect(reasons).toContain("answered");
    expect(reasons.filter((reason) => reason === "tokens" || reason === "usd")).not.toEqual([]);
  },
);

const wordy = (length) => (request) => billed(request, { text: "Long" }, length);

const sideBySide = (count) =>
  strategy(async (run) => {
    const ask = (_, inner) => inner.generate({ messages: [userMessage("go")] });
    const replies = await run.map("part", Array.from({ length: count }), ask, { concurrency: count });
    return { answer: String(replies.filter(({ truncated }) => !truncated).length) };
  });

test("an answer that a limit cut off names that limit", async () => {
  const { stopReason, usage } = await reactAgent(wordy(30_000), { limits: { tokens: 10_000 } }).agent.run("go");
  expect(stopReason).toBe("tokens");
  expect(usage.outputTokens).toBeGreaterThan(9000);
  expect(usage.inputTokens + usage.outputTokens).toBeLessThanOrEqual(10_000);
});

test("calls that cannot all be reserved take turns, and none is cut short", async () => {
  const { agent } = reactAgent(wordy(300), { strategy: sideBySide(12), limits: { usd: 0.1 } }, { price: PRICE });
  expect((await agent.run("go")).answer).toBe("12");
});

test("calls that can all be reserved run at once", async () => {
  const all = deferred();
  async function reply(request, { index }) {
    if (index === 7) all.resolve();
    await all.promise;
    return wordy(4000)(request);
  }
  const { agent } = reactAgent(reply, { strategy: sideBySide(8), limits: { tokens: 50_000 } });
  expect((await agent.run("go")).answer).toBe("8");
});

test("a cap that the model does not allow is halved, and remembered", async () => {
  const reply = ({ maxOutputTokens }) =>
    maxOutputTokens > 8192 ? kangaeError("bad_request", `max_tokens is too large: ${maxOutputTokens}.`) : "Hi.";
  const { agent, model } = reactAgent(reply, { limits: { tokens: 1_000_000 } });
  expect([(await agent.run("go")).usage.modelCalls, (await agent.run("go")).answer]).toEqual([1, "Hi."]);
  expect(model.requests.map(({ maxOutputTokens }) => maxOutputTokens)).toEqual([32_000, 16_000, 8000, 8000]);
});

test.each([
  ["no limit on spending", {}, {}],
  ["a dollar limit on a free model", { usd: 1 }, { price: { input: 0, output: 0 } }],
])("with %s a request has no cap", async (_name, limits, modelOptions) => {
  const { agent, model } = reactAgent(["Hi."], { limits }, modelOptions);
  await agent.run("go");
  expect(model.requests.map(({ maxOutputTokens }) => maxOutputTokens)).toEqual([undefined]);
});
