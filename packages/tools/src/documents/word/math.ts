import { child, children, type Element, isOn, val } from "../office/xml.js";

/** An equation on one line, as a programmer would type it. */
export function mathText(element: Element | undefined): string {
  if (!element || element.name.endsWith("Pr") || element.name === "del") return "";
  const part = (name: string): string => mathText(child(element, name));
  const term = (name: string): string => grouped(part(name));
  const script = (mark: string, name: string): string => (part(name) ? mark + term(name) : "");
  const scripts = (): string => script("_", "sub") + script("^", "sup");
  const setting = (name: string): string | undefined => val(element, `${element.name}Pr`, name);
  const list = (name: string, separator: string): string => children(element, name).map(mathText).join(separator);
  switch (element.name) {
    case "t":
      return element.text;
    case "f":
      return setting("type") === "noBar" ? `${term("num")} over ${term("den")}` : `${term("num")}/${term("den")}`;
    case "sSub":
    case "sSup":
    case "sSubSup":
      return term("e") + scripts();
    case "sPre":
      return `${scripts()} ${term("e")}`;
    case "rad":
      return part("deg") && !isOn(child(element, "radPr", "degHide"))
        ? `${term("e")}^(1/${term("deg")})`
        : `√${term("e")}`;
    case "nary":
      return `${setting("chr") ?? "∫"}${scripts()} ${part("e")}`;
    case "d":
      return `${setting("begChr") ?? "("}${list("e", setting("sepChr") ?? "|")}${setting("endChr") ?? ")"}`;
    case "func":
      return `${part("fName")} ${term("e")}`;
    case "limLow":
    case "limUpp":
      return part("e") + script(element.name === "limLow" ? "_" : "^", "lim");
    case "acc":
    case "bar":
      return term("e") + (setting("chr") ?? (element.name === "bar" ? "\u0305" : "\u0302"));
    case "m":
      return `[${list("mr", "; ")}]`;
    case "mr":
      return list("e", ", ");
    case "eqArr":
      return list("e", "; ");
    default:
      return element.children.map((inner, index) => apart(element.children, inner, index)).join("");
  }
}

/** Two and a half must not read as 21/2. */
function apart(siblings: Element[], inner: Element, index: number): string {
  const text = mathText(inner);
  const touches = (other: Element | undefined): boolean => other !== undefined && !other.name.endsWith("Pr");
  if (inner.name !== "f" && !/^sS/.test(inner.name)) return text;
  const before = inner.name === "f" && touches(siblings[index - 1]) ? " " : "";
  return before + text + (touches(siblings[index + 1]) ? " " : "");
}

function grouped(text: string): string {
  return /^(-?[\d.]+|\p{L}|\([^()]*\))$/u.test(text) ? text : `(${text})`;
}
