import { type AgentInput, createAgent, type JsonObject, type ModelRequest, readRun, textOf } from "@kangae/core";
import { checkStrategy, type Script, type ScriptedReply, scriptedModel } from "@kangae/testing";
import { game24, type TreeOptions, treeOfThoughts } from "@kangae/tree-of-thoughts";
import fc from "fast-check";
import { expect, it } from "vitest";

const promptOf = (request: ModelRequest) => textOf(request.messages.at(-1));
const asksFor = (request: ModelRequest, field: string) => field in Object(request.outputSchema?.properties);

/** A model that knows a tree: what follows each step, and its verdict on each. Any other step is "likely". */
function world(next: Record<string, string[]>, verdicts: Record<string, string> = {}) {
  return (request: ModelRequest): ScriptedReply => {
    const last = [...promptOf(request).matchAll(/^(?:Step \d+|Numbers left): (.*)/gm)].at(-1)?.[1] ?? "";
    if (asksFor(request, "options")) return { json: { options: next[last] ?? [] } };
    if (asksFor(request, "verdict")) return { json: { reason: "", verdict: verdicts[last] ?? "likely" } };
    return `From ${last || "nothing"}.`;
  };
}

async function search<State>(script: Script, options: TreeOptions<State> = {}, task: AgentInput = "Find a way") {
  const model = scriptedModel(script);
  const agent = createAgent({ strategy: treeOfThoughts(options), model });
  const result = await agent.run(task);
  const { events } = await readRun(agent.store, result.runId);
  const notes = (name: string) =>
    events.flatMap((event) => (event.type === "note" && event.name === name ? [event.data as JsonObject] : []));
  return { result, model, notes };
}

const trap = world(
  { "": ["ford", "bridge", "fly"], ford: ["drown"], bridge: ["Answer: Cross the bridge."] },
  { ford: "sure", fly: "impossible", drown: "impossible" },
);

it.each(["breadth-first", "depth-first"] as const)(
  "%s leaves a promising dead end, and passes checkStrategy",
  async (search) => {
    const strategy = treeOfThoughts({ search, check: (answer) => answer.includes("bridge") });
    const result = await checkStrategy({ strategy, model: scriptedModel(trap), task: "Find a way" });
    expect(result).toMatchObject({ answer: "Cross the bridge.", stopReason: "answered" });
  },
);

it("notes each node and the winning path", async () => {
  const { notes } = await search(trap);
  expect(notes("node").map(({ id, parent, text, score, rank }) => [id, parent, text, score, rank])).toEqual([
    [0, null, "Find a way", null, 1],
    [1, 0, "ford", 1, 1],
    [2, 0, "bridge", 0.5, 2],
    [3, 0, "fly", 0, null],
    [4, 1, "drown", 0, null],
    [5, 2, "Answer: Cross the bridge.", 0.5, 1],
  ]);
  expect(notes("path")).toEqual([{ text: "bridge → Answer: Cross the bridge.", ids: [0, 2, 5], solved: true }]);
});

it("depth-first expands no second child when the first succeeds", async () => {
  const script = world({ "": ["左", "右"], 左: ["答え：左の道です。"] });
  const { result, model } = await search(script, { search: "depth-first" });
  expect(result.answer).toBe("左の道です。");
  expect(model.requests.filter((request) => asksFor(request, "options"))).toHaveLength(2);
});

it.each(["breadth-first", "depth-first"] as const)(
  "%s ends on an empty frontier when no proposal can be read",
  async (order) => {
    const { result, notes } = await search(() => "I could not tell you.", { search: order });
    expect(result).toMatchObject({ status: "completed", stopReason: "emptyFrontier", usage: { modelCalls: 4 } });
    expect(notes("dead-end")).toMatchObject([{ node: 0 }]);
  },
);

it("ends on an empty frontier when no sampled reply is a legal move", async () => {
  const { result } = await search(() => "No idea.", { problem: game24, expand: "sample" }, "1 2 3 4");
  expect(result).toMatchObject({ stopReason: "emptyFrontier", usage: { modelCalls: 4 } });
});

it("asks for fresh work, not the end of some, when no step was kept", async () => {
  const { model } = await search(() => "No idea.");
  expect(textOf(model.requests.at(-1).messages.at(-1))).toMatch(/Work through my request/);
});

it("answers from the best state so far when the frontier empties", async () => {
  const { result } = await search(world({ "": ["a", "b"] }, { b: "sure" }));
  expect(result).toMatchObject({ answer: "From b.", stopReason: "emptyFrontier" });
});

it("falls back to a complete answer that was second best", async () => {
  const { result } = await search(world({ "": ["a", "Answer: 5"] }, { a: "sure" }));
  expect(result).toMatchObject({ answer: "5", stopReason: "answered" });
});

const endless: Script = (request, { index }) =>
  asksFor(request, "options") ? { json: { options: ["a", "b", "c"].map((name) => name + index) } } : world({})(request);

it.each([
  ["breadth-first", 21],
  ["depth-first", 29],
] as const)("%s writes the answer at the depth limit, after %i calls", async (order, modelCalls) => {
  const { result } = await search(endless, { search: order });
  expect(result).toMatchObject({ stopReason: "answered", usage: { modelCalls } });
});

