import { setFlagsFromString } from "node:v8";
import { createLog, errorFields } from "./log.js";

/**
 * Gives the process over to `service`. Resolves once SIGTERM or SIGINT has come and it has drained, or at a second
 * signal.
 */
export function runUntilSignal(service: { close(): Promise<void> }): Promise<void> {
  // On a machine with memory to spare, V8 lets garbage reach three times the live heap before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  // One tool's forgotten promise is no reason to end every run.
  process.on("unhandledRejection", (error) => createLog()("error", "unhandled_rejection", errorFields(error)));
  return new Promise((resolve, reject) => {
    let firstAt: number | undefined;
    function onSignal(): void {
      if (firstAt === undefined) {
        firstAt = performance.now();
        service.close().then(resolve, reject);
      }
      // npm passes on a Ctrl-C that the terminal has already delivered, and that is not a second one.
      if (performance.now() - firstAt > 500) resolve();
    }
    process.on("SIGTERM", onSignal).on("SIGINT", onSignal);
  });
}
