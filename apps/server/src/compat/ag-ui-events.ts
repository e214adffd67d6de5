import { randomUUID } from "node:crypto";
import { type Question, type RunEvent, type RunResult, textOf } from "@kangae/core";
import { problemOf } from "../http/errors.js";
import { type Format, message } from "../http/streams.js";
import type { Log } from "../log.js";
import { answered, type Reply } from "./reply.js";

type AgUiEvent = { type: string; [field: string]: unknown };

export function interruptId(runId: string, questionId: string): string {
  return `${runId}:${questionId}`;
}

/** `theirs` are the client's ids, which its run keeps. One Kangae run spans an interrupt, and so several of theirs. */
export function agUiEvents(theirs: { threadId: string; runId: string }, runId: string, reply: Reply, log: Log): Format {
  const answerId = randomUUID();
  /** By model call: its step's name, and the message that its thinking is going into. */
  const steps = new Map<string, string>();
  const thoughts = new Map<string, string>();
  const openTools = new Map<string, { name: string; input: unknown }>();
  let isAnswering = false;
  let result: RunResult | undefined;

  function answer(delta: string): AgUiEvent[] {
    if (!delta) return [];
    const start = isAnswering ? [] : [{ type: "TEXT_MESSAGE_START", messageId: answerId, role: "assistant" }];
    isAnswering = true;
    return [...start, { type: "TEXT_MESSAGE_CONTENT", messageId: answerId, delta }];
  }

  function think(callId: string, delta: string): AgUiEvent[] {
    const messageId = thoughts.get(callId) ?? randomUUID();
    const start = [
      { type: "REASONING_START", messageId },
      { type: "REASONING_MESSAGE_START", messageId, role: "reasoning" },
    ];
    const events = [...(thoughts.has(callId) ? [] : start), { type: "REASONING_MESSAGE_CONTENT", messageId, delta }];
    thoughts.set(callId, messageId);
    return events;
  }

  function endThought(callId: string): AgUiEvent[] {
    const messageId = thoughts.get(callId);
    thoughts.delete(callId);
    return messageId ? ["REASONING_MESSAGE_END", "REASONING_END"].map((type) => ({ type, messageId })) : [];
  }

  function endCall(callId: string): AgUiEvent[] {
    const stepName = steps.get(callId);
    steps.delete(callId);
    return [...endThought(callId), ...(stepName ? [{ type: "STEP_FINISHED", stepName }] : [])];
  }

  function translate(event: RunEvent): AgUiEvent[] {
    if ("seq" in event) result = event.type === "result" ? event.result : undefined;
    const sorted = reply.sort(event);
    // A flow tool decides what its caller sees of the calls that it makes, and an end user should see no more.
    if (event.type.startsWith("tool-") && "path" in event && event.path.includes("/tool#")) return [];
    const toolCallId = "id" in event ? `${runId}:${event.id}` : "";
    switch (event.type) {
      case "text":
      case "reasoning":
        return sorted.thinking ? think(event.id, sorted.thinking) : answer(sorted.answer ?? "");
      case "reset":
        return endThought(event.id);
      case "model-call":
        steps.set(event.id, `${event.step} ${event.label ?? event.path}`);
        return [{ type: "STEP_STARTED", stepName: steps.get(event.id) }];
      case "model-result":
        return endCall(event.id);
      case "tool-call":
        openTools.set(toolCallId, event);
        return [
          { type: "TOOL_CALL_START", toolCallId, toolCallName: event.name },
          { type: "TOOL_CALL_ARGS", toolCallId, delta: JSON.stringify(event.input) },
          { type: "TOOL_CALL_END", toolCallId },
        ];
      case "tool-result":
        openTools.delete(toolCallId);
        return [{ type: "TOOL_CALL_RESULT", messageId: randomUUID(), toolCallId, content: textOf(event.message) }];
      case "source":
        return [{ type: "CUSTOM", name: "source", value: event.source }];
      case "note":
        return [{ type: "CUSTOM", name: event.name, value: { path: event.path, data: event.data } }];
      default:
        return [];
    }
  }

  function interruptOf(question: Question): object {
    const [toolCallId] =
      [...openTools].find(
        ([, { name, input }]) => name === question.tool && JSON.stringify(input) === JSON.stringify(question.input),
      ) ?? [];
    openTools.delete(toolCallId ?? "");
    const { id, kind, prompt } = question;
    return { id: interruptId(runId, id), reason: kind, message: prompt, toolCallId, metadata: { question } };
  }

  function outcomeOf({ status, questions }: RunResult): object {
    if (status === "suspended") return { type: "interrupt", interrupts: questions.map(interruptOf) };
    return { type: status === "cancelled" ? "cancelled" : "success" };
  }

  function ending(): AgUiEvent[] {
    const final = result?.status === "cancelled" ? result : answered(runId, result);
    return [
      ...[...new Set([...steps.keys(), ...thoughts.keys()])].flatMap(endCall),
      ...(final.status === "completed" ? answer(reply.rest(final.answer)) : []),
      ...(isAnswering ? [{ type: "TEXT_MESSAGE_END", messageId: answerId }] : []),
      { type: "RUN_FINISHED", ...theirs, outcome: outcomeOf(final), result: final.output ?? undefined },
    ];
  }

  const text = (events: AgUiEvent[]): string => events.map((event) => message(event)).join("");
  return {
    opening: text([{ type: "RUN_STARTED", ...theirs }]),
    write: (events) => text(events.flatMap(translate)),
    closing: (error) => text(error ? [{ type: "RUN_ERROR", ...problemOf(error, log).error }] : ending()),
  };
}
