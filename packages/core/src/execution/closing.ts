import type { Engine } from "../engine/engine.js";
import { createScope, nextId, type Scope, untilStopped } from "../engine/scope.js";
import { isModelFault } from "../errors.js";
import type { FinalOutput } from "../hooks/answer.js";
import { describeCalls } from "../journal/describe-calls.js";
import { isInsideTool, isUnder } from "../journal/ids.js";
import { toolTranscript } from "../journal/transcript.js";
import { writeResults } from "../journal/writes.js";
import { assistantMessage, textOf, userMessage } from "../messages.js";
import { generate } from "../model/generate.js";
import { reportMessage } from "../report.js";
import type { Message } from "../types/message.js";
import type { StopReason } from "../types/result.js";
import type { Schema } from "../types/schema.js";
import type { Generated, GenerateRequest, StrategyInput } from "../types/strategy.js";
import { AS_JSON, compileOutputSchema, readOutput } from "../values/output.js";
import { clip } from "../values/text.js";

const ANSWER_NOW =
  "There is no time for more tools or steps. Answer my request now, in the language I used, from what you have so far. If something is still unknown or not done, say so.";

/** Answers for a strategy that the engine stopped, from what the journal holds of its work. It works for any strategy. */
export async function bestEffortAnswer(
  engine: Engine,
  scope: Scope,
  input: StrategyInput,
  stopReason: StopReason,
  output?: Schema,
): Promise<FinalOutput> {
  const transcript = toolTranscript(engine.thread.pool, engine.log, scope.path);
  const drafts = draftsOf(engine, scope.path);
  function answerFrom(heading: string, shown: string[]): Promise<Awaited<ReturnType<typeof lastCall>> | undefined> {
    const request = reportMessage(`${heading}:\n${shown.join("\n")}\n\n${ANSWER_NOW}`, shown);
    const messages = [...input.messages, ...transcript, shown.length > 0 ? request : userMessage(ANSWER_NOW)];
    return lastCall(engine, scope, { messages, output, label: "best-effort answer", final: true }).catch((error) => {
      if (isModelFault(error)) return undefined;
      throw error;
    });
  }
  let reply = await answerFrom("Your working so far", drafts);
  // What the limit kept back may not pay for every draft.
  if (reply && "stopped" in reply && ["tokens", "usd"].includes(reply.stopped) && drafts.length > 1) {
    reply = await answerFrom("The last part of your working", drafts.slice(-1));
  }
  const generated = reply && "text" in reply ? reply : undefined;
  const answer = generated?.text.trim() || unansweredReport(engine, scope, { stopReason, transcript, drafts });
  const closing = { answer, messages: [...transcript, assistantMessage(answer)], state: input.state, stopReason };
  return output ? { ...closing, output: generated?.output } : closing;
}

/** Adds the typed value. An answer that already is valid JSON costs no further call. */
export async function withTypedOutput(
  engine: Engine,
  scope: Scope,
  input: StrategyInput,
  answered: FinalOutput,
  output: Schema,
): Promise<FinalOutput> {
  const isJson = /^\s*(?:```(?:json)?\s*)?[[{]/.test(answered.answer);
  const read = await engine.driver.hold(readOutput(answered.answer, compileOutputSchema(output)));
  if (isJson && read.problem === undefined) return { ...answered, output: read.value };

  const request = isJson ? `That JSON cannot be used: ${read.problem}. ${AS_JSON}` : AS_JSON;
  const messages = [...input.messages, ...answered.messages, userMessage(request)];
  const reply = await lastCall(engine, scope, { messages, output, label: "typed answer" });
  if ("stopped" in reply) return { ...answered, stopReason: reply.stopped };
  return { ...answered, answer: isJson ? reply.text : answered.answer, output: reply.output };
}

/** A call in a scope beside the stopped one, which may spend what that scope's own limits kept back. */
function lastCall(
  engine: Engine,
  scope: Scope,
  request: GenerateRequest & { output?: Schema },
): Promise<(Generated & { output?: unknown }) | { stopped: StopReason }> {
  const closes = scope.settings.budgets.find(({ path }) => path === scope.path);
  const closing = createScope(nextId(scope, "closing"), scope.chain.slice(1), { ...scope.settings, closes });
  // Some providers refuse a history of tool calls unless tools are listed.
  const hasCalls = request.messages.some(({ role }) => role === "tool");
  const tools = hasCalls ? [...scope.settings.tools.values()].map(({ spec }) => spec) : undefined;
  return untilStopped(closing, () => generate(engine, closing, { ...request, tools, toolChoice: "none" }));
}

function draftsOf({ log, thread, driver }: Engine, path: string): string[] {
  const texts = log.deliveries.flatMap(({ id, seq, outcome }) => {
    const isOwn = isUnder(id, path) && !isInsideTool(id, path) && seq <= driver.deliveredSeq;
    return isOwn && outcome.kind === "reply" ? [textOf(thread.pool.get<Message>(outcome.message)).trim()] : [];
  });
  return [...new Set(texts.filter(Boolean))];
}

/** For when not even the last call can be made, or it says nothing. */
function unansweredReport(
  { thread, log, driver }: Engine,
  { path }: Scope,
  { stopReason, transcript, drafts }: { stopReason: StopReason; transcript: Message[]; drafts: string[] },
): string {
  const writes = writeResults(thread.pool, log, path, driver.deliveredSeq);
  const written = new Set(writes.map(({ call }) => call.id));
  const results = transcript.flatMap((message) =>
    message.role === "tool" && !written.has(message.callId) ? [`${message.name}: ${clip(textOf(message), 400)}`] : [],
  );
  const latest = [...results.slice(-3), ...drafts.slice(-1)];
  return [
    `Stopped (${stopReason}) before an answer was ready.`,
    ...(writes.length > 0 ? ["Calls that change things:", describeCalls(writes)] : []),
    ...(latest.length > 0 ? ["So far:", ...latest] : []),
  ].join("\n");
}
