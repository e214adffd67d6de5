import { admitModelCall } from "../engine/budget.js";
import { closedToNewWork, type Engine, warn } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import { hasHook, holdsText } from "../hooks/list.js";
import type { ReplyOutcome, StopOutcome, StoredRequest } from "../journal/entries.js";
import { pathOf } from "../journal/ids.js";
import { isSameRequest, storeRequest } from "../journal/requests.js";
import type { Model, ModelRequest } from "../types/model.js";
import type { GenerateRequest } from "../types/strategy.js";
import { estimateMessage, estimateRequest } from "../values/tokens.js";
import type { Adapted } from "./adapt.js";
import { screenRequest } from "./before-model.js";
import type { ModelFacts } from "./catalogue.js";
import { wantedOutput, withOutputCap } from "./output-cap.js";
import { messageFromReply, withMarkupRead } from "./reply.js";
import { type StreamCall, streamWithRetries } from "./retry.js";
import { streamCallsInText } from "./text-calls/stream.js";
import { messagesInText } from "./text-calls/write.js";

export interface PlannedCall extends Adapted {
  id: string;
  label?: string;
  final?: boolean;
  /** The request as it was asked for. */
  asked: StoredRequest;
  model: Model;
  facts: ModelFacts;
  cut?: GenerateRequest["cut"];
  /** JSON and summaries are not for reading as they arrive. */
  streamsText: boolean;
}

/** Admits, records, sends and prices one call. */
export async function callModel(engine: Engine, task: Task, planned: PlannedCall): Promise<ReplyOutcome | StopOutcome> {
  const { textForm } = planned;
  const isScreened = hasHook(task.scope.settings.guard, "beforeModel");
  const request = isScreened ? await screenRequest(engine, task, planned) : planned.request;
  const call = {
    ...planned,
    request: textForm ? { ...request, messages: messagesInText(request.messages, textForm) } : request,
  };
  let admission = admit(engine, task, call);
  while (admission.kind === "wait") {
    await admission.until;
    admission = admit(engine, task, call);
  }
  if (admission.kind === "stop") return admission;

  const { id, label, final, facts, asked } = call;
  let outcome: ReplyOutcome | undefined;
  try {
    if (!engine.log.calls.has(id)) {
      engine.thread.record({ type: "model-call", id, model: facts.model, label, final, request: asked });
    }
    outcome = await withOutputCap(call.model, call.request, admission.outputCap, (capped) =>
      send(engine, task, call, capped),
    );
    return outcome.finish === "length" ? { ...outcome, cutBy: admission.cappedBy } : outcome;
  } finally {
    admission.end(outcome?.usage);
  }
}

/** A call that a resume or a fallback sends again is admitted again, at its model's price, but counts only once. */
function admit(engine: Engine, task: Task, call: PlannedCall): ReturnType<typeof admitModelCall> {
  task.signal.throwIfAborted();
  const { id, model, facts, request } = call;
  function size(): { inputTokens: number; wantedOutput: number } {
    const inputTokens = estimateRequest(request);
    return { inputTokens, wantedOutput: request.maxOutputTokens ?? wantedOutput(model, facts, inputTokens) };
  }
  const plan = { id, model: facts.model, price: facts.price, size, isCounted: engine.log.calls.has(id) };
  return closedToNewWork(task) ?? admitModelCall(task.scope, engine.log.entries, plan);
}

async function send(engine: Engine, task: Task, call: PlannedCall, request: ModelRequest): Promise<ReplyOutcome> {
  const { thread, log } = engine;
  const { id, facts } = call;
  recordIfChanged(engine, id, facts.model, request);
  await engine.writer.flush();

  const isHeld = holdsText(task.scope);
  const stream: StreamCall = {
    id,
    signal: task.signal,
    retry: engine.retry,
    cut: call.cut,
    ...liveOutput(engine, call, isHeld),
    onRetry: (message) => warn(engine, task, "retry", message),
    onWarning(code: string, message: string): void {
      const isKnown = log.entries.some((entry) => entry.type === "warning" && entry.message === message);
      if (!isKnown) warn(engine, task, code, message);
    },
  };
  const inText = call.textForm?.callable;
  const reply = inText
    ? await streamCallsInText(call.model, request, inText, stream)
    : withMarkupRead(await streamWithRetries(call.model, request, stream), request);
  const message = await messageFromReply(reply, inText ? { ...request, tools: inText } : request, {
    seed: `${log.start.runId} ${id} `,
    usedIds: engine.callIds,
  });
  task.signal.throwIfAborted();

  if (reply.usage) {
    engine.context?.observe(request, reply.usage, { ...facts, warn: (code, text) => warn(engine, task, code, text) });
  }
  const usage = reply.usage ?? {
    inputTokens: estimateRequest(request),
    outputTokens: Math.min(estimateMessage(message), request.maxOutputTokens ?? Infinity),
  };
  return {
    kind: "reply",
    message: thread.pool.put(message),
    finish: reply.finish,
    isHeld,
    usage: { ...usage, usd: (call.model.price ? undefined : reply.usage?.usd) ?? facts.price(usage) },
  };
}

function recordIfChanged({ thread, log }: Engine, id: string, model: string, request: ModelRequest): void {
  const stored = storeRequest(thread.pool, request);
  const last = log.sent.get(id) ?? log.calls.get(id);
  if (last?.type !== "tool-call" && last?.model === model && isSameRequest(last.request, stored)) return;
  thread.record({ type: "model-sent", id, model, request: stored });
}

function liveOutput(
  engine: Engine,
  { id, streamsText, final }: PlannedCall,
  isHeld = false,
): { onText(type: "text" | "reasoning", text: string): void; onReset(): void } {
  const path = pathOf(id);
  let hasOutput = false;
  return {
    onText(type: "text" | "reasoning", text: string): void {
      if (isHeld || (type === "text" && !streamsText)) return;
      hasOutput = true;
      engine.emit({ type, id, path, text, ...(final && type === "text" && { final }) });
    },
    onReset(): void {
      if (hasOutput) engine.emit({ type: "reset", id, path });
      hasOutput = false;
    },
  };
}
