import { type Engine, warn } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import type { Pool } from "../journal/pool.js";
import type { IntendedRequest } from "../journal/requests.js";
import { assistantMessage, textOf, userMessage } from "../messages.js";
import type { Message, TextPart } from "../types/message.js";
import type { ToolSpec } from "../types/model.js";
import type { Generated } from "../types/strategy.js";
import { isObject } from "../values/object.js";
import { estimateRequest } from "../values/tokens.js";
import { unusualIn } from "../values/unusual.js";
import type { ModelFacts } from "./catalogue.js";

// A strategy reports its results whole. When a request is too long for them, the longest lose their middles here, on
// the live path, and the model can read what is missing before it replies.

/** Shares of the window: a request may fill `most`; a longer one comes down to `goal`, of which reports keep `least`. */
const SHARE = { most: 0.75, goal: 0.5, least: 0.25 };
/** Below this an excerpt is little but its pointer, so the reports are set aside as one. */
const LEAST_EXCERPT = 240;
const KEPT_PAGES = 2;

export const READER: ToolSpec = {
  name: "read_set_aside",
  description: "Reads a page of a text that was set aside to save space.",
  inputSchema: {
    type: "object",
    properties: {
      id: { type: "integer" },
      offset: { type: "integer", description: "Character to start from" },
      search: { type: "string", description: "Exact text to go to" },
    },
    required: ["id"],
  },
};

type Report = TextPart & Required<Pick<TextPart, "report">>;

const reportIn = (message: Message): Report | undefined =>
  message.content.find((part): part is Report => part.type === "text" && part.report !== undefined);

export const isReport = (message: Message): boolean => reportIn(message) !== undefined;

/** The messages with their reports brought within the window, and then to `scale` of that; or nothing if they fit. */
export function withinWindow(
  engine: Engine,
  task: Task,
  request: IntendedRequest,
  { facts, scale }: { facts: ModelFacts; scale: number },
): Message[] | undefined {
  const { pool } = engine.thread;
  const reports = unusualIn(request.messages).flatMap((message) => reportIn(message) ?? []);
  if (reports.length === 0) return undefined;

  // What follows the last report is left out, so that the turns of one conversation all see the same excerpts.
  const upToReports = request.messages.slice(0, request.messages.findLastIndex(isReport) + 1);
  const { contextWindow = Infinity } = facts;
  function fullness(messages: readonly Message[]): number {
    const sized = { ...request, messages: [...(request.examples ?? []), ...messages] };
    return engine.context?.fullness?.(sized, facts) ?? estimateRequest(sized) / contextWindow;
  }
  const [full, rest] = [fullness(upToReports), fullness(upToReports.filter((message) => !isReport(message)))];
  const fitting = full <= SHARE.most ? 1 : Math.min(1, Math.max(SHARE.goal - rest, SHARE.least) / (full - rest));

  const quotes = reports.flatMap(({ text, report }) => report.quotes.map(([start, end]) => text.slice(start, end)));
  const length = sum(reports.map(({ text }) => text.length));
  const quoted = sum(quotes.map((text) => text.length));
  const maxTokens = Math.min(...reports.map(({ report }) => report.maxTokens ?? Infinity));
  const tokens = maxTokens < Infinity ? estimateRequest({ messages: quotes.map((text) => userMessage(text)) }) : 0;
  const byWindow = length * fitting * scale - (length - quoted);
  const byOption = tokens > maxTokens ? (quoted * maxTokens) / tokens : quoted;
  if (Math.min(byWindow, byOption) >= quoted) return undefined;

  const room = Math.max(Math.min(byWindow, byOption), 0) + length - quoted;
  let left = 0;
  function excerpt(text: string, most: number): string {
    if (text.length <= most) return text;
    const half = Math.floor((most - LEAST_EXCERPT / 2) / 2);
    const id = pool.put({
      setAside: text,
      page: Math.max(LEAST_EXCERPT, Math.floor(Math.min(room, length * fitting * scale) / 4)),
    });
    const pointer = `[${text.length - 2 * half} characters are set aside. Read them with ${READER.name}, id ${id}, offset ${half}.]`;
    left += text.length - 2 * half;
    return `${text.slice(0, half)}\n${pointer}\n${text.slice(-half)}`.toWellFormed();
  }

  let messages: Message[];
  if (equalShare(quotes, byWindow) >= LEAST_EXCERPT) {
    const most = Math.max(equalShare(quotes, Math.min(byWindow, byOption)), LEAST_EXCERPT);
    messages = request.messages.map((message) =>
      withText(message, (part) => withQuotes(part, (text) => excerpt(text, most))),
    );
  } else {
    const all = excerpt(
      reports.map(({ text }) => text).join("\n\n"),
      Math.max(length * fitting * scale, LEAST_EXCERPT),
    );
    messages = request.messages.flatMap((message, index) => {
      if (index === upToReports.length - 1) return [withText(message, () => all)];
      // A report may share its message with the task, or with images.
      const content = message.content.filter((part) => part !== reportIn(message));
      return !isReport(message) ? [message] : content.length > 0 ? [{ ...message, content } as Message] : [];
    });
  }
  if (left === 0) return undefined;
  const cause = byOption < byWindow ? `the limit of ${maxTokens} tokens` : `the window of ${facts.model}`;
  warn(engine, task, "set_aside", `${left} characters of earlier results were set aside to fit ${cause}.`);
  return messages;
}

