import { child, children, type Element, isOn, val } from "../office/xml.js";
import { numeral } from "./numerals.js";
import { inherited } from "./styles.js";

/** Gives the number or bullet that Word draws before a paragraph. Call it once for each, in order. */
export type Numbering = (paragraphAndStyles: Element[]) => string;

const levelCount = 9;

export function createNumbering(part: Element): Numbering {
  const definitions = children(part, "abstractNum");
  const byId = new Map(definitions.map((definition) => [definition.attributes.abstractNumId, definition]));
  const lists = new Map(children(part, "num").map((list) => [list.attributes.numId, list]));
  /** Lists of one definition go on counting from each other, unless one restarts. */
  const counters = new Map<Element, (number | undefined)[]>();
  const restarted = new Set<Element>();

  return (sources: Element[]): string => {
    const list = lists.get(inherited(sources, "pPr", "numPr", "numId")?.attributes.val ?? "");
    const own = byId.get(val(list, "abstractNumId") ?? "");
    const link = val(own, "numStyleLink");
    const definition = link ? definitions.find((other) => val(other, "styleLink") === link) : own;
    if (!definition) return "";
    const override = (level: number): Element | undefined => atLevel(list, "lvlOverride", level);
    const format = (level: number): Element | undefined =>
      child(override(level), "lvl") ?? atLevel(definition, "lvl", level);
    const start = (level: number): number =>
      Number(val(override(level), "startOverride") ?? val(format(level), "start") ?? 0);
    const level = levelOf(sources, definition);

    const counts = counters.get(definition) ?? [];
    counters.set(definition, counts);
    const restart = override(level);
    if (restart && child(restart, "startOverride") && !restarted.has(restart)) counts[level] = undefined;
    if (restart) restarted.add(restart);
    for (let other = 0; other < levelCount; other++) {
      if (other < level) counts[other] ??= start(other);
      // Articles that run on through the chapters say after which level they restart, or 0 for never.
      if (other > level && level < Number(val(format(other), "lvlRestart") ?? other)) counts[other] = undefined;
    }
    counts[level] = (counts[level] ?? start(level) - 1) + 1;

    if (val(format(level), "numFmt") === "bullet") return "-";
    const allDigits = isOn(child(format(level), "isLgl"));
    return (val(format(level), "lvlText") ?? "").replace(/%([1-9])/g, (_, digit: string) => {
      const shown = Number(digit) - 1;
      return numeral(
        counts[shown] ?? start(shown),
        (allDigits ? undefined : val(format(shown), "numFmt")) ?? "decimal",
      );
    });
  };
}

function atLevel(parent: Element | undefined, name: string, level: number): Element | undefined {
  return children(parent, name).find(({ attributes }) => Number(attributes.ilvl) === level);
}

/** A paragraph names its level, or else a level names the paragraph's style. */
function levelOf(sources: Element[], definition: Element): number {
  const ids = sources.flatMap(({ attributes }) => attributes.styleId ?? []);
  const byStyle = children(definition, "lvl").find((level) => ids[0] !== undefined && val(level, "pStyle") === ids[0]);
  const named = val(sources[0], "pPr", "numPr", "ilvl") ?? byStyle?.attributes.ilvl;
  const level = Number(named ?? inherited(sources, "pPr", "numPr", "ilvl")?.attributes.val);
  return level > 0 && level < levelCount ? Math.floor(level) : 0;
}
