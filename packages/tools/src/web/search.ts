import { type ActionTool, checkOptions, kangaeError, option, type ToolContext } from "@kangae/core";
import { argumentsSchema } from "../shared/options.js";
import { serviceUrl } from "./options.js";
import { pacer } from "./pace.js";
import { type Found, type Provider, providers } from "./providers.js";
import { callService, parseJson, USER_AGENT } from "./service.js";

export interface WebSearchOptions {
  /** Default: the first whose variable is set, of SEARXNG_URL, BRAVE_API_KEY and TAVILY_API_KEY. */
  provider?: "searxng" | "brave" | "tavily";
  /** SearXNG's address, or a gateway in front of the named provider. */
  baseURL?: string;
  /** The environment variable that holds the key, if not the usual one. */
  keyVariable?: string;
  /** Up to 20. Default 5. */
  results?: number;
}

type Hit = { title: string; url: string; snippet: string };

/** The `web_search` tool. */
export function webSearch(options: WebSearchOptions = {}): ActionTool<{ query: string }> {
  checkOptions("web_search", options, {
    provider: option.oneOf(...Object.keys(providers)),
    baseURL: option.text,
    keyVariable: option.text,
    results: option.integer(1, 20),
  });
  const provider = chooseProvider(options);
  const needsKey = provider !== providers.searxng;
  const address = options.baseURL ?? provider.baseURL ?? process.env[provider.variable] ?? "";
  const baseURL = serviceUrl(address, needsKey ? "baseURL" : `baseURL or ${provider.variable}`);
  const keyVariable = options.keyVariable ?? provider.variable;
  const count = options.results ?? 5;
  const paced = pacer(provider.label, 600);

  return {
    name: "web_search",
    description: "Search the web. Returns the title, address and a snippet of each result.",
    input: argumentsSchema({ query: { type: "string", minLength: 1, maxLength: 400 } }),
    effect: "read",
    timeoutMs: 90_000,
    async execute({ query }: { query: string }, { signal, cite }: ToolContext): Promise<Hit[] | string> {
      const key = needsKey ? process.env[keyVariable]?.trim() : "";
      if (key === undefined) throw kangaeError("missing_key", `${provider.label} needs a key in ${keyVariable}.`);
      const { url, headers, ...init } = provider.request({ text: query, count, baseURL, key });
      const allHeaders = { accept: "application/json", "user-agent": USER_AGENT, ...headers };
      const reply = await paced(() => callService(url, { ...init, headers: allHeaders, signal }), signal);
      if (reply.status !== 200) {
        const mend = advice(reply.status, needsKey ? keyVariable : undefined);
        throw kangaeError("search_failed", `${provider.label} answered HTTP ${reply.status}. ${mend}`);
      }
      const hits = await readHits(parseJson<Found>(reply, provider.label), count, provider);
      for (const { title, url } of hits) cite({ id: url, title, url });
      return hits.length > 0 ? hits : "Nothing was found. Try other words.";
    },
  };
}

function chooseProvider(options: WebSearchOptions): Provider {
  // An address alone must never be sent whichever key happens to be in the environment.
  const name = options.provider ?? (options.baseURL ? "searxng" : undefined);
  if (name !== undefined) return providers[name];
  const configured = Object.values(providers).find(({ variable }) => process.env[variable]);
  if (configured) return configured;
  throw kangaeError("no_search_provider", "web_search needs SEARXNG_URL, BRAVE_API_KEY or TAVILY_API_KEY to be set.");
}

function advice(status: number, keyVariable: string | undefined): string {
  if (status === 403 && !keyVariable) return "Add json to search.formats in its settings.yml.";
  if ([401, 403, 422].includes(status) && keyVariable) return `Check the key in ${keyVariable}.`;
  if ([402, 432, 433].includes(status)) return "The plan's quota is used up.";
  return status < 500 ? "Check the query and the service's address." : "Try again later.";
}

async function readHits(found: Found, count: number, provider: Provider): Promise<Hit[]> {
  const results = found.web?.results ?? found.results ?? [];
  if (results.length === 0 && found.unresponsive_engines?.length) {
    throw kangaeError(
      "search_failed",
      "SearXNG found nothing, but some of its engines did not answer. Try again later.",
    );
  }
  // Brave's titles and snippets are HTML.
  const { DomUtils, parseDocument } = await import("htmlparser2");
  const plain = (text: string): string =>
    provider === providers.brave ? DomUtils.textContent(parseDocument(text)) : text;
  const brief = (text: string | undefined): string =>
    plain(text ?? "")
      .slice(0, 1000)
      .toWellFormed()
      .trim();
  return results
    .flatMap(({ title, url, content, description }) =>
      url ? { title: brief(title), url, snippet: brief(content ?? description) } : [],
    )
    .slice(0, count);
}
