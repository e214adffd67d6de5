import { setTimeout as sleep } from "node:timers/promises";
import { execInBackground } from "./connection.js";
import { settings } from "./open.js";

/** `secure_delete` is not enough: rows that SQLite has moved between pages leave copies behind. */
export function rewriteFile(path: string): Promise<void> {
  return execInBackground(path, `${settings} PRAGMA busy_timeout = 1000; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`);
}

/**
 * Gives the function that resolves after a run of `work` that began later than its call. Callers who wait together
 * share a run. `work` says whether it held anything up, and is then followed by a rest as long as itself, so that no
 * stream of callers can shut the others out.
 */
export function paced(work: () => Promise<boolean>): () => Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  let restsUntil = 0;

  async function run(): Promise<void> {
    await sleep(Math.max(0, restsUntil - performance.now()));
    next = undefined;
    const began = performance.now();
    if (await work()) restsUntil = 2 * performance.now() - began;
  }

  return () => {
    next ??= last.then(run, run);
    last = next;
    return next;
  };
}
