import { kangaeError, memoryStore, tool } from "@kangae/core";
import { type EvalOptions, evaluate } from "@kangae/eval";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { beforeEach, expect, test } from "vitest";
import { candidate, doubler, doublings, numberAsked, oneCall } from "./support.js";

const lookUp = (description: string) =>
  tool({ name: "look_up", description, input: { type: "object" }, execute: () => "" });
let store = memoryStore();
const usual = (model = doubler(), agent = {}) =>
  candidate("a", model, { store, strategy: react(), tools: [lookUp("Look up")], ...agent });

beforeEach(() => {
  store = memoryStore();
});

/** An evaluation of four cases that was interrupted after two. */
async function interrupted(): Promise<EvalOptions> {
  const options = { cases: doublings(4), candidates: [usual()], concurrency: 1 };
  const stop = new AbortController();
  const report = await evaluate({
    ...options,
    signal: stop.signal,
    onProgress: ({ done }) => done === 2 && stop.abort(),
  });
  expect(report).toMatchObject({ status: "interrupted", candidates: [{ scored: 2, pending: 2 }] });
  return options;
}

async function reusedBy(options: EvalOptions): Promise<number> {
  let reused = -1;
  const report = await evaluate({ ...options, onProgress: (progress) => (reused = progress.reused) });
  expect(report.status).toBe("complete");
  return reused;
}

test("an interrupted evaluation goes on from where it stopped", async () => {
  const model = doubler();
  expect(await reusedBy({ ...(await interrupted()), candidates: [usual(model)] })).toBe(2);
  expect(model.requests).toHaveLength(2);
});

test("a finished evaluation runs again, unless it is told to resume", async () => {
  const options = await interrupted();
  await evaluate(options);
  expect(await reusedBy({ ...options, resume: true })).toBe(4);
  expect(await reusedBy(options)).toBe(0);
});

test("another scorer or one more candidate reuses the answers", async () => {
  const options = await interrupted();
  expect(await reusedBy({ ...options, scorer: "f1", candidates: [usual(), candidate("b", doubler())] })).toBe(2);
});

const withLast = (input: string, answer: string) =>
  doublings(4).with(3, { id: "d4", turns: [{ input, expect: { answer } }] });

test.each<[string, () => Partial<EvalOptions>]>([
  ["resume: false", () => ({ resume: false })],
  ["a changed question", () => ({ cases: withLast("Double 9", "8") })],
  ["a changed answer", () => ({ cases: withLast("Double 4", "9") })],
  ["another model", () => ({ candidates: [usual(doubler(4, { id: "other" }))] })],
  ["other tools", () => ({ candidates: [usual(doubler(), { tools: [] })] })],
  ["a tool's changed description", () => ({ candidates: [usual(doubler(), { tools: [lookUp("Find")] })] })],
  ["other instructions", () => ({ candidates: [usual(doubler(), { instructions: "Be brief." })] })],
  ["another strategy", () => ({ candidates: [usual(doubler(), { strategy: oneCall() })] })],
  [
    "a changed prompt",
    () => ({ candidates: [usual(doubler(), { strategy: react({ prompts: { system: "Act." } }) })] }),
  ],
  ["other limits", () => ({ limits: { modelCalls: 5 } })],
  ["other settings", () => ({ candidates: [{ ...usual(), settings: { region: "east" } }] })],
  ["approval", () => ({ approve: true })],
])("nothing is reused after %s", async (_, change) => {
  expect(await reusedBy({ ...(await interrupted()), resume: true, ...change() })).toBe(0);
});

test("the same evaluation cannot run twice at once", async () => {
  const options = await interrupted();
  const outcomes = await Promise.allSettled([evaluate(options), evaluate(options)]);
  expect(outcomes).toMatchObject([{ value: { status: "complete" } }, { reason: { code: "run_active" } }]);
});

const failing = (code: string) =>
  scriptedModel((request) => {
    if (numberAsked(request) === 4) throw kangaeError(code, "No.");
    return "It is 2.";
  });

async function reusedAtStart(options: EvalOptions): Promise<number | undefined> {
  const seen: number[] = [];
  await evaluate({ ...options, onProgress: ({ reused }) => seen.push(reused) });
  return seen[0];
}

test("a case that the server always refuses does not keep the other results in use", async () => {
  const options = { cases: doublings(4), candidates: [usual(failing("bad_request"))] };
  expect((await evaluate(options)).status).toBe("errors");
  expect(await reusedAtStart(options)).toBe(0);
  expect(await reusedAtStart({ ...options, resume: true })).toBe(3);
});

test("a candidate that finished is reused only while another's cases are resumed", async () => {
  const both = { cases: doublings(4), candidates: [usual(), candidate("b", failing("provider_unavailable"))] };
  await evaluate(both);
  expect(await reusedAtStart(both)).toBe(7);
  expect(await reusedAtStart({ ...both, candidates: [usual()] })).toBe(0);
});

test("a finished evaluation stays finished when scoring it again fails", async () => {
  const options = { cases: doublings(4), candidates: [usual()] };
  await evaluate(options);
  const scorer = () => Promise.reject(new Error("A typo."));
  expect((await evaluate({ ...options, resume: true, scorer })).status).toBe("errors");
  expect(await reusedBy(options)).toBe(0);
});
