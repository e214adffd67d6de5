import { createAgent, readRun, textOf } from "@kangae/core";
import { cot } from "@kangae/cot";
import { inEnvironment } from "@kangae/environment";
import { react } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { scriptedModel } from "@kangae/testing";
import { describe, expect, it } from "vitest";
import { act, corridor, WIN, walker } from "./corridor.js";

async function play(strategy, script, options = {}) {
  const model = scriptedModel(script, options.modelOptions);
  const agent = createAgent({ model, strategy, tools: options.tools });
  const result = await agent.run("Get out.");
  const { events } = await readRun(agent.store, result.runId);
  const told = events.filter(({ type }) => type === "tool-result").map(({ message }) => textOf(message));
  return { result, events, told, requests: model.requests, agent };
}
const moves = (actions) => actions.map((action) => act(action));

describe("an episode", () => {
  it("ends when the environment is done, with its reward and no further model call", async () => {
    const { result, events, requests } = await play(inEnvironment(corridor().create), moves(WIN));
    expect(result).toMatchObject({ status: "completed", stopReason: "answered", answer: "You are out.", reward: 1 });
    expect(requests).toHaveLength(3);
    expect(textOf(requests[0].messages.at(-1))).toMatch(
      /^Get out\..*corridor\.\nLegal actions: go forward \| go back/s,
    );
    expect(events.find(({ name }) => name === "episode").data).toEqual({
      text: "Done after 3 steps, with reward 1. Legal actions were listed.",
      ...{ seed: 0, steps: 3, reward: 1, done: true, listedActions: true },
    });
    expect(events.at(-1).result.reward).toBe(1);
  });

  it("gives the legal actions beside each request, which only extends the one before", async () => {
    const { requests } = await play(inEnvironment(corridor().create), [act(WIN[0]), "Out!", ...moves(WIN.slice(1))]);
    expect(requests.map(({ allowedValues }) => allowedValues.act.action.length)).toEqual([3, 3, 3, 4]);
    for (const [index, { system, tools, messages }] of requests.slice(0, -1).entries()) {
      const next = requests[index + 1];
      expect([next.system, next.tools, next.messages.slice(0, messages.length)]).toEqual([system, tools, messages]);
    }
  });

  it("refuses an illegal action with the nearest legal ones, and forgives case, width and spacing", async () => {
    const { create, log } = corridor();
    const { told, result } = await play(
      inEnvironment(create),
      moves(["step back", " Go  Forward", "ｇｏ forward", WIN[2]]),
    );
    expect(told[0]).toMatch(/"step back" is not a legal action.*nearest legal actions: go back \|/);
    expect([log, result.reward]).toEqual([["reset 0", ...WIN], 1]);
  });

  it("passes any text on where no actions are listed", async () => {
    const { create, log } = corridor({ lists: false });
    const { requests } = await play(inEnvironment(create), moves(["sing", ...WIN]));
    expect([log[1], requests[0].allowedValues]).toEqual(["sing", undefined]);
  });

  it("makes the moves of one reply in order, and none after the end", async () => {
    const { create, log } = corridor();
    const { told } = await play(inEnvironment(create), [act(...WIN, "go back")]);
    expect(log).toEqual(["reset 0", ...WIN]);
    expect(told.at(-1)).toMatch(/episode is over/);
  });

  it("makes a repeated move each time, with no warning, even for a small model", async () => {
    const { create, log } = corridor();
    const modelOptions = { capabilities: { needsExamples: true } };
    const { result, told } = await play(inEnvironment(create, react(), { seed: 8 }), walker, { modelOptions });
    expect([result.reward, log.length]).toEqual([1, 10]);
    expect(told.join()).not.toMatch(/already|just made/);
  });

  it.each(["wait", "fly"])("stops at its step limit when the model only tries to %s", async (action) => {
    const { result, requests } = await play(inEnvironment(corridor().create, react(), { maxSteps: 5 }), () =>
      act(action),
    );
    expect(result).toMatchObject({
      stopReason: "episodeSteps",
      reward: 0,
      answer: "Not done after 5 steps, with reward 0.",
    });
    expect(requests).toHaveLength(5);
  });

  it("tells a model that answers early to go on, a bounded number of times in a row", async () => {
    const left = await play(inEnvironment(corridor().create), () => "I am out!");
    expect(left.result).toMatchObject({
      stopReason: "episodeLeft",
      reward: 0,
      answer: expect.stringMatching(/^Not done/),
    });
    expect(left.requests).toHaveLength(3);
    expect(textOf(left.requests[1].messages.at(-1))).toMatch(/not done yet.*Legal actions/s);

    const chatty = await play(
      inEnvironment(corridor().create),
      WIN.flatMap((action) => ["Done.", "Done.", act(action)]),
    );
    expect(chatty.result.reward).toBe(1);
  });

  it("sums the rewards, and ends when no action is left", async () => {
    let left = 0;
    const env = {
      reset: () => {
        left = 10;
        return { observation: "Coins." };
      },
      step: () => ({ observation: "", reward: 0.1, done: false, actions: --left > 0 ? ["take"] : [] }),
    };
    const { result } = await play(inEnvironment(env), () => act("take"));
    expect(result).toMatchObject({
      reward: 1,
      answer: "Done after 10 steps, with reward 1.",
      usage: { modelCalls: 10 },
    });
  });

  it("keeps the agent's own tools, and does not go on once the person has denied one", async () => {
    const tools = [{ name: "call", description: "", input: {}, needsApproval: true, execute: () => "Help." }];
    const script = [act("wait"), { calls: [{ name: "call" }] }, "Then I stay."];
    const { agent, result } = await play(inEnvironment(corridor().create), script, { tools });
    const resumed = await agent.resume(result.runId, { [result.questions[0].id]: false });
    expect(resumed).toMatchObject({ status: "completed", stopReason: "episodeLeft" });
  });
});

