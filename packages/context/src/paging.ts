import { type Tool, tool } from "@kangae/core";
import { sliceWhole } from "@kangae/core/helpers";
import { fitsIn, head } from "./text.js";

/** Characters shown on each side of a match in a long line. */
const reach = 160;

/** What a page spends on saying where it is and how to go on. */
const captionTokens = 50;

const mostPreviewTokens = 1000;

/** A preview's first line. It outlives the rest, so that a cleared result can still be read. */
export function pointerIn(text: string): string | undefined {
  return /\[Result \d+ has \d+ characters\. [^\]\n]{1,80}\]/.exec(text.slice(0, 200))?.[0];
}

/** `read_result`, unless the agent has a tool of that name. */
export function pagingToolName(taken: readonly string[]): string {
  let name = "read_result";
  for (let count = 2; taken.includes(name); count++) name = `read_result_${count}`;
  return name;
}

export function previewOf(text: string, id: number, resultTokens: number, toolName: string): string {
  const start = head(text, Math.min(resultTokens / 2, mostPreviewTokens));
  const pointer = `[Result ${id} has ${text.length} characters. Search or read it with ${toolName}, id ${id}.]`;
  return `${pointer}\n${start}\n[The rest starts at offset ${start.length}.]`;
}

export interface PageRequest {
  id: number;
  search?: string;
  offset?: number;
}

/** One object for every run, so that it is compiled once. */
const pageSchema = {
  type: "object",
  properties: {
    id: { type: "integer", description: "The result's id" },
    search: { type: "string", maxLength: 200, description: "Exact text to find; omit to read a page" },
    offset: { type: "integer", minimum: 0, description: "Character to start from" },
  },
  required: ["id"],
  additionalProperties: false,
};

export function pagingTool(name: string, execute: (request: PageRequest) => string): Tool<PageRequest> {
  return tool<PageRequest>({
    name,
    description: "Search or read a tool result that was too long to show whole.",
    effect: "read",
    input: pageSchema,
    execute,
  });
}

/** A page of `text`, or the matches in it, in about `tokens`. */
export function readPage(text: string, { search, offset = 0 }: PageRequest, tokens: number): string {
  if (offset >= text.length) throw new Error(`Offset ${offset} is past the end: there are ${text.length} characters.`);
  const room = Math.max(tokens - captionTokens, captionTokens);
  if (search) return findMatches(text, search, offset, room);

  const rest = sliceWhole(text, offset);
  const page = head(rest, room);
  const start = text.length - rest.length;
  const end = start + page.length;
  const next = end < text.length ? `Continue at offset ${end}.` : "That is the end.";
  return `${page}\n[Characters ${start} to ${end} of ${text.length}. ${next}]`;
}

function findMatches(text: string, search: string, offset: number, tokens: number): string {
  const pattern = new RegExp(search.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "giu");
  pattern.lastIndex = offset;
  let found = "";
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const matchEnd = match.index + match[0].length;
    // Narrow enough for one match to fit a page, even in Japanese.
    const width = Math.min(reach, Math.floor(tokens / 4));
    const before =
      sliceWhole(text, match.index - width, match.index)
        .split("\n")
        .at(-1) ?? "";
    const after = sliceWhole(text, matchEnd, matchEnd + width).split("\n")[0] ?? "";
    const line = `[offset ${match.index - before.length}] ${before}${match[0]}${after}\n`;
    if (found && !fitsIn(found + line, tokens)) return `${found}[More matches: search again at offset ${match.index}.]`;
    found += line;
    // Skips matches that this line shows in full.
    pattern.lastIndex = Math.max(matchEnd, matchEnd + after.length - match[0].length);
  }
  if (found) return `${found}[No more matches. Read at an offset to see more round it.]`;
  return `[No match from offset ${offset}. The search is for exact text, in any case: try a shorter one.]`;
}
