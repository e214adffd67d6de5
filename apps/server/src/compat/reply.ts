import { kangaeError, type RunEvent, type RunResult, type Strategy } from "@kangae/core";

/** Sorts a run's live text for protocols that have one answer and cannot take text back. */
export interface Reply {
  /** What the event adds to the answer, or to the thinking that comes before it. */
  sort(event: RunEvent): { answer?: string; thinking?: string };
  /** What is left of the answer after the part that has been streamed. */
  rest(answer: string): string;
}

/**
 * Only if the strategy `streamsAnswer` is the model's text known to be the answer while it arrives. Otherwise a tool
 * call, a judge or a revision may follow, so the text is thinking and the answer comes whole at the end. It does so
 * too for a reader who was not there from the start, and has missed some text.
 */
export function createReply({ streamsAnswer }: Pick<Strategy, "streamsAnswer">, isFromStart: boolean): Reply {
  let answerCall: string | undefined;
  let streamed = "";
  let hasGap = !isFromStart;
  return {
    sort(event: RunEvent): ReturnType<Reply["sort"]> {
      if (event.type === "model-call" && event.final && streamsAnswer) answerCall ??= event.id;
      if (event.type === "reset" && event.id === answerCall && streamed) hasGap = true;
      if (event.type !== "text" && event.type !== "reasoning") return {};
      if (event.type === "reasoning" || event.id !== answerCall) return { thinking: event.text };
      if (hasGap) return {};
      const answer = streamed ? event.text : event.text.trimStart();
      streamed += answer;
      return { answer };
    },
    rest(answer: string): string {
      const whole = streamed ? answer.trimStart() : answer;
      if (whole.startsWith(streamed)) return whole.slice(streamed.length);
      if (whole.trimEnd() === streamed.trimEnd()) return "";
      throw kangaeError(
        "stream_restarted",
        "The model began again, so the text so far is not the answer. Read the run.",
      );
    },
  };
}

/** The result, if it has an answer or a question. No result means that the server stopped before the run did. */
export function answered(runId: string, result: RunResult | undefined): RunResult {
  if (!result) throw kangaeError("draining", `The server is shutting down. The run goes on: see /v1/runs/${runId}.`);
  if (result.status === "completed" || result.status === "suspended") return result;
  if (result.status === "cancelled") throw kangaeError("run_cancelled", `Run ${runId} was cancelled.`);
  throw kangaeError("run_failed", `Run ${runId} failed (${result.error?.code}): ${result.error?.message}`);
}

export function unsupported(message: string): Error {
  return kangaeError("unsupported_parameter", message);
}
