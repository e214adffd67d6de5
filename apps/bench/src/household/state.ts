import type { Game, Receptacle, Thing } from "./games.js";

export interface House extends Game {
  at: string;
  held?: Thing;
}

/** What the object of a goal must have become, by the goal's kind. */
const TREATED: Record<string, string> = {
  pick_clean_then_place_in_recep: "isClean",
  pick_heat_then_place_in_recep: "isHot",
  pick_cool_then_place_in_recep: "isCool",
};

export function houseOf(game: Game): House {
  return { ...structuredClone(game), at: game.start };
}

export function receptaclesHere({ receptacles, at }: House): Receptacle[] {
  return receptacles.filter((receptacle) => receptacle.at === at);
}

export function contents({ objects }: House, { name }: Receptacle): Thing[] {
  return objects.filter((thing) => thing.in.includes(name));
}

export function isShut({ openable, opened }: Receptacle): boolean {
  return Boolean(openable && !opened);
}

export function isWon(house: House): boolean {
  const { kind, object, target } = house.goal;
  if (kind === "look_at_obj_in_light") {
    const near = receptaclesHere(house).flatMap((receptacle) => contents(house, receptacle));
    return house.held?.type === object && near.some(({ type, is }) => type === target && is.includes("isToggled"));
  }
  const treatment = TREATED[kind];
  const counts = ({ type, is }: Thing): boolean => type === object && (!treatment || is.includes(treatment));
  const needed = kind === "pick_two_obj_and_place" ? 2 : 1;
  return house.receptacles.some(
    (receptacle) => receptacle.type === target && contents(house, receptacle).filter(counts).length >= needed,
  );
}
