import { readFileSync } from "node:fs";
import { readDocument } from "@kangae/tools/documents";
import { strToU8, zipSync } from "fflate";

export const fixture = (name: string) => readFileSync(new URL(`fixtures/docs/${name}`, import.meta.url));
export const readFixture = (name: string) => readDocument(fixture(name), name);

export function zipped(parts: Record<string, string>) {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

function related(targets: Record<string, string>) {
  const listed = Object.entries(targets).map(
    ([type, to]) => `<Relationship Id="${type}" Type="t/${type}" Target="${to}"/>`,
  );
  return `<Relationships>${listed.join("")}</Relationships>`;
}

/** A workbook of one sheet, named S, whose parts lie outside `xl/`. */
export function workbook(sheet: string, { styles = "", sheets = '<sheet name="S" r:id="worksheet"/>' } = {}) {
  return zipped({
    "_rels/.rels": related({ officeDocument: "/book/main.xml" }),
    "book/_rels/main.xml.rels": related({ worksheet: "../data/one.xml", styles: "look.xml" }),
    "book/main.xml": `<workbook><sheets>${sheets}</sheets></workbook>`,
    "book/look.xml": `<styleSheet>${styles}</styleSheet>`,
    "data/one.xml": `<worksheet>${sheet}</worksheet>`,
  });
}

/** A sheet's XML from lines such as `Lamp,,25`, and merged ranges such as `A1:B1`. */
export function grid(text: string, ...merges: string[]) {
  const cell = (value: string) => {
    if (!value) return "<c/>";
    return /^-?[1-9][\d.]*$/.test(value) ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const rows = text.split("\n").map((line) => `<row>${line.split(",").map(cell).join("")}</row>`);
  const merged = merges.map((range) => `<mergeCell ref="${range}"/>`);
  return `<sheetData>${rows.join("")}</sheetData><mergeCells>${merged.join("")}</mergeCells>`;
}

export function wordDocument(body: string, parts: Record<string, string> = {}) {
  const types = Object.keys(parts);
  return zipped({
    "_rels/.rels": related({ officeDocument: "text/main.xml" }),
    "text/_rels/main.xml.rels": related(Object.fromEntries(types.map((type) => [type, `${type}.xml`]))),
    "text/main.xml": `<document><body>${body}</body></document>`,
    ...Object.fromEntries(types.map((type) => [`text/${type}.xml`, `<${type}>${parts[type]}</${type}>`])),
  });
}

/** A PDF of one page, 300 points square, that has the font F. */
export function pdf(content: string, annotations = "") {
  const font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/XObject<</Picture 5 0 R>>";
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Contents 4 0 R/Annots[${annotations}]/Resources<<${font}>>>>`,
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    "<</Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray/Length 1>>\nstream\nx\nendstream",
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF`);
}
