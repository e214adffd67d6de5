import { markedText, type Run } from "../runs.js";
import { child, children, descendants, type Element } from "./xml.js";

/** How many there are of each kind of thing that holds no text that can be read, such as `picture`. */
export type Unread = Map<string, number>;

const graphics: [RegExp, string][] = [
  [/chart/i, "chart"],
  [/diagram/, "SmartArt diagram"],
  [/ole$/, "embedded object"],
];

/** The paragraphs of a shape or a table cell, in Excel and PowerPoint. */
export function shapeText(shape: Element): string {
  const counts: number[] = [];
  const paragraphs = children(child(shape, "txBody"), "p").map((paragraph) => {
    const text = markedText(paragraph.children.map(drawnRun));
    const properties = child(paragraph, "pPr");
    const level = Math.min(Number(properties?.attributes.lvl) || 0, 8);
    const numbering = child(properties, "buAutoNum");
    if (!text.trim()) return "";
    counts.length = numbering ? level + 1 : level;
    if (!numbering) return text;
    counts[level] = (counts[level] ?? Number(numbering.attributes.startAt ?? 1) - 1) + 1;
    return `${counts[level]}. ${text}`;
  });
  return paragraphs.filter(Boolean).join("\n");
}

function drawnRun(run: Element): Run {
  if (run.name === "br") return { text: "\n" };
  const { strike = "noStrike", baseline } = child(run, "rPr")?.attributes ?? {};
  const raised = Number.parseFloat(baseline ?? "0");
  const shift = raised > 0 ? "^" : raised < 0 ? "_" : undefined;
  return { text: child(run, "t")?.text ?? "", struck: strike !== "noStrike", shift };
}

/** Counts the pictures, charts and the like under an element. */
export function countUnread(root: Element, unread: Unread = new Map()): Unread {
  for (const element of descendants(
    root,
    "pic",
    "graphicData",
    "object",
    "imagedata",
    "altChunk",
    "m",
    "cxnSp",
    "cNvCnPr",
  )) {
    const kind = kindOf(element);
    if (kind) unread.set(kind, (unread.get(kind) ?? 0) + 1);
    else countUnread(element, unread);
  }
  return unread;
}

function kindOf({ name, attributes, children: inner }: Element): string | undefined {
  if (name === "graphicData") return graphics.find(([pattern]) => pattern.test(attributes.uri ?? ""))?.[1];
  if (name === "cxnSp" || name === "cNvCnPr") return "connecting line";
  // In a shape, `m` wraps an equation. In one of Word's equations it is a matrix, which is read.
  if (name === "m") return inner[0]?.name.startsWith("oMath") ? "equation" : undefined;
  return name === "pic" || name === "imagedata" ? "picture" : "embedded object";
}

/** `where` is such as ` on slide 3`. */
export function unreadNotes(unread: Unread, where = ""): string[] {
  const counts = [...unread].map(([kind, count]) => `${count} ${kind}${count > 1 ? "s" : ""}`);
  return counts.length > 0 ? [`Not read: ${counts.join(", ")}${where}.`] : [];
}
