import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { kangaeError } from "@kangae/core";
import { inTurn } from "../pool/turns.js";

/**
 * It is sent to the thread as source text, so it may use only its arguments and globals. Types are fine.
 * `pause` gives an output before the last, and waits for the reply.
 */
type Job<Input, Output, Reply> = (
  input: Input,
  load: NodeJS.Require,
  pause: (output: Output) => Promise<Reply>,
) => Output | Promise<Output>;

export interface Thread<Output, Reply> {
  /** The job's next output. Each but the first takes the reply to the one before. */
  next(signal: AbortSignal, reply?: Reply): Promise<Output>;
  close(): Promise<unknown>;
}

/** On a thread of its own and not a pooled one, since only ending the thread frees the interpreter's memory at once. */
export function inWorker<Input, Output>(
  job: Job<Input, Output, never>,
  input: Input,
  signal: AbortSignal,
): Promise<Output> {
  return inTurn("program", signal, async () => {
    const thread = startThread(job, input);
    try {
      return await thread.next(signal);
    } finally {
      await thread.close();
    }
  });
}

export function startThread<Input, Output, Reply>(job: Job<Input, Output, Reply>, input: Input): Thread<Output, Reply> {
  const source = `
    const { parentPort, workerData } = require("node:worker_threads");
    const load = require("node:module").createRequire(workerData.from);
    const os = require("node:os");
    if (process.platform === "linux") os.setPriority(Math.max(os.getPriority(), 10));
    let wake;
    parentPort.on("message", (reply) => wake(reply));
    const pause = (output) => new Promise((resolve) => {
      wake = resolve;
      parentPort.postMessage(output);
    });
    Promise.resolve((${job})(workerData.input, load, pause)).then(pause);`;
  const worker = new Worker(source, {
    eval: true,
    workerData: { input, from: import.meta.url },
    env: {},
    execArgv: [],
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: 512, stackSizeMb: 16 },
  });
  // An error that comes after the wait was given up must not end the process.
  worker.on("error", () => {});
  return {
    async next(signal: AbortSignal, reply?: Reply): Promise<Output> {
      try {
        if (reply !== undefined) worker.postMessage(reply);
        const [output] = await once(worker, "message", { signal });
        return output;
      } catch (error) {
        signal.throwIfAborted();
        const { message } = error as Error;
        throw kangaeError("worker_failed", `${message}. The input may be too large or too deeply nested.`);
      }
    },
    close: () => worker.terminate(),
  };
}
