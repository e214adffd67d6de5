import { createAgent, kangaeError, type Strategy, textOf, tool } from "@kangae/core";
import { type EvalOptions, evaluate } from "@kangae/eval";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { describe, expect, test } from "vitest";
import { candidate, doubler, doublings, numberAsked, oneCall, read } from "./support.js";

const outage = () => kangaeError("provider_unavailable", "The service is down.");
/** With 10 tokens in, a call costs one cent. */
const price = { input: 1000, output: 0 };

function refunder(execute: () => unknown, needsApproval = true) {
  const refund = tool({ name: "refund", description: "Refund", input: { type: "object" }, needsApproval, execute });
  const model = scriptedModel(({ messages }) =>
    messages.at(-1)?.role === "tool" ? "2" : { calls: [{ name: "refund" }] },
  );
  return candidate("clerk", model, { strategy: react(), tools: [refund] });
}

test("scores each candidate, and compares them on the same cases", async () => {
  const candidates = [candidate("weak", doubler(2, { price })), candidate("strong", doubler(10, { price }))];
  const report = await evaluate({ cases: doublings(10), candidates });
  expect(report).toMatchObject({ status: "complete", usd: 0.2 });
  expect(report.candidates).toMatchObject([
    { name: "weak", correct: 2, accuracy: 0.2, mean: { modelCalls: 1, inputTokens: 10, outputTokens: 5, usd: 0.01 } },
    { name: "strong", correct: 10, accuracy: 1 },
  ]);
  expect(report.comparisons).toMatchObject([
    { first: "strong", wins: 8, losses: 0, difference: 0.8, withinNoise: false },
  ]);
  expect(report.results[4]).toMatchObject({ candidate: "weak", caseId: "d3", reasons: ["Expected 6, got 0."] });
});

test("keeps exactly as many cases in progress as it is told", async () => {
  const held: (() => void)[] = [];
  let most = 0;
  const model = scriptedModel(async () => {
    await new Promise<void>((release) => {
      most = Math.max(most, held.push(release));
      if (held.length === 3) setTimeout(() => held.splice(0).map((go) => go()), 20);
    });
    return "2";
  });
  await evaluate({ cases: doublings(9), candidates: [candidate("a", model)], concurrency: 3 });
  expect(most).toBe(3);
});

test.each<[Partial<EvalOptions>, RegExp]>([
  [{ cases: [] }, /no cases/],
  [{ concurrency: 0 }, /1 to 64/],
  [{ maxCost: Number.NaN }, /above 0/],
  [{ scorer: "fuzzy" as never }, /scorer must be/],
  [{ cases: [...doublings(1), ...doublings(1)] }, /Two cases are named "d1"/],
  [{ cases: [{ id: "x", line: 7, turns: [{ input: "Hi" }] }] }, /Line 7: there is no answer/],
  [{ cases: [{ id: "x", turns: [{ input: "Hi", expect: { answer: 0 as never } }] }] }, /0 must be given as a string/],
  [
    { scorer: "numeric", cases: [{ id: "x", turns: [{ input: "Hi", expect: { answer: "3 or 4" } }] }] },
    /not one number/,
  ],
])("refuses %j before any call", async (options, message) => {
  const model = doubler();
  await expect(evaluate({ cases: doublings(1), candidates: [candidate("a", model)], ...options })).rejects.toThrow(
    message,
  );
  expect(model.requests).toHaveLength(0);
});

describe("failures", () => {
  test("an outage is not a wrong answer, is left out of the pairs, and alone is tried again", async () => {
    let isDown = true;
    const model = scriptedModel((request) =>
      isDown && numberAsked(request) === 2 ? outage() : `${2 * numberAsked(request)}`,
    );
    const options = {
      cases: doublings(3),
      candidates: [candidate("a", model), candidate("b", doubler())],
    };
    const first = await evaluate(options);
    expect(first).toMatchObject({ status: "errors", comparisons: [{ cases: 2, wins: 0 }] });
    expect(first.candidates[0]).toMatchObject({ scored: 2, errors: 1, accuracy: 1 });
    isDown = false;
    expect((await evaluate(options)).candidates[0]).toMatchObject({ scored: 3, errors: 0, correct: 3 });
    expect(model.requests).toHaveLength(4);
  });

  test("a candidate whose service is down is left for later, and the others go on", async () => {
    const candidates = [candidate("down", scriptedModel(outage)), candidate("up", doubler())];
    const report = await evaluate({ cases: doublings(10), candidates, concurrency: 1 });
    expect(report.candidates).toMatchObject([{ scored: 0, errors: 3, pending: 7 }, { scored: 10 }]);
    expect(report.comparisons).toEqual([]);
  });

  test("a refusal is the agent's own failure, so it is wrong and gets no second chance", async () => {
    const model = scriptedModel(() => ({ text: "No.", finish: "refusal" }));
    const options = { cases: doublings(1), candidates: [candidate("a", model)], resume: true };
    await evaluate(options);
    expect(await evaluate(options)).toMatchObject({ status: "complete", results: [{ status: "scored", score: 0 }] });
    expect(model.requests).toHaveLength(1);
  });

  test("a question for a person is a miss", async () => {
    const strategy: Strategy = {
      name: "asker",
      run: async (run) => ({ answer: String(await run.ask({ prompt: "Which?" })) }),
    };
    const { results } = await evaluate({
      cases: doublings(1),
      candidates: [candidate("a", doubler(), { strategy })],
      approve: true,
    });
    expect(results).toMatchObject([{ score: 0, reasons: ['The agent asked "Which?".'] }]);
  });
});

