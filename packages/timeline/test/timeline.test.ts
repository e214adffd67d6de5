import type { RecordedEvent } from "@kangae/core";
import { groupNotes, type Note, noteText, readTimeline, revisionsOf, treeOf, voteOf } from "@kangae/timeline";
import fc from "fast-check";
import { expect, test } from "vitest";

const note = (name: string, data: unknown, path = "top") => ({ type: "note", name, data, path, seq: 0, at: 0 }) as Note;
const node = (id: number, parent: number | null, score = 0) =>
  note("node", { id, parent, score, rank: null, text: `thought ${id}` });

test("time spent waiting for a person counts for neither the step nor the run", () => {
  const { steps, totals } = readTimeline([
    { type: "run-start", at: 0 },
    { type: "tool-call", id: "a", step: 1, name: "refund", input: {}, at: 10 },
    { type: "result", result: { status: "suspended" }, at: 15 },
    { type: "run-resume", at: 60_000 },
    { type: "tool-result", id: "a", message: { content: [] }, at: 60_020 },
  ] as RecordedEvent[]);
  expect([steps[0].ms, totals.ms]).toEqual([25, 35]);
});

test("one unknown price makes the total unknown, not smaller", () => {
  const call = (id: string, usd?: number) => [
    { type: "model-call", id, at: 0 },
    { type: "model-result", id, usage: { inputTokens: 3, outputTokens: 1, usd }, at: 0 },
  ];
  const { totals } = readTimeline([...call("a", 0.5), ...call("b")] as RecordedEvent[]);
  expect([totals.inputTokens, totals.usd]).toEqual([6, undefined]);
});

test("a familiar name on unfamiliar data is an ordinary note", () => {
  const names = fc.constantFrom("plan", "replan", "node", "evaluation", "vote", "round", "transition", "constructor");
  const property = fc.property(names, fc.jsonValue(), (name, data) => {
    expect(groupNotes(readTimeline([note(name, data)]))[0].kind).toBe("notes");
    expect(noteText(note(name, data))).toBeTypeOf("string");
  });
  fc.assert(property, { seed: 7 });
});

test("each scope has its own picture", () => {
  const round = (path: string) => note("round", { round: 1, nodes: ["a"] }, path);
  const groups = groupNotes(readTimeline([round("top/graph#1"), round("top/graph#2"), round("top/graph#1")]));
  expect(groups.map(({ notes }) => notes.length)).toEqual([2, 1]);
});

test("a revision keeps the reason that caused it, not a later one", () => {
  const plan = (revision: number, step: string) =>
    note("plan", { goal: "g", revision, steps: [{ number: 1, step, tool: "none", status: "pending" }] });
  const replan = (decision: string, reason: string) => note("replan", { decision, reason });
  const notes = [plan(0, "old"), replan("revise", "why"), plan(1, "new"), replan("continue", "fine"), plan(1, "new")];
  expect(revisionsOf(notes, readTimeline(notes))).toMatchObject([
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

test("a vote of the first release, whose candidates were noted before the judge merged them, shows its winner", () => {
  const notes = [
    note("candidate", { text: "2 × Sydney", votes: 2 }),
    note("candidate", { text: "1 × Canberra", votes: 1 }),
    note("vote", { text: "3 of 5 samples agree: Canberra", votes: 3, samples: 5 }),
  ];
  expect(voteOf(notes).candidates).toEqual([{ text: "3 × Canberra", votes: 3 }]);
});
