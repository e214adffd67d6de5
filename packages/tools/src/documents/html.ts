import { oneLine } from "@kangae/core/helpers";
import { Parser } from "htmlparser2";
import type { Block } from "./content.js";
import { type FlowCell, flowTableBlocks } from "./grid/flow.js";
import { markedText, type Run } from "./runs.js";

const unread = new Set(["script", "style", "template", "noscript", "svg", "rt", "rp"]);
const heading = /^(h[1-6]|title)$/;
const paragraph = /^(p|div|li|d[dt]|pre|blockquote|section|article|header|footer|nav|aside|main|option|hr|.*caption)$/;

export function readHtml(source: string): Block[] {
  const blocks: Block[] = [];
  const tables: FlowCell[][][] = [];
  const cells: FlowCell[] = [];
  const depths = { unread: 0, pre: 0, del: 0, s: 0, strike: 0, sup: 0, sub: 0 };
  const runs: Run[] = [];
  let section: string | undefined;

  const count = (name: string, step: number): void => {
    if (Object.hasOwn(depths, name)) depths[name as keyof typeof depths] += step;
  };
  const write = (text: string): void => {
    const shift = depths.sup > 0 ? "^" : depths.sub > 0 ? "_" : undefined;
    runs.push({ text, struck: depths.del + depths.s + depths.strike > 0, shift });
  };
  const take = (): string =>
    markedText(runs.splice(0))
      .replace(/[^\S\n]+/g, " ")
      .trim();
  const flush = (level?: number): void => {
    const text = take();
    if (text && level) section = oneLine(text);
    if (text) blocks.push({ text, section, heading: level });
  };
  const endParagraph = (level?: number): void => (cells.length > 0 ? write(" ") : flush(level));

  const parser = new Parser({
    onopentag(name: string, attributes: Record<string, string>): void {
      if (depths.unread > 0 || unread.has(name) || "hidden" in attributes) {
        depths.unread++;
        return;
      }
      count(name, 1);
      if (name === "table") {
        flush();
        tables.push([]);
      } else if (name === "tr") tables.at(-1)?.push([]);
      else if (name === "td" || name === "th") {
        cells.push({ text: "", columns: Number(attributes.colspan), rows: Number(attributes.rowspan) });
      } else if (name === "br") write("\n");
      else if (name === "img") write(` ${attributes.alt ?? ""} `);
      else if (heading.test(name) || paragraph.test(name)) endParagraph();
    },
    ontext(text: string): void {
      if (depths.unread === 0) write(depths.pre > 0 ? text : text.replace(/\s+/g, " "));
    },
    onclosetag(name: string): void {
      if (depths.unread > 0) {
        depths.unread--;
        return;
      }
      count(name, -1);
      if (name === "table") {
        flush();
        for (const block of flowTableBlocks(tables.pop() ?? [], section)) blocks.push(block);
      } else if (name === "td" || name === "th") {
        const [cell, table] = [cells.pop(), tables.at(-1)];
        if (table?.length === 0) table.push([]);
        table?.at(-1)?.push({ ...cell, text: take() });
      } else if (heading.test(name)) endParagraph(Number(name[1]) || 1);
      else if (paragraph.test(name)) endParagraph();
    },
  });
  parser.end(source.replace(/\r\n?/g, "\n"));
  flush();
  return blocks;
}

export function declaredCharset(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 2048)).toString("latin1");
  return /<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)/i.exec(start)?.[1];
}