describe("writes", () => {
  test.each([
    [undefined, 0],
    [true, 1],
  ])("with approve %s, a tool that needs approval runs %i times", async (approve, times) => {
    let runs = 0;
    const cases = [{ id: "1", turns: [{ input: "Refund it", expect: { tools: ["refund"] } }] }];
    const report = await evaluate({ cases, candidates: [refunder(() => ++runs)], approve });
    expect(runs).toBe(times);
    // The agent chose the right tool either way.
    expect(report.results).toMatchObject([{ score: 1 }]);
  });

  test("approve does not repeat a write that threw", async () => {
    let runs = 0;
    const execute = () => Promise.reject(new Error(`Failed after refund ${++runs}.`));
    const refund = { calls: [{ name: "refund" }] };
    const model = scriptedModel([refund, refund, "Done."]);
    const tools = [{ name: "refund", description: "", input: { type: "object" }, execute }];
    const candidate = { name: "a", model, agent: createAgent({ model, strategy: react(), tools }) };
    await evaluate({ cases: doublings(1), candidates: [candidate], approve: true });
    expect([runs, model.requests.length]).toEqual([1, 3]);
  });

  test("a write that was interrupted is not repeated on resume, even with approve", async () => {
    const stop = new AbortController();
    let runs = 0;
    const hang = () => new Promise(() => stop.abort(++runs));
    const options = { cases: doublings(1), candidates: [refunder(hang, false)], approve: true };
    await evaluate({ ...options, signal: stop.signal });
    const { results } = await evaluate(options);
    expect(runs).toBe(1);
    expect(results).toMatchObject([{ status: "error", error: { code: "unknown_outcome" } }]);
  });
});

describe("the spending cap", () => {
  test("stops at the cap, counts earlier spending, and goes on when raised", async () => {
    const model = doubler(Infinity, { price });
    const options = { cases: doublings(10), candidates: [candidate("a", model)], concurrency: 1 };
    expect(await evaluate({ ...options, maxCost: 0.03 })).toMatchObject({ status: "cost-limit", usd: 0.03 });
    expect((await evaluate({ ...options, maxCost: 0.03 })).candidates).toMatchObject([{ scored: 3, pending: 7 }]);
    expect(model.requests).toHaveLength(3);
    expect(await evaluate({ ...options, maxCost: 1 })).toMatchObject({ status: "complete", usd: 0.1 });
  });

  test("pauses a long run instead of forcing a wrong answer from it", async () => {
    const strategy: Strategy = {
      name: "long",
      async run(run, input) {
        for (let step = 0; step < 9; step++) await run.generate({ messages: input.messages });
        return oneCall().run(run, input);
      },
    };
    const model = doubler(Infinity, { price });
    const options = { cases: doublings(1), candidates: [candidate("a", model, { strategy })] };
    expect((await evaluate({ ...options, maxCost: 0.04 })).results).toMatchObject([{ status: "pending" }]);
    expect(model.requests).toHaveLength(4);
    expect(await evaluate(options)).toMatchObject({ usd: 0.1, results: [{ score: 1 }] });
  });

  test("stops at the first call whose price is unknown", async () => {
    const model = doubler();
    const options = { cases: doublings(5), candidates: [candidate("a", model)], concurrency: 1 };
    await expect(evaluate({ ...options, maxCost: 1 })).rejects.toMatchObject({ code: "price_unknown" });
    expect(model.requests).toHaveLength(1);
  });
});

describe("scorers that run code or a model", () => {
  test("a function gets the row, and needs no answer column", async () => {
    const cases = await read("a.csv", "question,most\nDouble 1,5\nDouble 4,5\n");
    const report = await evaluate({
      cases,
      candidates: [candidate("a", doubler())],
      scorer: ({ answer, fields }) => ({ score: Number(answer.at(-2)) <= Number(fields.most), reason: "Too big." }),
    });
    expect(report.results).toMatchObject([
      { score: 1, reasons: [] },
      { score: 0, reasons: ["Too big."] },
    ]);
  });

  test.each([undefined, 7, Number.NaN, "yes"])(
    "a function that returns %s has failed, and the answer has not",
    async (given) => {
      const report = await evaluate({
        cases: doublings(1),
        candidates: [candidate("a", doubler())],
        scorer: () => given as never,
      });
      expect(report.results).toMatchObject([{ status: "error", error: { code: "scorer_failed" } }]);
    },
  );

  test("a judge's verdicts are saved and paid for, and one that was unreadable is asked for again", async () => {
    let isGarbled = true;
    const judge = scriptedModel(
      ({ messages }) => {
        const { references, submission } = JSON.parse(textOf(messages[0] as never));
        if (isGarbled && references[0] === "2") return "Hmm.";
        return { json: { reason: "Compared.", correct: submission.includes(references[0]) } };
      },
      { price },
    );
    const model = doubler(1, { price });
    const options = {
      cases: doublings(2),
      candidates: [candidate("a", model)],
      scorer: { judge },
    };
    expect((await evaluate(options)).results).toMatchObject([{ error: { code: "judge_failed" } }, { score: 0 }]);
    isGarbled = false;
    const before = judge.requests.length;
    expect(await evaluate(options)).toMatchObject({
      usd: 0.04,
      results: [{ score: 1 }, { reasons: ["The judge said: Compared."] }],
    });
    expect([model.requests.length, judge.requests.length - before]).toEqual([2, 1]);
  });
});

