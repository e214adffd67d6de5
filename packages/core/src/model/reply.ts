import { kangaeError } from "../errors.js";
import type { AssistantMessage, ToolCall } from "../types/message.js";
import type { ModelReply, ModelRequest, RawToolCall } from "../types/model.js";
import { digest, fingerprint } from "../values/json.js";
import { readArguments } from "../values/read-json.js";
import { clip } from "../values/text.js";
import { callsFromMarkup, hasCallMarkup } from "./text-calls/markup.js";

/** The ids and names that every provider accepts back. */
export const PORTABLE_ID = /^[\w-]{1,40}$/;
const TRUNCATED =
  "the reply was cut off by the output limit, so the call was not run. Send a smaller payload, or split the work";

export function mintCallId(seed: string): string {
  return `call_${digest(seed).slice(0, 12)}`;
}

/** Makes a reply safe to act on and to send back. `seed` is unique to the call, and `usedIds` gains the reply's ids. */
export async function messageFromReply(
  reply: ModelReply,
  request: ModelRequest,
  ids: { seed: string; usedIds: Set<string> },
): Promise<AssistantMessage> {
  const parts = withoutResentCalls(reply.content);
  const lastCall = parts.findLastIndex(({ type }) => type === "tool-call");
  const content: AssistantMessage["content"] = [];
  for (const [index, part] of parts.entries()) {
    if (part.type !== "tool-call") {
      content.push(part.opaque ? part : { ...part, text: part.text.toWellFormed() });
    } else if (request.toolChoice !== "none") {
      // Some servers ignore `none`. Such a call is dropped, because nobody will give it a result.
      const id =
        part.id && PORTABLE_ID.test(part.id) && !ids.usedIds.has(part.id) ? part.id : mintCallId(ids.seed + index);
      ids.usedIds.add(id);
      const isTruncated = reply.finish === "length" && index === lastCall;
      content.push(decodeCall(isTruncated ? { ...part, problem: TRUNCATED } : part, id, request));
    }
  }
  return { role: "assistant", content };
}

/** A server whose tool parser does not fit its model passes the model's calls on as text. */
export function withMarkupRead(reply: ModelReply, { tools = [], toolChoice }: ModelRequest): ModelReply {
  if (tools.length === 0 || toolChoice === "none") return reply;
  const { content, finish } = reply;
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  if (finish !== "stop" || content.some(({ type }) => type === "tool-call") || !hasCallMarkup(text)) return reply;
  const calls = callsFromMarkup(text);
  if (calls?.every((call) => tools.some(({ name }) => name === call.name))) {
    return { ...reply, content: [...content.filter(({ type }) => type !== "text"), ...calls] };
  }
  throw kangaeError(
    "tool_parser_mismatch",
    `The model wrote a tool call as text (${JSON.stringify(clip(text.trim(), 80))}), so the server's tool parser looks misconfigured. Set the parser or chat template for this model, or set capabilities: { tools: false } to call tools in text.`,
  );
}

/** A gateway may send a finished call again. Calls that differ in id, name or arguments, or have no id, are all meant. */
function withoutResentCalls(parts: ModelReply["content"]): ModelReply["content"] {
  const ids = parts.flatMap((part) => (part.type === "tool-call" && part.id) || []);
  if (new Set(ids).size === ids.length) return parts;
  const seen = new Set<string>();
  return parts.filter((part) => {
    if (part.type !== "tool-call" || !part.id) return true;
    const read = readArguments(part.arguments);
    const print = fingerprint([part.id, part.name, read.problem === undefined ? read.value : part.arguments]);
    return !seen.has(print) && seen.add(print);
  });
}

function decodeCall(raw: RawToolCall, id: string, { tools = [] }: ModelRequest): ToolCall {
  const name =
    raw.name
      .replace(/^functions\./, "")
      .replace(/[^\w-]/g, "_")
      .slice(0, 64) || "unnamed";
  const schema = tools.find((tool) => tool.name === name)?.inputSchema;
  const read = raw.problem === undefined ? readArguments(raw.arguments, schema) : { problem: raw.problem };
  return {
    type: "tool-call",
    id,
    name,
    ...(read.problem === undefined ? { input: read.value } : { input: {}, problem: read.problem }),
    ...(raw.opaque ? { opaque: raw.opaque } : {}),
  };
}
