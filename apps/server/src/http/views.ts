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
  const { answer = "", output, stopReason, stopDetails, error, sources, unread } = result ?? {};
  const task = textOf(ownMessages.at(-1));
  const files = ownMessages.flatMap(({ content }) =>
    content.flatMap((part) => (part.type === "text" && part.file ? part.file.name : [])),
  );
  return {
    ...summaryOf(record),
    task,
    files: files.length > 0 ? files : undefined,
    answer,
    output,
    stopReason,
    stopDetails,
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
