import { kangaeError, type ToolContext } from "@kangae/core";
import { findPlace, partsOf, type Span, type View } from "../documents/view.js";
import { clipValue, firstFew, linesWithin } from "../shared/text.js";
import { type Area, entries, locate, shownPath } from "./area.js";
import { openView } from "./opening.js";

const maxResultLength = 20_000;
const maxNotes = 20;
export const maxListed = 200;

export interface ReadInput {
  path: string;
  place?: string;
  start_line?: number;
  end_line?: number;
  addresses?: boolean;
}

/** The text has no line numbers, because models copy them into edits. */
export async function readRange(
  area: Area,
  input: ReadInput,
  signal: AbortSignal,
  cite: ToolContext["cite"],
): Promise<string> {
  const { path, place, addresses } = input;
  const file = locate(area, path);
  const view = await openView(area, file, { addresses, withHeadings: Boolean(place) }, signal);
  cite({ id: shownPath(area, file) });
  const { lines, notes } = view;
  const remarks = notes.length > 0 ? [`(${firstFew(notes, maxNotes, " ")})`] : [];
  if (lines.length === 0) return ["(The file is empty.)", ...remarks].join("\n");
  const span = place ? findPlace(view, place) : { first: 1, last: lines.length };
  const { start_line = span.first, end_line = start_line > span.last ? lines.length : span.last } = input;
  const wanted = lines.slice(start_line - 1, end_line).map((line) => clipValue(line, maxResultLength));
  if (wanted.length === 0) throw kangaeError("invalid_range", `No lines in that range. Use 1 to ${lines.length}.`);
  const shown = linesWithin(wanted, maxResultLength);
  if (shown.length === lines.length) return [...shown, ...remarks].join("\n");
  const last = start_line + shown.length - 1;
  const next = last < lines.length ? ` For more, use start_line ${last + 1}.` : "";
  const position = `(Lines ${start_line}-${last} of ${lines.length}.${next}${place ? "" : outline(view)})`;
  return [...surroundings(view, { first: start_line, last }), ...shown, position, ...remarks].join("\n");
}

/** Rows from the middle of a table mean nothing without their header, nor without the name of their sheet. */
function surroundings({ lines, sources }: View, { first }: Span): string[] {
  const { section, header, heading } = sources[first - 1] ?? {};
  const isNamed = !section || heading || lines[first - 1] === `## ${section}`;
  return [...(isNamed ? [] : [`(In ${section}.)`]), ...(header ? [`| ${clipValue(header, 2000)} |`] : [])];
}

function outline(view: View): string {
  const names = [...new Set(partsOf(view).map(({ name }) => clipValue(name, 60)))];
  if (names.length < 2) return "";
  const isNumbered = names.every((name) => /^(page|slide) \d+$/.test(name));
  return ` Or give a place: ${isNumbered ? `${names[0]} to ${names.at(-1)}` : firstFew(names, 50)}.`;
}

export async function listFolder(area: Area, { path = "." }: { path?: string }): Promise<string> {
  const listed = await entries(area, locate(area, path));
  const lines = listed.map(({ name, isFolder, size }) => (isFolder ? `${name}/` : `${name} (${size} bytes)`));
  return lines.length > 0 ? shortList(lines, "Use find_files with a pattern.") : "(The folder is empty.)";
}

export function shortList(lines: string[], advice: string): string {
  const shown = linesWithin(lines.slice(0, maxListed), maxResultLength);
  const more = lines.length > shown.length ? [`(Only the first ${shown.length} are shown. ${advice})`] : [];
  return [...shown, ...more].join("\n");
}
