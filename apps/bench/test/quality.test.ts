import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { bareLoop } from "../src/quality/bare.js";
import { areRightCalls } from "../src/quality/bfcl.js";
import { throughKangae } from "../src/quality/engine.js";
import { metered } from "../src/quality/meter.js";
import { learner } from "../src/quality/playbooks.js";
import { isExactMatch } from "../src/quality/reading.js";
import { areSameRows } from "../src/quality/spider.js";
import { pairedDifference } from "../src/quality/table.js";

const rows = JSON.parse('[[1, "a"], [2, "b"]]');

test.each([
  ['[["b", 2.00001], ["a", 1]]', false, true],
  ['[["b", 2], ["a", 1]]', true, false],
  ['[[1, "b"], [2, "a"]]', false, false],
  ['[[1, "a", 0], [2, "b", 0]]', false, false],
  ['[[1, "a"], [2, "b"], [2, "b"]]', false, false],
])("the rows %s, when ordered is %s, are right: %s", (found, ordered, isRight) => {
  expect(areSameRows(rows, JSON.parse(found), ordered)).toBe(isRight);
});

test.each([
  [[{ city: "new-york" }, { city: "Kobe", days: 2 }], true],
  [
    [
      { city: "Kobe", days: 2 },
      { city: "NYC", days: 1 },
    ],
    true,
  ],
  [[{ city: "NYC" }, { city: "Kobe" }], false],
  [[{ city: "NYC" }, { city: "Kobe", days: "2" }], false],
  [
    [
      { city: "NYC", unit: "C" },
      { city: "Kobe", days: 2 },
    ],
    false,
  ],
  [[{ city: "NYC" }], false],
])("the calls %j are right: %s", (inputs, isRight) => {
  const expected = [
    { "sky.get": { city: ["New York", "NYC"], days: ["", 1] } },
    { "sky.get": { city: ["Kobe"], days: [2] } },
  ];
  expect(
    areRightCalls(
      expected,
      inputs.map((input) => ({ name: "sky_get", input })),
    ),
  ).toBe(isRight);
});

test("an answer must be the right one and no more", () => {
  expect(["the Blue Pot.", "Blue Pot, outside", ""].map((answer) => isExactMatch(["blue pot"], answer))).toEqual([
    true,
    false,
    false,
  ]);
});

test("arms are compared on the rows that both have", () => {
  const arm = (name, rights, inputTokens) =>
    [...rights].map((right, id) => ({ arm: name, set: "s", id, right: Number(right), inputTokens, outputTokens: 0 }));
  const difference = pairedDifference([...arm("a", "11111110001", 30), ...arm("b", "1100000100", 20)], "a", "b");
  expect(difference).toMatchObject({ rows: 10, wins: 5, losses: 1, gain: 0.4, tokenRatio: 1.5 });
  expect(difference.interval).toEqual([expect.closeTo(-0.0555, 3), expect.closeTo(0.722, 3)]);
});

const arms = {
  bare: (task, model) => bareLoop(task, model, 6),
  kangae: (task, model) => throughKangae(task, { model, strategy: react(), limits: { modelCalls: 6 } }),
};

test.each(Object.keys(arms))(
  "%s keeps to its calls, and to the first reply where that is what counts",
  async (name) => {
    const tools = [
      { name: "look", description: "", input: { type: "object" }, effect: "read", execute: () => "Seen." },
    ];
    const output = { type: "object", properties: { answer: { type: "string" } } };
    const meter = metered(
      scriptedModel(({ outputSchema }, { index }) =>
        outputSchema
          ? { json: { answer: "x" } }
          : { calls: [0, 1].map((at) => ({ name: "look", input: { index, at } })) },
      ),
      256,
    );
    expect((await arms[name]({ question: "Q", tools, output }, meter.model)).output).toEqual({ answer: "x" });
    expect(meter.take()).toEqual({ calls: 6, inputTokens: 60, outputTokens: 30 });
    expect((await arms[name]({ question: "Q", tools, firstReplyOnly: true }, meter.model)).calls).toHaveLength(2);
    expect(meter.take().calls).toBe(1);
  },
);

test("an agent learns once, from the runs of its own rows that the set scores as right", async () => {
  const tools = [
    { name: "find", description: "Finds.", input: { type: "object" }, effect: "read", execute: () => "pot" },
  ];
  const row = (id, agent, answer) => ({
    id,
    agent,
    tools,
    question: `Where is the ${id}?`,
    expect: { answer },
    isRight: (attempt) => attempt.answer === answer,
  });
  const train = [row("key", "home", "pot"), row("cat", "home", "roof"), row("pen", "office", "pot")];
  const model = scriptedModel(({ messages }) =>
    messages.at(-1).role === "tool" ? "pot" : { calls: [{ name: "find", input: {} }] },
  );
  const playbookFor = learner(train, { model, limits: {}, stages: ["runs"], validation: 0 });

  const playbook = await playbookFor(row("hat", "home"));
  const { examples } = playbook.nearest("Where is the hat?", { tools: new Set(["find"]), vars: {} });
  expect(examples.map(({ id }) => id)).toEqual(["key"]);
  expect(await playbookFor(row("cup", "home"))).toBe(playbook);
  expect(await playbookFor(row("cup", "shop"))).toBeUndefined();
});
