import { createAgent, textOf } from "@kangae/core";
import { inEnvironment } from "@kangae/environment";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { act } from "./corridor.js";

const rooms = Array.from({ length: 12 }, (_, index) => `enter room ${index}`);

/** Room 1 has a lamp, room 2 has other exits, and room 3 pays each time. */
const hotel = () => ({
  reset: () => ({ observation: "A hall.", actions: rooms }),
  step(action) {
    const others = rooms.filter((room) => room !== action);
    const actions = { "enter room 1": [...others, "take lamp"], "enter room 2": ["leave", "enter room 0"] };
    const reward = action === "enter room 3" ? 0.1 : 0;
    return { observation: `You ${action}.`, reward, done: false, actions: actions[action] ?? rooms };
  },
});

async function toldAfter(...numbers) {
  const model = scriptedModel([...numbers, 0].map((number) => act(`enter room ${number}`)));
  const strategy = inEnvironment(hotel, undefined, { maxSteps: numbers.length + 1 });
  await createAgent({ model, strategy }).run("Explore.");
  const { messages, allowedValues } = model.requests.at(-1);
  return { text: textOf(messages.at(-1)), allowed: allowedValues.act.action };
}

test("a long list of actions is given by how it differs from the first, and the model is held to all of it", async () => {
  const { text, allowed } = await toldAfter(1);
  expect(text).toContain("Legal actions: take lamp | those listed at the start, except enter room 1");
  expect(allowed).toHaveLength(12);
  expect((await toldAfter(2)).text).toMatch(/Legal actions: leave \| enter room 0\nYour task: Explore\.$/);
});

test("a move that gives the same result again, and earns nothing, is pointed out with what is untried", async () => {
  expect((await toldAfter(0, 4)).text).not.toContain("same result");
  expect((await toldAfter(0, 1, 0)).text).toContain(
    "same result at step 1. Not tried yet: enter room 2 | enter room 3 |",
  );
  expect((await toldAfter(3, 3)).text).not.toContain("same result");
});
