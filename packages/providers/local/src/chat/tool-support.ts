import { type Chat, type ChatMessage, spacedJson } from "./dialect.js";

/** Gives a chat the shape in which one template can show its tools, calls and results. */
type Write = (chat: Chat) => object;

const probe: Chat = {
  tools: [{ type: "function", function: { name: "probe", description: "probe-tool", parameters: { type: "object" } } }],
  messages: [
    { role: "user", content: "Hello" },
    {
      role: "assistant",
      content: "",
      tool_calls: [{ type: "function", function: { name: "probe", arguments: { n: 1 } } }],
    },
    { role: "tool", content: "probe-result" },
  ],
};

const showsExchange = /probe-tool.*<tool_call>\s*\{"name": "probe", "arguments": \{.*probe-result/s;

/** With no `write`, the template has no place for calls in `<tool_call>` tags, or fails with the `problem`. */
export function findToolSupport(fill: (chat: object) => string): { write?: Write; problem?: string } {
  let problem: string | undefined;
  function attempt(chat: object): string {
    try {
      return fill(chat);
    } catch (error) {
      problem ??= (error as Error).message;
      return "";
    }
  }

  if (showsExchange.test(attempt(probe))) return { write: (chat) => chat };
  const teachesTags = attempt(asText({ ...probe, messages: probe.messages.slice(0, 1) })).includes("<tool_call>");
  return teachesTags && showsExchange.test(attempt(asText(probe))) ? { write: asText } : { problem };
}

/**
 * For a template such as SmolLM3's. It prints each tool as Python would, which our Jinja cannot; it drops the calls
 * from a message; and it shows a result as if the user had typed it.
 */
function asText({ messages, tools }: Chat): object {
  return { messages: messages.map(messageAsText), tools: tools?.map(pythonText) };
}

function messageAsText({ role, content, tool_calls = [] }: ChatMessage): ChatMessage {
  if (role === "tool") return { role, content: `<tool_response>\n${content}\n</tool_response>` };
  const calls = tool_calls.map((call) => `<tool_call>\n${spacedJson(call.function)}\n</tool_call>`);
  return { role, content: [content, ...calls].filter(Boolean).join("\n") };
}

function pythonText(value: unknown): string {
  if (typeof value === "string") {
    const quoted = JSON.stringify(value);
    if (value.includes("'") && !value.includes('"')) return quoted;
    return `'${quoted.slice(1, -1).replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found)}'`;
  }
  if (Array.isArray(value)) return `[${value.map(pythonText).join(", ")}]`;
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object") return String(value);
  const entries = Object.entries(value).map(([key, item]) => `${pythonText(key)}: ${pythonText(item)}`);
  return `{${entries.join(", ")}}`;
}
