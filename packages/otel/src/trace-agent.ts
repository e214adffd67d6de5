import { type Agent, type RecordedEvent, type ResumeOptions, type RunEvent, readRun } from "@kangae/core";
import { type Tracer, trace } from "@opentelemetry/api";
import type { Call } from "./attributes.js";
import { createRunSpans, type RunSpans } from "./run-spans.js";

export interface TraceOptions {
  /** Default: the tracer of the provider that your application has registered. */
  tracer?: Tracer;
  /** Adds prompts, replies, tool arguments, tool results and error messages to the spans. Default `false`. */
  captureContent?: boolean;
}

/** The same agent, with a span for each run, model call and tool call. A replay calls nothing, so it has none. */
export function traceAgent<Output>(agent: Agent<Output>, options: TraceOptions = {}): Agent<Output> {
  const { tracer = trace.getTracer("@kangae/otel"), captureContent = false } = options;
  const createSpans = (unsettled: Call[] = []): RunSpans =>
    createRunSpans({ agent, tracer, captureContent, unsettled });

  return {
    ...agent,
    run(input, runOptions): ReturnType<Agent<Output>["run"]> {
      const spans = createSpans();
      return agent.run(input, observed(spans, runOptions)).finally(spans.finish);
    },
    async resume(runId, answers, resumeOptions): ReturnType<Agent<Output>["resume"]> {
      // A run that cannot be read is for `resume` to report, in its own words.
      const earlier = await readRun(agent.store, runId).catch(() => undefined);
      const spans = createSpans(unsettledCalls(earlier?.events ?? []));
      return agent.resume(runId, answers, observed(spans, resumeOptions)).finally(spans.finish);
    },
    async *stream(input, runOptions): AsyncGenerator<RunEvent<Output>> {
      const spans = createSpans();
      let rest: { runId: string; after: number } | undefined;
      try {
        for await (const event of agent.stream(input, runOptions)) {
          spans.see(event);
          if (event.type === "run-start") rest = { runId: event.runId, after: event.seq };
          else if (event.type === "result") rest = undefined;
          else if (rest && "seq" in event) rest.after = event.seq;
          yield event;
        }
      } finally {
        // The run outlives a reader who leaves, and so do its spans. Nobody is left to hear of a failure.
        if (rest) seeAll(spans, agent.watch(rest.runId, { after: rest.after })).catch(() => {});
        else await spans.finish();
      }
    },
  };
}

async function seeAll(spans: RunSpans, events: AsyncIterable<RunEvent>): Promise<void> {
  try {
    for await (const event of events) spans.see(event);
  } finally {
    await spans.finish();
  }
}

function observed(spans: RunSpans, options: ResumeOptions = {}): ResumeOptions {
  return {
    ...options,
    onEvent(event: RunEvent): void {
      spans.see(event);
      options.onEvent?.(event);
    },
  };
}

/** The engine announces a call once, so a resumed run hears only the results of these. */
function unsettledCalls(events: readonly RecordedEvent[]): Call[] {
  const calls = new Map<string, Call>();
  for (const event of events) {
    if (event.type === "model-call" || event.type === "tool-call") calls.set(event.id, event);
    if (event.type === "model-result" || event.type === "tool-result") calls.delete(event.id);
  }
  return [...calls.values()];
}
