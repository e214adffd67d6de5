import { expectModelCall } from "../engine/budget.js";
import { type Engine, warn } from "../engine/engine.js";
import { nextId, type Scope } from "../engine/scope.js";
import type { Task } from "../engine/task.js";
import { errorInfo, hasCode, kangaeError } from "../errors.js";
import type { Outcome, StoredRequest } from "../journal/entries.js";
import { type IntendedRequest, storeRequest } from "../journal/requests.js";
import { assistantMessage, textOf, userMessage } from "../messages.js";
import type { AssistantMessage } from "../types/message.js";
import type { Model } from "../types/model.js";
import type { Schema } from "../types/schema.js";
import type { Generated, GenerateRequest } from "../types/strategy.js";
import { clip } from "../values/json.js";
import { outputSchemaOf, readOutput } from "../values/output.js";
import { compileSchema } from "../values/schema.js";
import { adaptRequest } from "./adapt.js";
import { callModel } from "./call-model.js";
import { factsOf, learnWindow, modelName } from "./catalogue.js";
import { matchesRecorded } from "./drift.js";
import { fitRequest } from "./fit.js";
import { isOutage } from "./retry.js";

const MAX_REPAIRS = 2;

interface Intent extends Pick<GenerateRequest, "label" | "cut"> {
  request: IntendedRequest;
  model: Model;
}

export async function generate(
  engine: Engine,
  scope: Scope,
  { output, model: role, label, cut, ...rest }: GenerateRequest & { output?: Schema },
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
  if (!output) return generateOnce(engine, scope, { request, model, label, cut });

  const schema = compileSchema(output, "The output schema");
  const typed = { ...request, outputSchema: outputSchemaOf(schema), toolChoice: "none" as const };
  for (let repairs = 0; ; repairs++) {
    const reply = await generateOnce(engine, scope, { request: typed, model, label });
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

async function generateOnce(engine: Engine, scope: Scope, intent: Intent): Promise<Generated> {
  const { pool } = engine.thread;
  const id = nextId(scope, "generate");
  const asked = storeRequest(pool, intent.request);
  const recorded = engine.log.calls.get(id);
  const isLooping = scope.guard.endTurn() >= engine.repeatLimit;
  const outcome = await engine.driver.perform({
    id,
    scope,
    matchesLog: matchesRecorded(engine, recorded, { label: intent.label, request: asked }),
    async live(task: Task): Promise<Outcome> {
      if (isLooping && !recorded) return { kind: "stop", path: scope.settings.strategyPath, reason: "repeatedCall" };
      expectModelCall(scope, id);
      return withFallback(engine, task, intent, asked);
    },
  });
  const compacted = engine.log.compacted.get(id);
  if (compacted !== undefined) scope.guard.forget(intent.request.messages, pool.getList(compacted));
  if (outcome.kind === "error") throw kangaeError(outcome.error.code, outcome.error.message);
  if (outcome.kind !== "reply") throw kangaeError("journal_corrupt", `The journal holds no reply for ${id}.`);

  const message = pool.get<AssistantMessage>(outcome.message);
  const text = textOf(message);
  if (outcome.finish === "refusal") {
    throw kangaeError("model_refused", `The model declined the request${text ? `: ${clip(text, 300)}` : "."}`);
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
    return await fitAndCall(engine, task, intent, asked);
  } catch (error) {
    const info = errorInfo(error, "model_failed");
    if (info.code === "context_overflow") return { kind: "error", error: info };
    if (!fallback || fallback === intent.model || !isOutage(error)) throw error;
    warn(engine, task, "fallback", `${info.message} Using ${modelName(fallback)} instead.`);
    return withFallback(engine, task, { ...intent, model: fallback }, asked);
  }
}

async function fitAndCall(engine: Engine, task: Task, intent: Intent, asked: StoredRequest): Promise<Outcome> {
  const { model, label, cut } = intent;
  for (let overflowed = false; ; overflowed = true) {
    const facts = await factsOf(model, task.signal);
    const { request: adapted, textForm } = adaptRequest(intent.request, model);
    const examples = (model.capabilities.needsExamples && intent.request.examples) || [];
    const request = await fitRequest(engine, task, { request: adapted, examples, model, facts, overflowed });
    const streamsText = !intent.request.outputSchema;
    try {
      return await callModel(engine, task, {
        id: task.id,
        label,
        asked,
        model,
        facts,
        request,
        textForm,
        cut,
        streamsText,
      });
    } catch (error) {
      if (overflowed || !engine.context || !hasCode(error, "context_overflow")) throw error;
      learnWindow(model, (error as { contextWindow?: number }).contextWindow);
    }
  }
}
