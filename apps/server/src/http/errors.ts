import { codeOf, errorFields, type Log } from "../log.js";

const CODES_BY_STATUS: Record<number, readonly string[]> = {
  400: [
    "invalid_request",
    "invalid_input",
    "invalid_answer",
    "invalid_step",
    "invalid_option",
    "unknown_agent",
    "unknown_strategy",
    "unsupported_parameter",
  ],
  401: ["unauthorized"],
  403: ["host_refused", "origin_refused"],
  404: ["not_found", "run_not_found", "thread_not_found", "question_not_found", "step_not_found", "model_not_found"],
  409: [
    "already_answered",
    "conflict",
    "idempotency_key_reused",
    "run_active",
    "run_cancelled",
    "run_finished",
    "run_foreign",
    "run_superseded",
    "run_unanswered",
    "thread_has_other_runs",
    "thread_taken",
    "thread_unfinished",
  ],
  413: ["body_too_large"],
  415: ["unsupported_media_type"],
  429: ["rate_limited", "too_many_runs", "too_many_streams"],
  502: ["run_failed", "stream_restarted"],
  503: ["draining", "store_busy", "store_full", "store_unavailable"],
};

export interface Problem {
  status: number;
  error: { code: string; message: string };
}

/** An error that is not listed is our own fault. Its message could hold anything, so it is not passed on. */
export function problemOf(error: unknown, log: Log): Problem {
  const code = codeOf(error);
  const status = Object.entries(CODES_BY_STATUS).find(([, codes]) => codes.includes(code))?.[0];
  if (status) return { status: Number(status), error: { code, message: (error as Error).message } };
  log("error", "request_failed", errorFields(error));
  return { status: 500, error: { code: "internal_error", message: "The server failed. Its log says where." } };
}

export function errorResponse(thrown: unknown, log: Log): Response {
  const { status, error } = problemOf(thrown, log);
  const headers = new Headers();
  if (status === 401) headers.set("WWW-Authenticate", "Bearer");
  if (status === 429 || status === 503) headers.set("Retry-After", String(Object(thrown).retryAfter ?? 1));
  return Response.json({ error }, { status, headers });
}
