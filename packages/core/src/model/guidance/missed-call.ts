import type { Scope } from "../../engine/scope.js";
import type { ReplyOutcome } from "../../journal/entries.js";
import type { IntendedRequest } from "../../journal/requests.js";
import { textOf, userMessage } from "../../messages.js";
import type { AssistantMessage, Message } from "../../types/message.js";
import { mayRequireCall } from "./steer.js";

const ALREADY_MADE = "That is the result. Answer my request from it, or make a different call.";
const NOT_RUN =
  "That reply has a call written as text, so nothing has run. If you meant to make the call, make it now. If not, give your reply again.";
/** A call that comes after more text than this illustrates an explanation, often of why it would not help. */
const MAX_LEAD_IN = 200;

/** Whether a reply wrote out a call without making it, and if so, how the model is to be asked again. */
export function missedCall(
  scope: Scope,
  request: IntendedRequest,
  reply: AssistantMessage,
): ReplyOutcome["missedCall"] {
  const { tools = [], toolChoice, messages } = request;
  if (toolChoice === "none" || reply.content.some(({ type }) => type === "tool-call")) return undefined;
  const text = textOf(reply);
  const named = [...text.matchAll(/["']name["']\s*:\s*["']([\w.-]{1,64})["']/g)];
  const written = named.find(([, name]) => tools.some((tool) => tool.name === name));
  const isJson = written !== undefined && written.index <= MAX_LEAD_IN;
  // After a result, a reply may rightly quote what was sent.
  const last = messages.at(-1);
  const isQuery =
    (last?.role !== "tool" || last.isError) &&
    tools.some(({ name }) => Object(scope.settings.tools.get(name)?.tool).isWrittenIn?.(text));
  if (!isJson && !isQuery) return undefined;
  if (isJson && isAlreadyMade(text, messages)) return "answer";
  return mayRequireCall(scope, request) ? "require" : "ask";
}

/** Whether the text copies the call that has just been answered. */
function isAlreadyMade(text: string, messages: readonly Message[]): boolean {
  const last = messages.at(-1);
  if (last?.role !== "tool" || last.isError) return false;
  const { content = [] } = messages.findLast(({ role }) => role === "assistant") ?? {};
  return content.some((part) => {
    const values = part.type === "tool-call" ? [part.name, ...Object.values(part.input)] : [];
    return values.length > 1 && values.every((value) => text.includes(JSON.stringify(value)));
  });
}

export function askingForCall(
  request: IntendedRequest,
  reply: AssistantMessage,
  how: NonNullable<ReplyOutcome["missedCall"]>,
): IntendedRequest {
  if (how === "require") return { ...request, toolChoice: "required" };
  if (how === "answer") return { ...request, messages: [...request.messages, userMessage(ALREADY_MADE)] };
  return { ...request, messages: [...request.messages, reply, userMessage(NOT_RUN)] };
}
