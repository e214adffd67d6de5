import type { RecordedEvent, RecordedEventBody } from "../types/event.js";
import type { JsonObject } from "../types/json.js";
import type { AssistantMessage, ToolMessage } from "../types/message.js";
import type { Entry, EntryOf, ToolOutcome } from "./entries.js";
import { pathOf } from "./ids.js";
import { playbookNote } from "./playbook.js";
import type { Pool } from "./pool.js";
import { questionOf, type RunLog, resultOf } from "./run-log.js";
import { resultText, valueFromText } from "./tool-results.js";
import { interruptedMessage } from "./transcript.js";

const MAX_VALUE_LENGTH = 1_000_000;

/** The entry as listeners and viewers see it, or nothing for bookkeeping. `run` must include the entry. */
export function eventOf(pool: Pool, run: RunLog, entry: Entry, showsHeld = false): RecordedEvent | undefined {
  const whole = bodyOf(pool, run, entry);
  const body = whole && !showsHeld && isHeld(entry) ? withoutModelText(whole) : whole;
  return body && { ...body, seq: entry.seq, at: entry.at };
}

function isHeld(entry: Entry): boolean | undefined {
  if (entry.type === "note") return entry.isHeld;
  return entry.type === "outcome" && entry.outcome.kind === "reply" && entry.outcome.isHeld;
}

/** A strategy's notes quote its model's thoughts, plans and drafts, so they are left out whole. */
function withoutModelText(body: RecordedEventBody): RecordedEventBody | undefined {
  if (body.type !== "model-result") return undefined;
  const content = body.message?.content.filter(({ type }) => type === "tool-call") ?? [];
  return { ...body, message: { role: "assistant", content } };
}

function bodyOf(pool: Pool, run: RunLog, entry: Entry): RecordedEventBody | undefined {
  switch (entry.type) {
    case "run-start":
    case "run-resume":
      return { type: entry.type, runId: run.start.runId, threadId: run.start.threadId };
    case "model-call": {
      const { id, model, label, final } = entry;
      return { type: "model-call", ...callPlace(run, id), model, label, ...(final && { final }) };
    }
    case "tool-call": {
      const { id, call, isProgram, continues } = entry;
      const caller = run.calls.get(pathOf(id));
      const inProgram = caller?.type === "tool-call" && caller.isProgram;
      const marks = {
        ...(isProgram && { isProgram }),
        ...(inProgram && { inProgram }),
        ...(continues && { continues }),
      };
      return {
        type: "tool-call",
        ...callPlace(run, id),
        callId: call.id,
        name: call.name,
        input: call.input,
        ...marks,
      };
    }
    case "outcome":
      return outcomeBody(pool, run, entry);
    case "interrupted":
      return interruptedBody(pool, run, entry.id);
    case "drift":
      return { type: "drift", id: entry.id, path: pathOf(entry.id), description: entry.description };
    case "restart":
      return { type: "restart", path: entry.path, reason: entry.reason };
    case "hook": {
      const { id, hook, decision, reason, input } = entry;
      const details = { ...(reason !== undefined && { reason }), ...(input !== undefined && { input }) };
      return { type: "hook", id, path: pathOf(id), hook, decision, ...details };
    }
    case "source":
      return { type: "source", id: entry.id, path: pathOf(entry.id), source: entry.source };
    case "note":
      return { type: "note", path: pathOf(entry.id), name: entry.name, data: entry.data };
    case "playbook":
      return { type: "note", path: pathOf(entry.id), name: "playbook", data: playbookNote(pool, entry) };
    case "question": {
      const schema = entry.schema && { schema: pool.get<JsonObject>(entry.schema) };
      return { type: "question", id: entry.id, question: questionOf(run, entry), ...schema };
    }
    case "answer":
      return { type: "answer", questionId: entry.questionId, value: entry.value, ...actorOf(entry) };
    case "compaction":
      return { type: "compaction", id: entry.id, path: pathOf(entry.id), description: entry.description };
    case "warning":
      return { type: "warning", path: pathOf(entry.id), code: entry.code, message: entry.message };
    case "run-end": {
      const { final, failedIn } = entry;
      const marks = { ...(final && { final }), ...(failedIn && { failedIn }) };
      return { type: "result", result: resultOf(run, entry), ...actorOf(entry), ...marks };
    }
    default:
      return undefined;
  }
}

function actorOf({ actor }: { actor?: string }): { actor?: string } {
  return actor === undefined ? {} : { actor };
}

function callPlace(run: RunLog, id: string): { id: string; path: string; step: number } {
  return { id, path: pathOf(id), step: run.calls.get(id)?.step ?? 0 };
}

function outcomeBody(pool: Pool, run: RunLog, { id, outcome }: EntryOf<"outcome">): RecordedEventBody | undefined {
  const place = { id, path: pathOf(id) };
  const started = run.calls.get(id)?.type;
  switch (outcome.kind) {
    case "reply":
      return {
        type: "model-result",
        ...place,
        message: pool.get<AssistantMessage>(outcome.message),
        usage: outcome.usage,
      };
    case "tool": {
      const { form } = outcome;
      const text = form === "json" ? resultText(pool, outcome) : undefined;
      const value = text !== undefined && text.length <= MAX_VALUE_LENGTH && { value: valueFromText(text, form) };
      const message = pool.get<ToolMessage>(outcome.message);
      return { type: "tool-result", ...place, message, ...value, ...marksOf(outcome) };
    }
    case "error":
      return started === "model-call" ? { type: "model-result", ...place, error: outcome.error } : undefined;
    case "stop":
      return { type: "limit", path: outcome.path, reason: outcome.reason };
    default:
      return undefined;
  }
}

function marksOf({ denied, uncertain, reused, setAside }: ToolOutcome): object {
  return {
    ...(denied && { denied }),
    ...(uncertain && { uncertain }),
    ...(reused && { reused: true }),
    ...(setAside && { isPreview: true }),
  };
}

function interruptedBody(pool: Pool, run: RunLog, id: string): RecordedEventBody | undefined {
  const entry = run.calls.get(id);
  if (entry?.type !== "tool-call") return undefined;
  const denied = run.denials.includes(id) && !run.toolStarts.has(id);
  const marks = { interrupted: true, ...(denied && { denied }), ...(run.doubts.has(id) && { uncertain: true }) };
  return { type: "tool-result", id, path: pathOf(id), message: interruptedMessage(pool, run, entry), ...marks };
}
