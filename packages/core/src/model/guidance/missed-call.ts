import type { Scope } from "../../engine/scope.js";
import type { ReplyOutcome } from "../../journal/entries.js";
import type { IntendedRequest } from "../../journal/requests.js";
import { textOf, userMessage } from "../../messages.js";
import type { AssistantMessage } from "../../types/message.js";
import { mayRequireCall } from "./steer.js";

const NOT_RUN =
  "That reply has a call written as text, so nothing has run. If you meant to make the call, make it now. If not, give your reply again.";

/** Whether a reply wrote out a call without making it, and if so, how the model is to be asked again. */
export function missedCall(
  scope: Scope,
  request: IntendedRequest,
  reply: AssistantMessage,
): ReplyOutcome["missedCall"] {
  const { tools = [], toolChoice, messages } = request;
  if (toolChoice === "none" || reply.content.some(({ type }) => type === "tool-call")) return undefined;
  const text = textOf(reply);
  const named = [...text.matchAll(/["']name["']\s*:\s*["']([\w.-]{1,64})["']/g)].map(([, name]) => name);
  const isJson = tools.some(({ name }) => named.includes(name));
  // After a result, a reply may rightly quote what was sent.
  const last = messages.at(-1);
  const isQuery =
    (last?.role !== "tool" || last.isError) &&
    tools.some(({ name }) => Object(scope.settings.tools.get(name)?.tool).isWrittenIn?.(text));
  if (!isJson && !isQuery) return undefined;
  return mayRequireCall(scope, request) ? "require" : "ask";
}

export function askingForCall(
  request: IntendedRequest,
  reply: AssistantMessage,
  how: NonNullable<ReplyOutcome["missedCall"]>,
): IntendedRequest {
  if (how === "require") return { ...request, toolChoice: "required" };
  return { ...request, messages: [...request.messages, reply, userMessage(NOT_RUN)] };
}
