import { auto, verify } from "@kangae/auto";
import { createAgent, exportRun, memoryStore, readRun, textOf } from "@kangae/core";
import { selfConsistency } from "@kangae/cot";
import { inEnvironment } from "@kangae/environment";
import { planExecute } from "@kangae/plan-execute";
import { react, reactText } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";
import { act, corridor, WIN, walker } from "./corridor.js";

/** A run that an outage stopped after two of the four paces to its door. */
async function halfway() {
  const store = memoryStore();
  const model = scriptedModel([act("go forward"), act("fly"), act("go forward"), new Error("The line is down.")]);
  const strategy = inEnvironment(corridor().create, react(), { seed: 4 });
  const { runId, status } = await createAgent({ model, strategy, store, retry: { attempts: 1 } }).run("Get out.");
  expect(status).toBe("failed");
  async function resume(options) {
    const model = scriptedModel(walker);
    const result = await createAgent({ model, store, ...options }).resume(runId);
    return { result, model, types: (await readRun(store, runId)).events.map(({ type }) => type) };
  }
  return { resume, exported: () => exportRun(store, runId) };
}
const WHOLE_WALK = ["reset 4", ...Array(4).fill("go forward"), "open door"];

describe("mid-episode", () => {
  it("a new process rebuilds the world from the moves, and a replay needs no world", async () => {
    const { resume, exported } = await halfway();
    const { create, log } = corridor();
    const strategy = inEnvironment(create, react(), { seed: 4 });
    const { result, model } = await resume({ strategy });
    expect([result.reward, model.requests.length, log]).toEqual([1, 3, WHOLE_WALK]);

    const replayed = await createAgent({ model, strategy }).replay(await exported());
    expect([replayed.reward, log]).toEqual([1, WHOLE_WALK]);
  });

  it("a deploy of new words and another default seed goes on with the same episode", async () => {
    const { create, log } = corridor({ word: "A long corridor." });
    const strategy = inEnvironment(create, react(), { seed: 9, prompts: { tool: "Moves." } });
    const { result, model, types } = await (await halfway()).resume({ strategy, instructions: "Hurry." });
    expect([result.reward, model.requests.length, log]).toEqual([1, 3, WHOLE_WALK]);
    expect([types.includes("drift"), types.includes("restart")]).toEqual([true, false]);
  });

  it("a deploy of another strategy begins a new episode", async () => {
    const { create, log } = corridor();
    const { result, model, types } = await (await halfway()).resume({
      strategy: reflexion(inEnvironment(create, react(), { seed: 4 })),
    });
    expect([result.reward, model.requests.length, log]).toEqual([1, 5, WHOLE_WALK]);
    expect(types).toContain("restart");
  });

  it("a world that now rewards the same moves differently fails the run", async () => {
    const generous = { reset: () => ({ observation: "" }), step: () => ({ observation: "", reward: 1, done: true }) };
    const { result } = await (await halfway()).resume({ strategy: inEnvironment(generous, react(), { seed: 4 }) });
    expect(result.error).toEqual({
      code: "environment_changed",
      message: expect.stringMatching(/go forward.*reward 0/),
    });
  });
});

const planOf = (actions, { held = true, parallel = false } = {}) => ({
  json: {
    goal: "Get out.",
    plan: actions.map((action, index) => ({
      step: action,
      tool: "act",
      ...(held && { input: { action } }),
      ...(parallel && { number: index + 1, needs: index > 0 ? [index] : [] }),
    })),
  },
});
const inText = (action) => `Thought: On.\nAction: act {"action": "${action}"}`;
const oneByOne = WIN.map((action) => act(action));

// Each script ends with the winning move, so a model call after it would fail the run.
describe("survives a crash after every journal entry, with no call after the last move", () => {
  it.each([
    ["react", react(), [act("fly"), "Out!", act("wait", "go forward"), act("go forward", "open door", "wait")]],
    ["react-text", reactText(), WIN.map(inText)],
    ["plan-execute", planExecute(), [planOf(WIN), ...oneByOne.slice(1)]],
    [
      "plan-execute with an executor",
      planExecute({ executor: react() }),
      [planOf(["leave"], { held: false }), ...oneByOne],
    ],
    ["plan-execute-parallel", planExecute({ parallel: true }), [planOf(WIN, { parallel: true }), ...oneByOne.slice(1)]],
    ["reflexion", reflexion(), oneByOne],
    [
      "reflexion whose limit stops a trial",
      reflexion(react(), { limits: { toolCalls: 2 }, evaluate: () => false }),
      [
        act("wait", "wait", "wait"),
        "Stuck.",
        "Walk.",
        act("go forward", "go forward"),
        "Near.",
        "Open it.",
        act("open door"),
      ],
    ],
    ["verify", verify(), oneByOne],
    ["self-consistency", selfConsistency(react()), oneByOne],
    ["auto", auto(), [{ json: { reason: "It needs tools.", strategy: "react" } }, ...oneByOne]],
  ])("around %s", async (_, child, script) => {
    const model = scriptedModel(script);
    const strategy = inEnvironment(corridor().create, child);
    const result = await checkStrategy({ strategy, model, task: "Get out.", orders: 1 });
    expect(result).toMatchObject({ reward: 1, answer: "You are out.", usage: { modelCalls: script.length } });
    const acting = model.requests.filter(({ tools, toolChoice }) => tools?.length && toolChoice !== "none");
    expect(acting.filter(({ allowedValues }) => !allowedValues)).toEqual([]);
  });

  it("inside reflexion, with a single environment", async () => {
    const strategy = reflexion(inEnvironment(corridor().create(), react(), { maxSteps: 3 }));
    const model = scriptedModel([act("go forward", "go back", "wait"), "Keep walking.", act(...WIN)]);
    expect(await checkStrategy({ strategy, model, task: "Get out." })).toMatchObject({ reward: 1 });
    expect(textOf(model.requests[2].messages.at(-1))).toContain("Keep walking.");
  });
});