describe("conversations", () => {
  const shop: Strategy = {
    name: "shop",
    async run(run, { messages, state }) {
      const { text } = await run.generate({ messages });
      const turns = messages.filter(({ role }) => role === "user").length;
      if (turns === 2) run.note("action", { name: "find_order" });
      const agentScript = { topic: turns === 1 ? "welcome" : "orders", variables: { turns, cart: ["lamp"] } };
      return { answer: text, state: { ...state, agentScript } };
    },
  };
  const conversation = (last: object) =>
    read(
      "a.jsonl",
      JSON.stringify({
        turns: [
          { input: "Double 1", expect: { topic: "welcome", actions: [] } },
          { input: "Double 2", expect: last },
        ],
      }),
    );

  test.each([
    [{ topic: "orders", actions: ["find_order"], variables: { turns: 2 }, answer: 4, tools: [] }, []],
    [{ topic: " Ｏrders. ", actions: "Find_Order", state: { agentScript: { variables: { turns: 2 } } } }, []],
    [{ variables: { turns: "2" } }, ['Turn 2: Expected variables.turns to be "2", got 2.']],
    [{ topic: "refunds" }, ['Turn 2: Expected the topic "refunds", got "orders".']],
    [{ actions: [] }, ['Turn 2: Expected the actions [], got ["find_order"].']],
    [{ tools: ["clock"] }, ['Turn 2: Expected the tools ["clock"], got [].']],
    [{ variables: { cart: [] } }, ['Turn 2: Expected variables.cart to be [], got ["lamp"].']],
    [{ state: { other: { flag: null } } }, ["Turn 2: Expected state.other.flag to be null, got nothing."]],
  ])("expecting %j", async (last, reasons) => {
    const report = await evaluate({
      cases: await conversation(last),
      candidates: [candidate("a", doubler(), { strategy: shop })],
    });
    expect(report.results).toMatchObject([{ score: reasons.length === 0 ? 1 : 0, reasons, spent: { modelCalls: 2 } }]);
  });

  test("a conversation resumes at the turn that failed", async () => {
    const model = scriptedModel(["2", outage(), "4"]);
    const cases = await conversation({ answer: "4", topic: "orders" });
    const options = { cases, candidates: [candidate("a", model, { strategy: shop })] };
    await evaluate(options);
    expect((await evaluate(options)).results).toMatchObject([{ score: 1, turns: [{ answer: "2" }, { answer: "4" }] }]);
  });
});

test.each([
  ["How many dozen in 4 weeks?", "She eats 7 dozen in 4 weeks.", 7],
  ["How much burns from 1:00 to 5:00?", "It is 8 cm shorter from 1:00 PM to 5:00 PM.", 8],
  ["４週間で何個？", "答えとしては７個を４週間で食べます。", 7],
  ["Add 5 to three times 5. Is it over 20?", "5 + 15 = 20", 20],
  ["There are 8, and 4 go. How many stay?", "That is 50 percent. So 4 stay.", 4],
])("a number that only repeats the question is not taken for the answer: %s", async (input, reply, answer) => {
  const cases = [{ id: "a", turns: [{ input, expect: { answer: String(answer) } }] }];
  const report = await evaluate({ cases, candidates: [candidate("a", scriptedModel([reply]))] });
  expect(report.results).toMatchObject([{ score: 1 }]);
});

test("a run that gave no answer is wrong, whatever its tools returned", async () => {
  const find = tool({
    name: "find",
    description: "Find",
    input: { type: "object" },
    effect: "read",
    execute: () => "Kobe",
  });
  const model = scriptedModel(({ messages }) =>
    messages.some(({ role }) => role === "tool") ? "" : { calls: [{ name: "find" }] },
  );
  const { results } = await evaluate({
    cases: [{ id: "city", turns: [{ input: "Where?", expect: { answer: "Kobe" } }] }],
    candidates: [candidate("silent", model, { strategy: react(), tools: [find] })],
    scorer: "contains",
  });
  expect(results[0]?.turns[0]?.answer).toContain("Kobe");
  expect(results).toMatchObject([{ score: 0, reasons: [expect.stringContaining("before an answer was ready")] }]);
});
