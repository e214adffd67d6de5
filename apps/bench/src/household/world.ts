import type { Environment, Seed, StepResult } from "@kangae/environment";
import type { Game } from "./games.js";
import { movesIn } from "./moves.js";
import { type House, houseOf, isWon } from "./state.js";
import { intro } from "./wording.js";

/** ALFWorld's household. A seed is the id of one of `games`. */
export function household(games: readonly Game[]): Environment {
  let house: House;

  function result(observation: string): StepResult {
    const done = isWon(house);
    return { observation, reward: Number(done), done, actions: [...movesIn(house).keys()].sort() };
  }

  return {
    reset(seed: Seed): StepResult {
      const game = games.find(({ id }) => id === seed);
      if (!game) throw new Error("There is no game with that id.");
      house = houseOf(game);
      return result(intro(house));
    },
    step: (action) => result(movesIn(house).get(action)?.() ?? "Nothing happens."),
  };
}
