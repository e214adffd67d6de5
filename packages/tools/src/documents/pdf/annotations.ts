import type { PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { commentText } from "../runs.js";
import type { Box } from "./marks.js";

/** The little of pdf.js's annotations that is used here. */
interface Annotation {
  subtype: string;
  rect: number[];
  annotationFlags: number;
  quadPoints?: ArrayLike<number>;
  contentsObj?: { str: string };
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  checkBox?: boolean;
  radioButton?: boolean;
  password?: boolean;
  exportValue?: string;
  buttonValue?: string;
}

export interface Annotations {
  /** The values of a form, and text that was typed onto the page. */
  fields: { text: string; box: Box }[];
  struckOut: Box[];
  comments: string[];
}

const hiddenFlags = 2 | 32;

export async function readAnnotations(page: PDFPageProxy): Promise<Annotations> {
  const found: Annotations = { fields: [], struckOut: [], comments: [] };
  for (const annotation of (await page.getAnnotations()) as Annotation[]) {
    const { subtype, rect, quadPoints, contentsObj } = annotation;
    if (annotation.annotationFlags & hiddenFlags || subtype === "Popup" || subtype === "Link") continue;
    const text = subtype === "Widget" ? fieldText(annotation) : (contentsObj?.str.trim() ?? "");
    if (text && (subtype === "Widget" || subtype === "FreeText")) found.fields.push({ text, box: boxAround(rect) });
    else if (text) found.comments.push(commentText(text));
    if (subtype !== "StrikeOut") continue;
    const corners = Array.from(quadPoints ?? rect);
    for (let at = 0; at < corners.length; at += 8) found.struckOut.push(boxAround(corners.slice(at, at + 8)));
  }
  return found;
}

function fieldText({
  fieldValue,
  options,
  checkBox,
  radioButton,
  password,
  exportValue,
  buttonValue,
}: Annotation): string {
  if (checkBox || radioButton) return fieldValue !== "Off" && fieldValue === (exportValue ?? buttonValue) ? "☑" : "☐";
  const values = password ? [] : [fieldValue ?? []].flat();
  return values
    .map((value) => options?.find((option) => option.exportValue === value)?.displayValue ?? value)
    .join(", ");
}

function boxAround(points: number[]): Box {
  const [xs, ys] = [points.filter((_, index) => index % 2 === 0), points.filter((_, index) => index % 2 === 1)];
  return { left: Math.min(...xs), bottom: Math.min(...ys), right: Math.max(...xs), top: Math.max(...ys) };
}
