import { kangaeError } from "@kangae/core";
import { clipValue, firstFew } from "../shared/text.js";
import { type Block, type Content, linesOf } from "./content.js";

/** A document as lines of Markdown. */
export interface View {
  lines: string[];
  /** The block that each line comes from. */
  sources: Block[];
  notes: string[];
}

/** Lines count from 1. */
export interface Span {
  first: number;
  last: number;
}

export function toView({ blocks, notes }: Content): View {
  const view: View = { lines: [], sources: [], notes };
  let previous: Block | undefined;
  for (const block of blocks) {
    const lines = linesOf(block);
    // Blocks that are cited by their line keep their numbers, so nothing is put between them.
    if (block.at?.unit !== "line") {
      if (block.section && block.section !== previous?.section && !block.heading) lines.unshift(`## ${block.section}`);
      else if (previous && (block.isHeader || (previous.width && !block.width))) lines.unshift("");
    }
    for (const line of lines) {
      view.lines.push(line);
      view.sources.push(block);
    }
    previous = block;
  }
  return view;
}

/** The sheets, pages, slides or headings, in order. */
export function partsOf({ sources }: View): (Span & { name: string })[] {
  const parts: (Span & { name: string })[] = [];
  sources.forEach((block, index) => {
    const [name, part] = [block.section ?? "", parts.at(-1)];
    if (part?.name === name && !block.heading) part.last = index + 1;
    else parts.push({ name, first: index + 1, last: index + 1 });
  });
  return parts.filter(({ name }) => name);
}

/** The lines of a place as `search_docs` cites it, such as `sheet Stock, rows 4-9`, `page 3` or a heading. */
export function findPlace(view: View, place: string): Span {
  const parts = partsOf(view);
  // A heading may itself end like a range, as "Product line 2" does.
  const isName = parts.some((part) => folded(part.name) === folded(place));
  const cited = isName ? undefined : /^(.*?),? ?\b(row|line)s? (\d+)(?: ?- ?(\d+))?$/s.exec(place.trim());
  const [, name = place, unit, from, to = from] = cited ?? [];
  const named = (fits: (written: string) => boolean): typeof parts => parts.filter((part) => fits(folded(part.name)));
  const wanted = folded(name);
  const found = [
    named((written) => written === wanted),
    named((written) => written.replace(/^(sheet|page|slide)/, "") === wanted),
    named((written) => !/^(page|slide)\d/.test(written) && written.startsWith(wanted)),
  ].find((matches) => matches.length > 0);
  const whole = { first: 1, last: view.lines.length };
  const span = !name || unit === "line" ? whole : found && withSubsections(view, found[0] as Span);
  if (!span) {
    const names = firstFew([...new Set(parts.map((part) => clipValue(part.name, 60)))], 50);
    throw kangaeError(
      "unknown_place",
      `There is no "${clipValue(place, 100)}". ${names ? `There are: ${names}.` : "Use start_line."}`,
    );
  }
  if (!unit) return span;
  const isWanted = ({ at }: Block, index: number): boolean =>
    index >= span.first - 1 &&
    index < span.last &&
    at !== undefined &&
    at.number >= Number(from) &&
    at.number <= Number(to);
  const [first, last] = [view.sources.findIndex(isWanted) + 1, view.sources.findLastIndex(isWanted) + 1];
  if (first === 0) throw kangaeError("unknown_place", `There is nothing in ${clipValue(place, 100)}.`);
  return { first, last };
}

function withSubsections({ sources }: View, { first, last }: Span): Span {
  const level = sources[first - 1]?.heading;
  if (!level) return { first, last };
  const next = sources.findIndex(({ heading }, index) => index >= last && heading !== undefined && heading <= level);
  return { first, last: next < 0 ? sources.length : next };
}

function folded(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\s+/g, "");
}
