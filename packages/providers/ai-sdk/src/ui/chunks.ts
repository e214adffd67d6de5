import { type Question, type RunEvent, type RunResult, type Source, textOf } from "@kangae/core";

/** One chunk of the AI SDK's UI message stream. */
export type UiChunk = { type: string; [field: string]: unknown };

type EventOf<Type> = Extract<RunEvent, { type: Type }>;
type Prose = "text" | "reasoning";

/** A call whose result has not come. */
interface OpenCall {
  toolCallId: string;
  toolName: string;
  input: unknown;
  isShown?: boolean;
}

/**
 * Turns one run's events, from its start, into the parts of one assistant message for `useChat`.
 *
 * `useChat` sends its approvals only once every tool part of the last step has an answer or a result. So a call that
 * waits behind another is held back, and a step begins only when no call on show is open.
 */
export function createUiWriter(runId: string): (event: RunEvent) => UiChunk[] {
  /** By effect. */
  const calls = new Map<string, OpenCall>();
  /** By question, the effect that asked it. */
  const askers = new Map<string, string>();
  const shownQuestions = new Set<string>();
  const finalCalls = new Set<string>();
  /** By the id of a part that is still growing, its text so far. */
  const growing = new Map<string, string>();
  let lastText = "";

  function add(kind: Prose, callId: string, delta: string): UiChunk[] {
    const id = `${kind} ${callId}`;
    const before = growing.get(id);
    if (!delta || (before === undefined && !delta.trim())) return [];
    growing.set(id, (before ?? "") + delta);
    return [...(before === undefined ? [{ type: `${kind}-start`, id }] : []), { type: `${kind}-delta`, id, delta }];
  }

  function end(kind: Prose, callId: string): UiChunk[] {
    const id = `${kind} ${callId}`;
    if (kind === "text") lastText = growing.get(id) ?? lastText;
    return growing.delete(id) ? [{ type: `${kind}-end`, id }] : [];
  }

  const endCall = (id: string): UiChunk[] => [...end("reasoning", id), ...end("text", id)];
  const endAll = (): UiChunk[] => [...growing.keys()].flatMap((id) => endCall(id.slice(id.indexOf(" ") + 1)));
  const say = (id: string, text: string): UiChunk[] => [...add("text", id, text), ...end("text", id)];
  const shownCalls = (): OpenCall[] => [...calls.values()].filter(({ isShown }) => isShown);

  /** Live text may have been missed, or sent before the model began again. */
  function endReply({ id, message }: EventOf<"model-result">): UiChunk[] {
    const whole = finalCalls.has(id) ? textOf(message).trimStart() : "";
    const streamed = growing.get(`text ${id}`)?.trimStart() ?? "";
    if (whole.startsWith(streamed)) return [...add("text", id, whole.slice(streamed.length)), ...endCall(id)];
    return [...endCall(id), ...(whole.trim() === streamed.trim() ? [] : say(id, whole))];
  }

  function show(call: OpenCall | undefined): UiChunk[] {
    if (!call || call.isShown) return [];
    call.isShown = true;
    const { toolCallId, toolName, input } = call;
    // As executed by the provider, so that the page's `onToolCall` does not run it too.
    return [{ type: "tool-input-available", toolCallId, toolName, input, providerExecuted: true }];
  }

  const showNext = (): UiChunk[] => (shownCalls().length === 0 ? show(calls.values().next().value) : []);

  function settle(id: string, outcome: UiChunk): UiChunk[] {
    const call = calls.get(id);
    calls.delete(id);
    return call ? [...show(call), { ...outcome, toolCallId: call.toolCallId }, ...showNext()] : [];
  }

  function begin({ id, path, name, input, continues }: EventOf<"tool-call">): UiChunk[] {
    const earlier = calls.get(continues ?? "");
    calls.delete(continues ?? "");
    if (earlier) calls.set(id, earlier);
    // A flow tool decides what its caller sees of the calls that it makes, and an end user should see no more.
    else if (!path.includes("/tool#")) calls.set(id, { toolCallId: `${runId}:${id}`, toolName: name, input });
    return showNext();
  }

  /** A call inside a flow, or a plan under review, gets a part only when it has to be approved. */
  function partFor({ id, tool, input }: Question): OpenCall {
    const asker = askers.get(id) ?? id;
    const call = calls.get(asker) ?? { toolCallId: `${runId}:${asker}`, toolName: tool ?? "review", input };
    calls.set(asker, call);
    return call;
  }

  function pause(questions: Question[]): UiChunk[] {
    const fresh = questions.filter(({ id }) => !shownQuestions.has(id) && shownQuestions.add(id));
    const approvals = questions.filter(({ kind }) => kind === "approval").map(partFor);
    const isBlocked = approvals.length === 0 || shownCalls().some((call) => !approvals.includes(call));
    const asked = fresh.flatMap((question): UiChunk[] => {
      const id = `${runId}:${question.id}`;
      if (question.kind !== "approval") {
        const prompt = question.kind === "input" ? say(id, question.prompt) : [];
        return [...prompt, { type: "data-question", id, data: { runId, ...question } }];
      }
      const call = partFor(question);
      // What is shown must be what would run, and a hook or the schema may have changed the model's arguments.
      if (JSON.stringify(call.input) !== JSON.stringify(question.input)) {
        Object.assign(call, { input: question.input, isShown: false });
      }
      return [...show(call), { type: "tool-approval-request", approvalId: id, toolCallId: call.toolCallId }];
    });
    return [...(isBlocked ? [{ type: "start-step" }] : []), ...asked];
  }

  function reviewed({ questionId, value }: EventOf<"answer">): UiChunk[] {
    const asker = askers.get(questionId) ?? "";
    if (Object(value).approve === false) return settle(asker, { type: "tool-output-denied" });
    const isReview = calls.get(asker)?.toolName === "review" && !/\/tool#\d+(\+\w+)?$/.test(asker);
    return isReview ? settle(asker, { type: "tool-output-available", output: value }) : [];
  }

  function stop({ status, stopReason, answer, output, unread, questions }: RunResult): UiChunk[] {
    const chunks = endAll();
    if (status === "suspended") chunks.push(...pause(questions));
    else {
      // A new step, so that an approval which was answered is not sent again.
      if (shownCalls().length > 0) chunks.push({ type: "start-step" });
      if (status === "completed" && answer.trim() !== lastText.trim()) chunks.push(...say("answer", answer));
    }
    return [...chunks, { type: "message-metadata", messageMetadata: { status, stopReason, output, unread } }];
  }

  return (event) => {
    switch (event.type) {
      case "run-start":
        return [{ type: "start", messageId: runId }];
      case "text":
        return event.final ? [...end("reasoning", event.id), ...add("text", event.id, event.text)] : [];
      case "reasoning":
        return add("reasoning", event.id, event.text);
      case "reset":
        return endCall(event.id);
      case "model-call":
        if (event.final) finalCalls.add(event.id);
        return shownCalls().length === 0 ? [{ type: "start-step" }] : [];
      case "model-result":
        return endReply(event);
      case "tool-call":
        return begin(event);
      case "tool-result":
        return settle(event.id, outcomeOf(event));
      case "question":
        askers.set(event.question.id, event.id.replace(/\+\w+$/, ""));
        return [];
      case "answer":
        return reviewed(event);
      case "source":
        return [sourceOf(event.source)];
      case "result":
        return stop(event.result);
      default:
        return [];
    }
  };
}

function outcomeOf({ denied, message, value }: EventOf<"tool-result">): UiChunk {
  if (denied) return { type: "tool-output-denied" };
  if (message.isError) return { type: "tool-output-error", errorText: textOf(message) };
  return { type: "tool-output-available", output: value === undefined ? textOf(message) : value };
}

function sourceOf({ id, title, url }: Source): UiChunk {
  if (url) return { type: "source-url", sourceId: id, url, title };
  return { type: "source-document", sourceId: id, mediaType: "text/plain", title: title ?? id, filename: id };
}
