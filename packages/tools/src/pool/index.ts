import { kangaeError } from "@kangae/core";
import type Tinypool from "tinypool";
import type { Jobs, Reply } from "./jobs.js";
import { inTurn, type Kind, POOL_SIZE } from "./turns.js";

const KINDS: Record<keyof Jobs, Kind> = {
  positions: "pattern",
  calculate: "arithmetic",
  view: "document",
  passages: "document",
  tables: "document",
  webPage: "document",
};
const TIMEOUT_MS = 300_000;
const HEAP_MB = 2048;
/** Left to itself, V8 gives each thread several times this for garbage alone. */
const YOUNG_HEAP_MB = 24;
const IDLE_MS = 10_000;

let pool: Promise<Tinypool> | undefined;

/** Runs a job on a pooled thread, so that it cannot hold up other runs, and can be stopped. */
export function inPool<Name extends keyof Jobs>(
  name: Name,
  args: Parameters<Jobs[Name]>,
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  return inTurn(KINDS[name], signal, async (): Promise<never> => {
    pool ??= openPool();
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const timer = setTimeout(abort, TIMEOUT_MS);
    signal?.addEventListener("abort", abort);
    const reply: Reply = await (await pool)
      .run({ name, args }, { signal: stop.signal })
      .catch((error: Error) => {
        signal?.throwIfAborted();
        const cause = stop.signal.aborted ? `It took more than ${TIMEOUT_MS / 1000} s` : error.message;
        throw kangaeError("worker_failed", `${cause}. The input may be too large or too deeply nested.`);
      })
      .finally(() => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      });
    if ("error" in reply) throw Object.assign(kangaeError(reply.error.code, reply.error.message), reply.error);
    return reply.value as never;
  });
}

async function openPool(): Promise<Tinypool> {
  const { default: Pool } = await import("tinypool");
  const opened = new Pool({
    // By way of the package's root, so that tests, which run the source, get the built jobs.
    filename: new URL("../../dist/pool/jobs.js", import.meta.url).href,
    minThreads: 0,
    maxThreads: POOL_SIZE,
    idleTimeout: IDLE_MS,
    useAtomics: false,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB, stackSizeMb: 16 },
  });
  // A thread that fails between jobs is replaced, and has no caller to tell.
  return opened.on("error", () => {});
}
