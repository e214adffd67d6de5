import { textOf } from "@kangae/core";

/** A corridor whose door is `seed` paces ahead, or 2 for seed 0. `log` gets every call to any world made here. */
export function corridor({ lists = true, word = "You are in the corridor." } = {}) {
  const log = [];
  function create() {
    let [at, door] = [0, 0];
    const view = () => ({
      observation: at === door ? "Here is the door." : word,
      actions: lists ? ["go forward", "go back", "wait", ...(at === door ? ["open door"] : [])] : undefined,
    });
    return {
      async reset(seed) {
        log.push(`reset ${seed}`);
        [at, door] = [0, Number(seed) || 2];
        return view();
      },
      async step(action) {
        log.push(action);
        await new Promise(setImmediate);
        at += { "go forward": 1, "go back": -1 }[action] ?? 0;
        const done = action === "open door" && at === door;
        return done ? { observation: "You are out.", reward: 1, done } : { ...view(), reward: 0, done };
      },
    };
  }
  return { create, log };
}

export const act = (...actions) => ({ calls: actions.map((action) => ({ name: "act", input: { action } })) });
export const WIN = ["go forward", "go forward", "open door"];

/** Plays by what it last saw. */
export const walker = ({ messages }) =>
  act(/Here is the door/.test(textOf(messages.at(-1))) ? "open door" : "go forward");
