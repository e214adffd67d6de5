import { lookup } from "node:dns/promises";
import { type ActionTool, checkOptions, kangaeError, option, type ToolContext } from "@kangae/core";
import { containerOf, formatOf } from "../documents/formats.js";
import { inPool } from "../pool/index.js";
import { argumentsSchema } from "../shared/options.js";
import { firstFew } from "../shared/text.js";
import { warnOnce } from "../shared/warnings.js";
import { type Download, download } from "./download.js";
import { parseRule } from "./guard.js";
import { decodeBody, mediaTypeOf } from "./text.js";

export interface WebFetchOptions {
  /** Private destinations that may be fetched too: `wiki.corp`, `localhost:3000`, `*.corp` or `10.1.0.0/16`. */
  allow?: readonly string[];
  /** When given, nothing else is fetched, public or not. The same forms as `allow`. */
  only?: readonly string[];
  /** For each call; the model reads on with `offset`. Default 20,000. */
  maxCharacters?: number;
  /** Default 30,000. */
  timeoutMs?: number;
  /** Gives a host's IP addresses. Default: the system's resolver. */
  resolve?(hostname: string): Promise<readonly string[]>;
  /** Told once about each part of a document that was not read. */
  onWarning?(message: string): void;
}

type Input = { url: string; offset?: number };

/** The `web_fetch` tool: a page's main content as Markdown. */
export function webFetch(options: WebFetchOptions = {}): ActionTool<Input> {
  checkOptions("web_fetch", options, {
    allow: option.texts,
    only: option.texts,
    maxCharacters: option.integer(1),
    timeoutMs: option.integer(1),
    resolve: option.function,
    onWarning: option.function,
  });
  const guard = {
    allow: (options.allow ?? []).map(parseRule),
    only: options.only?.map(parseRule),
    resolve: options.resolve ?? systemResolver,
  };
  const maxCharacters = options.maxCharacters ?? 20_000;
  const warn = warnOnce(options);

  return {
    name: "web_fetch",
    description: "Read a web page, or a PDF or Office file. Returns its main content as Markdown.",
    input: argumentsSchema(
      { url: { type: "string", maxLength: 4000 } },
      { offset: { type: "integer", minimum: 0, description: "Where to read on in a long page." } },
    ),
    effect: "read",
    timeoutMs: options.timeoutMs ?? 30_000,
    async execute({ url, offset = 0 }: Input, { signal, cite }: ToolContext): Promise<string> {
      if (!URL.canParse(url))
        throw kangaeError("invalid_url", `"${url}" is not a whole address. Start it with https://.`);
      const page = await download(new URL(url), guard, signal);
      const { title, text, notes = [] } = await readPage(page, signal);
      const heading = title ? `# ${title.slice(0, 300).toWellFormed()}\n` : "";
      const unread = firstFew(notes, 20, " ");
      if (unread) warn(`${page.url.origin}${page.url.pathname}: ${unread}`);
      if (text.trim()) cite({ id: page.url.href, title, url: page.url.href });
      return `${heading}URL: ${page.url}\n${unread && `(${unread})\n`}\n${excerpt(text, offset, maxCharacters)}`;
    },
  };
}

async function systemResolver(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

async function readPage(
  { url, contentType, body }: Download,
  signal: AbortSignal,
): Promise<{ title?: string; text: string; notes?: string[] }> {
  const type = mediaTypeOf(contentType);
  const name = documentName(url, type, body);
  if (name !== undefined) return (await import("../documents/index.js")).readDocument(body, name, { signal });
  if (!/^text\/|[/+](json|xml|yaml|javascript)$|^$/.test(type)) {
    throw kangaeError("not_text", `${url} is ${type}, which web_fetch cannot read. Look for an HTML or text version.`);
  }
  const text = decodeBody(body, contentType);
  const isHtml = type ? type.includes("html") : /^\s*<(!doctype html|html)/i.test(text);
  return isHtml ? inPool("webPage", [text, url.href], signal) : { text };
}

/** A name that tells `readDocument` the format, if the body is a document. Servers send those under any type. */
function documentName(url: URL, type: string, body: Buffer): string | undefined {
  if (containerOf(body)) return "";
  if (type === "application/pdf") return "download.pdf";
  // Windows servers call a CSV file a workbook.
  if (type === "application/vnd.ms-excel") return "download.xls";
  return type.endsWith("/octet-stream") && formatOf(url.pathname) ? url.pathname : undefined;
}

function excerpt(text: string, offset: number, length: number): string {
  if (text.trim() === "") return "The page has no text. It may need JavaScript, which web_fetch does not run.";
  if (offset >= text.length) throw kangaeError("invalid_offset", `The page has only ${text.length} characters.`);
  let end = offset + length;
  if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
  const part = text.slice(offset, end).toWellFormed();
  return end >= text.length ? part : `${part}\n\n[${text.length - end} more characters. Read on with offset ${end}.]`;
}
