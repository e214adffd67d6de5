// Real runs, read once by @kangae/timeline: what Studio is given, and what `kangae show` prints of it.
import { cancelRun, createAgent, forkRun, kangaeError, readRun, tool } from "@kangae/core";
import { selfConsistency } from "@kangae/cot";
import { graph } from "@kangae/graph";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { firstDifference, groupNotes, readTimeline, revisionsOf, roundsOf, treeOf, voteOf } from "@kangae/timeline";
import { treeOfThoughts } from "@kangae/tree-of-thoughts";
import { expect, onTestFinished, test, vi } from "vitest";
import { traceLines } from "../src/view/trace.js";

const input = { type: "object", properties: { yen: { type: "number", maximum: 500 } }, required: ["yen"] };
const pay = (more = {}) => tool({ name: "pay", description: "Pays", input, execute: () => "paid", ...more });
const paying = () => scriptedModel([{ calls: [{ name: "pay", input: { yen: 200 } }] }, "Done."]);
const plan = { goal: "Pay", plan: [1, 2].map((yen) => ({ step: `Pay ${yen}`, tool: "pay", input: { yen } })) };
const failing = (message: string) =>
  createAgent({ model: scriptedModel([kangaeError("auth_failed", message)]), strategy: react() });

async function read({ store }, runId: string) {
  const trace = await readRun(store, runId);
  const timeline = readTimeline(trace.events);
  return { timeline, notes: groupNotes(timeline)[0]?.notes, shown: traceLines(trace).join("\n") };
}

test("a write cancelled in flight under a plan may have happened, and the next step will never run", async () => {
  const execute = async () => cancelRun(agent.store, (await agent.store.listRuns())[0].runId);
  const model = scriptedModel([{ json: plan }, { calls: [{ name: "pay", input: { yen: 1 } }] }]);
  const agent = createAgent({ model, strategy: planExecute(), tools: [pay({ execute })] });
  const { runId } = await agent.run("Pay");
  const { timeline, notes, shown } = await read(agent, runId);
  expect(timeline.steps.at(-1)?.state).toBe("unknown");
  expect(revisionsOf(notes, timeline)[0].steps.map(({ status }) => status)).toEqual(["unknown", "skipped"]);
  expect(shown).toMatch(/\[may have happened\] 1\. Pay 1.*\[not run\] 2\. Pay 2/s);
  expect(shown).toMatch(/Action: pay .* · may have happened/);
  expect(shown).not.toMatch(/failed|Error/);
});

test("a refused edit comes back with the next question, and the step shows the edit that ran", async () => {
  const agent = createAgent({ model: paying(), strategy: react(), tools: [pay({ needsApproval: true })] });
  const { runId } = await agent.run("Pay");
  await agent.resume(runId, { q1: { approve: true, input: { yen: 900 } } });
  const { asks, steps } = (await read(agent, runId)).timeline;
  expect(asks).toMatchObject([
    { isRefused: true },
    { state: "open", step: 2, schema: input, refusedEdit: { yen: 900 } },
  ]);
  expect(steps[1]).toMatchObject({ state: "waiting", edited: undefined });

  await agent.resume(runId, { q2: { approve: true, input: { yen: 50 } } }, { actor: "finance" });
  const { timeline, shown } = await read(agent, runId);
  expect(timeline.steps[1]).toMatchObject({ state: "done", edited: { yen: 50 } });
  expect(shown).toMatch(/Action: pay {"yen":50} · edited by a person.*edit refused.*by finance/s);
});

test("a refused edit of a plan comes back too", async () => {
  const model = scriptedModel([{ json: plan }]);
  const agent = createAgent({ model, strategy: planExecute({ review: true }), tools: [pay()] });
  const { runId } = await agent.run("Pay");
  const edit = { goal: "Pay", plan: [plan.plan[0], { step: "Fly", tool: "wings" }] };
  await agent.resume(runId, { q1: { approve: true, input: edit } });
  const [, again] = (await read(agent, runId)).timeline.asks;
  expect(again.refusedEdit).toEqual(edit);
  expect(again.question.prompt).toMatch(/Step 2 .*"wings".*pay/);
});

