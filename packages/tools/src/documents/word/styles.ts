import { child, children, type Element, val } from "../office/xml.js";

/** The styles that apply under an id, the nearest first. */
export type Styles = (id: string | undefined) => Element[];

export function styleChains(part: Element): Styles {
  const byId = new Map(children(part, "style").map((style) => [style.attributes.styleId, style]));
  const chains = new Map<string | undefined, Element[]>([[undefined, []]]);
  return (id: string | undefined): Element[] => {
    if (!chains.has(id)) {
      const chain = new Set<Element>();
      for (let style = byId.get(id); style && !chain.has(style); style = byId.get(val(style, "basedOn") ?? "")) {
        chain.add(style);
      }
      chains.set(id, [...chain]);
    }
    return chains.get(id) as Element[];
  };
}

/** A property from the first of these paragraphs, runs or styles that sets it. */
export function inherited(sources: Element[], ...path: string[]): Element | undefined {
  for (const source of sources) {
    const found = child(source, ...path);
    if (found) return found;
  }
  return undefined;
}

/** A style's id depends on the language of Word (`Heading1`, or `1` in Japanese), but its name does not. */
export function headingLevel(sources: Element[]): number | undefined {
  for (const source of sources) {
    const outline = val(source, "pPr", "outlineLvl");
    if (outline) return outline === "9" ? undefined : Number(outline) + 1;
    const [name, level = 1] = /^(?:heading (\d)|title)$/i.exec(val(source, "name") ?? "") ?? [];
    if (name) return Number(level);
  }
  return undefined;
}
