import { basename, extname } from "node:path";
import { type Hit, openingsTitledIn, type Store, search } from "./store.js";

/** Among many matches, one that scores below this share of the best only distracts, and costs tokens. */
const weakShare = 0.4;
/** The passages whose mentions of other documents are followed. */
const leading = 2;
const candidates = 20;
const minTitleBytes = 4;

/**
 * The best passages for the keywords. An answer often lies one step further, in a document that those passages name, so
 * the opening of such a document takes the place of a weaker match.
 */
export function bestPassages(store: Store, query: string, limit: number): Hit[] {
  const matches = search(store, query, Math.max(limit, candidates));
  // In a small folder a word that most documents hold scores almost nothing, though it may be the subject.
  const floor = matches.length >= candidates && limit < candidates ? weakShare * (matches[0]?.score ?? 0) : -Infinity;
  const strong = matches.filter(({ score }) => score >= floor);
  const best = strong.slice(0, leading);
  if (limit <= leading) return best.slice(0, limit);

  const mentions = [query, ...best.map(({ text }) => text)].join("\n");
  const place = ({ path }: Hit): number => matches.findIndex((hit) => hit.path === path) + 1 || Infinity;
  const named = openingsTitledIn(store, mentions)
    .filter((hit) => titlesOf(hit).some((title) => mentions.includes(title)))
    .filter(({ path }) => best.every((hit) => hit.path !== path))
    .sort((a, b) => place(a) - place(b) || 0)
    .slice(0, Math.floor(limit / 2));
  const others = strong.slice(leading).filter(({ id }) => named.every((hit) => hit.id !== id));
  return [...best, ...named, ...others].slice(0, limit);
}

/** A document is known by its file's name and by its first heading, without a remark in brackets. */
function titlesOf({ path, text }: Hit): string[] {
  const heading = /^# (.+)/.exec(text)?.[1] ?? "";
  const titles = [basename(path, extname(path)), heading].map((title) => title.replace(/ ?[(（][^(（]*$/, ""));
  return titles.filter((title) => Buffer.byteLength(title) >= minTitleBytes && /\p{L}/u.test(title));
}