function withText(message: Message, change: (part: Report) => string): Message {
  const report = reportIn(message);
  if (!report) return message;
  const content = message.content.map((part) =>
    part === report ? { ...report, text: change(report), report: { quotes: [] }, file: undefined } : part,
  );
  return { ...message, content } as Message;
}

function withQuotes({ text, report }: Report, change: (quote: string) => string): string {
  const pieces = report.quotes.map(
    ([start, end], index) => text.slice(report.quotes[index - 1]?.[1] ?? 0, start) + change(text.slice(start, end)),
  );
  return pieces.join("") + text.slice(report.quotes.at(-1)?.[1] ?? 0);
}

/** The length to which the longest texts must be cut for all of them to take `total`. */
function equalShare(texts: readonly string[], total: number): number {
  const lengths = texts.map(({ length }) => length).sort((a, b) => a - b);
  let left = total;
  for (const [index, length] of lengths.entries()) {
    if (length > left / (lengths.length - index)) return left / (lengths.length - index);
    left -= length;
  }
  return left < 0 ? 0 : Infinity;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The reading so far, with the pages that `reply` asks for; or nothing if it asks for none. */
export function withPages(pool: Pool, reading: readonly Message[], reply: Generated): Message[] | undefined {
  const reads = reply.calls.filter(({ name }) => name === READER.name);
  if (reads.length === 0) return undefined;
  const said = [textOf(reply.message), ...reads.map(({ input }) => `I read ${JSON.stringify(input)}.`)];
  const pages = reads.slice(0, KEPT_PAGES).map(({ input }) => pageOf(pool, input));
  if (reads.length > KEPT_PAGES) pages.push(`[Only ${KEPT_PAGES} pages fit at once. Ask for the others again.]`);
  // The model's own words stay as its notes.
  const earlier = reading.map((message, index) =>
    message.role === "user" && (index < reading.length - 1 || reads.length > 1)
      ? userMessage("[Cleared to save space.]")
      : message,
  );
  return [...earlier, assistantMessage(said.join("\n").trim()), userMessage(pages.join("\n\n"))];
}

/** Finds only what `withinWindow` stored: the id comes from a model, and must not open the rest of the journal. */
function pageOf(pool: Pool, { id, offset = 0, search }: Record<string, unknown>): string {
  const stored = Number.isInteger(Number(id)) && pool.has(Number(id)) ? pool.get(Number(id)) : undefined;
  if (!isObject(stored) || typeof stored.setAside !== "string" || typeof stored.page !== "number") {
    return `[No text was set aside with the id ${JSON.stringify(id)}.]`;
  }
  const { setAside: text, page } = stored;
  const from = Math.min(Math.max(Math.floor(Number(offset)) || 0, 0), text.length);
  const found = search ? text.indexOf(String(search), from) : from;
  if (found < 0) return `[No match from offset ${from}.]`;
  const start = search ? Math.max(from, found - Math.floor(page / 4)) : from;
  const end = Math.min(start + page, text.length);
  return `${text.slice(start, end).toWellFormed()}\n[Characters ${start} to ${end} of ${text.length}.]`;
}
