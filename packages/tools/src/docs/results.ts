import { firstFew } from "../shared/text.js";
import type { Library } from "./library.js";
import { type Hit, wholeTable } from "./store.js";

/** How long a table may be, for each passage of the result, to be given whole. */
const tableLengthPerResult = 1000;

/** What the model is shown. */
export function describeResults(hits: Hit[], { store, paths, problems, gaps }: Library, maxResults: number): string {
  // Some of a table's rows pass for all of them, so the best hit's table is given whole if it is not too long.
  const [best] = hits;
  const table = best?.whole ? wholeTable(store, best, maxResults * tableLengthPerResult) : undefined;
  const isWhole = best && table !== undefined && table !== best.text;
  const others = hits.filter(({ path, whole }) => !isWhole || path !== best.path || whole !== best.whole);
  const parts = others.map(describeHit);
  if (isWhole) parts.unshift(`[${best.path}, ${best.whole}]\n${table}`);
  if (parts.length === 0) parts.push(noMatch(paths.filter((path) => !problems.has(path))));
  if (problems.size > 0) parts.push(`Unreadable, so not searched: ${firstFew([...problems.keys()], 5)}`);
  const partial = [...new Set([...hits.map(({ path }) => path), ...gaps.keys()])].filter((path) => gaps.has(path));
  if (partial.length > 0)
    parts.push(
      firstFew(
        partial.map((path) => `Note on ${path}: ${gaps.get(path)}`),
        3,
        "\n",
      ),
    );
  return parts.join("\n\n");
}

function describeHit({ path, place, header, text, whole }: Hit): string {
  const lastRow = (cited: string): string | undefined => /\d+$/.exec(cited)?.[0];
  const isPart = whole && (header || lastRow(place) !== lastRow(whole));
  const extent = isPart && `(Part of the table in ${whole}.)`;
  return [`[${place ? `${path}, ${place}` : path}]`, header, text, extent].filter(Boolean).join("\n");
}

/** The files' names hint at the words and the language to try next. */
function noMatch(paths: string[]): string {
  if (paths.length === 0) return "The folder has no readable documents.";
  return `No match. Try other words, in the documents' language. Files: ${firstFew(paths, 8)}`;
}
