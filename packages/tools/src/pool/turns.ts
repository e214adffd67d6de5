import { availableParallelism } from "node:os";

export type Kind = "pattern" | "program" | "query" | "schema" | "document" | "arithmetic";

/** The most heavy jobs at once in this process. One kind gets half, so a flood of it leaves room for the others. */
export const POOL_SIZE = Math.min(Math.max(4, availableParallelism()), 16);

const running: Kind[] = [];
const waiting = new Set<{ kind: Kind; start(): void }>();

/** Runs `work` when there is room for it. Jobs of one kind start in the order they came. */
export async function inTurn<Value>(
  kind: Kind,
  signal: AbortSignal | undefined,
  work: () => Promise<Value>,
): Promise<Value> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve, reject) => {
    function leave(): void {
      waiting.delete(place);
      reject(signal?.reason);
    }
    function start(): void {
      signal?.removeEventListener("abort", leave);
      resolve();
    }
    const place = { kind, start };
    signal?.addEventListener("abort", leave, { once: true });
    waiting.add(place);
    startWhatFits();
  });
  try {
    return await work();
  } finally {
    running.splice(running.indexOf(kind), 1);
    startWhatFits();
  }
}

function startWhatFits(): void {
  for (const place of waiting) {
    if (running.length >= POOL_SIZE) return;
    if (running.filter((kind) => kind === place.kind).length >= POOL_SIZE / 2) continue;
    waiting.delete(place);
    running.push(place.kind);
    place.start();
  }
}
