import { kangaeError } from "@kangae/core";

export function queryFailed(reason: string): Error {
  if (reason.includes("file is not a database")) {
    return kangaeError(
      "invalid_source",
      "The source is not a SQLite database. Save a spreadsheet as .csv to query it.",
    );
  }
  return kangaeError("query_failed", reason);
}

export function timedOut(timeoutMs: number): Error {
  return kangaeError(
    "query_timeout",
    `The query was stopped after ${timeoutMs / 1000} s. Use a simpler or narrower one.`,
  );
}
