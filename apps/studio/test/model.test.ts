import type { RecordedEvent } from "@kangae/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { choiceOf, strategyName } from "../src/model/choice.js";
import { cost, duration, gist, prettyJson } from "../src/model/format.js";
import { groupNotes, type Note, noteText } from "../src/model/notes.js";
import { revisionsOf } from "../src/model/plan.js";
import { buildTimeline } from "../src/model/timeline.js";
import { treeOf } from "../src/model/tree.js";

const note = (name: string, data: unknown, path = "top") => ({ type: "note", name, data, path, seq: 0, at: 0 }) as Note;
const node = (id: number, parent: number | null, score = 0) =>
  note("node", { id, parent, score, rank: null, text: `thought ${id}` });

test("time spent waiting for a person counts for neither the step nor the run", () => {
  const { steps, totals } = buildTimeline([
    { type: "run-start", at: 0 },
    { type: "tool-call", id: "a", step: 1, name: "refund", input: {}, at: 10 },
    { type: "result", at: 15 },
    { type: "run-resume", at: 60_000 },
    { type: "tool-result", id: "a", message: { content: [] }, at: 60_020 },
  ] as RecordedEvent[]);
  expect([steps[0].ms, totals.ms]).toEqual([25, 35]);
});

test("a program's calls are told apart from the model's own", () => {
  const { steps } = buildTimeline([
    { type: "tool-call", id: "a", name: "code", isProgram: true, at: 0 },
    { type: "tool-call", id: "a/b", name: "refund", inProgram: true, at: 0 },
  ] as RecordedEvent[]);
  expect(steps.map(({ title }) => title)).toEqual(["code", "program › refund"]);
});

test("one unknown price makes the total unknown, not smaller", () => {
  const call = (id: string, usd?: number) => [
    { type: "model-call", id, at: 0 },
    { type: "model-result", id, usage: { inputTokens: 3, outputTokens: 1, usd }, at: 0 },
  ];
  const { totals } = buildTimeline([...call("a", 0.5), ...call("b")] as RecordedEvent[]);
  expect([totals.inputTokens, cost(totals.usd)]).toEqual([6, "Unknown"]);
});

test("times round without showing 1000 ms or 60 s", () => {
  expect([999.6, 59_990, 119_600].map(duration)).toEqual(["1.0 s", "1 min 0 s", "2 min 0 s"]);
});

test("a summary keeps the values of JSON, and other text as it is", () => {
  expect(gist('{"reason":"近い","options":[1,{"ok":false}],"none":null}')).toBe("近い · 1 · false");
  expect(["[1] is\nbest", "{}"].map(gist)).toEqual(["[1] is best", "{}"]);
});

test("arguments show their invisible characters, and still mean the same", () => {
  const input = { file: "report\u202etxt.exe\u{e0041}" };
  expect(prettyJson(input)).toContain("report\\u202etxt.exe\\udb40\\udc41");
  expect(JSON.parse(prettyJson(input))).toEqual(input);
});

test("a familiar name on unfamiliar data is an ordinary note", () => {
  const names = fc.constantFrom("plan", "replan", "node", "evaluation", "vote", "round", "transition", "constructor");
  const property = fc.property(names, fc.jsonValue(), (name, data) => {
    expect(groupNotes([note(name, data)])[0].kind).toBe("notes");
    expect(noteText(note(name, data))).toBeTypeOf("string");
  });
  fc.assert(property, { seed: 7 });
});

test("each scope has its own picture", () => {
  const round = (path: string) => note("round", { round: 1, nodes: ["a"] }, path);
  const groups = groupNotes([round("top/graph#1"), round("top/graph#2"), round("top/graph#1")]);
  expect(groups.map(({ notes }) => notes.length)).toEqual([2, 1]);
});

test("a revision keeps the reason that caused it, not a later one", () => {
  const plan = (revision: number, step: string) =>
    note("plan", { goal: "g", revision, steps: [{ number: 1, step, tool: "none", status: "pending" }] });
  const replan = (decision: string, reason: string) => note("replan", { decision, reason });
  const notes = [plan(0, "old"), replan("revise", "why"), plan(1, "new"), replan("continue", "fine"), plan(1, "new")];
  expect(revisionsOf(notes)).toMatchObject([
    { reason: undefined, dropped: [] },
    { reason: "why", steps: [{ step: "new", isNew: true }], dropped: [{ step: "old" }] },
  ]);
});

test("a wide tree folds, but never its winning path", () => {
  const wide = Array.from({ length: 500 }, (_, index) => node(index + 1, 0, index / 500));
  const notes = [node(0, null), ...wide, node(501, 1), note("path", { ids: [0, 1, 501] })];
  const { columns, hidden } = treeOf(notes, false);
  expect(columns.map((column) => column.map(({ id }) => id))).toEqual([
    [0],
    [1, 494, 495, 496, 497, 498, 499, 500],
    [501],
  ]);
  expect([hidden, treeOf(notes, true).hidden]).toEqual([492, 0]);
});

test("a tree whose notes form a circle still ends", () => {
  expect(treeOf([node(0, null), node(1, 0), node(2, 1), node(1, 2)], true).columns.flat()).toHaveLength(1);
});

test("a follow-up keeps a nested strategy", () => {
  const catalogue = {
    agents: [{ name: "clerk", strategy: "react" }],
    strategies: [{ name: "react" }, { name: "plan-execute", nests: true }, { name: "reflexion", nests: true }],
  };
  const steps = [{ call: { path: "reflexion/plan-execute#1/react#1" } }];
  const choice = choiceOf({ agent: "clerk", strategy: "reflexion" } as never, steps as never, catalogue as never);
  expect(strategyName(choice)).toBe("reflexion/plan-execute");
});
