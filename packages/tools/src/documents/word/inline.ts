import { child, children, descendants, type Element, isOn, val } from "../office/xml.js";
import { commentText, type Run } from "../runs.js";
import { mathText } from "./math.js";
import { inherited, type Styles } from "./styles.js";

/** What a paragraph's text depends on, and where it leaves what does not go in its line. */
export interface Context {
  styles: Styles;
  comments: Map<string | undefined, string>;
  notes: Set<string>;
  /** The text boxes that were met, to be read after their paragraph. */
  boxes: Element[];
}

const characters: Record<string, string> = { tab: " ", ptab: " ", br: "\n", cr: "\n", noBreakHyphen: "-" };
/** Ticks and boxes in the Wingdings fonts, and signs in Symbol. */
const symbols: Record<string, Record<string, string>> = {
  Wingdings: { a8: "☐", "6f": "☐", "71": "☐", fe: "☑", fd: "☒", "78": "☒", fc: "✓", fb: "✗", e0: "→", e8: "→" },
  "Wingdings 2": { a3: "☐", "52": "☑", "53": "☒", "54": "☒", "50": "✓" },
  Symbol: { "6d": "μ", "57": "Ω", b1: "±", a3: "≤", b3: "≥", b4: "×", b0: "°", ae: "→", b9: "≠", "2d": "−" },
};
const trackedNote = "Its tracked changes are read as if accepted.";

/** The runs under a paragraph, or under a link, a field or the like inside it. */
export function runsIn(parent: Element, paragraphStyles: Element[], context: Context): Run[] {
  return parent.children.flatMap((element): Run[] => {
    const { name } = element;
    if (/^(ins|del|moveFrom|moveTo)$/.test(name)) context.notes.add(trackedNote);
    // `rt` is the reading above a kanji, and `Fallback` repeats its sibling for older programs.
    if (/^(del|moveFrom|rt|Fallback)$|Pr$/.test(name)) return [];
    if (name === "oMath") return [{ text: mathText(element) }];
    return name === "r" ? readRun(element, paragraphStyles, context) : runsIn(element, paragraphStyles, context);
  });
}

function readRun(run: Element, paragraphStyles: Element[], context: Context): Run[] {
  const sources = [run, ...context.styles(val(run, "rPr", "rStyle")), ...paragraphStyles];
  const property = (name: string): Element | undefined => inherited(sources, "rPr", name);
  if (isOn(property("vanish"))) {
    if (child(run, "t")?.text.trim()) context.notes.add("Not read: its hidden text.");
    return [];
  }
  const position = property("vertAlign")?.attributes.val;
  const shift = position === "superscript" ? "^" : position === "subscript" ? "_" : undefined;
  const struck = isOn(property("strike")) || isOn(property("dstrike"));
  return run.children.flatMap((element): Run[] => {
    const { name, attributes } = element;
    if (name === "t") return [{ text: element.text, struck, shift }];
    if (name === "sym") return [{ text: symbol(attributes.font ?? "", attributes.char ?? ""), struck, shift }];
    if (name === "ruby") return runsIn(element, paragraphStyles, context);
    if (name === "footnoteReference") return [{ text: `[^${attributes.id}]` }];
    if (name === "endnoteReference") return [{ text: `[^e${attributes.id}]` }];
    if (name === "commentReference") return [{ text: ` ${commentText(context.comments.get(attributes.id) ?? "")}` }];
    if (name === "fldChar") return [{ text: formValue(child(element, "ffData")) }];
    context.boxes.push(...descendants(element, "txbxContent"));
    return [{ text: Object.hasOwn(characters, name) ? (characters[name] as string) : "" }];
  });
}

function symbol(font: string, code: string): string {
  return symbols[font]?.[code.slice(-2).toLowerCase()] ?? "[symbol]";
}

/** Check boxes and lists in a form keep their value in their settings. Text fields have it as text. */
function formValue(field: Element | undefined): string {
  const [box, list] = [child(field, "checkBox"), child(field, "ddList")];
  if (box) return (isOn(child(box, "checked")) ?? isOn(child(box, "default"))) ? "☑" : "☐";
  const chosen = Number(val(list, "result") ?? val(list, "default") ?? 0);
  return children(list, "listEntry")[chosen]?.attributes.val ?? "";
}
