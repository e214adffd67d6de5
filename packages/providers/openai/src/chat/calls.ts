import type { RawToolCall } from "@kangae/core";
import type { ChatCall } from "./wire.js";

export interface OpenCall {
  index?: number;
  call: RawToolCall;
}

/** Adds a streamed fragment to its call. Servers leave out, repeat and reuse both ids and indexes, so each is a hint. */
export function addFragment(calls: OpenCall[], fragment: ChatCall, owner: string): void {
  const { name, arguments: given } = fragment.function ?? {};
  const text = typeof given === "string" ? given : given ? JSON.stringify(given) : "";
  let open = likeliestCall(calls, fragment);
  if (open && isPlaceholder(open, fragment) && text.trimStart().startsWith("{")) open.call.arguments = "";
  if (!open || startsAnother(open.call, fragment, text)) {
    open = { index: fragment.index ?? undefined, call: { type: "tool-call", name: "", arguments: "" } };
    calls.push(open);
  }
  if (fragment.id) open.call.id ??= fragment.id;
  if (name) open.call.name ||= name;
  if (fragment.extra_content) open.call.opaque = { provider: owner, data: fragment.extra_content };
  open.call.arguments += text;
}

function likeliestCall(calls: OpenCall[], { index, id }: ChatCall): OpenCall | undefined {
  const candidates = typeof index === "number" ? calls.filter((open) => open.index === index) : calls;
  return candidates.findLast((open) => id && open.call.id === id) ?? candidates.at(-1);
}

/** Some servers open a call with `{}`, and send its arguments afterwards under the same index and id. */
function isPlaceholder({ index, call }: OpenCall, { id, function: details }: ChatCall): boolean {
  const isSameCall = index !== undefined && Boolean(call.id) && (id ?? call.id) === call.id;
  return isSameCall && details?.name === call.name && call.arguments === "{}";
}

function startsAnother(call: RawToolCall, { id, function: details }: ChatCall, text: string): boolean {
  if (!details?.name || !call.name) return false;
  if (details.name !== call.name || (id && call.id && id !== call.id)) return true;
  // Some servers repeat the name on every fragment, so a repeat is a new call only when the last one is complete.
  return text.trimStart().startsWith("{") && isCompleteJson(call.arguments);
}

function isCompleteJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
