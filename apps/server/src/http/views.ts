import type { z } from "@hono/zod-openapi";
import { type RunRecord, type RunTrace, textOf } from "@kangae/core";
import type { Run, RunSummary } from "./schemas.js";

export function summaryOf({ owner: _private, ...summary }: RunRecord): z.infer<typeof RunSummary> {
  return summary;
}

export function runOf({
  record,
  ownMessages,
  result,
  questions,
  usage,
  seconds,
  feedback,
  replaces,
}: RunTrace): z.infer<typeof Run> {
  const { answer = "", output, stopReason, error, sources, unread } = result ?? {};
  const task = textOf(ownMessages.at(-1));
  return {
    ...summaryOf(record),
    task,
    answer,
    output,
    stopReason,
    error,
    sources,
    unread,
    questions,
    usage,
    seconds,
    feedback,
    replaces,
  };
}
