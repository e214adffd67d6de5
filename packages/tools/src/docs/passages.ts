import { sliceWhole } from "@kangae/core/helpers";
import { indexTerms } from "@kangae/formats/keywords";
import type { Block } from "../documents/content.js";
import { readContent } from "../documents/parse.js";
import { firstFew } from "../shared/text.js";

interface Passage {
  /** Where a person would find it, such as `Returns, lines 4-9`. May be empty. */
  place: string;
  /** Searched along with the text. */
  section: string;
  text: string;
  /** The header row, if the passage starts further down a table. */
  header: string;
  /** The place of the whole table that it is part of, on a sheet. Otherwise empty. */
  table: string;
}

/** A file as the index keeps it. */
export interface Indexed {
  passages: (Passage & { titleTerms: string; terms: string })[];
  /** What was not read in it. */
  notes: string;
}

const passageLength = 600;

export async function readPassages(bytes: Uint8Array, path: string): Promise<Indexed> {
  const { blocks, notes } = await readContent(bytes, path);
  const passages = toPassages(blocks).map((passage) => ({
    ...passage,
    titleTerms: indexTerms(`${path.replace(/\.\w+$/, "")} ${passage.section}`).join(" "),
    terms: indexTerms(`${passage.header} ${passage.text}`).join(" "),
  }));
  return { passages, notes: firstFew(notes, 5, " ") };
}

/** Joins neighbouring blocks of one section into passages short enough for a small model. */
function toPassages(blocks: Block[]): Passage[] {
  const groups: Block[][] = [];
  let length = 0;
  for (const block of blocks.flatMap(splitLong)) {
    const group = groups.at(-1);
    const last = group?.at(-1);
    const follows = last?.section === block.section && (!last?.table || last.table === block.table);
    const fits = !block.heading && follows && length + block.text.length <= passageLength;
    const completesHeading = last?.heading && length < passageLength;
    if (group && (fits || completesHeading)) {
      group.push(block);
    } else {
      groups.push([block]);
      length = 0;
    }
    length += block.text.length + 1;
  }
  return groups.map(toPassage);
}

function toPassage(group: Block[]): Passage {
  const first = group[0] as Block;
  const last = group.at(-1) as Block;
  const section = last.section?.slice(0, 100).toWellFormed() ?? "";
  return {
    place: [section, range(group)].filter(Boolean).join(", "),
    section,
    text: group.map(({ text }) => text).join("\n"),
    header: first.header?.slice(0, passageLength).toWellFormed() ?? "",
    table: last.table ?? "",
  };
}

function range(group: Block[]): string {
  const numbers = group.flatMap(({ at }) => at?.number ?? []);
  const [unit, from, to] = [group[0]?.at?.unit, Math.min(...numbers), Math.max(...numbers)];
  if (!unit) return "";
  return from === to ? `${unit} ${from}` : `${unit}s ${from}-${to}`;
}

/** Cuts after a sentence where it can, else at a space, else anywhere. Blank blocks vanish. */
function splitLong(block: Block): Block[] {
  const pieces: string[] = [];
  let rest = block.text.replaceAll("\0", "").trim();
  while (rest.length > passageLength) {
    const window = sliceWhole(rest, 0, passageLength);
    const piece = /^.{200,}(?:[。！？\n]|[.!?]\s)/s.exec(window)?.[0] ?? /^.{200,}[\s、]/s.exec(window)?.[0] ?? window;
    // A cut in the middle of struck-out text would leave its second half looking live.
    const isCut = piece.slice(piece.lastIndexOf("\n") + 1).split("~~").length % 2 === 0 && !block.source;
    pieces.push(isCut ? `${piece}~~` : piece);
    rest = (isCut ? "~~" : "") + rest.slice(piece.length);
  }
  return [...pieces, rest].filter((piece) => piece.trim()).map((piece) => ({ ...block, text: piece.trim() }));
}
