import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { kangaeError } from "@kangae/core";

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

/** Runs CPU-bound work on a thread of its own, which is the only way to stay responsive and to be able to stop it. */
export async function inWorker<Input, Output>(
  job: Job<Input, Output, never>,
  input: Input,
  signal: AbortSignal,
): Promise<Output> {
  signal.throwIfAborted();
  const thread = startThread(job, input);
  try {
    return await thread.next(signal);
  } finally {
    await thread.close();
  }
}

export function startThread<Input, Output, Reply>(job: Job<Input, Output, Reply>, input: Input): Thread<Output, Reply> {
  const source = `
    const { parentPort, workerData } = require("node:worker_threads");
    const load = require("node:module").createRequire(workerData.from);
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
