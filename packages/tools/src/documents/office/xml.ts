import { decodeText } from "@kangae/formats";
import { Parser } from "htmlparser2";
import { damaged, unreadable } from "../limits.js";

/** Names come without their prefix, which differs between writers. A relationship's id is always `rId`. */
export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  text: string;
}

const maxDepth = 250;
const chunkLength = 1 << 20;

/** Visits the outermost elements of these names, one at a time, so that a long sheet is never in memory as a tree. */
export async function eachElement(
  part: Uint8Array,
  names: string[] | "root",
  visit: (element: Element) => void,
): Promise<void> {
  const open: Element[] = [];
  let depth = 0;
  const handlers = {
    onopentag(qualified: string, attributes: Record<string, string>): void {
      if (++depth > maxDepth) throw unreadable(`Its content nests more than ${maxDepth} deep.`);
      const name = local(qualified);
      if (open.length === 0 && names !== "root" && !names.includes(name)) return;
      for (const key in attributes) {
        if (key.includes(":")) attributes[localAttribute(key)] = attributes[key] as string;
      }
      const element = { name, attributes, children: [], text: "" };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    ontext(text: string): void {
      const element = open.at(-1);
      if (element) element.text += text;
    },
    onclosetag(): void {
      depth--;
      const element = open.pop();
      if (element && open.length === 0) visit(element);
    },
  };
  const parser = new Parser(handlers, { xmlMode: true });
  const { text } = decodeText(part);
  for (let start = 0; start < text.length; start += chunkLength) {
    parser.write(text.slice(start, start + chunkLength));
  }
  // The parser would close what is open, and half a document would pass for the whole.
  if (depth > 0) throw damaged();
}

/** A whole part. One that is missing reads as an empty element. */
export async function readXml(part: Uint8Array | undefined): Promise<Element> {
  let root: Element = { name: "", attributes: {}, children: [], text: "" };
  const keep = (element: Element): void => {
    root = element;
  };
  if (part) await eachElement(part, "root", keep);
  return root;
}

/** The first element along a path of names. */
export function child(element: Element | undefined, ...path: string[]): Element | undefined {
  let found = element;
  for (const step of path) found = found?.children.find(({ name }) => name === step);
  return found;
}

export function children(element: Element | undefined, wanted: string): Element[] {
  return element?.children.filter(({ name }) => name === wanted) ?? [];
}

/** The outermost elements of these names at any depth, without the copy that Office keeps for older programs. */
export function descendants(element: Element | undefined, ...names: string[]): Element[] {
  return (element?.children ?? []).flatMap((inner) => {
    if (names.includes(inner.name)) return [inner];
    return inner.name === "Fallback" ? [] : descendants(inner, ...names);
  });
}

/** The `val` of the element along a path. */
export function val(element: Element | undefined, ...path: string[]): string | undefined {
  return child(element, ...path)?.attributes.val;
}

/** A switch such as `<strike/>`, which is on unless its value says otherwise. Undefined if it is not there. */
export function isOn(element: Element | undefined): boolean | undefined {
  return element && !/^(0|false|off)$/.test(element.attributes.val ?? "");
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === "1" || attribute === "true";
}

function local(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

function localAttribute(name: string): string {
  return name.endsWith(":id") && !name.startsWith("w:") ? "rId" : local(name);
}
