import type { ErrorInfo } from "./types/result.js";

export type KangaeError = Error & ErrorInfo;

/** An error with a stable `code`. The message should name the cause and say what to do. */
export function kangaeError(code: string, message: string, cause?: unknown): KangaeError {
  return Object.assign(new Error(message, cause === undefined ? undefined : { cause }), { code });
}

/** Whatever was thrown, as it crosses the journal. */
export function errorInfo(error: unknown, fallbackCode: string): ErrorInfo {
  const { code, message } = Object(error) as Partial<ErrorInfo>;
  return {
    code: typeof code === "string" ? code : fallbackCode,
    message: typeof message === "string" && message ? message : describe(error),
  };
}

export function hasCode(error: unknown, code: string): boolean {
  return (error as Partial<ErrorInfo> | undefined)?.code === code;
}

/**
 * Whether a model call failed in a way that asking again would not mend: a refusal, unusable output, or a request that
 * is too long. A strategy may go on from such an error, and should throw any other.
 */
export function isModelFault(error: unknown): boolean {
  return ["model_refused", "invalid_output", "context_overflow"].some((code) => hasCode(error, code));
}

function describe(thrown: unknown): string {
  try {
    return typeof thrown === "object" && !(thrown instanceof Error) ? JSON.stringify(thrown) : String(thrown);
  } catch {
    return "An error with no message was thrown.";
  }
}
