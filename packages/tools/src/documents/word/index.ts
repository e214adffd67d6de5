import { oneLine } from "@kangae/core/helpers";
import { clipValue, firstFew } from "../../shared/text.js";
import { type Block, type Content, numberLines } from "../content.js";
import { type FlowCell, flowTableBlocks } from "../grid/flow.js";
import { damaged } from "../limits.js";
import { countUnread, type Unread, unreadNotes } from "../office/drawing.js";
import { type Package, readPart, relationships, targetOf } from "../office/package.js";
import { child, children, descendants, type Element, eachElement, val } from "../office/xml.js";
import { markedText } from "../runs.js";
import { type Context, runsIn } from "./inline.js";
import { createNumbering, type Numbering } from "./numbering.js";
import { headingLevel, styleChains } from "./styles.js";

interface Reading extends Context {
  numbering: Numbering;
  section?: string;
  /** The texts that a colour sets apart. */
  coloured: Set<string>;
}

export async function readWord(file: Package, key: string): Promise<Content> {
  const related = await relationships(file, key);
  const partOf = (type: string): Promise<Element> => readPart(file, targetOf(related, type));
  const reading: Reading = {
    styles: styleChains(await partOf("styles")),
    numbering: createNumbering(await partOf("numbering")),
    comments: new Map(),
    notes: new Set(),
    boxes: [],
    coloured: new Set(),
  };
  for (const comment of children(await partOf("comments"), "comment")) {
    reading.comments.set(comment.attributes.id, plainText(comment, reading));
  }
  const blocks: Block[] = [];
  const unread: Unread = new Map();
  const readBody = (element: Element): void => {
    countUnread({ ...element, children: [element] }, unread);
    for (const block of blocksOf(element, reading)) blocks.push(block);
  };
  const body = file.parts.get(key);
  if (!body) throw damaged();
  await eachElement(body, ["p", "tbl", "altChunk"], readBody);

  for (const [kind, mark] of Object.entries({ footnote: "", endnote: "e" })) {
    for (const note of children(await partOf(`${kind}s`), kind)) {
      const text = plainText(note, reading);
      if (text) blocks.push({ text: `[^${mark}${note.attributes.id}]: ${text}`, section: `${kind}s` });
    }
  }
  for (const section of ["header", "footer"]) {
    const parts = await Promise.all(
      related.filter(({ type }) => type === section).map(({ target }) => readPart(file, target)),
    );
    for (const text of new Set(parts.map((part) => plainText(part, reading)))) {
      if (text) blocks.push({ text: `[${section}: ${text}]`, section });
    }
  }
  const coloured = [...reading.coloured].filter(Boolean).map((text) => `"${clipValue(oneLine(text), 30)}"`);
  if (coloured.length > 0) reading.notes.add(`Not marked: the colour of ${firstFew(coloured, 8)}.`);
  return { blocks: numberLines(blocks), notes: [...unreadNotes(unread), ...reading.notes] };
}

function blocksOf(element: Element, reading: Reading): Block[] {
  if (element.name === "tbl") return flowTableBlocks(tableCells(element, reading), reading.section);
  const { text, heading, boxes } = readParagraph(element, reading);
  if (text && heading) reading.section = oneLine(text);
  const { section } = reading;
  return [...(text ? [{ text, section, heading }] : []), ...boxes.map((box) => ({ text: box, section }))];
}

function readParagraph(paragraph: Element, reading: Reading): { text: string; heading?: number; boxes: string[] } {
  const styles = reading.styles(val(paragraph, "pPr", "pStyle"));
  const sources = [paragraph, ...styles];
  const body = markedText(runsIn(paragraph, styles, reading))
    .replace(/[^\S\n\u3000]+/g, " ")
    .trim();
  if (!headingLevel(sources)) {
    const runs = children(paragraph, "r").filter((run) => isColoured(child(run, "rPr")));
    reading.coloured.add(
      markedText(
        runs.length > 0 ? runsIn({ ...paragraph, children: runs }, styles, { ...reading, boxes: [] }) : [],
      ).trim(),
    );
  }
  // A paragraph that was deleted or hidden takes no number.
  const isGone = !body && ["del", "moveFrom", "vanish"].some((name) => child(paragraph, "pPr", "rPr", name));
  const label = isGone ? "" : reading.numbering(sources);
  const boxes = reading.boxes.splice(0).map((box) => plainText(box, reading));
  return {
    text: body && `${label} ${body}`.trim(),
    heading: headingLevel(sources),
    boxes: boxes.filter(Boolean).map((text) => `[text box: ${text}]`),
  };
}

/** The paragraphs and tables of a cell, a note or a text box, on one line. */
function plainText(parent: Element, reading: Reading): string {
  const parts = descendants(parent, "p", "tbl").flatMap((element) => {
    if (element.name === "tbl")
      return tableCells(element, reading).map((row) => `${row.map(({ text }) => text).join(", ")};`);
    const { text, boxes } = readParagraph(element, reading);
    return [text, ...boxes];
  });
  return oneLine(parts.join(" "));
}

function tableCells(table: Element, reading: Reading): FlowCell[][] {
  const rows = descendants(table, "tr").filter((row) => !child(row, "trPr", "del"));
  return rows.map((row, index) => {
    const skipped = Number(val(row, "trPr", "gridBefore") ?? 0);
    const cells = descendants(row, "tc").map((cell): FlowCell => {
      const merge = child(cell, "tcPr", "vMerge");
      const columns = Number(val(cell, "tcPr", "gridSpan") ?? 1);
      return { text: plainText(cell, reading), columns, joinsAbove: merge && merge.attributes.val !== "restart" };
    });
    // The header and the labels at the left are shaded as a matter of course.
    if (index > 0 && isColoured(child(descendants(row, "tc").at(-1), "tcPr")))
      reading.coloured.add(
        cells
          .map(({ text }) => text)
          .join(" ")
          .trim(),
      );
    return skipped > 0 ? [{ text: "", columns: skipped }, ...cells] : cells;
  });
}

function isColoured(properties: Element | undefined): boolean {
  const [ink = "auto", highlight = "none"] = [val(properties, "color"), val(properties, "highlight")];
  const { fill = "auto" } = child(properties, "shd")?.attributes ?? {};
  return !/^(auto|0{6})$/.test(ink) || highlight !== "none" || !/^(auto|F{6})$/i.test(fill);
}
