import { isDeepStrictEqual } from "node:util";
import {
  isModelFault,
  type JsonObject,
  type Message,
  type Run,
  reportMessage,
  type ToolResult,
  textOf,
  userMessage,
} from "@kangae/core";
import { react } from "@kangae/react";
import type { Settings } from "./options.js";
import type { Step } from "./plan.js";
import { filled, inWords, referencesIn } from "./references.js";

const FAILURE = /^[\s*_`]*(?:FAILED|失敗)[*_`]*\s*[:：][*_`]*\s*/i;
const UNFILLED = "a {result-N} in them names no result, or puts more than a plain number inside other text";

const NOT_AS_APPROVED = "This is not the call in the plan that was approved.";

export interface Work {
  thread: readonly Message[];
  goal: string;
  step: Step;
  earlier: readonly Step[];
  /** A result has come in since a model last looked at the plan. */
  hasNews: boolean;
  /** The arguments of a write that a person saw in the plan, which may be only some of them. */
  approved?: { input: JsonObject; isWhole: boolean };
}

type Outcome = Pick<Step, "status" | "called" | "result" | "value" | "images">;

/** Makes the call that the plan holds, or else has the `executor` model carry the step out. */
export async function carryOut(run: Run, settings: Settings, work: Work): Promise<Outcome> {
  const { step, earlier, hasNews } = work;
  const tool = run.tools.find(({ name }) => name === step.tool);
  // A planner that does not know the arguments often writes `{}` or makes some up, which is not a call to make.
  const isHeld = [tool?.inputSchema.required ?? []].flat().every((key) => Object.hasOwn(step.input ?? {}, String(key)));
  const input = isHeld && step.input && filled(step.input, earlier);
  const mayWrite = run.mayWrite(step.tool);
  const tried: Step[] = [];
  if (tool && input && !(hasNews && mayWrite)) {
    const result = await run.callTool({ name: tool.name, input });
    // The executor can mend a read's arguments, if invalid or guessed ahead of a result, for less than a new plan costs.
    const isMendable = result.isError && !mayWrite && !result.denied && (hasNews || !result.effect);
    if (!isMendable) return outcomeOf([result]);
    tried.push({ ...step, ...outcomeOf([result]) });
  }
  const isApproved = settings.review && mayWrite && Object.keys(step.input ?? {}).length > 0;
  const approved = isApproved ? { input: step.input as JsonObject, isWhole: isHeld } : undefined;
  const left = { ...step, input: approved || (isHeld && tried.length === 0) ? step.input : undefined };
  const outcome = await askExecutor(
    run,
    settings,
    { ...work, approved, step: left, earlier: [...earlier, ...tried] },
    tool,
  ).catch((error): Outcome => {
    if (!isModelFault(error)) throw error;
    return { status: "failed", result: error.message };
  });
  if (outcome.status === "done") return outcome;
  return { ...outcome, result: [...tried, outcome].map(({ result }) => result).join("\n") };
}

async function askExecutor(run: Run, settings: Settings, work: Work, tool?: Run["tools"][number]): Promise<Outcome> {
  const { prompts, executor, stepTools, checkCalls, maxResultTokens: maxTokens } = settings;
  const { thread, goal, step, earlier, approved } = work;
  // A message for each result is stored once, and each prompt then extends the last, so caches hit.
  const known = earlier.map((past) =>
    reportMessage([prompts.result(past), ...(past.images ?? [])], [past.called, past.result], { maxTokens }),
  );
  const task = prompts.step({
    request: textOf(thread.at(-1)),
    goal,
    step: { ...step, step: inWords(step.step, earlier) },
    earlier,
  });
  const saying = (text: string): Message[] => [...thread, ...known, userMessage(text)];
  // A model that copies the plan's reference need not type a long value out, and cannot alter it.
  const usesReference = referencesIn([step.step, step.input ?? {}]).length > 0;
  const fill = (input: JsonObject): JsonObject | undefined => (usesReference ? filled(input, earlier) : input);
  let unspent = approved && filled(approved.input, earlier);
  function call(scope: Run, asked: Parameters<Run["callTool"]>[0]): Promise<ToolResult> {
    const input = fill(asked.input);
    if (!input) return scope.callTool({ ...asked, problem: UNFILLED });
    // The plan's approval is for one call, with the arguments that it showed.
    const isCovered = unspent && isDeepStrictEqual(input, approved?.isWhole ? unspent : { ...input, ...unspent });
    if (isCovered) unspent = undefined;
    return scope.callTool({ ...asked, input, ask: approved && !isCovered ? NOT_AS_APPROVED : undefined });
  }

  let report: { answer: string; stopReason: string; toolResults: readonly ToolResult[] };
  if (tool && (approved || (!executor && stepTools === "named"))) {
    const { calls, text, truncated } = await run.generate({
      model: "executor",
      label: "step",
      scratchpad: prompts.scratchpad,
      examples: prompts.stepExamples([tool]),
      messages: saying(task),
      tools: [tool],
    });
    // An executor with every tool runs ahead of its step, and the later steps then do that work a second time.
    const own = calls.filter(({ name }) => name === tool.name);
    if (own.length > 0) return outcomeOf(await Promise.all(own.map((asked) => call(run, asked))));
    report = { answer: text.trim(), stopReason: truncated ? "outputLength" : "answered", toolResults: [] };
  } else {
    const tools = tool && stepTools === "named" ? [tool.name] : undefined;
    report = await run.child(executor ?? react(), { messages: saying(task), state: {} }, { model: "executor", tools });
  }

  const { answer, stopReason, toolResults } = report;
  if (FAILURE.test(answer)) return { status: "failed", result: answer.replace(FAILURE, "") };
  // When every call failed, whatever the executor says came from nowhere, so the errors stand as the result.
  if (toolResults.length > 0 && toolResults.every(({ isError }) => isError)) return outcomeOf(toolResults);
  // An executor that was stopped for repeating itself has still done the work, and has reported on it.
  if (!answer || !["answered", "repeatedCall"].includes(stopReason)) {
    return { status: "failed", result: answer || `Stopped (${stopReason}) with no result.` };
  }
  if (!tool || !checkCalls || toolResults.length > 0) return { status: "done", result: answer, value: answer };

  // The result may be made up. The executor may also have had a reason to hold back, so nothing is written for it.
  if (tool.effect !== "read") return { status: "failed", result: `${answer} [${tool.name} was not called]` };
  const { output } = await run.generate<JsonObject>({
    model: "executor",
    label: "arguments",
    messages: saying(prompts.missedCall(task, tool)),
    output: tool.inputSchema,
  });
  const missed = [{ name: tool.name, input: output }];
  return outcomeOf(await run.map("call", missed, (asked, scope) => call(scope, asked), { readOnly: true }));
}

function outcomeOf(results: readonly ToolResult[]): Outcome {
  return {
    status: results.some(({ isError }) => isError) ? "failed" : "done",
    called: results.map(({ call }) => JSON.stringify(call.input)).join(" "),
    result: results.map(({ whole, message }) => whole ?? textOf(message)).join("\n"),
    value: results.length === 1 ? results[0]?.value : results.map(({ value }) => value),
    images: results.flatMap(({ message }) => message.content.filter((part) => part.type === "image")),
  };
}
