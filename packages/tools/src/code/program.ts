import type { ProgramContext, Run, ToolResult } from "@kangae/core";
import { inTurn } from "../pool/turns.js";
import { bridgeTo, MAX_VALUE_CHARACTERS, type Settlement } from "./bridge.js";
import { type Call, evaluate, type Outcome, type Program, type Reply } from "./evaluate.js";
import { createTally } from "./tally.js";
import { startThread, type Thread } from "./worker.js";

/** The interpreter stops itself and keeps the log. This much later its thread is ended, if one built-in call runs on. */
export const GRACE_MS = 10_000;
const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs a program whose calls go through the run. It hears one result at a time, in the journal's order, and the run
 * waits while it computes. So after a resume it makes the same calls again, and gets their recorded results.
 */
export async function runProgram(
  program: Program,
  run: Run,
  { now, seed, signal, compute }: ProgramContext,
): Promise<Outcome & { summary: string }> {
  signal.throwIfAborted();
  const tools = { bridge: bridgeTo(run.tools), now, seed };
  let thread: Thread<Outcome, Reply> | undefined;
  const stop = new AbortController();
  function free(): void {
    stop.abort();
    void thread?.close();
  }
  signal.addEventListener("abort", free);

  const tally = createTally();
  const replies: Reply[] = [];
  let open = 0;
  let wake = (): void => {};
  let onFault = (_error: unknown): void => {};
  const aResult = (): Promise<void> =>
    new Promise((resolve, reject) => {
      wake = resolve;
      onFault = reject;
    });
  /** A call's own failure is a result, so this is a fault of the engine's, such as a damaged journal. */
  function fail(error: unknown): void {
    free();
    onFault(error);
  }

  async function make({ number, name, input }: Call): Promise<void> {
    open++;
    const result = await run.callTool({ name, input: JSON.parse(input) });
    const settlement = settlementOf(result);
    tally.add(result, settlement);
    replies.push({ number, json: JSON.stringify(settlement) });
    open--;
    wake();
  }

  async function next(reply?: Reply): Promise<Outcome> {
    stop.signal.throwIfAborted();
    thread ??= startThread(evaluate, { ...program, tools });
    const timer = setTimeout(free, Math.min(program.timeoutMs + GRACE_MS, MAX_TIMER_MS));
    return thread.next(stop.signal, reply).finally(() => clearTimeout(timer));
  }

  /** It has a place in the pool only while it computes, since a call that it waits for may need one too. */
  async function advance(reply?: Reply): Promise<Outcome> {
    try {
      return await compute(inTurn("program", stop.signal, () => next(reply)));
    } catch (error) {
      return stop.signal.aborted
        ? { output: "", failure: "time" }
        : { output: (error as Error).message, failure: "error" };
    }
  }

  let outcome = await advance();
  while (outcome.calls) {
    for (const call of outcome.calls) make(call).catch(fail);
    if (replies.length === 0) await aResult();
    outcome = await advance(replies.shift());
  }
  signal.removeEventListener("abort", free);
  free();
  // The calls that a failed program had made still end, and the model must be told how.
  while (open > 0) await aResult();
  return { ...outcome, summary: tally.summary() };
}

function settlementOf({ call: { name: tool }, value, isError, denied, uncertain, misfit }: ToolResult): Settlement {
  if (isError) return { error: { message: String(value), tool, denied, uncertain } };
  if (typeof value === "string" && value.length > MAX_VALUE_CHARACTERS) {
    return { error: { message: `${tool} ran, but its result is over ${MAX_VALUE_CHARACTERS} characters.`, tool } };
  }
  if (misfit === undefined) return { value };
  const message = `${tool} ran, but its result does not fit its output schema (${misfit}). The error's "result" holds it.`;
  return { error: { message, tool, result: value } };
}
