import { kangaeError } from "../errors.js";
import { isFile, isPinned, textOf } from "../messages.js";
import type { Message } from "../types/message.js";
import type { Source } from "../types/result.js";
import { clip } from "../values/text.js";
import type { RunLog } from "./run-log.js";
import type { Thread } from "./thread.js";
import { resultText } from "./tool-results.js";
import { ownMessages } from "./turns.js";

const MAX_SOURCES = 1000;
const MAX_LENGTH = 4000;
const MAX_TITLE_LENGTH = 300;
/** How many of the names in an answer are looked for. */
const MAX_NAMES = 100;

/** A web address, or the name of a document. It is tried on each word, so that it takes linear time. */
const CITATION = /https?:\/\/[!-~]+|^.*?[^./]\.(?:md|txt|pdf|docx?|xlsx?|pptx?|csv|html?)(?![a-z\d])/i;
const WORD = /[^\s<>"'`*|,;()[\]{}（）「」『』【】〔〕“”、。：]+/g;

/** What a tool gave to `cite`, as it is stored. */
export function checkSource(source: Source): Source {
  const { id, title, url } = Object(source) as Source;
  if (typeof id !== "string" || !id.trim() || typeof (title ?? "") !== "string" || typeof (url ?? "") !== "string") {
    throw kangaeError("invalid_source", "cite takes { id, title?, url? }, each of them text.");
  }
  // An interface will make a link of it, and the address may have come from a page.
  const isLink = url && url.length <= MAX_LENGTH && /^https?:\/\//i.test(url);
  return { id: clip(id, MAX_LENGTH), ...(title && { title: clip(title, MAX_TITLE_LENGTH) }), ...(isLink && { url }) };
}

/** Records those that are new to the run. */
export function recordSources(thread: Thread, log: RunLog, id: string, sources: readonly Source[]): void {
  for (const source of sources) {
    if (log.sources.has(source.id)) continue;
    if (log.sources.size >= MAX_SOURCES) return;
    thread.record({ type: "source", id, source });
    if (log.sources.size < MAX_SOURCES) continue;
    const message = `The run has ${MAX_SOURCES} sources, which is the limit. Later ones are not listed.`;
    thread.record({ type: "warning", id, code: "too_many_sources", message });
  }
}

/** The documents and addresses that the answer names, and that no source, tool result, file or instruction of the thread does. */
export function unreadIn(answer: string, thread: Thread, instructions = ""): string[] {
  const named = (answer.match(WORD) ?? []).flatMap(
    (word) => CITATION.exec(word.slice(0, MAX_LENGTH))?.[0].replace(/[.:!?/]{1,5}$/, "") ?? [],
  );
  if (named.length === 0) return [];

  const { runs, pool } = thread;
  const sources = runs.flatMap((run) => [...run.sources.values()]);
  // A fork, or a history that was handed in, has results that no run of this thread made.
  const given = pool.getList(runs[0]?.start.messages ?? 0).filter(isEvidence);
  const results = runs.flatMap((run) =>
    [...run.outcomes.values()].flatMap(({ id, outcome }) => {
      const entry = run.calls.get(id);
      if (outcome.kind !== "tool" || entry?.type !== "tool-call") return [];
      // An agent's answer is a model's text too.
      if (entry.isAgent || !isEvidence(pool.get<Message>(outcome.message))) return [];
      return [resultText(pool, outcome), run.writeIds.has(id) ? JSON.stringify(entry.call.input) : ""];
    }),
  );
  const known = fold(
    [
      instructions,
      ...sources.flatMap(({ id, url = "" }) => [id, url]),
      ...given.map(textOf),
      ...runs.flatMap((run) =>
        ownMessages(thread, run)
          .filter((message) => isFile(message) || isPinned(message))
          .map(textOf),
      ),
      ...results,
    ].join("\n"),
  );
  return [...new Set(named)]
    .slice(0, MAX_NAMES)
    .filter((name) => !endings(fold(name).replace(/#.*/, "")).some((ending) => holdsWhole(known, ending)))
    .map((name) => clip(name, MAX_TITLE_LENGTH));
}

/** `policy.md` is not in `old-policy.md`. The exception is a line break in JSON, which is written with a letter. */
function holdsWhole(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const before = text.slice(Math.max(0, at - 2), at);
    if ((before === "\\n" || !/[\w-]$/.test(before)) && !/[\w-]/.test(text.charAt(at + name.length))) return true;
  }
  return false;
}

function isEvidence(message: Message): boolean {
  return message.role === "tool" && !message.isError;
}

/** Japanese has no spaces, so the real name may begin after a particle or a colon. */
function endings(name: string): string[] {
  const starts = [...name.matchAll(/[はがをにでのともり](?=.+\.\w+$)|:(?!\/\/)/g)].slice(-8);
  return [name, ...starts.map(({ index }) => name.slice(index + 1))];
}

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
