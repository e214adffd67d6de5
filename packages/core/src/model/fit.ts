import { type Engine, warn } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import { errorInfo, hasCode, kangaeError } from "../errors.js";
import type { Outcome } from "../journal/entries.js";
import { summaryId } from "../journal/ids.js";
import { isSameRequest, storeRequest } from "../journal/requests.js";
import type { Thread } from "../journal/thread.js";
import { isPinned, textOf } from "../messages.js";
import type { Message } from "../types/message.js";
import type { Model, ModelRequest } from "../types/model.js";
import { adaptMessage } from "../values/images.js";
import { estimateRequest } from "../values/tokens.js";
import { unusualIn } from "../values/unusual.js";
import { adaptRequest } from "./adapt.js";
import { callModel } from "./call-model.js";
import { factsOf, type ModelFacts, modelName } from "./catalogue.js";
import { isOutage } from "./retry.js";
import { isReport } from "./set-aside.js";

interface Fitting {
  request: ModelRequest;
  /** Pinned like the task: a summary would take them for work that was really done. */
  examples: readonly Message[];
  model: Model;
  facts: ModelFacts;
  overflowed: boolean;
}

/** The request as it should be sent: a recorded view, while the log keeps everything. */
export async function fitRequest(
  engine: Engine,
  task: Task,
  { request, examples, model, facts, overflowed }: Fitting,
): Promise<ModelRequest> {
  const { context, thread } = engine;
  if (!context) return unlessDropped(request, model, facts);
  const { pool } = thread;
  const { tasks, models } = task.scope.settings;
  const summariser = models.summariser ?? model;
  const summariserFacts = summariser === model ? facts : await factsOf(summariser, task.signal);
  task.signal.throwIfAborted();

  const unusual = unusualIn(request.messages);
  const pinned = new Set(
    [...examples, ...tasks, ...unusual.filter(isReport), ...unusual.filter(isPinned).slice(-1)].map((message) =>
      pool.put(adaptMessage(message, model.capabilities)),
    ),
  );
  const view = { ...request, messages: withEarlierCompactions(thread, request.messages) };
  const compaction = await context.fit(view, {
    model: facts.model,
    contextWindow: facts.contextWindow,
    whole: request.messages,
    overflowed,
    isPinned: (message) => pinned.has(pool.idOf(message) ?? 0),
    summariser: { model: summariserFacts.model, contextWindow: summariserFacts.contextWindow },
    summarise: (summary) =>
      summarise(engine, task, summariser, summariserFacts, summary).catch(async (error) => {
        // When the summariser is the call's own model, the whole call goes to the fallback.
        const { fallback } = models;
        if (!fallback || !models.summariser || !isOutage(error)) throw error;
        warn(engine, task, "fallback", `${errorInfo(error, "").message} Using ${modelName(fallback)} instead.`);
        return summarise(engine, task, fallback, await factsOf(fallback, task.signal), summary);
      }),
    warn: (code, message) => warn(engine, task, code, message),
  });
  task.signal.throwIfAborted();
  if (!compaction) return view;

  const to = pool.putList(compaction.messages);
  const { description } = compaction;
  thread.record({ type: "compaction", id: task.id, from: pool.putList(request.messages), to, description });
  return { ...request, messages: pool.getList(to) };
}

/** Any other server refuses a request that is too long, and its count is better than an estimate. */
function unlessDropped(request: ModelRequest, model: Model, facts: ModelFacts): ModelRequest {
  const { contextWindow = Infinity } = facts;
  if (!model.capabilities.dropsOverflow || estimateRequest(request) <= contextWindow) return request;
  throw kangaeError(
    "context_overflow",
    `The prompt has up to ${estimateRequest(request)} tokens, and ${facts.model} silently drops what does not fit in ${contextWindow}. Give the agent a context, or raise the server's window and set contextWindow to match.`,
  );
}

/** Reusing the last compaction of a prefix is what makes each request extend the one before, so that caches hit. */
function withEarlierCompactions({ pool, compactions }: Thread, messages: readonly Message[]): readonly Message[] {
  const prefixes = pool.putPrefixes(messages);
  const last = compactions.size === 0 ? -1 : prefixes.findLastIndex((list) => compactions.has(list));
  const replacement = compactions.get(prefixes[last] ?? -1);
  return replacement === undefined ? messages : [...pool.getList(replacement), ...messages.slice(last + 1)];
}

async function summarise(
  engine: Engine,
  task: Task,
  model: Model,
  facts: ModelFacts,
  request: ModelRequest,
): Promise<string> {
  task.signal.throwIfAborted();
  const { thread, log } = engine;
  const asked = storeRequest(thread.pool, request);
  // A summary that was paid for before a crash is found again by its request.
  let id = "";
  for (let count = 1; ; count++) {
    id = summaryId(task.id, count);
    const earlier = log.calls.get(id);
    if (earlier?.type !== "model-call" || isSameRequest(earlier.request, asked)) break;
  }

  let outcome: Outcome | undefined = log.outcomes.get(id)?.outcome;
  if (!outcome) {
    const call = {
      id,
      label: "summary",
      asked,
      model,
      facts,
      ...adaptRequest(request, model),
      streamsText: false,
    };
    outcome = await callModel(engine, task, call).catch((error): Outcome => {
      // As for any call, an outage leaves it open for a resume.
      if (!hasCode(error, "context_overflow")) throw error;
      return { kind: "error", error: errorInfo(error, "") };
    });
    task.signal.throwIfAborted();
    if (outcome.kind !== "stop") thread.record({ type: "outcome", id, outcome });
  }
  if (outcome.kind === "error") throw kangaeError(outcome.error.code, outcome.error.message);
  if (outcome.kind !== "reply") throw kangaeError("limit_reached", "The run's limits leave no room for a summary.");
  if (outcome.finish === "refusal") throw kangaeError("model_refused", "The model declined to write a summary.");
  return textOf(thread.pool.get<Message>(outcome.message));
}
