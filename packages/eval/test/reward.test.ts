import { createAgent } from "@kangae/core";
import { inEnvironment } from "@kangae/environment";
import { evaluate } from "@kangae/eval";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, it } from "vitest";

/** Pays a quarter of its seed at the second step. */
function world() {
  let [seed, steps] = [0, 0];
  return {
    reset(given) {
      [seed, steps] = [given, 0];
      return { observation: typeof given };
    },
    step: () => ({
      observation: "",
      reward: ++steps === 2 && typeof seed === "number" ? seed / 4 : 0,
      done: steps === 2,
    }),
  };
}
const cases = [1, "2", " ３ ", 8, -1].map((seed, id) => ({ id: `${id}`, seed, turns: [{ input: "Play." }] }));

async function scores(
  options,
  strategy = inEnvironment(world),
  script = () => ({ calls: [{ name: "act", input: { action: "go" } }] }),
) {
  const model = scriptedModel(script);
  const candidates = [{ name: "player", model, agent: createAgent({ model, strategy }) }];
  const { results } = await evaluate({ cases, candidates, ...options });
  return results.map(({ score, error }) => score ?? error.code);
}

it("a case's seed picks its episode, however it is typed, and the reward is its score from 0 to 1", async () => {
  expect(await scores()).toEqual([0.25, 0.5, 0.75, 1, 0]);
});

it("a scorer of your own is given the reward, and replaces it", async () => {
  expect(await scores({ scorer: ({ reward }) => reward > 0.6 })).toEqual([0, 0, 1, 1, 0]);
});

it("an episode that a limit cuts short scores 0, and an agent with no environment is an error", async () => {
  expect(await scores({ limits: { modelCalls: 2 } })).toEqual(Array(5).fill(0));
  expect(await scores({}, react(), () => "I won.")).toEqual(Array(5).fill("no_reward"));
});
