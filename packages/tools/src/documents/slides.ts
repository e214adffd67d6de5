import { oneLine } from "@kangae/core/helpers";
import { firstFew } from "../shared/text.js";
import type { Block, Content } from "./content.js";
import { flowTableBlocks } from "./grid/flow.js";
import { damaged, maxPages, tooLarge } from "./limits.js";
import { countUnread, shapeText, unreadNotes } from "./office/drawing.js";
import { type Package, readPart, relationships, targetOf, targetsById } from "./office/package.js";
import { child, children, descendants, type Element, isTrue } from "./office/xml.js";
import { commentText } from "./runs.js";

export async function readSlides(file: Package, key: string): Promise<Content> {
  const targets = targetsById(await relationships(file, key));
  const listed = children(child(await readPart(file, key), "sldIdLst"), "sldId");
  if (listed.length > maxPages) throw tooLarge("has over 5,000 slides");
  const { blocks, notes }: Content = { blocks: [], notes: [] };
  const hidden: string[] = [];
  const inherited = new Set<string>();
  for (const [index, { attributes }] of listed.entries()) {
    const slideKey = targets.get(attributes.rId) ?? "";
    if (!file.parts.has(slideKey)) throw damaged();
    const slide = await readPart(file, slideKey);
    const section = `slide ${index + 1}`;
    if (!isTrue(slide.attributes.show ?? "1")) {
      hidden.push(String(index + 1));
      continue;
    }
    blocks.push(...descendants(slide, "sp", "tbl").flatMap((shape) => shapeBlocks(shape, section)));
    for (const text of await inheritedTexts(file, slideKey, slide)) {
      if (!inherited.has(text)) blocks.push({ text: `[slide master: ${oneLine(text)}]`, section });
      inherited.add(text);
    }
    blocks.push(...(await remarks(file, slideKey)).map((text) => ({ text, section })));
    notes.push(...unreadNotes(countUnread(slide), ` on ${section}`));
  }
  if (hidden.length > 0) notes.unshift(`Not read: the hidden slides ${firstFew(hidden, 10)}.`);
  return { blocks, notes };
}

function shapeBlocks(shape: Element, section: string): Block[] {
  if (shape.name === "sp") {
    const isShown = !isTrue(child(shape, "nvSpPr", "cNvPr")?.attributes.hidden) && placeholder(shape) !== "sldNum";
    const text = isShown ? shapeText(shape) : "";
    return text ? [{ text, section }] : [];
  }
  const rows = children(shape, "tr").map((row) =>
    children(row, "tc")
      .filter(({ attributes }) => !isTrue(attributes.hMerge) && !isTrue(attributes.vMerge))
      .map((cell) => ({
        text: shapeText(cell),
        columns: Number(cell.attributes.gridSpan),
        rows: Number(cell.attributes.rowSpan),
      })),
  );
  return flowTableBlocks(rows, section);
}

/** The fixed text that a slide shows from its layout, and from that layout's master. */
async function inheritedTexts(
  file: Package,
  key: string,
  part: Element,
  types = ["slideLayout", "slideMaster"],
): Promise<string[]> {
  const [type, ...further] = types;
  if (!type || !isTrue(part.attributes.showMasterSp ?? "1")) return [];
  const parentKey = targetOf(await relationships(file, key), type);
  const parent = await readPart(file, parentKey);
  const fixed = descendants(parent, "sp").filter((shape) => !child(shape, "nvSpPr", "nvPr", "ph"));
  const texts = fixed.flatMap((shape) => shapeBlocks(shape, "")).map(({ text }) => text);
  return [...texts, ...(await inheritedTexts(file, parentKey, parent, further))];
}

/** The speaker's notes and the comments. */
async function remarks(file: Package, slideKey: string): Promise<string[]> {
  const related = await relationships(file, slideKey);
  const shapes = descendants(await readPart(file, targetOf(related, "notesSlide")), "sp");
  const spoken = shapes.filter((shape) => placeholder(shape) === "body").map(shapeText);
  const comments = descendants(await readPart(file, targetOf(related, "comments")), "cm");
  return [
    ...spoken.filter(Boolean).map((text) => `[speaker's notes: ${oneLine(text)}]`),
    ...comments.map((comment) =>
      commentText(
        descendants(comment, "text", "t")
          .map(({ text }) => text)
          .join(" "),
      ),
    ),
  ];
}

function placeholder(shape: Element): string | undefined {
  return child(shape, "nvSpPr", "nvPr", "ph")?.attributes.type;
}
