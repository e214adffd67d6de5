import {
  type ActionTool,
  checkOptions,
  type FlowTool,
  kangaeError,
  option,
  type ProgramContext,
  type Run,
  type Tool,
  type ToolContext,
} from "@kangae/core";
import { argumentsSchema } from "../shared/options.js";
import { clipResult } from "../shared/text.js";
import { evaluate, type Outcome, type Program } from "./evaluate.js";
import { GRACE_MS, runProgram } from "./program.js";
import { inWorker } from "./worker.js";

export interface CodeOptions {
  /** The program's own running, without its waits for tools and people. Default 10,000. */
  timeoutMs?: number;
  /** From 16 to 2,048, the interpreter's own needs included. Default 128. */
  memoryMb?: number;
}

type Input = { code: string };

const MAX_CHARACTERS = 100_000;
const DESCRIPTION =
  "Run JavaScript and get what it logs with console.log, then the value of its last expression. " +
  "There are no files, network, modules, timers or Intl, and nothing is kept between calls.";
const ABOUT_TOOLS =
  'The code can call tools, as `await tools.NAME({ … })` or `tools["NAME"]`, and several at once with Promise.all. ' +
  "A call gives the tool's result as a value, and throws if it fails or a person denies it. " +
  "You see only what the code logs or ends with, so use it for work that takes many calls. " +
  "The clock is in UTC and stands still. These are the tools that it can call:";

/** The `code` tool: JavaScript in QuickJS, with no files, network, environment or modules. */
export function code(options?: CodeOptions & { tools?: undefined }): ActionTool<Input>;
/** With `tools`, a program can call the agent's tools of those names. */
export function code(options: CodeOptions & { tools: readonly string[] }): FlowTool<Input>;
export function code(options: CodeOptions & { tools?: readonly string[] } = {}): Tool<Input> {
  checkOptions("code", options, {
    timeoutMs: option.integer(1),
    memoryMb: option.integer(16, 2048),
    tools: option.texts,
  });
  const { timeoutMs = 10_000, memoryMb = 128 } = options;
  const input = argumentsSchema({ code: { type: "string", maxLength: MAX_CHARACTERS } });

  function programOf({ code: source }: Input): Program {
    return { source: withoutFence(source), timeoutMs, memoryMb, maxCharacters: MAX_CHARACTERS };
  }

  function report({ output, failure, summary }: Outcome & { summary?: string }): string {
    const text = [clipResult(output.trimEnd(), MAX_CHARACTERS), summary].filter(Boolean).join("\n\n");
    if (failure === "time")
      throw kangaeError("code_timeout", `Stopped after ${timeoutMs / 1000} s.\n${text}`.trimEnd());
    if (failure) throw kangaeError("code_failed", text);
    return text || "The code gave no output. End with an expression, or use console.log.";
  }

  if (options.tools === undefined) {
    return {
      name: "code",
      description: DESCRIPTION,
      input,
      effect: "read",
      timeoutMs: timeoutMs + GRACE_MS,
      execute: async (given: Input, { signal }: ToolContext) =>
        report(await inWorker(evaluate, programOf(given), signal)),
    };
  }
  return {
    name: "code",
    description: `${DESCRIPTION} ${ABOUT_TOOLS}`,
    input,
    calls: toolNames(options.tools),
    async flow(given: Input, run: Run, context?: ProgramContext): Promise<string> {
      if (!context)
        throw kangaeError(
          "invalid_tool",
          "A tool that wraps this flow must keep `calls`, and pass on all three arguments.",
        );
      return report(await runProgram(programOf(given), run, context));
    },
  };
}

function toolNames(tools: readonly string[]): string[] {
  if (tools.length > 0) return [...tools];
  throw kangaeError(
    "invalid_option",
    'The "tools" of code must be a list of one or more names of the agent\'s other tools, such as ["orders", "refund"].',
  );
}

function withoutFence(source: string): string {
  return /^```\w*\n(.*)\n```$/s.exec(source.trim())?.[1] ?? source;
}
