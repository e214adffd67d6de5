import { kangaeError } from "@kangae/core";
import { serviceUrl, withPath } from "../web/options.js";
import { type Pacer, pacer } from "../web/pace.js";
import { callService, parseJson, USER_AGENT } from "../web/service.js";
import { sentencesOf } from "./sentences.js";

export interface WikipediaOptions {
  /** The edition's subdomain, such as `ja`. Default `en`. */
  language?: string;
  /** Your email address or site, which Wikimedia asks for. Default: KANGAE_CONTACT. Without one, 10 requests a minute. */
  contact?: string;
  /** A mirror that serves `/w/api.php`. Default `https://LANGUAGE.wikipedia.org`. */
  baseURL?: string;
}

export interface Article {
  title: string;
  url: string;
  sentences: string[];
  isDisambiguation: boolean;
}

export interface Wiki {
  article(title: string, signal: AbortSignal): Promise<Article | undefined>;
  similarTitles(text: string, signal: AbortSignal): Promise<string[]>;
}

interface Answer {
  error?: { info?: string };
  query?: {
    pages?: { title: string; extract?: string; pageprops?: { disambiguation?: string } }[];
    search?: { title: string }[];
  };
}

const CACHED_ARTICLES = 50;
const CACHE_MS = 60 * 60 * 1000;

/** Wikimedia counts by client, whatever the language, so all agents in a process share one queue. */
const pacers = new Map<string, Pacer>();

export function openWiki(options: WikipediaOptions): Wiki {
  const { language = "en", contact = process.env.KANGAE_CONTACT, baseURL } = options;
  if (!/^[a-z]{2,12}(-[a-z]+)*$/.test(language)) {
    throw kangaeError("invalid_option", `language must be a Wikipedia code such as en or ja, not "${language}".`);
  }
  if (contact && !/^(?=.*(@|:\/\/))[ -~]+$/.test(contact)) {
    throw kangaeError("invalid_option", "contact must be an email address or a URL, in ASCII.");
  }
  const endpoint = withPath(serviceUrl(baseURL ?? `https://${language}.wikipedia.org`, "baseURL"), "/w/api.php");
  const headers = { "user-agent": `${USER_AGENT}${contact ? ` (${contact})` : ""} Node.js/${process.versions.node}` };
  const client = `${baseURL} ${contact}`;
  const paced = pacers.get(client) ?? pacer("Wikipedia", contact ? 200 : 10);
  pacers.set(client, paced);
  const cache = new Map<string, { article: Article; expires: number }>();

  async function query(parameters: Record<string, string>, signal: AbortSignal): Promise<Answer["query"]> {
    const search = new URLSearchParams({ action: "query", format: "json", formatversion: "2", ...parameters });
    const reply = await paced(() => callService(new URL(`?${search}`, endpoint), { headers, signal }), signal);
    if (reply.status !== 200) {
      const mend = reply.status >= 500 ? "Try again later." : 'Check the "language" and "contact" options.';
      throw kangaeError("wikipedia_failed", `${endpoint.host} answered HTTP ${reply.status}. ${mend}`);
    }
    const { error, query } = parseJson<Answer>(reply, endpoint.host);
    if (error || !query) throw kangaeError("wikipedia_failed", `Wikipedia refused: ${error?.info ?? "no result"}`);
    return query;
  }

  return {
    async article(title: string, signal: AbortSignal): Promise<Article | undefined> {
      const cached = cache.get(title);
      if (cached && cached.expires > Date.now()) return cached.article;
      // No title has these characters, and `|` would ask for several pages.
      if (/[|[\]{}<>\p{Cc}]|^#/u.test(title)) return undefined;
      const wanted = { prop: "extracts|pageprops", ppprop: "disambiguation", explaintext: "1" };
      const page = (await query({ ...wanted, redirects: "1", converttitles: "1", titles: title }, signal))?.pages?.[0];
      if (page?.extract === undefined) return undefined;
      const isDisambiguation = page.pageprops?.disambiguation !== undefined;
      const path = encodeURIComponent(page.title.replaceAll(" ", "_")).replace(/%2F|%3A/g, decodeURIComponent);
      const url = new URL(`../wiki/${path}`, `${endpoint.origin}${endpoint.pathname}`).href;
      const article = { title: page.title, url, sentences: sentencesOf(page.extract), isDisambiguation };
      cache.set(page.title, { article, expires: Date.now() + CACHE_MS });
      if (cache.size > CACHED_ARTICLES) cache.delete(cache.keys().next().value as string);
      return article;
    },
    async similarTitles(text: string, signal: AbortSignal): Promise<string[]> {
      const found = await query({ list: "search", srsearch: text, srlimit: "6", srprop: "" }, signal);
      return (found?.search ?? []).map(({ title }) => title);
    },
  };
}
