import { expectModelCall } from "../engine/budget.js";
import { closedToNewWork, type Engine, warn } from "../engine/engine.js";
import { nextId, type Scope } from "../engine/scope.js";
import type { Guide } from "../engine/scope-parts.js";
import type { Task } from "../engine/task.js";
import { errorInfo, hasCode, kangaeError } from "../errors.js";
import type { Outcome, StoredRequest } from "../journal/entries.js";
import { isInsideTool, WHOLE_RUN } from "../journal/ids.js";
import { type IntendedRequest, storeRequest } from "../journal/requests.js";
import { assistantMessage, textOf, userMessage } from "../messages.js";
import { guidanceFor, isRecordedPlaybook, NO_GUIDANCE } from "../playbook/guide.js";
import type { AssistantMessage, Message, ToolCall } from "../types/message.js";
import type { Model } from "../types/model.js";
import type { Schema } from "../types/schema.js";
import type { Generated, GenerateRequest } from "../types/strategy.js";
import { viaJson } from "../values/json.js";
import { compileOutputSchema, outputSchemaOf, readOutput } from "../values/output.js";
import { clip } from "../values/text.js";
import { unusualIn } from "../values/unusual.js";
import { adaptRequest } from "./adapt.js";
import { callModel } from "./call-model.js";
import { factsOf, learnWindow, modelName } from "./catalogue.js";
import { matchesRecorded } from "./drift.js";
import { fitRequest } from "./fit.js";
import { firstCalls } from "./guidance/first-calls.js";
import { askingForCall, missedCall } from "./guidance/missed-call.js";
import { withOverviews } from "./guidance/overviews.js";
import { steer } from "./guidance/steer.js";
import { withReadablePdfs } from "./pdfs.js";
import { isOutage } from "./retry.js";
import { isReport, READER, withinWindow, withPages } from "./set-aside.js";

const MAX_REPAIRS = 2;
const MAX_READS = 20;
/** Reports are halved after each overflow, since a window may be unknown or a count too low. */
const MAX_HALVINGS = 6;

interface Intent extends Pick<GenerateRequest, "label" | "cut" | "final"> {
  request: IntendedRequest;
  model: Model;
  mayRead?: boolean;
  /** It follows a reply that wrote out a call and made none. */
  isSecondTry?: boolean;
  guide?: Guide;
}

export async function generate(
  engine: Engine,
  scope: Scope,
  { output, model: role, label, cut, final, ...rest }: GenerateRequest & { output?: Schema },
): Promise<Generated & { output?: unknown }> {
  if (!rest.messages?.length || rest.messages.at(-1)?.role === "assistant") {
    throw kangaeError("invalid_request", "A request needs messages, and the last must be the user's or a tool result.");
  }
  const { instructions, models } = scope.settings;
  const model = (role && Object.hasOwn(models, role) && models[role]) || scope.settings.model;
  // The list is copied because the strategy may go on adding to it while this call waits.
  const request = {
    ...rest,
    messages: [...rest.messages],
    system: [instructions, rest.system].filter(Boolean).join("\n\n"),
  };
  const mayAnswer = (final && !scope.settings.isDraft && !isInsideTool(`${scope.path}/`, WHOLE_RUN)) || undefined;
  // A playbook is for the calls that act and plan, and not for those that judge an answer or restate it as JSON.
  const guide = role === "judge" || label === "typed answer" ? undefined : scope.settings.guide;
  if (!output) return generateReading(engine, scope, { request, model, label, cut, final: mayAnswer, guide });

  const schema = compileOutputSchema(output);
  const typed = { ...request, outputSchema: outputSchemaOf(schema), toolChoice: "none" as const };
  for (let repairs = 0; ; repairs++) {
    const reply = await generateReading(engine, scope, { request: typed, model, label, guide });
    const read = reply.truncated
      ? { problem: "it was cut off by the output limit, so it must be shorter" }
      : await engine.driver.hold(readOutput(reply.text, schema));
    if (read.problem === undefined) return { ...reply, output: read.value };
    if (repairs === MAX_REPAIRS) {
      throw kangaeError(
        "invalid_output",
        `The model's output was still invalid after ${repairs} repairs: ${read.problem}.`,
      );
    }
    typed.messages = [
      ...typed.messages,
      assistantMessage(clip(reply.text, reply.truncated ? 400 : 8000) || "(nothing)"),
      userMessage(`That reply cannot be used: ${read.problem}. Send the corrected JSON and nothing else.`),
    ];
  }
}

