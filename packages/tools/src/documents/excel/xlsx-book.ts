import { checkSheetCount } from "../limits.js";
import { type Package, readPart, relationships, targetOf, targetsById } from "../office/package.js";
import { child, children, descendants, type Element, isOn, isTrue, val } from "../office/xml.js";
import type { Run } from "../runs.js";
import { builtInFormat, type Display, disguise, numberDisplay } from "./numbers.js";

export interface CellStyle {
  display: Display;
  disguise?: Display;
  colour: string;
  isText: boolean;
  font: Omit<Run, "text">;
  hasBorder: boolean;
}

/** What the sheets of an .xlsx file share. */
export interface Book {
  /** `key` is that of the sheet's part. */
  sheets: { name: string; key: string; isHidden: boolean }[];
  stringsKey: string;
  styles: CellStyle[];
  /** The indexes of the conditional formats that strike text out. */
  striking: Set<string>;
  from1904: boolean;
  /** The writer asks for every formula to be calculated, so the results that it stored may be placeholders. */
  isStale: boolean;
}

export const plainStyle: CellStyle = {
  display: numberDisplay(undefined, false),
  colour: "",
  isText: false,
  font: {},
  hasBorder: false,
};

export async function readBook(file: Package, key: string): Promise<Book> {
  const [workbook, related] = [await readPart(file, key), await relationships(file, key)];
  const listed = children(child(workbook, "sheets"), "sheet");
  checkSheetCount(listed.length);
  const targets = targetsById(related);
  const from1904 = isTrue(child(workbook, "workbookPr")?.attributes.date1904);
  const styles = await readPart(file, targetOf(related, "styles"));
  const conditional = descendants(child(styles, "dxfs"), "dxf");
  return {
    sheets: listed.map(({ attributes: { name = "", rId, state = "visible" } }) => ({
      name: unescapeControls(name),
      key: targets.get(rId) ?? "",
      isHidden: state !== "visible",
    })),
    stringsKey: targetOf(related, "sharedStrings"),
    styles: cellStyles(styles, from1904),
    striking: new Set(conditional.flatMap((format, index) => (fontOf(child(format, "font")).struck ? `${index}` : []))),
    from1904,
    isStale: isTrue(child(workbook, "calcPr")?.attributes.fullCalcOnLoad),
  };
}

function cellStyles(styles: Element, from1904: boolean): CellStyle[] {
  const list = (name: string): Element[] => descendants(child(styles, `${name}s`), name);
  const custom = new Map(list("numFmt").map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]));
  const fonts = list("font").map(fontOf);
  const borders = list("border").map((border) =>
    border.children.some(({ attributes }) => (attributes.style ?? "none") !== "none"),
  );
  const inks = list("font").map((font) =>
    colourName(child(font, "color"), /^(rgb (..)?0{6}|theme 1|indexed (0|8|64|32767))$/),
  );
  const fills = list("fill").map((fill) => {
    const { patternType = "none" } = child(fill, "patternFill")?.attributes ?? {};
    if (patternType !== "solid") return patternType === "none" ? "" : patternType;
    return colourName(child(fill, "patternFill", "fgColor"), /^(rgb (..)?F{6}|theme 0|indexed (1|9|65))$/i);
  });
  return descendants(child(styles, "cellXfs"), "xf").map(({ attributes: { numFmtId, fontId, fillId, borderId } }) => ({
    disguise: disguise(custom.get(numFmtId)),
    colour: `${fills[Number(fillId)] ?? ""} ${inks[Number(fontId)] ?? ""}`.trimEnd(),
    display: numberDisplay(custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)), from1904),
    isText: numFmtId === "49" || custom.get(numFmtId) === "@",
    font: fonts[Number(fontId)] ?? {},
    hasBorder: borders[Number(borderId)] ?? false,
  }));
}

/** Empty for the colour that is there by default, which `usual` matches. */
function colourName(colour: Element | undefined, usual: RegExp): string {
  const name = Object.entries(colour?.attributes ?? {})
    .filter(([key]) => key !== "auto")
    .flat()
    .join(" ");
  return usual.test(name) ? "" : name;
}

function fontOf(font: Element | undefined): Omit<Run, "text"> {
  const position = val(font, "vertAlign");
  const shift = position === "superscript" ? "^" : position === "subscript" ? "_" : undefined;
  return { struck: isOn(child(font, "strike")) ?? false, shift };
}

/** A run with no font of its own takes the cell's. The readings that Japanese Excel stores are left out. */
export function richText(string: Element | undefined): Run[] {
  return (string?.children ?? []).flatMap((part): Run[] => {
    if (part.name === "t") return [{ text: unescapeControls(part.text) }];
    if (part.name !== "r") return [];
    const font = child(part, "rPr");
    return [{ text: unescapeControls(child(part, "t")?.text ?? ""), ...(font && fontOf(font)) }];
  });
}

export function unescapeControls(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
