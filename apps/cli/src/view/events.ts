import { type AssistantMessage, type RecordedEvent, type RunEvent, textOf } from "@kangae/core";
import { createNoteWriter } from "./notes.js";
import { jsonForTerminal, safeLine } from "./text.js";

const HOOK_SUBJECTS = {
  beforeRun: "the input",
  beforeModel: "the request",
  beforeTool: "the call",
  afterTool: "the result",
  beforeAnswer: "the answer",
};

/** Turns events into the lines of a trace, for the live view and for `show` alike. Every line is safe to print. */
export function createEventWriter(): (event: RecordedEvent) => string[] {
  const noteLines = createNoteWriter();
  const lastThoughts = new Map<string, string[]>();
  return (event) => {
    switch (event.type) {
      case "model-result": {
        if (!event.message) return [`Error: ${safeLine(event.error?.message ?? "", 400)}`];
        const lines = thoughtLines(event.message);
        lastThoughts.set(event.path, lines);
        return lines;
      }
      case "tool-call":
        return [`Action: ${safeLine(`${event.name} ${jsonForTerminal(event.input)}`, 300)}`];
      case "tool-result": {
        const images = event.message.content.flatMap((part) => (part.type === "image" ? ["[image]"] : []));
        const text = safeLine([...images, textOf(event.message)].join(" "), 300);
        return [`${event.uncertain ? "Unknown" : event.message.isError ? "Error" : "Observation"}: ${text}`];
      }
      case "note":
        // A strategy may note the thought that its model's reply has just shown.
        return event.name === "thought" && lastThoughts.get(event.path)?.length ? [] : noteLines(event);
      case "compaction":
        return [`Context: ${safeLine(event.description)}`];
      case "drift":
        return [`Changed: ${safeLine(event.description, 400)}`];
      case "restart":
        return [`Restart: ${safeLine(event.reason, 400)} The strategy starts again from the calls so far.`];
      case "hook":
        return [hookLine(event)];
      case "limit":
        return [`Stopping: ${safeLine(event.reason)}`];
      case "warning":
        return [`Warning: ${safeLine(event.message, 400)}`];
      default:
        return [];
    }
  };
}

function hookLine({ hook, decision, reason, input }: Extract<RecordedEvent, { type: "hook" }>): string {
  if (decision === "error") return `Hook: ${safeLine(reason ?? "", 400)}`;
  const verb = { replace: "replaced", deny: "denied", ask: "asked about" }[decision];
  const detail = reason ?? (input === undefined ? "" : jsonForTerminal(input));
  return `Hook: ${hook} ${verb} ${HOOK_SUBJECTS[hook]}${detail && `: ${safeLine(detail, 400)}`}`;
}

/** Native reasoning is a thought, and so is text beside a tool call. Text on its own is an answer to somebody. */
function thoughtLines({ content }: AssistantMessage): string[] {
  const hasCalls = content.some(({ type }) => type === "tool-call");
  const thoughts = content.flatMap((part) =>
    part.type === "reasoning" || (part.type === "text" && hasCalls) ? part.text.trim() || [] : [],
  );
  return thoughts.length > 0 ? [`Thought: ${safeLine(thoughts.join(" "), 400)}`] : [];
}

/** What the person sees on stderr while a run goes on. */
export interface Progress {
  onEvent(event: RunEvent): void;
  notice(message: string): void;
  /** Leaves the terminal to whatever is printed or asked next. */
  pause(): void;
}
