import type { Receptacle, Thing } from "./games.js";
import { contents, type House, isShut, receptaclesHere } from "./state.js";
import { describeReceptacle, describeThing, inventory, surroundings } from "./wording.js";

/** A command, and the function that carries it out and says what happened. */
type Move = [command: string, make: () => string];

const TREATMENTS = [
  { verb: "clean", needs: "cleanable", at: ["sink", "sinkbasin"], gives: "isClean", undoes: "" },
  { verb: "heat", needs: "heatable", at: ["microwave"], gives: "isHot", undoes: "isCool" },
  { verb: "cool", needs: "coolable", at: ["fridge"], gives: "isCool", undoes: "isHot" },
];
const KNIVES = ["knife", "butterknife"];

/** Every move that is legal now. */
export function movesIn(house: House): Map<string, () => string> {
  const { held } = house;
  return new Map([
    ["look", (): string => surroundings(house)],
    ["inventory", (): string => inventory(house)],
    ...house.receptacles.filter(({ at }) => at !== house.at).map((receptacle) => goTo(house, receptacle)),
    ...receptaclesHere(house).flatMap((receptacle) => [
      ...onReceptacle(house, receptacle),
      ...contents(house, receptacle).flatMap((thing) => onContent(house, receptacle, thing)),
      ...(held ? withHeld(house, receptacle, held) : []),
    ]),
    ...(held ? [examine(held), ...slices(house, held)] : []),
  ]);
}

function goTo(house: House, receptacle: Receptacle): Move {
  function go(): string {
    house.at = receptacle.at;
    return `You arrive at ${receptacle.at}. ${describeReceptacle(house, receptacle)}`;
  }
  return [`go to ${receptacle.name}`, go];
}

function examine(thing: Thing): Move {
  return [`examine ${thing.name}`, (): string => describeThing(thing)];
}

function onReceptacle(house: House, receptacle: Receptacle): Move[] {
  const { name, openable, opened } = receptacle;
  function swing(): string {
    receptacle.opened = !opened;
    return opened ? `You close the ${name}.` : `You open the ${name}. ${describeReceptacle(house, receptacle)}`;
  }
  const moves: Move[] = [[`examine ${name}`, (): string => describeReceptacle(house, receptacle)]];
  return openable ? [...moves, [`${opened ? "close" : "open"} ${name}`, swing]] : moves;
}

function onContent(house: House, receptacle: Receptacle, thing: Thing): Move[] {
  function take(): string {
    house.held = thing;
    thing.in = thing.in.filter((name) => name !== receptacle.name);
    thing.at = thing.at.filter((place) => place !== house.at);
    return `You pick up the ${thing.name} from the ${receptacle.name}.`;
  }
  function use(): string {
    thing.is.push("isToggled");
    return `You turn on the ${thing.name}.`;
  }
  const moves: Move[] = [];
  if (thing.is.includes("toggleable")) moves.push([`use ${thing.name}`, use]);
  if (!isShut(receptacle) && !house.held && thing.is.includes("pickupable"))
    moves.push([`take ${thing.name} from ${receptacle.name}`, take]);
  return moves;
}

function withHeld(house: House, receptacle: Receptacle, held: Thing): Move[] {
  function put(): string {
    house.held = undefined;
    held.in.push(receptacle.name);
    held.at.push(house.at);
    return `You put the ${held.name} in/on the ${receptacle.name}.`;
  }
  const possible = TREATMENTS.filter(({ needs, at }) => held.is.includes(needs) && at.includes(receptacle.type));
  const moves = possible.map(({ verb, gives, undoes }): Move => {
    function treat(): string {
      held.is = [...held.is.filter((quality) => quality !== undoes), gives];
      return `You ${verb} the ${held.name} using the ${receptacle.name}.`;
    }
    return [`${verb} ${held.name} with ${receptacle.name}`, treat];
  });
  const fits = !isShut(receptacle) && house.canContain[receptacle.type]?.includes(held.type);
  return fits ? [...moves, [`put ${held.name} in/on ${receptacle.name}`, put]] : moves;
}

function slices(house: House, knife: Thing): Move[] {
  if (!KNIVES.includes(knife.type)) return [];
  const near = house.objects.filter(({ is, at }) => is.includes("sliceable") && at.includes(house.at));
  return near.map((thing) => {
    function slice(): string {
      thing.is.push("isSliced");
      return `You sliced the ${thing.name} with the ${knife.name}.`;
    }
    return [`slice ${thing.name} with ${knife.name}`, slice];
  });
}
