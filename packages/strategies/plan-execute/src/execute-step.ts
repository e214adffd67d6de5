import {
  type ChildResult,
  type JsonObject,
  type Run,
  type ToolResult,
  type ToolSpec,
  textOf,
  userMessage,
} from "@kangae/core";
import { cut } from "./bound-results.js";
import type { Settings } from "./options.js";
import { NO_TOOL, type Step, withResults } from "./steps.js";
import type { WriteGuard } from "./writes.js";

/** Results are repeated to the replanner and to every later step, so one long result would cost many times over. */
const MAX_RESULT_LENGTH = 8000;
/** Planners leave facts out of their steps, so the executor is shown the request too. */
const MAX_REQUEST_TOKENS = 1000;
const FAILURE = /^[\s*_`]*(?:FAILED|失敗)[*_`]*\s*[:：][*_`]*\s*/i;
const STEP_ERRORS = ["model_refused", "invalid_output", "context_overflow"];

type StepSettings = Pick<Settings, "executor" | "prompts" | "stepTools" | "checkCalls" | "maxResultTokens"> &
  WriteGuard;

interface Outcome {
  status: "done" | "failed";
  result: string;
}

export async function executeStep(
  run: Run,
  settings: StepSettings,
  { request, goal, step, steps }: { request: string; goal: string; step: Step; steps: readonly Step[] },
): Promise<Outcome> {
  const { prompts, checkCalls, maxResultTokens } = settings;
  const task = prompts.step({
    request: cut(request, MAX_REQUEST_TOKENS),
    goal,
    step: { ...step, step: withResults(step.step, steps) },
    earlier: steps.filter(({ result }) => result !== undefined),
  });
  try {
    const { outcome, calledTool } = await attempt(run, settings, step, task);
    const named = run.tools.find(({ name }) => name === step.tool);
    if (!checkCalls || !named || calledTool || outcome.status === "failed") return outcome;

    // The executor may have had a reason to hold back, so only a tool that changes nothing is called for it.
    if (named.effect !== "read") return { ...outcome, result: `${outcome.result} [${named.name} was not called]` };
    const { isError, message } = await callFor(run, named, prompts.missedCall(task, named));
    if (isError) return { status: "failed", result: shorten(textOf(message)) };
    const informed = prompts.stepWithResult(task, { tool: named.name, result: cut(textOf(message), maxResultTokens) });
    return (await attempt(run, settings, step, informed)).outcome;
  } catch (error) {
    if (!STEP_ERRORS.includes(Object(error).code)) throw error;
    return { status: "failed", result: shorten(Object(error).message) };
  }
}

async function attempt(
  run: Run,
  { executor, stepTools, reuseWrites, keepWrites }: StepSettings,
  step: Step,
  task: string,
): Promise<{ outcome: Outcome; calledTool: boolean }> {
  // An executor with every tool runs ahead of its step, and the later steps then do that work a second time.
  const tools = stepTools === "named" && step.tool !== NO_TOOL ? [step.tool] : undefined;
  const options = { model: "executor", tools, reuseWrites, keepWrites };
  const report = await run.child(executor, { messages: [userMessage(task)], state: {} }, options);
  return { outcome: outcomeOf(report), calledTool: report.toolResults.length > 0 };
}

function outcomeOf({ answer, stopReason, toolResults }: ChildResult): Outcome {
  // When every call failed, whatever the executor says came from nowhere, so the error stands as the result.
  const lastError = toolResults.every(({ isError }) => isError) ? toolResults.at(-1) : undefined;
  if (lastError && !FAILURE.test(answer)) return { status: "failed", result: shorten(String(lastError.value)) };
  // An executor that was stopped for repeating itself has still done the work, and has reported on it.
  const isComplete = stopReason === "answered" || stopReason === "repeatedCall";
  const status = isComplete && !FAILURE.test(answer) ? "done" : "failed";
  return { status, result: shorten(answer.replace(FAILURE, "") || `Stopped (${stopReason}) with no result.`) };
}

/** Asks for the arguments as JSON, since not every model can be made to call a tool. */
async function callFor(run: Run, { name, inputSchema }: ToolSpec, prompt: string): Promise<ToolResult> {
  const { output } = await run.generate<JsonObject>({
    model: "executor",
    label: "arguments",
    messages: [userMessage(prompt)],
    output: inputSchema,
  });
  // An agent counts as a `read` tool, though it may write through tools of its own.
  const results = await run.map("call", [output], (input, scope) => scope.callTool({ name, input }), {
    readOnly: true,
  });
  return results[0] as ToolResult;
}

function shorten(text: string): string {
  return text.length <= MAX_RESULT_LENGTH ? text : `${text.slice(0, MAX_RESULT_LENGTH).toWellFormed()}… [cut short]`;
}