describe("under reflexion", () => {
  it("each trial is a fresh episode, judged by its reward alone", async () => {
    const { create, log } = corridor();
    const script = [...moves(["go forward", "wait", "wait"]), "Keep walking.", ...moves(WIN)];
    const { result, requests } = await play(reflexion(inEnvironment(create, react(), { maxSteps: 3 })), script);
    expect(result).toMatchObject({ stopReason: "answered", reward: 1, usage: { modelCalls: 7 } });
    expect(log).toEqual(["reset 0", "go forward", "wait", "wait", "reset 0", ...WIN]);
    expect(textOf(requests[3].messages.at(-1))).toMatch(/go forward.*Its reward was 0/s);
    expect(textOf(requests[4].messages.at(-1))).toMatch(/Keep walking.*new episode/s);
  });

  it("a trial that its limits cut short has failed, whatever it says", async () => {
    const strategy = reflexion(inEnvironment(corridor().create), { trials: 1, limits: { modelCalls: 2 } });
    const { result, requests } = await play(strategy, [act("wait"), "I got out.", "Walk."]);
    expect(result.stopReason).toBe("checkFailed");
    expect(requests.filter(({ outputSchema }) => outputSchema)).toEqual([]);
  });
});

describe.each([
  ["a function", (create) => create],
  ["a single environment", (create) => create()],
])("given %s", (_, source) => {
  it("concurrent runs and branches each have their own state", async () => {
    const env = source(corridor().create);
    const strategy = {
      name: "both",
      async run(run, input) {
        const all = await run.map("seed", [2, 5], (seed, inner) =>
          inner.child(inEnvironment(env, react(), { seed }), input),
        );
        return { answer: all.map(({ reward, toolResults }) => `${reward} in ${toolResults.length}`).join() };
      },
    };
    const runs = await Promise.all([play(strategy, walker), play(strategy, walker)]);
    expect(runs.map(({ result }) => result.answer)).toEqual(["1 in 3,1 in 6", "1 in 3,1 in 6"]);
  });
});

describe("a faulty environment", () => {
  const fine = { observation: "Here.", reward: 0, done: false };
  it.each([
    [() => Promise.reject(new Error("no power")), /step\("wait"\) failed: no power/],
    [() => "Here.", /"observation" is text/],
    [() => ({ ...fine, reward: Number.NaN }), /finite number/],
    [() => ({ ...fine, done: undefined }), /true or false/],
    [() => ({ ...fine, actions: "wait" }), /list of strings/],
    [() => ({ ...fine, actions: Array(10_001).fill("wait") }), /at most 10000/],
  ])("fails the run and names the cause (%#)", async (step, message) => {
    const { result } = await play(reflexion(inEnvironment({ reset: () => fine, step })), [act("wait")]);
    expect(result).toMatchObject({
      status: "failed",
      error: { code: "environment_failed", message: expect.stringMatching(message) },
    });
  });

  it("is refused at once where that can be seen, as are bad options", () => {
    const { create } = corridor();
    expect(() => inEnvironment({ step() {} })).toThrow(/reset, step/);
    expect(() => inEnvironment(create, cot())).toThrow(/cot calls no tools/);
    expect(() => inEnvironment(create, react(), { maxSteps: 0 })).toThrow(/"maxSteps" must be/);
  });
});