/** A model that asks for a part of a report that was set aside is given it, and asked again. */
async function generateReading(engine: Engine, scope: Scope, intent: Intent): Promise<Generated> {
  const { request } = intent;
  const isTaken = request.tools?.some(({ name }) => name === READER.name);
  // A last answer has one call left, and cannot spend it on reading.
  const canRead = !isTaken && !scope.settings.closes && unusualIn(request.messages).some(isReport);
  let reading: Message[] = [];
  for (let reads = 0; ; reads++) {
    const mayRead = canRead && reads < MAX_READS;
    const messages = [...request.messages, ...reading];
    const reply = await generateOnce(engine, scope, { ...intent, request: { ...request, messages }, mayRead });
    const next = mayRead && withPages(engine.thread.pool, reading, reply);
    if (!next) return reply;
    reading = next;
  }
}

async function generateOnce(engine: Engine, scope: Scope, intent: Intent): Promise<Generated> {
  const { pool } = engine.thread;
  const id = nextId(scope, "generate");
  const asked = storeRequest(pool, intent.request);
  const recorded = engine.log.calls.get(id);
  const isLooping = scope.guard.endTurn() >= engine.repeatLimit;
  if (engine.strict && recorded && intent.guide && !isRecordedPlaybook(engine, intent.guide)) {
    engine.driver.diverge(id, "was recorded with a different playbook");
  }
  const outcome = await engine.driver.perform({
    id,
    scope,
    matchesLog: matchesRecorded(engine, recorded, { label: intent.label, request: asked }),
    async live(task: Task): Promise<Outcome> {
      if (isLooping && !recorded) return { kind: "stop", path: scope.settings.strategyPath, reason: "repeatedCall" };
      expectModelCall(scope, id);
      const calls = recorded || intent.isSecondTry ? [] : await firstCalls(engine, task, intent.request, intent.model);
      if (calls.length > 0) return closedToNewWork(task) ?? { kind: "value", value: viaJson(calls) };
      return withFallback(engine, task, intent, asked);
    },
  });
  const compacted = engine.log.compacted.get(id);
  if (compacted !== undefined) scope.guard.forget(intent.request.messages, pool.getList(compacted));
  if (outcome.kind === "error") throw kangaeError(outcome.error.code, outcome.error.message);
  if (outcome.kind === "value") {
    const calls = outcome.value as unknown as ToolCall[];
    return { message: { role: "assistant", content: calls }, text: "", calls, truncated: false };
  }
  if (outcome.kind !== "reply") throw kangaeError("journal_corrupt", `The journal holds no reply for ${id}.`);

  const message = pool.get<AssistantMessage>(outcome.message);
  const text = textOf(message);
  if (outcome.finish === "refusal") {
    throw kangaeError(
      "model_refused",
      `The model declined the request${text && !outcome.isHeld ? `: ${clip(text, 300)}` : "."}`,
    );
  }
  if (outcome.missedCall) {
    const request = askingForCall(intent.request, message, outcome.missedCall);
    return generateOnce(engine, scope, { ...intent, request, isSecondTry: true });
  }
  const calls = message.content.filter((part) => part.type === "tool-call");
  return { message, text, calls, truncated: outcome.finish === "length" };
}

/**
 * An overflow is an outcome, since asking again would give the same. Any other error is thrown, which fails the run
 * and leaves the call open for a resume.
 */