it("says so when no answer passes the check", async () => {
  expect((await search(endless, { check: async () => false })).result.stopReason).toBe("unsolved");
});

it("samples thoughts and keeps the one with most votes", async () => {
  const votes = [2, 3, 2].map((best) => ({ json: { reason: "", best } }));
  const script = ["Answer: red", "Answer: green", "Answer: blue", ...votes];
  const { result, notes } = await search(script, { expand: "sample", evaluate: "vote" });
  expect(result.answer).toBe("green");
  expect(notes("node").map(({ score }) => score)).toEqual([null, 0, 2 / 3, 1 / 3]);
});

it("expands a beam concurrently", async () => {
  const waiting: (() => void)[] = [];
  const { result } = await search(async (request) => {
    if (asksFor(request, "options") && promptOf(request).includes("Step 1")) {
      await new Promise<void>((resolve) => waiting.push(resolve) === 2 && waiting.map((release) => release()));
    }
    return trap(request);
  });
  expect(result.answer).toBe("Cross the bridge.");
});

it("shows the task's image to every call", async () => {
  const image = { type: "image", mediaType: "image/png", data: "AAAA" } as const;
  const { model } = await search(endless, {}, [image]);
  expect(model.requests.map(({ messages }) => messages[0]?.content)).toEqual(Array(21).fill([image]));
});

it("solves a Game of 24 that needs fractions, ignoring illegal moves and false sums", async () => {
  const script = world({
    "3, 3, 8, 8": ["12 * 2 = 24", "8 ÷ 3 = 24", "8 * 3"],
    "3, 8, 8/3": ["3 - 8/3"],
    "1/3, 8": ["8 * 1/3", "8 / (1/3)"],
  });
  const { result } = await search(script, { problem: game24 }, "３ ３ ８ ８ で24を作って");
  expect(result).toMatchObject({ answer: "8 / (3 - (8 / 3)) = 24", stopReason: "answered" });
});

it.each([
  ["merge", 1],
  ["keep", 2],
] as const)("judges a state once, whichever way it was reached (%s)", async (repeats, nodes) => {
  const script = world({ "1, 2, 3, 4": ["1 + 2", "2 + 1"] });
  const { model, notes } = await search(script, { problem: game24, depth: 1, repeats }, "1 2 3 4");
  expect(model.requests.filter((request) => asksFor(request, "verdict"))).toHaveLength(1);
  expect(notes("node")).toHaveLength(1 + nodes);
});

it("does Game of 24 arithmetic that agrees with floating point", () => {
  const four = fc.array(fc.integer({ min: 1, max: 13 }), { minLength: 4, maxLength: 4 });
  const three = fc.array(fc.constantFrom("+", "-", "*", "/"), { minLength: 3, maxLength: 3 });
  const property = fc.property(four, three, ([first = 1, ...rest], operators) => {
    let terms = game24.start([first, ...rest].join(" "));
    let [shown, value] = [String(first), first];
    for (const [index, number] of rest.entries()) {
      const operator = operators[index] ?? "+";
      terms = game24.next(terms, `${shown} ${operator} ${number}`) ?? [];
      value = { "+": value + number, "-": value - number, "*": value * number, "/": value / number }[operator];
      shown = game24.describe(terms.slice(-1)).replace("Numbers left: ", "");
    }
    const [numerator, denominator = 1] = shown.split("/");
    expect(Number(numerator) / Number(denominator)).toBeCloseTo(value);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("names what is wrong with a puzzle or an option", async () => {
  expect((await search([], { problem: game24 }, "1 2 3")).result.error?.code).toBe("invalid_task");
  expect(() => treeOfThoughts({ problem: "chess" as never })).toThrow('"problem" must be an object');
  expect(() => treeOfThoughts({ depth: 0 })).toThrow('"depth" must be a whole number');
  expect(() => treeOfThoughts({ search: "dfs" as never })).toThrow('"breadth-first" or "depth-first"');
});

it("judges an answer once, however many paths end in it", async () => {
  const paths = world({ "": ["left", "right"], left: ["So. Answer: 7"], right: ["Then. Answer: 7", "Answer: 8"] });
  const { model } = await search(paths);
  const judged = model.requests.filter((request) => asksFor(request, "verdict")).map(promptOf);
  expect(judged.flatMap((prompt) => prompt.match(/Answer: \d/) ?? [])).toEqual(["Answer: 7", "Answer: 8"]);
});

it("shows a small model worked steps in words, but not for a problem with rules of its own", async () => {
  async function turnsSent(options, task) {
    const model = scriptedModel(world({ "": ["Answer: 7"], "4 6": ["4 * 6"] }), {
      capabilities: { needsExamples: true },
    });
    await createAgent({ strategy: treeOfThoughts(options), model }).run(task);
    return [...new Set(model.requests.map(({ messages }) => messages.length))];
  }
  expect(await turnsSent({}, "Find a way")).toEqual([6]);
  expect(await turnsSent({ problem: game24 }, "4 5 6 10")).toEqual([2]);
});