test("a step's time leaves out the wait for a person, and a denial is no failure", async () => {
  const agent = createAgent({ model: paying(), strategy: react(), tools: [pay({ needsApproval: true })] });
  const clock = vi.spyOn(Date, "now").mockReturnValue(1_800_000_000_000);
  onTestFinished(() => clock.mockRestore());
  const { runId } = await agent.run("Pay");
  clock.mockReturnValue(1_800_000_060_000);
  await agent.resume(runId, { q1: false });
  const { timeline, shown } = await read(agent, runId);
  expect(timeline.steps[1]).toMatchObject({ state: "denied", ms: 0 });
  expect(shown).toContain("· denied · 0 ms");
});

test("the answer that the judge's merging made the winner has the most votes", async () => {
  const answers = ["Sydney", "Sydney", "Canberra", "It is Canberra, inland", "The city of Canberra"];
  const model = scriptedModel([...answers.map((answer) => `Answer: ${answer}`), { json: { agreeing: [3, 4, 5] } }]);
  const agent = createAgent({ model, strategy: selfConsistency(undefined, { earlyStop: false }) });
  const { runId } = await agent.run("The capital?");
  const { timeline, shown } = await read(agent, runId);
  const notes = groupNotes(timeline).find(({ kind }) => kind === "vote")?.notes ?? [];
  expect(voteOf(notes).candidates.map(({ text }) => text)).toEqual(["3 × Canberra", "2 × Sydney"]);
  expect(shown).toMatch(/Candidate: 3 × Canberra\n.*Candidate: 2 × Sydney\n.*Vote/);
});

test("the model call that failed a run has its error and no cost, until a resume settles it", async () => {
  const model = scriptedModel([kangaeError("auth_failed", "Bad key"), "Mended."], { price: { input: 1, output: 1 } });
  const agent = createAgent({ model, strategy: react() });
  const { runId } = await agent.run("Hello");
  const { timeline, shown } = await read(agent, runId);
  expect(timeline).toMatchObject({
    steps: [{ state: "failed", error: { message: "Bad key" } }],
    totals: { usd: undefined },
  });
  expect(shown).toMatch(/1\. Model.* · failed.*\n.*Error: Bad key.*cost unknown/s);
  await agent.resume(runId);
  expect((await read(agent, runId)).timeline.steps).toMatchObject([{ state: "done", error: undefined }]);
});

test.each([
  ["throws", () => Promise.reject(new Error("No figures"))],
  ["meets an outage", async (_state, run, { messages }) => void (await run.generate({ messages }))],
])("a graph node that %s is named", async (_how, figures) => {
  const nodes = { facts: async () => {}, figures };
  const edges = { facts: "end", figures: "end" } as const;
  const strategy = graph({ initial: () => ({}), nodes, start: ["facts", "figures"], edges, answer: () => "" });
  const agent = createAgent({ model: scriptedModel([kangaeError("auth_failed", "No figures")]), strategy });
  const { timeline, notes, shown } = await read(agent, (await agent.run("Report")).runId);
  expect(roundsOf(notes, timeline)[0].nodes).toEqual([{ name: "facts" }, { name: "figures", error: "No figures" }]);
  expect(shown).toMatch(/figures.*No figures.*Error: No figures/s);
});

test("a search that fails has no winning path", async () => {
  const model = scriptedModel(({ outputSchema }) => {
    if (!outputSchema) return "I guess 23.";
    return {
      json:
        "options" in outputSchema.properties
          ? { options: ["Add them. ".repeat(40).trim()] }
          : { reason: "", verdict: "likely" },
    };
  });
  const agent = createAgent({ model, strategy: treeOfThoughts({ depth: 1, check: () => false }) });
  const { notes, shown } = await read(agent, (await agent.run("Make 24")).runId);
  expect(treeOf(notes, true).columns.flatMap((column) => column.map(({ fate }) => fate))).toEqual(["best", "best"]);
  expect(treeOf(notes, true).columns[1][0].thought).toHaveLength(399);
  expect(shown).toContain("Tree (no solution");
});

test("two different errors are not the same result", async () => {
  const [a, b, c] = await Promise.all(
    ["Bad key", "No credit", "Bad key"].map(async (message) => {
      const agent = failing(message);
      return (await read(agent, (await agent.run("Hello")).runId)).timeline;
    }),
  );
  expect([firstDifference(a, b), firstDifference(a, c)]).toEqual([1, undefined]);
});

test("a fork names its parent", async () => {
  const agent = failing("Bad key");
  const { runId } = await agent.run("Hello");
  const { shown } = await read(agent, (await forkRun(agent.store, runId)).runId);
  expect(shown).toContain(`Fork of ${runId} from step 1`);
});
