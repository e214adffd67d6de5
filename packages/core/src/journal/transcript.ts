import type { Message, ToolMessage } from "../types/message.js";
import type { Decision, Resolution } from "../types/result.js";
import { describeCalls, describeEnds } from "./describe-calls.js";
import type { EntryOf } from "./entries.js";
import { clearanceId, flowsAround, isInsideTool, isUnder, pathOf, WHOLE_RUN } from "./ids.js";
import type { Pool } from "./pool.js";
import { lastAnswer, type RunLog } from "./run-log.js";
import { errorMessage, MAY_HAVE_HAPPENED, writeResults, writesUnder } from "./writes.js";

type Call = EntryOf<"tool-call">;

const CALL_AGAIN =
  "What this call set up has been lost. If its tool is on offer, make exactly this call again first: nothing will be written twice.";

/**
 * The tool calls under `path` as a valid conversation, each with exactly one result.
 * It stands in for the messages that a strategy would have returned, had it not been stopped.
 */
export function toolTranscript(pool: Pool, run: RunLog, path: string): Message[] {
  return callsUnder(run, path).flatMap((entry) => exchange(entry, resultMessage(pool, run, entry)));
}

/** The same for a strategy that starts again with `tools`, and can still make the calls that are open. */
export function restartTranscript(pool: Pool, run: RunLog, tools: ReadonlyMap<string, unknown>): Message[] {
  return callsUnder(run, WHOLE_RUN).flatMap((entry) => {
    if (!run.outcomes.has(entry.id)) return exchange(entry, unfinishedMessage(pool, run, entry));
    const result = resultMessage(pool, run, entry);
    // A strategy's own flows keep its state, as Agent Script's do its variables, and that state has gone with it.
    const keptState = run.outcomes.has(clearanceId(entry.id)) && !entry.isAgent && !tools.has(entry.call.name);
    const content =
      keptState && !result.isError ? [...result.content, { type: "text" as const, text: CALL_AGAIN }] : result.content;
    return exchange(entry, { ...result, content });
  });
}

/**
 * `messages`, led by each write under `path` that they do not show, so that whoever reads them next knows of it. A write
 * inside a flow is shown by the flow's call, unless that is none of `tools` but a device of the strategy's own.
 */
export function withWrites(
  pool: Pool,
  run: RunLog,
  { path, tools, upTo }: { path: string; tools: ReadonlyMap<string, unknown>; upTo?: number },
  messages: readonly Message[],
): readonly Message[] {
  const ids = new Set(writesUnder(pool, run, path, upTo).map(({ id }) => flowsAround(id, path)[0] ?? id));
  if (ids.size === 0) return messages;
  const shown = new Set(messages.flatMap((message) => (message.role === "tool" ? [message.callId] : [])));
  const missing = [...ids].flatMap((id) => {
    const entry = run.calls.get(id);
    if (entry?.type !== "tool-call" || shown.has(entry.call.id)) return [];
    if (!run.writeIds.has(id) && !entry.isAgent && !entry.isProgram && !tools.has(entry.call.name)) return [];
    if ((run.outcomes.get(id)?.seq ?? Infinity) > (upTo ?? Infinity)) return [];
    return exchange(entry, resultMessage(pool, run, entry));
  });
  return [...missing, ...messages];
}

export function interruptedMessage(pool: Pool, run: RunLog, { id, call }: Call): ToolMessage {
  if (run.toolStarts.has(id)) return errorMessage(call, `Interrupted while running. ${MAY_HAVE_HAPPENED}`);
  const decision = lastAnswer<Decision>(run, id, "approval");
  if (decision?.approve === false) return errorMessage(call, denialText(decision));
  return errorMessage(call, lines("Interrupted before it gave a result.", writesInside(pool, run, id)));
}

/** What a flow tool has written, in words for the model that called it. Empty if it has written nothing. */
export function writesInside(pool: Pool, run: RunLog, id: string): string {
  // Its own id is no flow around its calls, so the view is taken from the scope that called it.
  const ids = new Set(writesUnder(pool, run, id).map(({ call }) => call));
  const writes = ids.size > 0 ? writeResults(pool, run, pathOf(id)).filter(({ call }) => ids.has(call)) : [];
  if (writes.length === 0) return "";
  const entry = run.calls.get(id);
  const isProgram = entry?.type === "tool-call" && entry.isProgram;
  // This goes into a tool's result, where one that was too long stays a preview.
  const previewed = writes.map((write) => ({ ...write, whole: undefined }));
  return `It made these calls that change things:\n${isProgram ? describeEnds(previewed) : describeCalls(previewed)}`;
}

function unfinishedMessage(pool: Pool, run: RunLog, entry: Call): ToolMessage {
  const { id, call } = entry;
  const decision = lastAnswer<Decision>(run, id, "approval");
  const mayRetry = lastAnswer<Resolution>(run, id, "unknown-outcome")?.action === "retry";
  if (run.toolStarts.has(id) && !mayRetry) return interruptedMessage(pool, run, entry);
  if (decision?.approve === false) return errorMessage(call, denialText(decision));
  const isApprovedInside = [...run.questionsOf.keys()].some(
    (inner) => isUnder(inner, id) && !run.outcomes.has(inner) && lastAnswer<Decision>(run, inner, "approval")?.approve,
  );
  const advice =
    decision || mayRetry || isApprovedInside
      ? "The person approved this call, and it has not run yet. Make exactly this call again to run it."
      : "This call has not finished. If it is still needed, make exactly this call again.";
  return errorMessage(call, lines(advice, writesInside(pool, run, id)));
}

export function denialText({ reason }: Decision): string {
  return `The person denied this call${reason ? `: ${reason}` : "."}`;
}

/** Without a call that only took over another or repeated its result, either of which would read as a second write. */
function callsUnder(run: RunLog, path: string): Call[] {
  function isEcho(id: string): boolean {
    const outcome = run.outcomes.get(id)?.outcome;
    const reused = outcome?.kind === "tool" ? outcome.reused : undefined;
    return run.continued.has(id) || (reused !== undefined && isUnder(reused, path) && !isInsideTool(reused, path));
  }
  return [...run.calls.values()].flatMap((entry) =>
    entry.type === "tool-call" && isUnder(entry.id, path) && !isInsideTool(entry.id, path) && !isEcho(entry.id)
      ? [entry]
      : [],
  );
}

function resultMessage(pool: Pool, run: RunLog, entry: Call): ToolMessage {
  const outcome = run.outcomes.get(entry.id)?.outcome;
  return outcome?.kind === "tool" ? pool.get<ToolMessage>(outcome.message) : interruptedMessage(pool, run, entry);
}

function exchange({ call }: Call, result: ToolMessage): Message[] {
  return [{ role: "assistant", content: [call] }, result];
}

function lines(...texts: string[]): string {
  return texts.filter(Boolean).join("\n");
}
