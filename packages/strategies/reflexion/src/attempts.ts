import { isDeepStrictEqual } from "node:util";
import {
  type ChildResult,
  describeCalls,
  isModelFault,
  type Limits,
  type Message,
  type Run,
  reportMessage,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
  type ToolResult,
  type UserMessage,
  userMessage,
} from "@kangae/core";
import { judgeExamples } from "./judge-examples.js";

/** Those of a strategy that makes attempts and checks them. */
export const ATTEMPT_STOP_REASONS: Strategy["stopReasons"] = {
  checkFailed: { message: "The answer failed its check" },
  unchecked: { message: "The answer could not be checked" },
  invalidOutput: { message: "The model gave no valid JSON, so this is a best-effort answer", cutShort: true },
};

/** Several tries at one task, in which no write happens twice and none is forgotten. */
export interface Attempts {
  /** Runs the child on the task with `advice` after it, as another try at the writes so far. */
  make(child: Strategy, advice: string, limits?: Limits): Promise<ChildResult>;
  /** The tool calls so far, as text for a prompt. `writes` includes those that failed. Empty when there are none. */
  report(calls: "writes" | "reads" | "all"): string;
  /** A prompt as a message, in which the engine may set aside what it quotes of the answers and calls so far. */
  quoting(prompt: string): UserMessage;
  /** The `judge` model's verdict, one of `verdicts` from best to worst, or nothing if it gave none that could be read. */
  judge<Verdict extends string>(
    ask: (answer: string, calls: string) => string,
    answer: string,
    verdicts: readonly Verdict[],
  ): Promise<{ reason: string; verdict: Verdict } | undefined>;
  /** The person has turned down a call or a plan, so another try would only ask them again. */
  wasDeclined(): boolean;
  /** The latest attempt with the highest score, leaving out any that a later write has made out of date. */
  best(scores?: readonly number[]): Omit<ChildResult, "toolResults">;
}

export function createAttempts(run: Run, input: StrategyInput): Attempts {
  const results: ChildResult[] = [];
  /** The latest attempt that changed something. */
  let lastToWrite = 0;

  async function make(child: Strategy, advice: string, limits?: Limits): Promise<ChildResult> {
    const reuseWrites = run.writes();
    const advised = {
      ...input,
      messages: advice ? withAdvice(input.messages, quoting(`\n${advice}`)) : input.messages,
    };
    const result = await run.child(stoppingOnModelFault(child), advised, { limits, reuseWrites });
    if (run.writes().length > reuseWrites.length) lastToWrite = results.length;
    results.push(result);
    return result;
  }

  function isRead({ call, effect }: ToolResult): boolean {
    return (effect ?? run.tools.find(({ name }) => name === call.name)?.effect ?? "read") === "read";
  }

  function report(calls: "writes" | "reads" | "all"): string {
    if (calls === "writes") return describeCalls(run.writes());
    const settled = results.flatMap(({ toolResults }) => toolResults);
    const interrupted = run.writes().filter(({ call }) => !settled.some((made) => made.call.id === call.id));
    const all = calls === "all" ? [...settled, ...interrupted] : settled.filter(isRead);
    const isRepeat = (a: ToolResult, b: ToolResult): boolean => isSameCall(a, b) && isDeepStrictEqual(a.value, b.value);
    return describeCalls(all.filter((made, index) => all.findIndex((other) => isRepeat(other, made)) === index));
  }

  function quoting(prompt: string): UserMessage {
    const made = results.flatMap(({ answer, toolResults }) => [answer, ...toolResults]);
    return reportMessage(prompt, [...made, ...run.writes()]);
  }

  async function judge<Verdict extends string>(
    ask: (answer: string, calls: string) => string,
    answer: string,
    verdicts: readonly Verdict[],
  ): Promise<{ reason: string; verdict: Verdict } | undefined> {
    try {
      const { output } = await run.generate<{ reason: string; verdict: Verdict }>({
        model: "judge",
        label: "check",
        examples: judgeExamples(ask, verdicts),
        messages: [...input.messages, quoting(ask(answer, report("all")))],
        output: {
          type: "object",
          properties: { reason: { type: "string" }, verdict: { type: "string", enum: verdicts } },
          required: ["reason", "verdict"],
          additionalProperties: false,
        },
      });
      return output;
    } catch (error) {
      if (isModelFault(error)) return undefined;
      throw error;
    }
  }

  function wasDeclined(): boolean {
    return results.some(
      ({ stopReason, toolResults }) => stopReason === "planRejected" || toolResults.some(({ denied }) => denied),
    );
  }

  function best(scores: readonly number[] = []): Omit<ChildResult, "toolResults"> {
    const scoreOf = (index: number): number => (results[index]?.answer.trim() ? (scores[index] ?? 0) : -Infinity);
    let chosen = lastToWrite;
    for (let index = chosen + 1; index < results.length; index++) if (scoreOf(index) >= scoreOf(chosen)) chosen = index;
    const { toolResults: _, ...output } = results[chosen] as ChildResult;
    return output;
  }

  return { make, report, quoting, judge, wasDeclined, best };
}

/** The advice joins the task's own message, because a strategy takes the last message to be its task. */
function withAdvice(messages: readonly Message[], advice: UserMessage): readonly Message[] {
  const task = messages.at(-1);
  if (task?.role !== "user") return messages;
  return [...messages.slice(0, -1), userMessage([...task.content, ...advice.content])];
}

/** Output that cannot be read is a failed attempt like any other, so the next one goes ahead. */
function stoppingOnModelFault(child: Strategy): Strategy {
  async function tryChild(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    try {
      return await child.run(run, input);
    } catch (error) {
      if (Object(error).code !== "invalid_output") throw error;
      return { answer: "", stopReason: "invalidOutput" };
    }
  }
  return { name: child.name, stopReasons: child.stopReasons, run: tryChild };
}

function isSameCall({ call: a }: ToolResult, { call: b }: ToolResult): boolean {
  return a.name === b.name && isDeepStrictEqual(a.input, b.input);
}
