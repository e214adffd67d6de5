import { type ActionTool, checkOptions, kangaeError, option, type ToolContext, type ToolResult } from "@kangae/core";
import { argumentsSchema } from "../shared/options.js";
import { clipResult } from "../shared/text.js";
import { openWiki, type Wiki, type WikipediaOptions } from "./api.js";

export type { WikipediaOptions };

const SHORT_TEXT = { type: "string", minLength: 1, maxLength: 250 };
const OPENING_SENTENCES = 5;
const MAX_CHARACTERS = 4000;
/** Long enough to wait out one minute of rate limiting. */
const TIMEOUT_MS = 150_000;

/** The `search` and `lookup` tools of the ReAct paper. */
export function wikipedia(
  options: WikipediaOptions = {},
): [ActionTool<{ entity: string }>, ActionTool<{ keyword: string }>] {
  checkOptions("wikipedia", options, { language: option.text, contact: option.text, baseURL: option.text });
  const wiki = openWiki(options);
  return [
    {
      name: "search",
      description:
        `Open the Wikipedia (${options.language ?? "en"}) article with this title and read its first sentences. ` +
        "If there is none, get similar titles to try.",
      input: argumentsSchema({ entity: SHORT_TEXT }),
      effect: "read",
      timeoutMs: TIMEOUT_MS,
      execute: ({ entity }: { entity: string }, context: ToolContext): Promise<string> =>
        search(wiki, entity.trim(), context),
    },
    {
      name: "lookup",
      description: "Get the next sentence containing a keyword in the article that search last opened.",
      input: argumentsSchema({ keyword: SHORT_TEXT }),
      effect: "read",
      timeoutMs: TIMEOUT_MS,
      execute: ({ keyword }: { keyword: string }, context: ToolContext): Promise<string> =>
        lookup(wiki, keyword, context),
    },
  ];
}

async function search(wiki: Wiki, entity: string, { signal, cite }: ToolContext): Promise<string> {
  if (!entity) throw kangaeError("invalid_input", "Give the title of an article.");
  let article = await wiki.article(entity, signal);
  let similar: string[] = [];
  if (!article || article.isDisambiguation) {
    similar = (await wiki.similarTitles(entity, signal)).filter((title) => title !== article?.title).slice(0, 5);
    const otherCase = article ? undefined : similar.find((title) => fold(title) === fold(entity));
    if (otherCase) article = await wiki.article(otherCase, signal);
  }
  const suggestion = similar.length > 0 ? `Similar: ${JSON.stringify(similar)}` : "Try another title.";
  if (!article) return `Could not find "${entity}". ${suggestion}`;
  if (article.isDisambiguation) return `"${article.title}" has several meanings. ${suggestion}`;
  cite({ id: article.url, title: article.title, url: article.url });
  return clipResult(`[${article.title}] ${article.sentences.slice(0, OPENING_SENTENCES).join(" ")}`, MAX_CHARACTERS);
}

async function lookup(wiki: Wiki, keyword: string, { earlier, signal }: ToolContext): Promise<string> {
  const { title, shown } = position(earlier, keyword);
  if (title === undefined)
    throw kangaeError("no_article", "No article is open. Use search first, and wait for its result.");
  const article = await wiki.article(title, signal);
  if (!article) throw kangaeError("no_article", `The article "${title}" no longer exists. Search again.`);
  const matches = article.sentences.filter((sentence) => fold(sentence).includes(fold(keyword)));
  if (shown >= matches.length) return `No ${matches.length > 0 ? "more " : ""}results for "${keyword}" in ${title}.`;
  return clipResult(`(Result ${shown + 1} / ${matches.length} in ${title}) ${matches[shown]}`, MAX_CHARACTERS);
}

/** The open article, and how many of the keyword's sentences have been shown. No state is kept, so a resume finds both. */
function position(earlier: readonly ToolResult[], keyword: string): { title?: string; shown: number } {
  let title: string | undefined;
  let shown = 0;
  for (const { call, value } of earlier.filter(({ isError }) => !isError)) {
    const opened = call.name === "search" ? /^\[([^\]]+)\] /.exec(String(value))?.[1] : undefined;
    if (opened) {
      title = opened;
      shown = 0;
    } else if (call.name === "lookup" && fold(String(call.input.keyword)) === fold(keyword)) {
      shown++;
    }
  }
  return { title, shown };
}

/** Ignores case, and full or half width. */
function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase().trim();
}
