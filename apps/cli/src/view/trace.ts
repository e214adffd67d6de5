import { type ModelRequest, type RecordedEvent, type RunTrace, textOf } from "@kangae/core";
import { createEventWriter } from "./events.js";
import { programFolds, sourceLines } from "./programs.js";
import { feedbackLine, usageLine } from "./summary.js";
import { dollars, duration, jsonForTerminal, oneLine } from "./text.js";

interface ScopeNode {
  name: string;
  items: (string | ScopeNode)[];
}

type Started = Extract<RecordedEvent, { type: "model-call" | "tool-call" }>;
type Settled = Extract<RecordedEvent, { type: "model-result" | "tool-result" }>;

export function traceLines(trace: RunTrace): string[] {
  const { record, result } = trace;
  const status = result?.stopReason ? `${record.status} (${result.stopReason})` : record.status;
  return [
    `${record.runId} · ${status} · ${record.strategy} · ${record.model} · thread ${record.threadId}`,
    `Task: ${oneLine(textOf(trace.messages.at(-1)), 400)}`,
    "",
    ...scopeTree(trace).items.flatMap(draw),
    "",
    ...(result?.answer ? [`Answer: ${result.answer}`] : []),
    ...(trace.feedback ? [feedbackLine(trace.feedback)] : []),
    ...(result?.error ? [`Error: ${result.error.message}`] : []),
    `${usageLine({ usage: trace.usage, reward: result?.reward })} · ${duration(trace.seconds * 1000)}`,
  ];
}

/** Groups events by scope, so that branches which ran together are read one after the other. */
function scopeTree({ events, questions }: RunTrace): ScopeNode {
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
  // The last result of a call wins: an interrupted one is settled again by a resume.
  const results = new Map(events.flatMap((event) => (isSettled(event) ? [[event.id, event] as const] : [])));
  const answers = new Map(
    events.flatMap((event) => (event.type === "answer" ? [[event.questionId, event.value] as const] : [])),
  );
  const folds = programFolds(events);
  for (const event of events) {
    if (event.type === "model-call" || event.type === "tool-call") {
      nodeAt(event.path).items.push(...(folds.get(event.id) ?? callLines(event, results.get(event.id), linesOf)));
      if (event.type === "tool-call" && event.isProgram) {
        Object.assign(nodeAt(event.id), { name: `program of step ${event.step}`, items: sourceLines(event) });
      }
    } else if (event.type === "question") {
      const { id, path, prompt } = event.question;
      const unanswered = questions.some((open) => open.id === id) ? "(open)" : "(not answered)";
      const answer = answers.has(id) ? oneLine(jsonForTerminal(answers.get(id))) : unanswered;
      nodeAt(path).items.push(`Question ${id}: ${oneLine(prompt)} → ${answer}`);
    } else if ("path" in event && !isSettled(event)) {
      nodeAt(event.path).items.push(...linesOf(event));
    }
  }
  return nodeAt("");
}

function isSettled(event: RecordedEvent): event is Settled {
  return event.type === "model-result" || event.type === "tool-result";
}

function callLines(call: Started, result: Settled | undefined, linesOf: (event: RecordedEvent) => string[]): string[] {
  const usage = result?.type === "model-result" ? result.usage : undefined;
  const heading = [
    call.type === "tool-call" ? linesOf(call)[0] : `Model${call.label ? `: ${call.label}` : ""}`,
    usage && `${usage.inputTokens} in, ${usage.outputTokens} out`,
    usage?.usd ? dollars(usage.usd) : undefined,
    result ? duration(result.at - call.at) : "no result",
  ];
  const message = result?.type === "model-result" ? result.message : undefined;
  const isText = message && !message.content.some(({ type }) => type === "tool-call");
  const details = [...(result ? linesOf(result) : []), ...(isText ? [`Reply: ${oneLine(textOf(message), 300)}`] : [])];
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
