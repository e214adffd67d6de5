import { kangaeError } from "../errors.js";
import { type Entry, type EntryBody, FORMAT, type Outcome } from "./entries.js";

const TYPES: Record<Entry["type"], true> = {
  data: true,
  link: true,
  compaction: true,
  "run-start": true,
  "run-resume": true,
  upgrade: true,
  restart: true,
  drift: true,
  fork: true,
  "model-call": true,
  "model-sent": true,
  "tool-call": true,
  "tool-start": true,
  question: true,
  answer: true,
  outcome: true,
  interrupted: true,
  source: true,
  playbook: true,
  feedback: true,
  note: true,
  kept: true,
  hook: true,
  warning: true,
  "run-end": true,
};
const OUTCOMES: Record<Outcome["kind"], true> = { reply: true, tool: true, value: true, error: true, stop: true };

/**
 * Code that reads format 1 skips entries that it does not know, and checks the format only at a `run-start`. So an
 * upgrade is stored as one, and that code refuses the thread, in any store and even if it is already running.
 */
export function storedForm(body: EntryBody): object {
  return body.type === "upgrade" ? { ...body, type: "run-start", isUpgrade: true } : body;
}

export function entryText({ seq: _position, ...entry }: Entry): string {
  return JSON.stringify(storedForm(entry));
}

export function parseEntries(texts: readonly string[], firstSeq = 0): Entry[] {
  return texts.map((text, index) => parseEntry(text, firstSeq + index));
}

/** An entry that is not understood might be a denial, so it is refused rather than skipped. */
export function parseEntry(text: string, seq: number): Entry {
  const entry = Object.assign(readEntry(text, seq), { seq });
  if (entry.type === "run-start" && entry.format > FORMAT) {
    throw tooNew(`This run is in journal format ${entry.format}, and this Kangae reads up to ${FORMAT}`);
  }
  if (
    !Object.hasOwn(TYPES, entry.type) ||
    (entry.type === "outcome" && !Object.hasOwn(OUTCOMES, entry.outcome?.kind))
  ) {
    throw tooNew(`Entry ${seq + 1}, of type ${JSON.stringify(entry.type)}, is not one that this Kangae knows`);
  }
  return entry.type === "run-start" && "isUpgrade" in entry
    ? { type: "upgrade", format: entry.format, at: entry.at, seq }
    : entry;
}

function readEntry(text: string, seq: number): Entry {
  try {
    const entry = JSON.parse(text);
    if (typeof entry.type === "string") return entry;
  } catch {
    // Reported below, together with JSON that is not an entry.
  }
  throw kangaeError(
    "journal_corrupt",
    `Entry ${seq + 1} is not a Kangae journal entry: the data is damaged or foreign.`,
  );
}

function tooNew(cause: string): Error {
  return kangaeError("journal_too_new", `${cause}. Upgrade Kangae to open it.`);
}
