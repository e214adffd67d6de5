import { createRequire } from "node:module";

/** The little of the DOM that is used here. */
interface Element {
  nodeName: string;
  innerHTML: string;
  textContent: string;
  children: ArrayLike<Element>;
  rows: ArrayLike<Element>;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  getElementsByTagName(name: string): ArrayLike<Element>;
  querySelector(selector: string): Element | undefined;
  querySelectorAll(selector: string): ArrayLike<Element>;
  remove(): void;
}

// Their type declarations need the whole DOM.
const load = createRequire(import.meta.url);

/** A page's main content as Markdown. */
export function toMarkdown(page: { html: string; url: string }): { title: string; text: string } {
  const { createDocument } = load("@mixmark-io/domino");
  const { Readability } = load("@mozilla/readability");
  const Turndown = load("turndown");
  const MAX_SPAN = 100;

  const document: Element & { title: string; body: Element | null } = createDocument(page.html, true);
  const all = (root: Element, selector: string): Element[] => Array.from(root.querySelectorAll(selector));
  const absolute = (link: string, base: string): string => (URL.canParse(link, base) ? new URL(link, base).href : "");
  for (const unseen of all(document, "script, style, template, svg, [hidden]")) unseen.remove();
  const base = absolute(document.querySelector("base[href]")?.getAttribute("href") ?? "", page.url);
  for (const link of all(document, "a[href]"))
    link.setAttribute("href", absolute(link.getAttribute("href") ?? "", base));

  const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" });
  // The reader is a model, for which `product\_id` is a different name from `product_id`.
  turndown.escape = (text: string): string => text;
  turndown.addRule("image", {
    filter: "img",
    replacement: (_: string, image: Element): string => image.getAttribute("alt") ?? "",
  });
  // Without a mark, 10<sup>3</sup> would read as 103, and a struck-out price as the current one.
  turndown.addRule("superscript", { filter: "sup", replacement: (text: string): string => `^${text}` });
  turndown.addRule("struck", { filter: ["del", "s", "strike"], replacement: (text: string): string => `~~${text}~~` });
  turndown.addRule("reading", { filter: ["rt", "rp"], replacement: (): string => "" });
  turndown.addRule("table", {
    // A table that holds other tables is page layout.
    filter: (node: Element): boolean => node.nodeName === "TABLE" && !node.querySelector("table"),
    replacement: (_: string, table: Element): string => `\n\n${markdownTable(table)}\n\n`,
  });

  /** A merged cell is repeated in each place it covers, so that values stay under their headings. */
  function markdownTable(table: Element): string {
    const rows = Array.from(table.rows);
    const grid: string[][] = rows.map(() => []);
    const span = (cell: Element, name: string): number => Math.min(Number(cell.getAttribute(name)) || 1, MAX_SPAN);
    rows.forEach((row, top) => {
      let left = 0;
      for (const cell of Array.from(row.children)) {
        while (grid[top]?.[left] !== undefined) left++;
        const text = turndown
          .turndown(cell.innerHTML)
          .replace(/\s*\n\s*/g, " ")
          .replaceAll("|", "\\|");
        for (const covered of grid.slice(top, top + span(cell, "rowspan"))) {
          for (let column = 0; column < span(cell, "colspan"); column++) covered[left + column] = text;
        }
      }
    });
    const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
    grid.splice(1, 0, Array(width).fill("---"));
    const caption = table.querySelector("caption")?.textContent.trim() ?? "";
    return [caption, ...grid.map((row) => `| ${Array.from(row).join(" | ")} |`)].join("\n").trim();
  }

  // Readability needs two things that domino lacks: a base address, and element lists that can be iterated.
  Object.defineProperty(document, "baseURI", { value: base });
  Object.getPrototypeOf(document.getElementsByTagName("p"))[Symbol.iterator] ??= Array.prototype.values;
  // Readability changes the document, and finds nothing on some pages.
  const whole = document.body?.innerHTML ?? "";
  const title = document.title;
  const article = new Readability(document, { keepClasses: true }).parse();
  return { title, text: turndown.turndown(article?.content || whole) };
}
