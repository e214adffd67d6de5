import { type JsonObject, type ModelRequest, type RecordedEvent, type RunTrace, textOf } from "@kangae/core";
import { type Ask, readTimeline, type Step, type Timeline } from "@kangae/timeline";
import { createEventWriter } from "./events.js";
import { notesAsRead } from "./notes-as-read.js";
import { programFolds, programLines } from "./programs.js";
import { feedbackLine, STATES, sourceLines, usageLine } from "./summary.js";
import { dollars, duration, jsonForTerminal, safeLine } from "./text.js";

interface ScopeNode {
  name: string;
  items: (string | ScopeNode)[];
}

export function traceLines(trace: RunTrace): string[] {
  const { record, result, forkOf } = trace;
  const timeline = readTimeline(trace.events);
  const { totals, ending } = timeline;
  const status = result?.stopReason ? `${record.status} (${result.stopReason})` : record.status;
  return [
    `${record.runId} · ${status} · ${record.strategy} · ${record.model} · thread ${record.threadId}`,
    ...(forkOf ? [`Fork of ${forkOf.runId} from step ${forkOf.step}`] : []),
    `Task: ${safeLine(textOf(trace.messages.at(-1)), 400)}`,
    ...(record.owner === undefined ? [] : [`Owner: ${safeLine(record.owner)}`]),
    ...(trace.vars ? [`Vars: ${safeLine(jsonForTerminal(trace.vars), 400)}`] : []),
    "",
    ...scopeTree(timeline).items.flatMap(draw),
    "",
    ...(result?.answer ? [`Answer: ${result.answer}`] : []),
    ...(result ? sourceLines(result) : []),
    ...(trace.feedback ? [feedbackLine(trace.feedback)] : []),
    ...(result?.error ? [`Error: ${result.error.message}`] : []),
    ...(ending?.actor ? [`Cancelled by ${safeLine(ending.actor)}`] : []),
    `${usageLine({ usage: { ...trace.usage, usd: totals.usd }, reward: result?.reward })} · ${duration(totals.ms)}`,
  ];
}

/** Groups rows by scope, so that branches which ran together are read one after the other. */
function scopeTree(timeline: Timeline): ScopeNode {
  const nodes = new Map<string, ScopeNode>([["", { name: "", items: [] }]]);
  function nodeAt(path: string): ScopeNode {
    let node = nodes.get(path);
    if (!node) {
      const slash = path.lastIndexOf("/");
      node = { name: path.slice(slash + 1), items: [] };
      nodes.set(path, node);
      nodeAt(path.slice(0, Math.max(slash, 0))).items.push(node);
    }
    return node;
  }

  const linesOf = createEventWriter();
  const folds = programFolds(timeline);
  const readNotes = notesAsRead(timeline);
  for (const row of timeline.rows) {
    if (row.kind === "step") {
      const { call } = row;
      nodeAt(call.path).items.push(...(folds.get(call.id) ?? stepLines(row, linesOf)));
      if (call.type === "tool-call" && call.isProgram) {
        Object.assign(nodeAt(call.id), { name: `program of step ${call.step}`, items: programLines(call) });
      }
    } else if (row.kind === "ask") {
      nodeAt(row.question.path).items.push(askLine(row));
    } else if ("path" in row.event) {
      nodeAt(row.event.path).items.push(...(readNotes.get(row.event) ?? [row.event]).flatMap(linesOf));
    }
  }
  return nodeAt("");
}

function askLine({ question, state, answer, isRefused }: Ask): string {
  const said =
    answer && safeLine(jsonForTerminal(answer.value)) + (answer.actor ? ` by ${safeLine(answer.actor)}` : "");
  const outcome = said ?? (state === "open" ? "(open)" : "(not answered)");
  return `Question ${question.id}: ${safeLine(question.prompt)} → ${outcome}${isRefused ? " (edit refused)" : ""}`;
}

function stepLines(step: Step, linesOf: (event: RecordedEvent) => string[]): string[] {
  const { call, result, state, edited, error, ms } = step;
  const usage = result?.type === "model-result" ? result.usage : undefined;
  const heading = [
    call.type === "tool-call"
      ? linesOf({ ...call, input: (edited as JsonObject | undefined) ?? call.input })[0]
      : `Model${call.label ? `: ${call.label}` : ""}`,
    edited !== undefined && "edited by a person",
    usage && `${usage.inputTokens} in, ${usage.outputTokens} out`,
    usage?.usd ? dollars(usage.usd) : undefined,
    STATES[state],
    ms !== undefined && duration(ms),
  ];
  const message = result?.type === "model-result" ? result.message : undefined;
  const isText = message && !message.content.some(({ type }) => type === "tool-call");
  const details = [
    ...step.decisions.flatMap(linesOf),
    ...(result ? linesOf(result) : []),
    ...(error && result?.type !== "model-result" ? [`Error: ${safeLine(error.message, 400)}`] : []),
    ...(isText ? [`Reply: ${safeLine(textOf(message), 300)}`] : []),
  ];
  return [`${call.step}. ${heading.filter(Boolean).join(" · ")}`, ...details.map((line) => `   ${line}`)];
}

function draw(item: string | ScopeNode): string[] {
  return typeof item === "string" ? [item] : [item.name, ...item.items.flatMap(draw).map((line) => `│ ${line}`)];
}

export function requestLines({ system, tools = [], messages, outputSchema }: ModelRequest): string[] {
  const parts = messages.flatMap(({ role, content }) => [
    `── ${role}`,
    ...content.map((part) => {
      if (part.type === "image") return `[image, ${part.mediaType}]`;
      return part.type === "tool-call" ? `[call] ${part.name} ${jsonForTerminal(part.input)}` : part.text;
    }),
  ]);
  return [
    ...(system ? ["── system", system] : []),
    ...(tools.length > 0 ? ["── tools", ...tools.map(({ name, description }) => `${name}: ${description}`)] : []),
    ...(outputSchema ? ["── output schema", jsonForTerminal(outputSchema)] : []),
    ...parts,
  ];
}
