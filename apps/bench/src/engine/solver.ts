import { type JsonObject, type ModelReply, type ModelRequest, textOf } from "@kangae/core";
import { TOOL } from "../peers/workload.js";
import { pageCall } from "./reader.js";

export interface ScriptedTask {
  question: string;
  /** How many pages must be read, one after another. With none, no tool is offered. */
  pages: number;
  /** No page depends on another, so a plan can hold the arguments. Otherwise a model must read each to find the next. */
  isIndependent?: boolean;
  /** What `auto` picks for it. */
  route: string;
  /** The way to the answer, one step at a time. */
  steps: string[];
  answer: string;
}

type Content = ModelReply["content"];

/** Plays a model that never errs and whose every check passes, so a strategy's cost on the task is its least. */
export function solve(task: ScriptedTask, request: ModelRequest): Content {
  const lastText = textOf(request.messages.at(-1));
  if (request.outputSchema) {
    return said(JSON.stringify(decide(task, request.outputSchema.properties as JsonObject, lastText)));
  }
  const pagesSeen = request.messages.filter((message) => /Page \d+\. /.test(textOf(message))).length;
  const plannedStep = /^Step: (.*)/m.exec(lastText)?.[1];
  if (plannedStep) {
    return task.pages > 0 ? [pageCall(task.steps.indexOf(plannedStep) + 1)] : said(`Done: ${plannedStep}`);
  }
  const { system = "", tools } = request;
  if (system.includes("Action Input:")) {
    const action = `Action: ${TOOL.name}\nAction Input: {"page":${pagesSeen + 1}}`;
    return said(pagesSeen < task.pages ? action : `Final Answer: ${task.answer}`);
  }
  if (tools && pagesSeen < task.pages) return [pageCall(pagesSeen + 1)];
  return said(system.includes('"Answer:"') ? `${task.steps.join("\n")}\nAnswer: ${task.answer}` : task.answer);
}

function said(text: string): Content {
  return [{ type: "text", text }];
}

/** The fields of the schema tell which question is being asked. */
function decide(task: ScriptedTask, fields: JsonObject, prompt: string): object {
  const { pages, steps, question, answer, route, isIndependent } = task;
  const reason = "That follows from the work so far.";
  if (fields.strategy) return { reason, strategy: route };
  if (fields.goal) {
    const tool = pages > 0 ? TOOL.name : "none";
    const plan = steps.map((step, index) => ({ step, tool, input: isIndependent ? { page: index + 1 } : undefined }));
    return { goal: question, plan };
  }
  if (fields.decision) return { reason, decision: prompt.includes("[pending]") ? "continue" : "finish" };
  // Every strategy lists its best verdict first.
  if (fields.verdict) return { reason, verdict: (fields.verdict as { enum: string[] }).enum[0] };
  if (!fields.options) throw new Error(`The script has no reply with the fields ${Object.keys(fields).join(", ")}.`);
  const next = steps[prompt.match(/^Step \d+:/gm)?.length ?? 0] ?? `Answer: ${answer}`;
  return { options: ["", "Go on. ", "Check that. "].map((opening) => opening + next) };
}
