import { OPS, type PDFPageProxy, Util } from "pdfjs-dist/legacy/build/pdf.mjs";

/** In points, with y upwards. */
export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** What is drawn on a page besides its text. */
export interface Marks {
  /** Level lines, some of which strike text out. */
  level: Box[];
  /** Upright lines, which divide a table's columns. */
  upright: Box[];
  /** The share of the page that pictures cover. */
  pictured: number;
  /** The width of each character, in thousandths of the font's size. */
  widths: Map<string, number>;
}

const thickestLine = 2.5;
const maxLines = 5000;
/** How many numbers follow each step of a path: move, line, curve, quadratic curve and close. */
const stepLengths = [2, 2, 6, 4, 0];
const painting = new Set<number>([OPS.constructPath, OPS.showText, OPS.paintFormXObjectBegin, OPS.shadingFill]);

/** The document must be opened with `maxImageSize: 0`. Pictures are then not decoded, and leave only their frame. */
export async function readMarks(page: PDFPageProxy): Promise<Marks> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: 0 });
  const marks: Marks = { level: [], upright: [], pictured: 0, widths: new Map() };
  const [left = 0, bottom = 0, right = 1, top = 1] = page.view;
  const saved: number[][] = [];
  let matrix = [1, 0, 0, 1, 0, 0];
  let isEmptyFrame = false;
  fnArray.forEach((operation, index) => {
    const operands = argsArray[index];
    if (operation === OPS.save || operation === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operation === OPS.paintFormXObjectBegin && operands[0]) matrix = Util.transform(matrix, operands[0]);
    if (operation === OPS.transform) matrix = Util.transform(matrix, operands);
    if (operation === OPS.transform || painting.has(operation)) isEmptyFrame = operation === OPS.transform;
    if (operation === OPS.restore || operation === OPS.paintFormXObjectEnd) {
      const [a = 0, b = 0, c = 0, d = 0] = matrix;
      if (isEmptyFrame) marks.pictured += Math.abs(a * d - b * c) / ((right - left) * (top - bottom));
      [matrix, isEmptyFrame] = [saved.pop() ?? matrix, false];
    }
    if (operation === OPS.showText) {
      for (const glyph of operands[0]) if (glyph?.unicode) marks.widths.set(glyph.unicode, glyph.width);
    }
    if (operation === OPS.constructPath && operands[0] !== OPS.endPath) {
      const isStroked = operands[0] !== OPS.fill && operands[0] !== OPS.eoFill;
      for (const points of subpaths(operands[1]?.[0] ?? [], matrix)) addLines(points, isStroked, marks);
    }
  });
  return marks;
}

function subpaths(steps: ArrayLike<number>, matrix: number[]): [number, number][][] {
  const paths: [number, number][][] = [];
  for (let at = 0; at < steps.length; ) {
    const step = steps[at] as number;
    at += 1 + (stepLengths[step] ?? 0);
    const point: [number, number] = [steps[at - 2] as number, steps[at - 1] as number];
    Util.applyTransform(point, matrix);
    if (step === 0) paths.push([]);
    const path = paths.at(-1);
    path?.push(stepLengths[step] ? point : (path[0] ?? point));
  }
  return paths;
}

/** A line is stroked, or filled as a thin rectangle. */
function addLines(points: [number, number][], isStroked: boolean, { level, upright }: Marks): void {
  if (points.length > maxLines) return;
  const shapes = isStroked ? points.slice(1).map((_, index) => points.slice(index, index + 2)) : [points];
  for (const shape of shapes) {
    const [xs, ys] = [shape.map(([x]) => x), shape.map(([, y]) => y)];
    const box = { left: Math.min(...xs), bottom: Math.min(...ys), right: Math.max(...xs), top: Math.max(...ys) };
    const [isFlat, isNarrow] = [box.top - box.bottom <= thickestLine, box.right - box.left <= thickestLine];
    const lines = isFlat ? level : upright;
    if (isFlat !== isNarrow && lines.length < maxLines) lines.push(box);
  }
}
