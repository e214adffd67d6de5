import type { Receptacle, Thing } from "./games.js";
import { contents, type House, isShut, receptaclesHere } from "./state.js";

// These are ALFWorld's sentences, oddities included, since a score compares with others only on the same text.

function list(items: readonly string[]): string {
  if (items.length < 2) return items[0] ?? "nothing";
  return `${items.slice(0, -1).join(", ")}, and ${items.at(-1)}`;
}

function some(items: readonly { name: string }[]): string {
  return list(items.map(({ name }) => `a ${name}`));
}

export function intro({ receptacles, question }: House): string {
  return `-= Welcome to TextWorld, ALFRED! =-\n\n${room(receptacles)}\n\nYour task is to: ${question}`;
}

function room(seen: readonly Receptacle[]): string {
  return `You are in the middle of a room. Looking quickly around you, you see ${some(seen)}.`;
}

export function surroundings(house: House): string {
  const here = receptaclesHere(house);
  if (here.length === 0) return room([]);
  return `You are facing the ${list(here.map(({ name }) => name))}. Next to it, you see nothing.`;
}

export function inventory({ held }: House): string {
  return held ? `You are carrying: ${some([held])}.` : "You are not carrying anything.";
}

export function describeReceptacle(house: House, receptacle: Receptacle): string {
  const { name, openable } = receptacle;
  if (isShut(receptacle)) return `The ${name} is closed.`;
  const seen = some(contents(house, receptacle));
  return openable ? `The ${name} is open. In it, you see ${seen}.` : `On the ${name}, you see ${seen}.`;
}

export function describeThing({ name, is }: Thing): string {
  if (is.includes("isReceptacleObject")) return `This is a normal ${name}. In it, you see nothing.`;
  const isClean = is.includes("isClean");
  const warmth = is.includes("isHot") ? "hot" : is.includes("isCool") && (isClean ? "cool" : "cold");
  const qualities = [warmth, isClean && "clean"].filter(Boolean).join(" and ");
  if (is.includes("isSliced"))
    return `This is a ${qualities.replace("cold", "cool")} sliced ${name}.`.replace("  ", " ");
  if (qualities) return `This is a ${qualities} ${name}.`;
  if (is.includes("toggleable") && is.includes("isToggled")) return `This ${name} is on.`;
  return `There's nothing special about ${name}.`;
}
