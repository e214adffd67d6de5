import { type Agent, type ErrorInfo, type RunEvent, type RunResult, readRun, textOf } from "@kangae/core";
import { type Attributes, context, type Span, SpanStatusCode, type Tracer, trace } from "@opentelemetry/api";
import { type Call, type CallResult, describeCall, resultAttributes, usageAttributes } from "./attributes.js";
import { clipJson, clipText, replyContent, requestContent } from "./content.js";

/** The spans of one part of a run: from its start or a resume until it ends or suspends. */
export interface RunSpans {
  see(event: RunEvent): void;
  /** Ends whatever is open. Never rejects. */
  finish(): Promise<void>;
}

interface Setup {
  agent: Pick<Agent, "name" | "store">;
  tracer: Tracer;
  captureContent: boolean;
  /** Calls that an earlier part announced and did not settle. */
  unsettled: readonly Call[];
}

interface OpenCall {
  call: Call;
  span?: Span;
  hasChildren?: boolean;
}

export function createRunSpans({ agent, tracer, captureContent, unsettled }: Setup): RunSpans {
  const caller = context.active();
  const open = new Map<string, OpenCall>(unsettled.map((call) => [call.id, { call }]));
  // What a model was sent is in the journal and not in the events, and one read at the end serves every call.
  const awaitingRequest: { id: string; span: Span; endedAt: number }[] = [];
  let run: { id: string; span: Span; startedAt: number; shared: Attributes } | undefined;
  let ending: { result: RunResult; at: number } | undefined;

  function startRun({ type, runId, threadId, at }: RunEvent & { type: "run-start" | "run-resume" }): void {
    const shared = { "gen_ai.conversation.id": threadId, "kangae.run.id": runId };
    const attributes = {
      ...shared,
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.agent.name": agent.name,
      "kangae.run.resumed": type === "run-resume",
    };
    const span = tracer.startSpan(`invoke_agent ${agent.name}`, { startTime: new Date(at), attributes }, caller);
    run = { id: runId, span, startedAt: at, shared };
  }

  /** Starts the span if need be. A call from an earlier part starts with this one, so waiting for a person is left out. */
  function spanOf(entry: OpenCall): Span | undefined {
    if (entry.span || !run) return entry.span;
    const { call } = entry;
    const enclosing = [...open.values()].findLast((other) => call.id.startsWith(`${other.call.id}/`));
    if (enclosing) enclosing.hasChildren = true;
    const parent = (enclosing && spanOf(enclosing)) ?? run.span;
    const { name, kind, attributes } = describeCall(call);
    const startTime = new Date(Math.max(call.at, run.startedAt));
    const options = { kind, startTime, attributes: { ...run.shared, ...attributes } };
    entry.span = tracer.startSpan(name, options, trace.setSpan(caller, parent));
    if (captureContent && call.type === "tool-call") {
      entry.span.setAttribute("gen_ai.tool.call.arguments", JSON.stringify(clipJson(call.input)));
    }
    return entry.span;
  }

  /** An error's message may quote a prompt or a result, so it counts as content. */
  function markFailed(span: Span, { code, message }: ErrorInfo): void {
    span.setAttribute("error.type", code);
    span.setStatus({ code: SpanStatusCode.ERROR, message: captureContent ? clipText(message) : undefined });
  }

  function settle(event: CallResult): void {
    const entry = open.get(event.id);
    const span = entry && spanOf(entry);
    open.delete(event.id);
    if (!span) return;
    if (event.type === "tool-result") {
      const { message } = event;
      span.setAttribute("gen_ai.tool.call.id", message.callId);
      if (message.isError) markFailed(span, { code: "tool_error", message: textOf(message) });
      if (captureContent) span.setAttribute("gen_ai.tool.call.result", clipText(textOf(message)));
      span.end(new Date(event.at));
      return;
    }
    span.setAttributes(usageAttributes(event.usage));
    if (event.error) markFailed(span, event.error);
    if (captureContent && event.message) span.setAttributes(replyContent(event.message));
    if (captureContent) awaitingRequest.push({ id: event.id, span, endedAt: event.at });
    else span.end(new Date(event.at));
  }

  function see(event: RunEvent): void {
    if (event.type === "run-start" || event.type === "run-resume") startRun(event);
    else if (event.type === "model-result" || event.type === "tool-result") settle(event);
    else if (event.type === "result") ending = event;
    else if (event.type === "model-call" || event.type === "tool-call") {
      const entry = { call: event };
      open.set(event.id, entry);
      spanOf(entry);
    }
  }

  async function finish(): Promise<void> {
    if (!run) return;
    const endTime = new Date(ending?.at ?? Date.now());
    // A reader that leaves a stream cancels the run, and is not there to see the result.
    const status = ending?.result.status ?? "cancelled";
    const error = status === "cancelled" ? undefined : ending?.result.error;
    for (const { span, hasChildren } of open.values()) {
      if (!span) continue;
      // A model's fault ends the run without settling the call, so that a resume can try it again.
      if (status !== "suspended") markFailed(span, error ?? { code: "interrupted", message: "The run ended first." });
      // A call that only waits for approval has not run. It gets its one span when it does.
      if (status !== "suspended" || hasChildren) span.end(endTime);
    }

    const journal = awaitingRequest.length > 0 ? await readRun(agent.store, run.id).catch(() => undefined) : undefined;
    for (const { id, span, endedAt } of awaitingRequest) {
      const sent = journal?.sent(id);
      if (sent) span.setAttributes(requestContent(sent.request));
      span.end(new Date(endedAt));
    }

    run.span.setAttributes(ending ? resultAttributes(ending.result) : { "kangae.run.status": status });
    if (error) markFailed(run.span, error);
    run.span.end(endTime);
  }

  return { see, finish };
}
