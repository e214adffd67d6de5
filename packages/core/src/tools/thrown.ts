import type { Engine } from "../engine/engine.js";
import type { Write } from "../journal/entries.js";
import type { Json } from "../types/json.js";
import { type KnownCall, meaningOf, type PendingCall, sameArguments } from "./pending.js";
import { allWrites } from "./precedents.js";

// A tool can throw after it has made its change, and only the tool knows whether it did.

/** The `code` or `name` of an error that says that a request was sent and its reply never came. */
const LOST_REPLY =
  /^(ECONNRESET|ECONNABORTED|EPIPE|ETIMEDOUT|UND_ERR_(SOCKET|HEADERS_TIMEOUT|BODY_TIMEOUT)|TimeoutError)$/;
const MAX_CAUSES = 5;

/** Whether the write may have taken effect, by the error or its causes. Nothing, if they do not say. */
export function isUncertain(error: unknown): boolean | undefined {
  let link = error;
  for (let depth = 0; link && depth < MAX_CAUSES; depth++) {
    const { uncertain, code, name, cause } = Object(link);
    if (typeof uncertain === "boolean") return uncertain;
    if ([code, name].some((word) => typeof word === "string" && LOST_REPLY.test(word))) return true;
    link = cause;
  }
  return undefined;
}

export function printsOf({ call, prepared }: PendingCall, others: readonly (Json | undefined)[]): string[] {
  return [...new Set([call.input, ...others].flatMap((input) => (input ? meaningOf(input, prepared) : [])))];
}

/** The latest identical write of the thread, if it threw such an error. A call with other arguments is a correction. */
export function thrownTwin(engine: Engine, pending: KnownCall): Write | undefined {
  const { id, call, prepared, print } = pending;
  if (prepared.spec.effect !== "write" || engine.log.toolStarts.has(id)) return undefined;
  const runs = engine.thread.runs.filter(({ thrown, fork }) => thrown.size > 0 || fork);
  if (runs.length === 0) return undefined;
  // Writes may be thousands, so the whole record is read only for a call that matches.
  const prints = [meaningOf(call.input, prepared), print ?? ""];
  const mayMatch = runs.some(
    ({ thrown, fork }) => prints.some((own) => thrown.has(own)) || fork?.writes.some(({ threw }) => threw),
  );
  if (!mayMatch) return undefined;
  const isSame = sameArguments(pending);
  const twin = allWrites(engine).findLast((write) => write.call.name === call.name && isSame(write));
  return twin?.threw ? twin : undefined;
}
