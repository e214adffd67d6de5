import { kangaeError } from "@kangae/core";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { clipValue } from "../../shared/text.js";

export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  code?: boolean;
}

/** What both writers make of Markdown. */
export type Item =
  | { kind: "heading"; level: number; spans: Span[] }
  | { kind: "paragraph"; depth: number; marker?: string; spans: Span[] }
  | { kind: "table"; rows: Span[][][]; aligns: Tokens.Table["align"] };

const maxLength = 1_000_000;
const maxParagraphLength = 32_767;
/** Markdown wants a space beside bold that starts or ends with a bracket or a stop, and Japanese has no spaces. */
const bracketedBold = /\*\*([「『【（〈《][^*\n]*|[^*\n]*[」』】）〉》。、：！？])\*\*/;
const tooDeep = /^(?: *(?:>|[-*+] |\d+[.)] )){101}|^ {400} *[-*+\d]/;

export function parseMarkdown(markdown: string): Item[] {
  if (markdown.length > maxLength) {
    throw kangaeError("file_too_large", "The content is over 1,000,000 characters. Split it.");
  }
  const lines = markdown.split(/\r\n?|\n/);
  const long = lines.findIndex((line) => line.length > maxParagraphLength);
  if (long >= 0) throw kangaeError("invalid_markdown", `Line ${long + 1} is over 32,767 characters. Split it.`);
  // Models wrap a whole document in a fence, and XML cannot hold control characters.
  const unfenced = lines.join("\n").replace(/^\s*```(?:markdown|md)\n(.*)\n```\s*$/s, "$1");
  const deep = lines.findIndex((line) => tooDeep.test(line));
  if (deep >= 0) throw kangaeError("invalid_markdown", `Line ${deep + 1} is nested or indented over 100 deep.`);
  return itemsOf(new Lexer().lex(xmlSafe(unfenced)), 0);
}

export function xmlSafe(text: string): string {
  return text.toWellFormed().replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, "");
}

export function plainText(spans: Span[]): string {
  return spans.map(({ text }) => text).join("");
}

/** In widths of a digit, with two for each East Asian character. */
export function displayWidth(text: string): number {
  return text.length + (text.match(/[\u1100-\ud7ff\uf900-\uff60]/g)?.length ?? 0);
}

/** The width that each column's longest line needs. */
export function columnWidths(rows: Span[][][]): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, ...plainText(cell).split("\n").map(displayWidth));
    });
  }
  return widths;
}

function itemsOf(tokens: Token[], depth: number): Item[] {
  return (tokens as MarkedToken[]).flatMap((token): Item[] => {
    if (token.type === "space" || token.type === "hr" || token.type === "checkbox") return [];
    if (token.type === "heading") return [{ kind: "heading", level: token.depth, spans: spansOf(token.tokens) }];
    if (token.type === "blockquote") return itemsOf(token.tokens, depth + 1);
    if (token.type === "code") return [{ kind: "paragraph", depth, spans: [{ text: token.text, code: true }] }];
    if (token.type === "table") return [tableOf(token)];
    if (token.type === "list") return token.items.flatMap((item, index) => listItem(token, item, index, depth));
    const inline = token.type === "paragraph" || token.type === "text" ? token.tokens : undefined;
    return [{ kind: "paragraph", depth, spans: inline ? spansOf(inline) : [{ text: token.raw.trim() }] }];
  });
}

function listItem(list: Tokens.List, item: Tokens.ListItem, index: number, depth: number): Item[] {
  const bullet = item.task ? (item.checked ? "☑" : "☐") : "•";
  const marker = list.ordered ? `${Number(list.start) + index}.` : bullet;
  const [first, ...rest] = itemsOf(item.tokens, depth + 1);
  return first ? [first.kind === "paragraph" ? { ...first, marker } : first, ...rest] : [];
}

function tableOf({ header, rows, align, raw }: Tokens.Table): Item {
  // Markdown drops the cells beyond the header's without a word.
  const cellCount = (line: string): number =>
    line
      .trim()
      .replace(/\\./g, "x")
      .replace(/^\||[|\s]+$/g, "")
      .split("|").length;
  const wide = raw.split("\n").find((line) => cellCount(line) > header.length);
  if (wide) {
    const problem = `This row has ${cellCount(wide)} cells, but its header has ${header.length}: ${clipValue(wide, 100)}`;
    throw kangaeError("invalid_markdown", `${problem}\nWrite \\| for a | inside a cell.`);
  }
  return {
    kind: "table",
    aligns: align,
    rows: [header, ...rows].map((row) => row.map(({ tokens }) => spansOf(tokens))),
  };
}

function spansOf(tokens: Token[], style: Omit<Span, "text"> = {}): Span[] {
  return (tokens as MarkedToken[]).flatMap((token, index): Span[] => {
    const span = (text: string): Span[] => [{ ...style, text }];
    // Markdown would take `1~10, 20~30` for struck-out text, and `2*3*4` for emphasis.
    const isInWord = /[\p{L}\p{N})]$/u.test(tokens[index - 1]?.raw ?? "");
    if (token.type === "del")
      return token.raw.startsWith("~~") ? spansOf(token.tokens, { ...style, struck: true }) : span(token.raw);
    // Names such as __init__ are commoner in a design than emphasis with underscores.
    if (token.raw.startsWith("_")) return span(token.raw);
    if (token.type === "em") return isInWord ? span(token.raw) : spansOf(token.tokens, { ...style, italic: true });
    if (token.type === "strong") return spansOf(token.tokens, { ...style, bold: true });
    if (token.type === "codespan") return [{ ...style, text: token.text, code: true }];
    if (token.type === "checkbox") return [];
    if (token.type === "br" || /^<br ?\/?>$/i.test(token.raw)) return span("\n");
    if (token.type === "link" && token.raw.startsWith("["))
      return [...spansOf(token.tokens, style), ...span(` (${token.href})`)];
    if (token.type === "text")
      return token.raw
        .split(bracketedBold)
        .flatMap((text, at) => (text ? { ...style, ...(at % 2 === 1 && { bold: true }), text } : []));
    // The backslashes of a Windows path are no escape.
    const isInPath = /(\\\S*|(?<![a-z])[a-z]:)$/i.test(
      tokens[index - 1]?.type === "text" ? (tokens[index - 1]?.raw.slice(-260) ?? "") : "",
    );
    return span(token.type === "escape" && token.text !== "\\" && !isInPath ? token.text : token.raw);
  });
}