async function withFallback(engine: Engine, task: Task, intent: Intent, asked: StoredRequest): Promise<Outcome> {
  const { fallback } = task.scope.settings.models;
  try {
    return await guideAndCall(engine, task, intent, asked);
  } catch (error) {
    const info = errorInfo(error, "model_failed");
    if (info.code === "context_overflow") return { kind: "error", error: info };
    if (!fallback || fallback === intent.model || !isOutage(error)) throw error;
    warn(engine, task, "fallback", `${info.message} Using ${modelName(fallback)} instead.`);
    return withFallback(engine, task, { ...intent, model: fallback }, asked);
  }
}

async function guideAndCall(engine: Engine, task: Task, intent: Intent, asked: StoredRequest): Promise<Outcome> {
  const { scope, id } = task;
  await intent.model.prepare?.(task.signal);
  const described = await withOverviews(engine, task, intent.request);
  const { needsGuidance } = intent.model.capabilities;
  const request = needsGuidance ? steer(scope, described, intent) : described;
  const outcome = await fitAndCall(engine, task, { ...intent, request }, asked);
  if (!needsGuidance || intent.isSecondTry || outcome.kind !== "reply" || outcome.finish === "refusal") return outcome;
  const missed = missedCall(scope, request, engine.thread.pool.get<AssistantMessage>(outcome.message));
  if (missed) engine.emit({ type: "reset", id, path: scope.path });
  return { ...outcome, missedCall: missed };
}

async function fitAndCall(engine: Engine, task: Task, intent: Intent, asked: StoredRequest): Promise<Outcome> {
  const { model, label, cut, final } = intent;
  const examples = (model.capabilities.needsExamples && intent.request.examples) || [];
  const streamsText = !intent.request.outputSchema;
  const guidance = intent.guide ? await guidanceFor(engine, task, intent.guide, intent) : NO_GUIDANCE;
  let overflowed = false;
  let overflow: unknown;
  for (let halvings = 0; ; ) {
    const facts = await factsOf(model, task.signal);
    const messages = withReadablePdfs(intent.request.messages, model, facts.contextWindow);
    const readable = { ...intent.request, messages };
    const shortened = withinWindow(engine, task, guidance.padded({ ...readable, examples }), {
      facts,
      scale: 0.5 ** halvings,
    });
    if (halvings > 0 && !shortened) throw overflow;
    const { request: adapted, textForm } = adaptRequest(shortened ? withReader(intent, shortened) : readable, model);
    let isSent = false;
    try {
      const fitting = { request: guidance.padded(adapted), examples, model, facts, overflowed };
      const request = guidance.applied(adapted, (await fitRequest(engine, task, fitting)).messages);
      isSent = true;
      const call = { id: task.id, label, final, asked, model, facts, request, textForm, cut, streamsText };
      return await callModel(engine, task, call);
    } catch (error) {
      if (hasCode(error, "tools_dropped") && !textForm && !model.capabilities.tools) {
        warn(engine, task, "tools_in_text", errorInfo(error, "").message);
        continue;
      }
      if (!hasCode(error, "context_overflow")) throw error;
      if (isSent) learnWindow(model, (error as { contextWindow?: number }).contextWindow);
      overflow = error;
      // The context has the first try at a refused request, and the reports have the rest.
      overflowed = isSent && !overflowed && halvings === 0 && engine.context !== undefined;
      if (!overflowed && ++halvings > MAX_HALVINGS) throw error;
    }
  }
}

function withReader({ request, model, mayRead }: Intent, messages: Message[]): IntendedRequest {
  // A reply cannot be both JSON and a call written in text.
  if (!mayRead || (request.outputSchema && !model.capabilities.tools)) return { ...request, messages };
  const callable = request.toolChoice === "none" ? [] : (request.tools ?? []);
  const toolChoice = request.toolChoice === "required" ? "required" : "auto";
  return { ...request, messages, tools: [...callable, READER], toolChoice };
}
